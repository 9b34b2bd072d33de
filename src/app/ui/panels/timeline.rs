//! The controls of an avatar's animation.

use crate::app::command::{Command, PlaybackCommand, Step};
use crate::app::session::{Document, PathPurpose, Playback, Session, Switch};
use crate::app::ui::theme::Palette;
use crate::app::ui::widgets::{Icon, flat_button, on_click, weak};
use crate::text::{counted, printable};
use egui::{
    Button, ComboBox, DragValue, EventFilter, Id, Popup, PopupCloseBehavior, Rangef, RichText,
    Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, lerp, pos2, remap_clamp, vec2,
};

const CLOCK_WIDTH: f32 = 108.0;
/// In a narrower timeline the clock gives way to the scrubber.
const LEAST_WIDTH_FOR_CLOCK: f32 = 220.0;
const KNOB_RADIUS: f32 = 6.0;
/// Marks of keys that would lie closer than this are left out.
const LEAST_MARK_GAP: f32 = 2.0;

#[derive(Default)]
pub struct TimelineState {
    scrubber: Option<Id>,
    wants_focus: bool,
}

impl TimelineState {
    /// While this widget has the focus, the arrows step through frames.
    pub fn scrubber_id(&self) -> Option<Id> {
        self.scrubber
    }
}

pub fn is_wanted(document: &Document) -> bool {
    document.is_avatar || document.playback.is_some()
}

pub fn show(
    state: &mut TimelineState,
    session: &Session,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    if let Some(playback) = &document.playback {
        ui.horizontal(|ui| transport(state, playback, commands, ui));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let play = Command::Playback(PlaybackCommand::PlayOrPause);
        if document.playback.is_none() && play.is_available(session) {
            on_click(Icon::Play.button(ui, "Play"), play, commands);
        }
        sequence_chooser(document, commands, ui);
        for (switch, label) in [
            (Switch::Skeleton, "Skeleton"),
            (Switch::Loop, "Loop"),
            (Switch::InPlace, "In place"),
        ] {
            let button =
                Button::selectable(session.settings.is_on(switch), RichText::new(label).small());
            on_click(ui.add(button), Command::toggle(switch), commands);
        }
        if let Some(playback) = &document.playback {
            speed(playback, commands, ui);
            unmatched_tracks(playback, ui);
        }
    });
}

fn transport(
    state: &mut TimelineState,
    playback: &Playback,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let (icon, name) = if playback.is_playing {
        (Icon::Pause, "Pause")
    } else {
        (Icon::Play, "Play")
    };
    let buttons = [
        (
            Icon::PreviousFrame,
            "Previous frame",
            PlaybackCommand::StepFrame(Step::Back),
        ),
        (icon, name, PlaybackCommand::PlayOrPause),
        (
            Icon::NextFrame,
            "Next frame",
            PlaybackCommand::StepFrame(Step::Forward),
        ),
    ];
    for (icon, name, command) in buttons {
        let button = icon.button(ui, name);
        if button.clicked() {
            state.wants_focus = true;
        }
        on_click(button, Command::Playback(command), commands);
    }

    let has_clock = ui.available_width() > LEAST_WIDTH_FOR_CLOCK;
    let width = ui.available_width() - if has_clock { CLOCK_WIDTH } else { 0.0 };
    scrubber(state, playback, width, commands, ui);
    if has_clock {
        ui.add_space(4.0);
        let text = format!(
            "{} / {}   {:.2} s",
            playback.frame() + 1,
            playback.last_frame().saturating_add(1),
            playback.time
        );
        ui.add(egui::Label::new(weak(text)).truncate())
            .on_hover_text("The frame, and the time from the start");
    }
}

/// A track with a mark at each key, on which the user drags from frame to frame.
fn scrubber(
    state: &mut TimelineState,
    playback: &Playback,
    width: f32,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width.max(20.0), 22.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Time"));
    state.scrubber = Some(response.id);
    let track = rect.x_range().shrink(KNOB_RADIUS + 2.0);
    let last_frame = playback.last_frame().max(1) as f32;

    if let Some(pointer) = response.interact_pointer_pos() {
        state.wants_focus = true;
        let frame = remap_clamp(pointer.x, track, Rangef::new(0.0, last_frame)).round() as u32;
        if playback.is_playing || frame != playback.frame() {
            commands.push(Command::Playback(PlaybackCommand::GoToFrame(frame)));
        }
    }
    if std::mem::take(&mut state.wants_focus) {
        response.request_focus();
    }
    // Otherwise egui would use the arrows to move the focus on.
    let keeps_arrows = EventFilter {
        horizontal_arrows: true,
        vertical_arrows: true,
        ..EventFilter::default()
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, keeps_arrows));

    let palette = Palette::of(ui);
    let painter = ui.painter();
    let y = rect.center().y - 2.0;
    let mut last_mark = f32::NEG_INFINITY;
    for &frame in &playback.key_frames {
        let x = lerp(track, frame as f32 / last_frame).round();
        if x - last_mark >= LEAST_MARK_GAP {
            painter.vline(x, y + 6.0..=y + 11.0, Stroke::new(1.0, palette.weak));
            last_mark = x;
        }
    }
    let knob = pos2(
        lerp(
            track,
            playback.time / playback.sequence.duration().max(f32::MIN_POSITIVE),
        ),
        y,
    );
    painter.hline(track, y, Stroke::new(4.0, palette.hover));
    painter.hline(track.min..=knob.x, y, Stroke::new(4.0, palette.accent));
    if response.has_focus() {
        painter.circle_filled(knob, KNOB_RADIUS + 3.0, palette.accent.gamma_multiply(0.35));
    }
    painter.circle(
        knob,
        KNOB_RADIUS,
        palette.accent,
        Stroke::new(2.0, palette.panel),
    );
}

fn sequence_chooser(document: &Document, commands: &mut Vec<Command>, ui: &mut Ui) {
    let current = document
        .playback
        .as_ref()
        .map(|playback| playback.request.label.as_str());
    let shown = format!("{:.18}", printable(current.unwrap_or("Rest pose")));
    let chooser = ComboBox::from_id_salt("sequence")
        .selected_text(shown)
        .width(96.0)
        .height(380.0);
    let list = chooser.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        on_click(
            ui.selectable_label(current.is_none(), "Rest pose"),
            Command::Playback(PlaybackCommand::Rest),
            commands,
        );
        on_click(
            ui.selectable_label(false, "Open sequence…"),
            Command::AskForPath(PathPurpose::Sequence),
            commands,
        );
        let mut section = None;
        for (index, choice) in document.sequences.iter().enumerate() {
            if section != Some(&choice.section) {
                section = Some(&choice.section);
                ui.separator();
                ui.label(weak(printable(&choice.section)));
            }
            let label = format!("{:.60}", printable(&choice.label));
            let button = Button::selectable(current == Some(&choice.label), label);
            let response = ui.add_enabled(choice.item.is_some(), button);
            let response = response.on_disabled_hover_text("Its file is not in the seqs folder");
            on_click(
                response,
                Command::Playback(PlaybackCommand::Start(index)),
                commands,
            );
        }
    });
    list.response.accessible_name("Sequence");
}

fn speed(playback: &Playback, commands: &mut Vec<Command>, ui: &mut Ui) {
    let mut speed = playback.speed;
    let field = DragValue::new(&mut speed)
        .range(0.05..=4.0)
        .speed(0.01)
        .max_decimals(2)
        .suffix("×");
    if ui
        .add(field)
        .accessible_name("Speed")
        .on_hover_text("Speed: drag, or click and type")
        .changed()
    {
        commands.push(Command::Playback(PlaybackCommand::SetSpeed(speed)));
    }
}

fn unmatched_tracks(playback: &Playback, ui: &mut Ui) {
    let tracks = &playback.unmatched_tracks;
    if tracks.is_empty() {
        return;
    }
    let button = flat_button(
        ui,
        weak(format!(
            "{} without a joint",
            counted(tracks.len(), "track")
        )),
    );
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        ui.set_min_width(190.0);
        ui.label(weak("No clump is tagged for these:"));
        let row_height = ui.text_style_height(&egui::TextStyle::Body);
        ScrollArea::vertical().max_height(260.0).show_rows(
            ui,
            row_height,
            tracks.len(),
            |ui, rows| {
                for track in &tracks[rows] {
                    ui.add(egui::Label::new(format!("{:.80}", printable(track))).extend());
                }
            },
        );
    });
}
