//! The help: a short guide, the reference of commands, the sheet of keys, and what the program is.

use super::frame::{self, DialogOutcome};
use super::reference::{self, ReferenceState};
use crate::app::actions::key_sheet;
use crate::app::command::HelpPage;
use crate::app::ui::theme::Palette;
use crate::app::ui::widgets::{sentence, tabs, weak};
use egui::{RichText, ScrollArea, Sides, Ui, vec2};

const WIDTH: f32 = 880.0;
const HEIGHT: f32 = 560.0;
const TABS_HEIGHT: f32 = 36.0;
const KEY_COLUMN_WIDTH: f32 = 260.0;
const GUIDE_COLUMN_WIDTH: f32 = 380.0;
const COLUMN_GAP: f32 = 28.0;

const PAGES: [(HelpPage, &str); 4] = [
    (HelpPage::Guide, "Guide"),
    (HelpPage::Commands, "Script commands"),
    (HelpPage::Keys, "Keys and mouse"),
    (HelpPage::About, "About"),
];

/// Each topic's title and paragraph. What stands in backticks is coloured.
const GUIDE: &[(&str, &str)] = &[
    (
        "Opening",
        "Drop a model, a zip or a folder on the window, or use the File menu. A folder opens as a gallery, and \
         the left and right arrows step through the models in it.",
    ),
    (
        "Editing",
        "Keep the script open in your own text editor. Each time you save it, the model is drawn again and \
         your view stays as it was. File > Open in editor goes to the selected line.",
    ),
    (
        "Writing a script",
        "File > New model starts one. Put parts between `ClumpBegin` and `ClumpEnd`. Set `Color r g b` and `Surface .4 .6 0`, then add shapes \
         such as `Block w h d`, `Cylinder h r r sides` and `Sphere r density`. `Translate x y z` and \
         `Rotate x y z degrees` move what follows them. For a face of your own, write `Vertex x y z` lines and \
         then `Triangle 1 2 3`, counter-clockwise as seen from its front.",
    ),
    (
        "Size",
        "One unit is ten metres in Active Worlds, so a door is about `.2` high, and Y points up. The toolbar \
         puts a person beside the model, measures between two clicks, and lets you walk around at eye height.",
    ),
    (
        "Finding what is wrong",
        "The Problems panel lists each mistake with its line. Click a face to see the line that made it, or a \
         line to see what it makes. A hole is often a face that points the wrong way: View > Back faces in pink \
         shows those.",
    ),
    (
        "Textures",
        "`Texture brick` looks for brick.jpg and the like beside the model, and in a `textures` folder there or one \
         level up. Drop an image or a folder on the window to supply a missing one. Click a picture in the \
         sidebar's Textures tab to see it large.",
    ),
    (
        "Light",
        "Studio lighting shows the shape of every surface. The sun in the toolbar switches to the lighting of \
         Active Worlds by day or by night, or to that of Worlds.com.",
    ),
    (
        "Avatars",
        "Drop a `.seq` file on an avatar to play it. Sequences in a `seqs` folder nearby are listed under the view.",
    ),
];

pub fn show(page: &mut HelpPage, reference: &mut ReferenceState, ui: &Ui) -> DialogOutcome {
    let height = HEIGHT.min(frame::room(ui).y - TABS_HEIGHT);
    frame::show("Help", WIDTH, ui, |ui| {
        ui.horizontal(|ui| {
            tabs(ui, page, &PAGES);
            if *page == HelpPage::Commands {
                ui.add_space(COLUMN_GAP);
                reference::search_field(reference, ui);
            }
        });
        ui.separator();
        let area = ScrollArea::vertical()
            .id_salt(*page as usize)
            .auto_shrink(false);
        area.max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| match page {
                HelpPage::Guide => guide(ui),
                HelpPage::Commands => reference::show(reference, ui),
                HelpPage::Keys => keys(ui),
                HelpPage::About => about(ui),
            });
    })
}

fn topic_title(title: &str, ui: &mut Ui) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).color(Palette::of(ui).accent));
}

fn column_count(column_width: f32, ui: &Ui) -> usize {
    ((ui.available_width() / column_width) as usize).max(1)
}

fn guide(ui: &mut Ui) {
    let count = column_count(GUIDE_COLUMN_WIDTH, ui);
    ui.spacing_mut().item_spacing.x = COLUMN_GAP;
    ui.columns(count, |columns| {
        for (ui, topics) in columns
            .iter_mut()
            .zip(GUIDE.chunks(GUIDE.len().div_ceil(count)))
        {
            // Columns justify their text, which leaves gaps between words.
            ui.vertical(|ui| {
                for (title, paragraph) in topics {
                    topic_title(title, ui);
                    ui.label(sentence(ui, paragraph));
                }
            });
        }
    });
}

fn keys(ui: &mut Ui) {
    /// A topic's title takes about as much room as this many rows.
    const TITLE_ROWS: usize = 2;
    let topics = key_sheet(ui.ctx().os().is_mac());
    let count = column_count(KEY_COLUMN_WIDTH, ui);
    let total_rows: usize = topics.iter().map(|(_, rows)| rows.len() + TITLE_ROWS).sum();
    let rows_per_column = total_rows.div_ceil(count);
    ui.spacing_mut().item_spacing = vec2(COLUMN_GAP, 1.0);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.columns(count, |columns| {
        let mut rows_before = 0;
        for (title, rows) in &topics {
            let middle_row = rows_before + rows.len() / 2;
            let ui = &mut columns[(middle_row / rows_per_column).min(count - 1)];
            rows_before += rows.len() + TITLE_ROWS;
            topic_title(title, ui);
            for (what, how) in rows {
                Sides::new().show(ui, |ui| ui.small(*what), |ui| ui.label(weak(how)));
            }
        }
    });
}

fn about(ui: &mut Ui) {
    ui.add_space(12.0);
    ui.label(RichText::new(concat!("rwxview ", env!("CARGO_PKG_VERSION"))).size(26.0));
    ui.add_space(6.0);
    ui.label(
        "It shows RenderWare scripts, as used in Active Worlds and Worlds.com, and XPGL models.",
    );
    ui.label("It changes a file only when you ask it to, and never uses the network.");
    ui.add_space(6.0);
    ui.label(sentence(
        ui,
        "The same program checks, draws and converts whole folders: run `rwxview --help`.",
    ));
    topic_title("Licence", ui);
    ui.label(weak(include_str!("../../../../LICENSE")));
}
