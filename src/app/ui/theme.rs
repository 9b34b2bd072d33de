//! Colours and text sizes, for light and dark.

use crate::app::session::Theme;
use crate::problem::Severity;
use crate::source::TokenKind;
use egui::epaint::text::{FallbackRequest, FontProvider};
use egui::{
    Color32, Context, CornerRadius, FontId, Shadow, Stroke, TextStyle, ThemePreference, Visuals,
    vec2,
};
use egui_system_font_provider::SystemFontProvider;
use std::sync::{Arc, LazyLock};

pub struct Palette {
    /// Behind the model.
    pub view: Color32,
    pub panel: Color32,
    /// Behind source text and inside fields.
    pub page: Color32,
    /// Buttons.
    pub raised: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Behind what is selected or switched on.
    pub chosen: Color32,
    shadow: Color32,
    error: Color32,
    warning: Color32,
    structure: Color32,
    option: Color32,
    name: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Palette = Palette {
    view: rgb(0x363b45),
    panel: rgb(0x202227),
    page: rgb(0x191b1f),
    raised: rgb(0x30333a),
    hover: rgb(0x3b3f48),
    line: rgb(0x34373f),
    text: rgb(0xe6e8ec),
    weak: rgb(0xa3a9b4),
    accent: rgb(0x7db4ff),
    chosen: rgb(0x2c4468),
    shadow: Color32::from_black_alpha(90),
    error: rgb(0xff7a78),
    warning: rgb(0xf2bc4e),
    structure: rgb(0xcf9ff2),
    option: rgb(0x62c9bd),
    name: rgb(0xe7b573),
};

const LIGHT: Palette = Palette {
    view: rgb(0xdde1e8),
    panel: rgb(0xf4f5f7),
    page: rgb(0xffffff),
    raised: rgb(0xe3e5ea),
    hover: rgb(0xd5d9e0),
    line: rgb(0xd3d7de),
    text: rgb(0x16181d),
    weak: rgb(0x505763),
    accent: rgb(0x145bc4),
    chosen: rgb(0xc9defb),
    shadow: Color32::from_black_alpha(36),
    error: rgb(0xc92a2a),
    warning: rgb(0x9c6500),
    structure: rgb(0x7d32b8),
    option: rgb(0x0a756b),
    name: rgb(0x9a4f00),
};

/// The colour of what is selected in the 3D view.
pub const HIGHLIGHT: Color32 = rgb(0xffb03c);

impl Palette {
    pub fn of(ui: &egui::Ui) -> &'static Palette {
        Palette::of_context(ui.ctx())
    }

    pub fn of_context(ctx: &Context) -> &'static Palette {
        match ctx.theme() {
            egui::Theme::Dark => &DARK,
            egui::Theme::Light => &LIGHT,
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
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Note => self.accent,
        }
    }

    pub fn token(&self, kind: TokenKind) -> Color32 {
        match kind {
            TokenKind::Structure => self.structure,
            TokenKind::Command => self.accent,
            TokenKind::Option => self.option,
            TokenKind::Number => self.text,
            TokenKind::Name => self.name,
            TokenKind::Comment => self.weak,
        }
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

pub fn choose(ctx: &Context, theme: Theme) {
    ctx.set_theme(match theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
}

/// Takes the letters that the built-in fonts lack, such as Japanese ones, from the system's fonts.
fn use_system_fonts(ctx: &Context) {
    // Listing them takes long enough to be put off until such a letter turns up.
    static SYSTEM_FONTS: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
    ctx.add_font_provider(Arc::new(|request: &FallbackRequest<'_>| {
        SYSTEM_FONTS.font_for(request)
    }));
}

pub fn install(ctx: &Context) {
    use_system_fonts(ctx);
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
            // A floating scroll bar would cover what lies at the edge.
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            style.interaction.selectable_labels = false;
            set_colors(&mut style.visuals, palette);
        });
    }
}

fn set_colors(visuals: &mut Visuals, palette: &Palette) {
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.extreme_bg_color = palette.page;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = Shadow {
        offset: [0, 3],
        blur: 12,
        spread: 0,
        color: palette.shadow,
    };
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
    let fills = [
        (&mut widgets.inactive, palette.raised),
        (&mut widgets.hovered, palette.hover),
        (&mut widgets.active, palette.hover),
        (&mut widgets.open, palette.raised),
    ];
    for (widget, fill) in fills {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke.color = palette.line;
        widget.fg_stroke.color = palette.text;
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
}
