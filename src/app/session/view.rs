//! The 3D view: how it changes with time, the picture that it needs, and what lies under a point.

use super::{Document, Session, Switch};
use crate::images::{FRAME_SECONDS, FilmStrips};
use crate::render::{Guides, LightAnchor, Projection, ReferenceFigure, RenderSettings, View};
use crate::scene::{Hit, Ray};
use glam::{DVec2, DVec3};
use std::time::Duration;

const TURNTABLE_RADIANS_PER_SECOND: f64 = 0.6;
/// What a fit leaves free above and below the model, besides its own margin, in points.
const FIT_CLEARANCE: f64 = 36.0;
/// How far a click may miss a line or a point, in points.
const CLICK_TOLERANCE: f64 = 4.0;
/// How near the pointer must come to a vertex to snap to it, in points.
const SNAP_DISTANCE: f64 = 12.0;
/// Rays around the pointer that look for a vertex, enough to meet a sharp corner.
const SNAP_RAYS: u32 = 20;
/// egui wakes about one frame early, which would be before a film strip's next frame is due.
const WAKE_MARGIN_SECONDS: f64 = 0.02;

/// The size of the 3D view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewSize {
    pub pixels: [u32; 2],
    pub pixels_per_point: f32,
}

impl Default for ViewSize {
    fn default() -> Self {
        ViewSize {
            pixels: [1, 1],
            pixels_per_point: 1.0,
        }
    }
}

impl ViewSize {
    pub fn aspect(self) -> f64 {
        let [width, height] = self.pixels.map(|side| f64::from(side.max(1)));
        width / height
    }

    /// How much further back than the nearest fit a camera stands, so that the model has room to
    /// turn and stays clear of the toolbar.
    pub fn fit_margin(self) -> f64 {
        let free_share = 1.0 - FIT_CLEARANCE * self.point_length();
        1.0 / free_share.clamp(0.7, 0.87)
    }

    /// The length of a point of the user interface, in a picture that is 2 high.
    fn point_length(self) -> f64 {
        2.0 * f64::from(self.pixels_per_point) / f64::from(self.pixels[1].max(1))
    }
}

/// The point of the model that the pointer means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointedAt {
    pub point: DVec3,
    pub is_vertex: bool,
}

impl Session {
    /// Lets time pass for all that moves by itself. `now` is in seconds from any fixed start.
    pub fn advance(&mut self, seconds: f32, now: f64) {
        self.clock = now;
        if self.viewed().is_some() {
            self.navigator.advance(seconds.into());
            if self.settings.is_on(Switch::Turntable) {
                let angle = f64::from(seconds) * TURNTABLE_RADIANS_PER_SECOND;
                self.navigator.adjust().orbit(DVec2::X * angle);
            }
            if let Some(document) = &mut self.document
                && let Some(playback) = &mut document.playback
            {
                playback.advance(seconds, self.settings.is_on(Switch::Loop));
            }
        }
        self.settle();
    }

    /// Brings all that is derived up to date: the gallery's list, the pose and the camera's fit.
    pub fn settle(&mut self) {
        if let Some(gallery) = &mut self.gallery {
            gallery.update_listed();
        }
        self.navigator.adjust().projection = if self.settings.is_on(Switch::Orthographic) {
            Projection::Orthographic
        } else {
            Projection::Perspective
        };
        if let Some(walker) = &mut self.navigator.walker {
            walker.field_of_view = self.settings.field_of_view().to_radians();
        }

        let figure = self.figure();
        let Some(document) = &mut self.document else {
            return;
        };
        let viewpoint = self.navigator.viewpoint();
        let billboards_face = self
            .settings
            .is_on(Switch::Billboards)
            .then_some(&viewpoint);
        document.update_pose(self.settings.is_on(Switch::InPlace), billboards_face);
        self.navigator.follow(document.travel());
        if let Some(camera) = self.navigator.take_due_fit() {
            document.fit(camera, self.view_size, figure.map(|figure| figure.bounds()));
        }
    }

    pub(super) fn time_to_next_picture(&self) -> Option<Duration> {
        let document = self.viewed()?;
        let is_playing = document
            .playback
            .as_ref()
            .is_some_and(|playback| playback.is_playing);
        let is_turning = self.settings.is_on(Switch::Turntable) && self.navigator.walker.is_none();
        if is_playing || is_turning || self.navigator.is_moving() || !document.has_asked_for_details
        {
            return Some(Duration::ZERO);
        }
        let next_frame = self.film_time(document)? + FRAME_SECONDS;
        Duration::try_from_secs_f64(next_frame - self.clock + WAKE_MARGIN_SECONDS).ok()
    }

    pub fn films(&self) -> FilmStrips {
        if self.settings.is_on(Switch::FilmStrips) {
            FilmStrips::Play
        } else {
            FilmStrips::Off
        }
    }

    /// The start of the film strips' current frame, if any is playing.
    fn film_time(&self, document: &Document) -> Option<f64> {
        let is_shown = self.settings.is_on(Switch::Textures) && self.films() == FilmStrips::Play;
        if !is_shown || !document.has_film_strips {
            return None;
        }
        Some((self.clock / FRAME_SECONDS).floor() * FRAME_SECONDS)
    }

    /// The person who stands beside the model, if one is to be shown.
    pub fn figure(&self) -> Option<ReferenceFigure> {
        if !self.settings.is_on(Switch::Figure) {
            return None;
        }
        let document = self.document.as_ref()?;
        let bounds = document.bounds?;
        let mut figure = ReferenceFigure::beside(bounds, document.metres_per_unit());
        if document.is_avatar {
            // An avatar's origin is often its pelvis, so the two are compared from their feet.
            figure.position.y = bounds.min.y;
        }
        Some(figure)
    }

    /// All that the renderer needs to know. The colours of the background and the guides are the
    /// theme's, which the session does not know.
    pub fn view(&self, background: [u8; 4], guide_color: [u8; 3]) -> Option<View> {
        let document = self.viewed()?;
        let is_on = |switch| self.settings.is_on(switch);
        let settings = RenderSettings {
            lighting: self.settings.lighting,
            light: self.settings.light.direction(),
            light_anchor: if is_on(Switch::LightFixedToWorld) {
                LightAnchor::World
            } else {
                LightAnchor::Camera
            },
            ambient: self.settings.light.ambient,
            background,
            gradient: is_on(Switch::Gradient),
            shadow: is_on(Switch::Shadow),
            textures: is_on(Switch::Textures),
            films: self.films(),
            marks_backs: is_on(Switch::Backs),
            pixels_per_point: self.view_size.pixels_per_point,
        };
        let guides = Guides {
            grid: is_on(Switch::Grid),
            axes: is_on(Switch::Axes),
            bounds: if is_on(Switch::Bounds) {
                document.posed_bounds()
            } else {
                None
            },
            figure: self.figure(),
            color: guide_color,
        };
        Some(View {
            viewpoint: self.navigator.viewpoint(),
            settings,
            guides,
            seconds: self.film_time(document).unwrap_or_default(),
        })
    }

    fn ray_at(&self, position: DVec2) -> Ray {
        let tolerance = CLICK_TOLERANCE * self.view_size.point_length();
        self.navigator
            .viewpoint()
            .ray(position, tolerance, self.settings.is_on(Switch::Backs))
    }

    /// What shows at a position in the picture, and the point at which it is met.
    pub fn pick(&self, position: DVec2) -> Option<(Hit, DVec3)> {
        let document = self.viewed()?;
        let ray = self.ray_at(position);
        let seconds = self.film_time(document).unwrap_or_default();
        let textures = self
            .settings
            .is_on(Switch::Textures)
            .then_some((self.films(), seconds));
        let hit = document.pick(&ray, textures)?;
        Some((hit, ray.point_at(hit.depth)))
    }

    /// The vertex near a position in the picture, or else the point of the surface there.
    pub fn pointed_at(&self, position: DVec2) -> Option<PointedAt> {
        let document = self.viewed()?;
        let viewpoint = self.navigator.viewpoint();
        let reach = SNAP_DISTANCE * self.view_size.point_length();
        let under = self.pick(position);

        // A corner of the silhouette must snap from outside too, so rays are cast around the pointer.
        let mut hits: Vec<Hit> = under.iter().map(|&(hit, _)| hit).collect();
        if self.ruler.is_some() {
            for step in 0..SNAP_RAYS {
                let direction = DVec2::from_angle(
                    std::f64::consts::TAU * f64::from(step) / f64::from(SNAP_RAYS),
                );
                hits.extend(self.pick(position + direction * reach).map(|(hit, _)| hit));
            }
        }

        let mut nearest = under.map(|(_, point)| PointedAt {
            point,
            is_vertex: false,
        });
        let mut least_distance = reach;
        for hit in hits {
            for &corner in document.model.scene.geometry().corners(hit.face) {
                let point = document.vertex_position(hit.node, corner);
                let Some(seen) = viewpoint.project(point) else {
                    continue;
                };
                if seen.distance(position) < least_distance {
                    least_distance = seen.distance(position);
                    nearest = Some(PointedAt {
                        point,
                        is_vertex: true,
                    });
                }
            }
        }
        nearest
    }
}
