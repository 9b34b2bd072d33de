//! Colours and sizes, for light and dark.

use crate::problem::Severity;
use crate::source::TokenKind;
use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};

pub struct Palette {
    pub view: Color32,
    pub panel: Color32,
    /// Behind source text and inside fields.
    pub page: Color32,
    pub raised: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub chosen: Color32,
    severities: [Color32; 3],
    /// Structure, command, option, number and name.
    inks: [Color32; 5],
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Palette = Palette {
    view: rgb(0x2b2e34),
    panel: rgb(0x202227),
    page: rgb(0x191b1f),
    raised: rgb(0x30333a),
    hover: rgb(0x3b3f48),
    line: rgb(0x383b43),
    text: rgb(0xe2e4e9),
    weak: rgb(0x9ba1ac),
    accent: rgb(0x7db4ff),
    chosen: rgb(0x2c4468),
    severities: [rgb(0xff7a78), rgb(0xf2bc4e), rgb(0x7db4ff)],
    inks: [
        rgb(0xcf9ff2),
        rgb(0x7db4ff),
        rgb(0x62c9bd),
        rgb(0xd5d8de),
        rgb(0xe7b573),
    ],
};

const LIGHT: Palette = Palette {
    view: rgb(0xdde0e6),
    panel: rgb(0xf4f5f7),
    page: rgb(0xffffff),
    raised: rgb(0xe3e5ea),
    hover: rgb(0xd5d9e0),
    line: rgb(0xcfd3da),
    text: rgb(0x16181d),
    weak: rgb(0x555c68),
    accent: rgb(0x145bc4),
    chosen: rgb(0xc9defb),
    severities: [rgb(0xc92a2a), rgb(0x9c6500), rgb(0x145bc4)],
    inks: [
        rgb(0x7d32b8),
        rgb(0x145bc4),
        rgb(0x0a756b),
        rgb(0x23262c),
        rgb(0x9a4f00),
    ],
};

/// The colour of what is selected in the 3D view.
pub const HIGHLIGHT: Color32 = rgb(0xffb03c);

impl Palette {
    pub fn of(ui: &egui::Ui) -> &'static Palette {
        if ui.visuals().dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    /// The palette whose text shows on a colour.
    pub fn on(background: Color32) -> &'static Palette {
        if background.intensity() < 0.5 {
            &DARK
        } else {
            &LIGHT
        }
    }

    pub fn severity(&self, severity: Severity) -> Color32 {
        self.severities[severity as usize]
    }

    pub fn ink(&self, ink: TokenKind) -> Color32 {
        self.inks.get(ink as usize).copied().unwrap_or(self.weak)
    }
}

pub fn body() -> FontId {
    FontId::proportional(14.0)
}

pub fn small() -> FontId {
    FontId::proportional(12.5)
}

pub fn code() -> FontId {
    FontId::monospace(12.0)
}

pub fn install(ctx: &egui::Context) {
    for (theme, palette) in [(egui::Theme::Dark, &DARK), (egui::Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            style.text_styles.extend([
                (TextStyle::Body, body()),
                (TextStyle::Button, body()),
                (TextStyle::Small, small()),
                (TextStyle::Monospace, code()),
                (TextStyle::Heading, FontId::proportional(19.0)),
            ]);
            style.spacing.button_padding = vec2(8.0, 3.0);
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.interact_size.y = 22.0;
            style.interaction.selectable_labels = false;
            paint(&mut style.visuals, palette);
        });
    }
}

fn paint(visuals: &mut egui::Visuals, palette: &Palette) {
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
    ) = (palette.panel, palette.panel, palette.page);
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.selection.bg_fill = palette.chosen;
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line);
    widgets.noninteractive.fg_stroke.color = palette.text;
    for (widget, fill) in [
        (&mut widgets.inactive, palette.raised),
        (&mut widgets.hovered, palette.hover),
        (&mut widgets.active, palette.hover),
        (&mut widgets.open, palette.raised),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, palette.text);
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
        widget.bg_stroke.color = palette.line;
    }
}
