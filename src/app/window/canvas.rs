//! Keeps the 3D view's texture up to date, doing only the work that a change calls for.

use crate::app::App;
use crate::app::document::{Document, Revisions};
use crate::app::settings::{Settings, Switch};
use crate::app::state::Wanted;
use crate::render::{GpuError, GpuModel, Overlay, PackedModel, RenderTarget, Renderer};

const OVERLAYS: [(Switch, Overlay); 2] = [
    (Switch::Edges, Overlay::Edges),
    (Switch::Normals, Overlay::Normals),
];

/// All that the picture depends on.
#[derive(Clone, Copy, PartialEq)]
struct Contents {
    revisions: Revisions,
    overlays: [bool; 2],
    wanted: Wanted,
}

pub struct Canvas {
    pub id: egui::TextureId,
    target: RenderTarget,
    drawn: Option<(GpuModel, Contents)>,
}

impl Canvas {
    pub fn new(gpu: &Renderer, painter: &mut egui_wgpu::Renderer) -> Result<Canvas, GpuError> {
        let target = RenderTarget::new(gpu, [1, 1])?;
        let id = painter.register_native_texture(
            &gpu.device,
            &target.picture,
            wgpu::FilterMode::Nearest,
        );
        Ok(Canvas {
            id,
            target,
            drawn: None,
        })
    }

    pub fn update(
        &mut self,
        gpu: &Renderer,
        painter: &mut egui_wgpu::Renderer,
        app: &mut App,
    ) -> Result<(), GpuError> {
        let Some(document) = &mut app.document else {
            self.drawn = None;
            return Ok(());
        };
        let Some(wanted) = app.wanted else {
            return Ok(());
        };
        let size = wanted
            .size
            .map(|side| side.clamp(1, RenderTarget::longest_side(gpu)));
        if self.target.size != size {
            self.target = RenderTarget::new(gpu, size)?;
            let (picture, filter) = (&self.target.picture, wgpu::FilterMode::Nearest);
            painter.update_egui_texture_from_wgpu_texture(&gpu.device, picture, filter, self.id);
        }
        self.draw(gpu, document, &app.settings, wanted);
        if let Some(screenshot) = app.screenshot.take() {
            app.deliver(screenshot, self.target.read(gpu)?);
        }
        Ok(())
    }

    fn draw(
        &mut self,
        gpu: &Renderer,
        document: &mut Document,
        settings: &Settings,
        wanted: Wanted,
    ) {
        let overlays = OVERLAYS.map(|(switch, _)| settings.is_on(switch));
        let now = Contents {
            revisions: document.revisions,
            overlays,
            wanted,
        };
        let (model, scene) = (&document.model, &document.model.scene);
        let (mut stage, before) = match self
            .drawn
            .take()
            .filter(|(_, was)| was.revisions.model == now.revisions.model)
        {
            Some((stage, was)) => (stage, Some(was)),
            None => (
                GpuModel::new(
                    gpu,
                    model,
                    document
                        .plan
                        .take()
                        .unwrap_or_else(|| PackedModel::new(model)),
                ),
                None,
            ),
        };
        if before.is_none_or(|was| was.revisions.pose != now.revisions.pose) {
            stage.set_pose(gpu, &document.pose, |node| !document.hidden[node]);
        }
        if before.is_none_or(|was| was.revisions.selection != now.revisions.selection) {
            let marked = document
                .selection
                .as_ref()
                .map_or(&[][..], |selection| &selection.marked);
            stage.set_overlay(gpu, model, Overlay::Selection, marked);
        }
        for (index, (_, overlay)) in OVERLAYS.into_iter().enumerate() {
            if before.is_some_and(|was| was.overlays[index]) != overlays[index] {
                let marked = if overlays[index] {
                    scene.by_group(scene.nodes.indices())
                } else {
                    Vec::new()
                };
                stage.set_overlay(gpu, model, overlay, &marked);
            }
        }
        if before != Some(now) {
            gpu.draw(&mut stage, model, &wanted.shot, &self.target);
        }
        if before.is_none() {
            log::debug!("model uploaded");
        }
        self.drawn = Some((stage, now));
    }
}
