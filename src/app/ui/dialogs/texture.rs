//! One texture, large and in its own proportions, with its mask and the selection's UVs.

use super::frame::{self, DialogOutcome};
use crate::app::command::{Command, GalleryCommand};
use crate::app::session::{Document, PathPurpose, Revision};
use crate::app::ui::theme::HIGHLIGHT;
use crate::app::ui::widgets::{self, ImageCache, WHOLE_TEXTURE, on_click, weak};
use crate::images::{FilmFrame, FilmStrips, MaskedTexture};
use crate::text::{counted, printable};
use crate::tree::{AddressMode, FaceId, MaterialId, TextureId, TexturePair};
use egui::emath::RectTransform;
use egui::{Color32, Painter, Pos2, Rect, Shape, Sides, Stroke, Ui, Vec2, vec2};

const LEAST_WIDTH: f32 = 520.0;
const LARGEST_SIDE: f32 = 900.0;
/// The height of the tabs above the picture and of the words under it.
const CONTROLS_HEIGHT: f32 = 62.0;
const MOST_PIXELS_A_SIDE: u32 = 2048;
/// Outlines past this many corners would only be a smear, and a slow one.
const MOST_CORNERS: usize = 40_000;
/// No more repeats of the image than this are shown on each side of it.
const MOST_REPEATS: f32 = 16.0;
const UV_TOLERANCE: f32 = 0.02;
const REPEAT_TINT: Color32 = Color32::from_gray(150);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layer {
    Masked,
    Image,
    Mask,
}

const LAYERS: [(Layer, &str); 3] = [
    (Layer::Masked, "With its mask"),
    (Layer::Image, "Image"),
    (Layer::Mask, "Mask"),
];

pub struct TextureState {
    texture: TextureId,
    layer: Layer,
    pictures: ImageCache<(Revision, Layer)>,
}

impl TextureState {
    pub fn new(texture: TextureId) -> TextureState {
        TextureState {
            texture,
            layer: Layer::Masked,
            pictures: ImageCache::default(),
        }
    }
}

pub fn show(
    state: &mut TextureState,
    document: &Document,
    commands: &mut Vec<Command>,
    ui: &Ui,
) -> DialogOutcome {
    let model = &document.model;
    // A reload may have taken the texture away.
    let Some(own_image) = model
        .textures
        .get(state.texture)
        .and_then(|lookup| lookup.image())
    else {
        return DialogOutcome::Closed;
    };
    let faces = selected_faces(document, state.texture);
    let pair = pair_with(document, state.texture, &faces);
    let image = pair
        .image
        .and_then(|texture| model.textures[texture].image());
    let mask = pair
        .mask
        .and_then(|texture| model.textures[texture].image());
    let has_layers = image.is_some() && mask.is_some();
    let films = if model.format.is_script() {
        FilmStrips::Play
    } else {
        FilmStrips::Off
    };
    let shown = match state.layer {
        _ if !has_layers => MaskedTexture {
            image: Some(own_image),
            mask: None,
            films,
        },
        Layer::Masked => MaskedTexture { image, mask, films },
        Layer::Image => MaskedTexture {
            image,
            mask: None,
            films,
        },
        Layer::Mask => MaskedTexture {
            image: mask,
            mask: None,
            films,
        },
    };

    let (width, height) = shown.size();
    let own_size = vec2(width as f32, height as f32);
    let room = (frame::room(ui) - vec2(0.0, CONTROLS_HEIGHT)).min(Vec2::splat(LARGEST_SIDE));
    let size = (own_size * (room / own_size).min_elem()).round();
    let name = model.texture_name(state.texture);

    frame::show(&printable(&name), size.x.max(LEAST_WIDTH), ui, |ui| {
        let layer = state.layer;
        let layers = |ui: &mut Ui| has_layers && widgets::tabs(ui, &mut state.layer, &LAYERS);
        let buttons = |ui: &mut Ui| {
            let replace = Command::AskForPath(PathPurpose::Texture(name.clone()));
            on_click(ui.button("Use another image…"), replace, commands);
            if document.request.origin.path().is_some() {
                let find_users = Command::Gallery(GalleryCommand::FindUsers(name.clone()));
                on_click(ui.button("Models that use this"), find_users, commands);
            }
        };
        Sides::new().show(ui, layers, buttons);

        let (_, row) = ui.allocate_space(vec2(ui.available_width(), size.y));
        let rect = Rect::from_center_size(row.center(), size);
        state.pictures.begin_frame();
        let make = || widgets::color_image(&shown.merge(FilmFrame::default(), MOST_PIXELS_A_SIDE));
        let picture = state
            .pictures
            .get(ui, (document.revisions.model, layer), make);
        widgets::paint_checkerboard(ui, rect);
        let outlines = uv_outlines(document, &faces);
        let screen_from_uv = RectTransform::from_to(uv_extent(&outlines), rect);
        let painter = ui.painter().with_clip_rect(rect.expand(2.0));
        let mode = match faces.first() {
            Some(&(_, material)) => model.scene.tree.materials[material].address,
            None => AddressMode::Wrap,
        };
        paint_repeats(&painter, picture, screen_from_uv, mode);
        paint_outlines(&painter, &outlines, screen_from_uv);

        let uvs = if faces.is_empty() {
            "Select faces that use it to see their UVs.".to_owned()
        } else {
            format!(
                "The lines are the UVs of {}.",
                counted(faces.len(), "selected face")
            )
        };
        ui.label(weak(format!(
            "{}. {uvs}",
            widgets::describe_image(own_image)
        )));
    })
}

fn uses(pair: TexturePair, texture: TextureId) -> bool {
    pair.image == Some(texture) || pair.mask == Some(texture)
}

/// The selected faces that use a texture, each with its material.
fn selected_faces(document: &Document, texture: TextureId) -> Vec<(FaceId, MaterialId)> {
    let scene = &document.model.scene;
    let mut faces = Vec::new();
    let Some(selection) = &document.selection else {
        return faces;
    };
    for set in &selection.highlighted {
        let Some(&node) = set.nodes.first() else {
            continue;
        };
        for face in set.faces.iter() {
            let material = scene.material_of(node, face);
            if uses(scene.tree.materials[material].textures, texture) {
                faces.push((face, material));
            }
        }
    }
    faces
}

/// The image and the mask that a texture goes with: on the selection, or else where it is first used.
fn pair_with(
    document: &Document,
    texture: TextureId,
    selected: &[(FaceId, MaterialId)],
) -> TexturePair {
    let materials = &document.model.scene.tree.materials;
    if let Some(&(_, material)) = selected.first() {
        return materials[material].textures;
    }
    let mut pairs = materials.iter().map(|material| material.textures);
    pairs.find(|&pair| uses(pair, texture)).unwrap_or_default()
}

/// The square of UV space to show: the image itself, and all its repeats that the faces reach.
fn uv_extent(outlines: &[Vec<Pos2>]) -> Rect {
    let mut extent = WHOLE_TEXTURE;
    for &uv in outlines.iter().flatten() {
        extent.extend_with(uv);
    }
    // A UV that is a hair past the edge must not bring in a whole repeat.
    let extent = extent.shrink(UV_TOLERANCE);
    let corner = extent
        .min
        .floor()
        .max(Pos2::new(-MOST_REPEATS, -MOST_REPEATS));
    let side = (extent.max.ceil() - corner)
        .max_elem()
        .min(2.0 * MOST_REPEATS);
    Rect::from_min_size(corner, Vec2::splat(side))
}

/// Paints each repeat of the picture within `extent`. The repeats are dimmer than the image itself.
fn paint_repeats(
    painter: &Painter,
    picture: egui::TextureId,
    screen_from_uv: RectTransform,
    mode: AddressMode,
) {
    let extent = *screen_from_uv.from();
    for row in extent.min.y as i32..extent.max.y as i32 {
        for column in extent.min.x as i32..extent.max.x as i32 {
            let is_original = row == 0 && column == 0;
            let mut uv = WHOLE_TEXTURE;
            match mode {
                AddressMode::Wrap => {}
                AddressMode::Clamp => {
                    uv = uv.translate(vec2(column as f32, row as f32));
                }
                AddressMode::Mirror => {
                    if column % 2 != 0 {
                        std::mem::swap(&mut uv.min.x, &mut uv.max.x);
                    }
                    if row % 2 != 0 {
                        std::mem::swap(&mut uv.min.y, &mut uv.max.y);
                    }
                }
            }
            let tile = WHOLE_TEXTURE.translate(vec2(column as f32, row as f32));
            let tint = if is_original {
                Color32::WHITE
            } else {
                REPEAT_TINT
            };
            painter.image(picture, screen_from_uv.transform_rect(tile), uv, tint);
        }
    }
}

/// The UVs of each face's corners.
fn uv_outlines(document: &Document, faces: &[(FaceId, MaterialId)]) -> Vec<Vec<Pos2>> {
    let geometry = document.model.scene.geometry();
    let mut outlines = Vec::new();
    let mut corner_count = 0;
    for &(face, _) in faces {
        let corners = geometry.corners(face);
        corner_count += corners.len();
        if corner_count > MOST_CORNERS {
            break;
        }
        let uvs = corners
            .iter()
            .map(|&corner| Pos2::from(geometry.vertices[corner].uv.to_array()));
        outlines.push(uvs.collect());
    }
    outlines
}

fn paint_outlines(painter: &Painter, outlines: &[Vec<Pos2>], screen_from_uv: RectTransform) {
    for outline in outlines {
        let points: Vec<Pos2> = outline.iter().map(|&uv| screen_from_uv * uv).collect();
        painter.add(Shape::closed_line(
            points.clone(),
            Stroke::new(3.0, Color32::from_black_alpha(130)),
        ));
        painter.add(Shape::closed_line(points, Stroke::new(1.2, HIGHLIGHT)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::pos2;

    #[test]
    fn a_tiled_face_is_shown_with_the_repeats_that_it_covers() {
        let tiled = vec![pos2(0.0, -1.2), pos2(4.0, 2.0), pos2(0.0, 2.0)];
        assert_eq!(
            uv_extent(&[tiled]),
            Rect::from_min_max(pos2(0.0, -2.0), pos2(4.0, 2.0))
        );
        assert_eq!(uv_extent(&[vec![pos2(1.001, -0.001)]]), WHOLE_TEXTURE);
    }
}
