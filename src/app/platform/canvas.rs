//! Keeps the 3D view's texture up to date, doing only the work that a change calls for.

use super::blit::Blit;
use crate::app::App;
use crate::app::event::Event;
use crate::app::session::{Document, Revision, Switch};
use crate::app::ui::current_view;
use crate::render::{
    Detail, FramePacer, GpuError, GpuModel, Overlay, PackedModel, RenderTarget, Renderer, View,
};
use std::time::Instant;

/// The overlays that cover the whole model, each with its switch.
const OVERLAYS: [(Switch, Overlay); 2] = [
    (Switch::Edges, Overlay::Edges),
    (Switch::Normals, Overlay::Normals),
];

/// All that the picture depends on.
#[derive(Clone, Copy, PartialEq)]
struct PictureInputs {
    model: Revision,
    pose: Revision,
    choice: Revision,
    overlays: [bool; 2],
    view: View,
    size: [u32; 2],
}

pub struct Canvas {
    pub blit: Blit,
    target: RenderTarget,
    shown: Option<ShownModel>,
}

impl Canvas {
    pub fn new(
        renderer: &Renderer,
        surface_format: wgpu::TextureFormat,
    ) -> Result<Canvas, GpuError> {
        let target = RenderTarget::new(renderer, [1, 1])?;
        let blit = Blit::new(&renderer.device, surface_format, &target.picture);
        Ok(Canvas {
            blit,
            target,
            shown: None,
        })
    }

    pub fn update(&mut self, renderer: &Renderer, app: &mut App) -> Result<(), GpuError> {
        let view = current_view(&app.session, &app.services.ctx);
        let session = &mut app.session;
        let Some(document) = &mut session.document else {
            self.shown = None;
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
            self.blit
                .set_picture(&renderer.device, &self.target.picture);
        }
        let inputs = PictureInputs {
            model: document.revisions.model,
            pose: document.revisions.pose,
            choice: document.revisions.choice,
            overlays: OVERLAYS.map(|(switch, _)| session.settings.is_on(switch)),
            view,
            size,
        };
        self.draw(renderer, document, inputs, session.screenshot.is_some())?;

        if let Some(shown) = &self.shown
            && shown.detail == Detail::Draft
        {
            let delay = shown.pacer.time_to_rest(Instant::now());
            app.services.ctx.request_repaint_after(delay);
        }
        if session.screenshot.is_some() {
            let picture = self.target.read(renderer)?;
            app.services
                .tasks
                .event_sender()
                .send(Event::Screenshot(picture));
        }
        Ok(())
    }

    /// Draws the picture if it is out of date. `wants_full_detail` rules out a draft.
    fn draw(
        &mut self,
        renderer: &Renderer,
        document: &mut Document,
        now: PictureInputs,
        wants_full_detail: bool,
    ) -> Result<(), GpuError> {
        self.shown
            .take_if(|shown| shown.model_revision != now.model);
        let shown = self
            .shown
            .get_or_insert_with(|| ShownModel::upload(renderer, document));
        shown.update_pose_and_overlays(renderer, document, &now);

        let model = &document.model;
        let before = shown.drawn_from;
        let has_moved = before.is_some_and(|was| was.view.viewpoint != now.view.viewpoint);
        let mut detail = shown.pacer.start_frame(has_moved, Instant::now());
        if detail == Detail::Draft
            && (wants_full_detail || !shown.gpu_model.prepare_draft(renderer, model, &now.view))
        {
            detail = Detail::Full;
        }

        let needs_refining = shown.detail == Detail::Draft && detail == Detail::Full;
        if before != Some(now) || needs_refining {
            let start = Instant::now();
            renderer.draw_in_detail(&mut shown.gpu_model, model, &now.view, &self.target, detail);
            if detail == Detail::Full && GpuModel::may_need_draft(renderer, model) {
                renderer.wait()?;
                shown.pacer.record_full_picture(start.elapsed());
            }
            log::debug!("picture drawn: {detail:?}");
            shown.drawn_from = Some(now);
            shown.detail = detail;
        }
        Ok(())
    }
}

/// One version of the open model on the device, and how it was last drawn.
struct ShownModel {
    model_revision: Revision,
    gpu_model: GpuModel,
    drawn_from: Option<PictureInputs>,
    detail: Detail,
    pacer: FramePacer,
}

impl ShownModel {
    fn upload(renderer: &Renderer, document: &mut Document) -> ShownModel {
        // After a lost device, the model has to be packed again.
        let packed = document.packed.take();
        let packed = packed.unwrap_or_else(|| PackedModel::new(&document.model));
        log::debug!("model uploaded");
        ShownModel {
            model_revision: document.revisions.model,
            gpu_model: GpuModel::new(renderer, &document.model, packed),
            drawn_from: None,
            detail: Detail::Full,
            pacer: FramePacer::default(),
        }
    }

    fn update_pose_and_overlays(
        &mut self,
        renderer: &Renderer,
        document: &Document,
        now: &PictureInputs,
    ) {
        let model = &document.model;
        let before = self.drawn_from;
        let gpu_model = &mut self.gpu_model;
        if before.is_none_or(|was| was.pose != now.pose) {
            gpu_model.set_pose(renderer, &document.pose, |node| !document.hidden[node]);
        }
        if before.is_none_or(|was| was.choice != now.choice) {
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
    }
}
