//! What the window shows while nothing is open: ways to open something, recent files and samples.

use crate::app::command::{Command, HelpPage, UiCommand};
use crate::app::samples::{self, SAMPLES, TEMPLATE};
use crate::app::session::{PathPurpose, Revision, Session};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets::{
    self, Icon, ImageCache, WHOLE_TEXTURE, named, on_click, paint_line, path_tail, weak,
};
use crate::assets::{Origin, folder_of, walk};
use crate::text::printable;
use egui::{
    Align2, Button, Color32, CornerRadius, CursorIcon, Rect, RichText, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

const COLUMNS: usize = 4;
const GAP: f32 = 12.0;
const PAGE_MARGIN: f32 = 24.0;
/// The page is as wide as lets all its cards show, within these bounds and the window's own width.
const LEAST_PAGE_WIDTH: f32 = 680.0;
const MOST_PAGE_WIDTH: f32 = 1400.0;
const HEADING_HEIGHT: f32 = 140.0;
const SECTION_TITLE_HEIGHT: f32 = 46.0;
const CAPTION_HEIGHT: f32 = 46.0;
/// A card's picture is this much less high than it is wide.
const PICTURE_SHAPE: f32 = 0.66;
const CARD_ROUNDING: u8 = 8;

#[derive(Default)]
pub struct WelcomeState {
    icon: ImageCache<()>,
    pictures: ImageCache<Revision>,
}

struct Card {
    title: String,
    about: String,
    /// `None` for a folder.
    model: Option<Origin>,
    command: Command,
}

pub fn show(state: &mut WelcomeState, session: &Session, commands: &mut Vec<Command>, ui: &mut Ui) {
    let area = ui.max_rect();
    // The page would only flash by.
    if session.is_busy() {
        return;
    }
    if let Some(load) = &session.failed_load
        && load.is_awaited
    {
        return show_waiting(&load.request.origin, commands, ui);
    }

    let mut sections = vec![
        ("Recent", recent_cards(session)),
        ("Samples", sample_cards()),
    ];
    sections.retain(|(_, cards)| !cards.is_empty());
    let rows: usize = sections
        .iter()
        .map(|(_, cards)| cards.len().div_ceil(COLUMNS))
        .sum();
    let fixed_height = HEADING_HEIGHT
        + SECTION_TITLE_HEIGHT * sections.len() as f32
        + (CAPTION_HEIGHT + GAP) * rows as f32;
    let fitting_picture_height = (area.height() - 2.0 * PAGE_MARGIN - fixed_height) / rows as f32;
    let fitting_width = (fitting_picture_height / PICTURE_SHAPE + GAP) * COLUMNS as f32 - GAP;
    let width = fitting_width
        .clamp(LEAST_PAGE_WIDTH, MOST_PAGE_WIDTH)
        .min(area.width() - 2.0 * PAGE_MARGIN);
    let card_width = ((width + GAP) / COLUMNS as f32 - GAP).floor();
    let picture_size = vec2(card_width, (card_width * PICTURE_SHAPE).round());
    let page_height = fixed_height + picture_size.y * rows as f32;

    state.pictures.begin_frame();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(
            ((area.height() - page_height) / 2.0)
                .max(PAGE_MARGIN)
                .round(),
        );
        let left = (area.center().x - width / 2.0).round();
        let page = ui
            .available_rect_before_wrap()
            .with_min_x(left)
            .with_max_x(left + width);
        ui.scope_builder(UiBuilder::new().max_rect(page), |ui| {
            heading(state, commands, ui);
            for (title, cards) in &sections {
                ui.add_space(GAP);
                ui.label(RichText::new(*title).size(15.0).weak());
                ui.spacing_mut().item_spacing = Vec2::splat(GAP);
                for row in cards.chunks(COLUMNS) {
                    ui.horizontal(|ui| {
                        for card in row {
                            show_card(state, card, picture_size, session, commands, ui);
                        }
                    });
                }
                ui.spacing_mut().item_spacing.y = GAP / 2.0;
            }
        });
    });

    // The samples come first, since they are quick to draw and a recent file may not be.
    let models = sections
        .into_iter()
        .rev()
        .flat_map(|(_, cards)| cards)
        .filter_map(|card| card.model);
    widgets::want_thumbnails(
        &session.thumbnails,
        models.collect(),
        picture_size.y,
        commands,
        ui,
    );
}

fn sample_cards() -> Vec<Card> {
    let mut cards = Vec::new();
    for (index, sample) in SAMPLES.iter().enumerate() {
        cards.push(Card {
            title: sample.title.to_owned(),
            about: sample.about.to_owned(),
            model: Some(sample.origin()),
            command: Command::OpenSample(index),
        });
    }
    cards
}

fn recent_cards(session: &Session) -> Vec<Card> {
    let mut cards = Vec::new();
    for path in session.settings.recent().iter().take(COLUMNS) {
        cards.push(Card {
            title: printable(&path.file_name().unwrap_or_default().to_string_lossy()),
            about: printable(&folder_of(path).to_string_lossy()),
            model: walk::may_be_model(path).then(|| Origin::File(path.clone())),
            command: Command::Open(vec![path.clone()]),
        });
    }
    cards
}

fn heading(state: &mut WelcomeState, commands: &mut Vec<Command>, ui: &mut Ui) {
    let icon = state
        .icon
        .get(ui, (), || widgets::color_image(&samples::icon()));
    ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(Vec2::splat(64.0));
        ui.painter()
            .image(icon, rect, WHOLE_TEXTURE, Color32::WHITE);
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.add_space(2.0);
            ui.label(RichText::new("rwxview").size(30.0));
            ui.weak("See your Active Worlds and Worlds.com models, and what is wrong with them.");
        });
    });
    ui.add_space(GAP);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 7.0);
        let open = Button::new("Open a model…").fill(Palette::of(ui).chosen);
        on_click(
            ui.add(open),
            Command::AskForPath(PathPurpose::Models),
            commands,
        );
        on_click(
            ui.button("Browse a folder…"),
            Command::AskForPath(PathPurpose::Folder),
            commands,
        );
        on_click(
            ui.button("New model…"),
            Command::AskForPath(PathPurpose::NewModel),
            commands,
        );
        on_click(
            ui.button("Guide"),
            Command::Ui(UiCommand::ShowHelp(HelpPage::Guide)),
            commands,
        );
    });
    ui.label(weak(
        "You can also drop a model, a zip or a folder on this window.",
    ));
}

fn show_card(
    state: &mut WelcomeState,
    card: &Card,
    picture_size: Vec2,
    session: &Session,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let palette = Palette::of(ui);
    let (rect, response) =
        ui.allocate_exact_size(picture_size + vec2(0.0, CAPTION_HEIGHT), Sense::click());
    let picture = Rect::from_min_size(rect.min, picture_size);
    let bottom_corners = CornerRadius {
        nw: 0,
        ne: 0,
        sw: CARD_ROUNDING,
        se: CARD_ROUNDING,
    };
    let below_picture = rect.with_min_y(picture.bottom());
    ui.painter()
        .rect_filled(below_picture, bottom_corners, palette.panel);
    let top_corners = CornerRadius {
        nw: CARD_ROUNDING,
        ne: CARD_ROUNDING,
        sw: 0,
        se: 0,
    };
    ui.painter().rect_filled(picture, top_corners, palette.view);

    match card
        .model
        .as_ref()
        .map(|model| session.thumbnails.get(model))
    {
        None => Icon::Folder.paint(ui.painter(), picture.center(), palette.weak),
        Some(None) => {}
        Some(Some(thumbnail)) if thumbnail.picture.is_err() => {
            paint_line(
                ui,
                picture,
                Align2::CENTER_CENTER,
                "No picture",
                theme::small(),
                palette.weak,
            );
        }
        Some(Some(thumbnail)) => {
            let square =
                Rect::from_center_size(picture.center(), Vec2::splat(picture.height() - 4.0));
            widgets::paint_thumbnail(&mut state.pictures, thumbnail, square, ui);
        }
    }

    let caption = rect.with_min_y(picture.bottom()).shrink2(vec2(10.0, 6.0));
    paint_line(
        ui,
        caption,
        Align2::LEFT_TOP,
        &card.title,
        theme::body(),
        palette.text,
    );
    let about = path_tail(ui, &card.about, caption.width());
    paint_line(
        ui,
        caption,
        Align2::LEFT_BOTTOM,
        &about,
        theme::small(),
        palette.weak,
    );
    let is_lit = response.hovered() || response.has_focus();
    let edge = if is_lit {
        Stroke::new(1.5, palette.accent)
    } else {
        Stroke::new(1.0, palette.line)
    };
    ui.painter()
        .rect_stroke(rect, CARD_ROUNDING, edge, StrokeKind::Inside);

    let response = named(response, &card.title).on_hover_cursor(CursorIcon::PointingHand);
    on_click(response, card.command.clone(), commands);
}

/// The page for a script that is empty or not there yet, which the user may be about to write.
fn show_waiting(origin: &Origin, commands: &mut Vec<Command>, ui: &mut Ui) {
    const HEIGHT: f32 = 345.0;
    ui.vertical_centered(|ui| {
        ui.add_space(((ui.available_height() - HEIGHT) / 2.0).max(GAP));
        ui.heading(format!("Waiting for {}", printable(&origin.file_name())));
        ui.weak("It appears here each time you save it. This script makes a cube of one metre:");
        ui.add_space(GAP);
        let code = ui.painter().layout_no_wrap(
            TEMPLATE.trim_end().to_owned(),
            theme::code(),
            Palette::of(ui).text,
        );
        let (_, rect) = ui.allocate_space(code.size() + Vec2::splat(2.0 * GAP));
        ui.painter()
            .rect_filled(rect, CARD_ROUNDING, Palette::of(ui).panel);
        ui.painter()
            .galley(rect.min + Vec2::splat(GAP), code, Color32::PLACEHOLDER);
        ui.add_space(GAP);
        let copy = Command::CopyText {
            text: TEMPLATE.to_owned(),
            what: "the script".to_owned(),
        };
        on_click(ui.button("Copy the script"), copy, commands);
        on_click(ui.button("Open in editor"), Command::Edit, commands);
        on_click(
            widgets::flat_button(ui, weak("Stop waiting")),
            Command::Close,
            commands,
        );
    });
}
