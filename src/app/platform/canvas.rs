//! Keeps the 3D view's texture up to date, doing only the work that a change calls for.

use crate::app::App;
use crate::app::event::Event;
use crate::app::session::{Document, Revisions, Settings, Switch};
use crate::app::ui::current_view;
use crate::render::{GpuError, GpuModel, Overlay, PackedModel, RenderTarget, Renderer, View};
use wgpu::FilterMode;

/// The overlays that cover the whole model, each with its switch.
const OVERLAYS: [(Switch, Overlay); 2] = [
    (Switch::Edges, Overlay::Edges),
    (Switch::Normals, Overlay::Normals),
];

/// All that the picture depends on.
#[derive(Clone, Copy, PartialEq)]
struct PictureInputs {
    revisions: Revisions,
    overlays: [bool; 2],
    view: View,
    size: [u32; 2],
}

pub struct Canvas {
    pub id: egui::TextureId,
    target: RenderTarget,
    drawn: Option<(GpuModel, PictureInputs)>,
}

impl Canvas {
    pub fn new(renderer: &Renderer, painter: &mut egui_wgpu::Renderer) -> Result<Canvas, GpuError> {
        let target = RenderTarget::new(renderer, [1, 1])?;
        let id =
            painter.register_native_texture(&renderer.device, &target.picture, FilterMode::Nearest);
        Ok(Canvas {
            id,
            target,
            drawn: None,
        })
    }

    pub fn update(
        &mut self,
        renderer: &Renderer,
        painter: &mut egui_wgpu::Renderer,
        app: &mut App,
    ) -> Result<(), GpuError> {
        let view = current_view(&app.session, &app.services.ctx);
        let session = &mut app.session;
        let Some(document) = &mut session.document else {
            self.drawn = None;
            return Ok(());
        };
        let Some(view) = view else { return Ok(()) };

        let longest_side = RenderTarget::longest_side(renderer);
        let size = session
            .view_size
            .pixels
            .map(|side| side.clamp(1, longest_side));
        if self.target.size != size {
            self.target = RenderTarget::new(renderer, size)?;
            let picture = &self.target.picture;
            painter.update_egui_texture_from_wgpu_texture(
                &renderer.device,
                picture,
                FilterMode::Nearest,
                self.id,
            );
        }
        self.draw(renderer, document, &session.settings, view);

        if session.screenshot.is_some() {
            let picture = self.target.read(renderer)?;
            app.services
                .tasks
                .event_sender()
                .send(Event::Screenshot(picture));
        }
        Ok(())
    }

    fn draw(
        &mut self,
        renderer: &Renderer,
        document: &mut Document,
        settings: &Settings,
        view: View,
    ) {
        let now = PictureInputs {
            revisions: document.revisions,
            overlays: OVERLAYS.map(|(switch, _)| settings.is_on(switch)),
            view,
            size: self.target.size,
        };
        let model = &document.model;
        let (mut gpu_model, before) = match self.drawn.take() {
            Some((gpu_model, was)) if was.revisions.model == now.revisions.model => {
                (gpu_model, Some(was))
            }
            _ => {
                // After a lost device, the model has to be packed again.
                let packed = document
                    .packed
                    .take()
                    .unwrap_or_else(|| PackedModel::new(model));
                log::debug!("model uploaded");
                (GpuModel::new(renderer, model, packed), None)
            }
        };

        if before.is_none_or(|was| was.revisions.pose != now.revisions.pose) {
            gpu_model.set_pose(renderer, &document.pose, |node| !document.hidden[node]);
        }
        if before.is_none_or(|was| was.revisions.choice != now.revisions.choice) {
            let faces = document
                .selection
                .as_ref()
                .map(|selection| selection.highlighted.as_slice());
            gpu_model.set_overlay(
                renderer,
                model,
                Overlay::Selection,
                faces.unwrap_or_default(),
            );
        }
        for (index, (_, overlay)) in OVERLAYS.into_iter().enumerate() {
            let is_on = now.overlays[index];
            if before.is_some_and(|was| was.overlays[index]) != is_on {
                let faces = if is_on {
                    model.scene.by_group(model.scene.nodes.indices())
                } else {
                    Vec::new()
                };
                gpu_model.set_overlay(renderer, model, overlay, &faces);
            }
        }
        if before != Some(now) {
            renderer.draw(&mut gpu_model, model, &view, &self.target);
        }
        self.drawn = Some((gpu_model, now));
    }
}
