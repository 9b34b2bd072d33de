//! One texture, large and in its own proportions, with its mask and the selection's UVs.

use super::frame::{self, DialogOutcome};
use crate::app::command::{Command, GalleryCommand};
use crate::app::session::{Document, PathPurpose, Revision};
use crate::app::ui::theme::HIGHLIGHT;
use crate::app::ui::widgets::{self, TextureCache, WHOLE_TEXTURE, on_click, weak};
use crate::images::{FilmFrame, FilmStrips, MaskedTexture};
use crate::text::{counted, printable};
use crate::tree::{AddressMode, FaceId, MaterialId, TextureId, TexturePair};
use egui::{Color32, Painter, Rect, Shape, Sides, Stroke, Ui, Vec2, vec2};

const LEAST_WIDTH: f32 = 520.0;
const LARGEST_SIDE: f32 = 900.0;
/// The height of the tabs above the picture and of the words under it.
const CONTROLS_HEIGHT: f32 = 62.0;
const MOST_PIXELS_A_SIDE: u32 = 2048;
/// Outlines past this many corners would only be a smear, and a slow one.
const MOST_CORNERS: usize = 40_000;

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
    pictures: TextureCache<(Revision, Layer)>,
}

impl TextureState {
    pub fn new(texture: TextureId) -> TextureState {
        TextureState {
            texture,
            layer: Layer::Masked,
            pictures: TextureCache::default(),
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
        ui.painter()
            .image(picture, rect, WHOLE_TEXTURE, Color32::WHITE);
        paint_uvs(
            &ui.painter().with_clip_rect(rect.expand(2.0)),
            rect,
            document,
            &faces,
        );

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

fn paint_uvs(painter: &Painter, rect: Rect, document: &Document, faces: &[(FaceId, MaterialId)]) {
    let scene = &document.model.scene;
    let geometry = scene.geometry();
    let mut corners_painted = 0;
    for &(face, material) in faces {
        let corners = geometry.corners(face);
        corners_painted += corners.len();
        if corners_painted > MOST_CORNERS {
            return;
        }
        let uvs: Vec<glam::Vec2> = corners
            .iter()
            .map(|&corner| geometry.vertices[corner].uv)
            .collect();
        // A face that lies in a repeat of the image is moved back onto the image itself.
        let mut repeat = glam::Vec2::ZERO;
        if scene.tree.materials[material].address == AddressMode::Wrap {
            repeat = uvs
                .iter()
                .fold(glam::Vec2::MAX, |least, &uv| least.min(uv))
                .floor();
        }
        let points: Vec<_> = uvs
            .iter()
            .map(|&uv| rect.lerp_inside((uv - repeat).to_array()))
            .collect();
        painter.add(Shape::closed_line(
            points.clone(),
            Stroke::new(3.0, Color32::from_black_alpha(130)),
        ));
        painter.add(Shape::closed_line(points, Stroke::new(1.2, HIGHLIGHT)));
    }
}
