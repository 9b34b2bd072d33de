//! The open model, and all that the user has done to it.

use super::load::{LoadedModel, ModelRequest};
use super::playback::Playback;
use super::reload_map::ReloadMap;
use super::revision::Revision;
use super::selection::{Choice, Selected, Selection};
use super::view::ViewSize;
use crate::assets::SequenceChoice;
use crate::camera::OrbitCamera;
use crate::images::FilmStrips;
use crate::math::Bounds;
use crate::model::Model;
use crate::problem::Problems;
use crate::render::{PackedModel, Viewpoint};
use crate::scene::{Hit, Picker, Pose, Ray, Scene};
use crate::source::LineId;
use crate::tree::{AddressMode, Billboard, NodeId, VertexId};
use glam::{Affine3, DAffine3, DQuat, DVec3, Vec2};
use index_vec::{IndexVec, index_vec};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

/// How far an avatar may rise and fall before the camera follows, in radii of the model.
const BOB_TOLERANCE: f64 = 0.1;

/// Each of these changes whenever what it is named for does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revisions {
    /// Another model was opened. A reload keeps it.
    pub document: Revision,
    pub model: Revision,
    /// It also changes with what is hidden.
    pub pose: Revision,
    /// The user chose something. A reload keeps it, so that no list scrolls.
    pub choice: Revision,
    pub problems: Revision,
}

/// All that a pose depends on, besides the model and the sequence.
#[derive(Clone, Copy, Default, PartialEq)]
struct PoseInputs {
    time: Option<f32>,
    in_place: bool,
    billboard_orientation: Option<DQuat>,
}

pub struct Document {
    pub request: ModelRequest,
    /// When its files were read.
    pub read_at: SystemTime,
    pub model: Arc<Model>,
    pub revisions: Revisions,
    /// The revision of the model before the last reload, and the map from that one.
    pub reload_map: Option<(Revision, ReloadMap)>,
    /// It is here until the GPU takes it.
    pub packed: Option<PackedModel>,
    /// The bounds of the rest pose.
    pub bounds: Option<Bounds>,
    pub has_film_strips: bool,
    pub is_avatar: bool,
    /// The advice, the sequences and the picker are worked out after the first picture.
    pub has_asked_for_details: bool,
    /// Those of the model, then its advice and that of the sequence which is playing.
    pub problems: Problems,
    advice: Problems,
    pub sequences: Vec<SequenceChoice>,
    pub picker: Arc<OnceLock<Picker>>,
    pub playback: Option<Playback>,
    pub pose: Pose,
    /// `None` when the pose must be worked out again.
    pose_inputs: Option<PoseInputs>,
    pub selection: Option<Selection>,
    /// Which of the model's files the source panel shows.
    pub shown_file: usize,
    pub hidden: IndexVec<NodeId, bool>,
    /// How many of the hidden nodes have faces.
    pub hidden_count: usize,
}

impl Document {
    pub fn new(request: ModelRequest, read_at: SystemTime, loaded: LoadedModel) -> Document {
        let model = loaded.model;
        let scene = &model.scene;
        let revision = Revision::next();
        Document {
            request,
            read_at,
            revisions: Revisions {
                document: revision,
                model: revision,
                pose: revision,
                choice: revision,
                problems: revision,
            },
            reload_map: loaded.reload_map,
            bounds: loaded.packed.bounds,
            packed: Some(loaded.packed),
            has_film_strips: has_film_strips(&model),
            is_avatar: scene.is_avatar(),
            has_asked_for_details: false,
            problems: model.problems.clone(),
            advice: Problems::default(),
            sequences: Vec::new(),
            picker: Arc::default(),
            playback: None,
            pose: scene.pose(None),
            pose_inputs: Some(PoseInputs::default()),
            selection: None,
            shown_file: 0,
            hidden: index_vec![false; scene.nodes.len()],
            hidden_count: 0,
            model,
        }
    }

    /// Takes over what the user did to an earlier version of the same model.
    pub fn inherit_state(&mut self, old: Document) {
        self.revisions.document = old.revisions.document;
        self.revisions.choice = old.revisions.choice;
        self.set_playback(old.playback);
        self.sequences = old.sequences;
        self.shown_file = old.shown_file.min(self.model.sources.files().len() - 1);

        let Some(map) = self.map_from(old.revisions.model) else {
            return;
        };
        let hidden = map.flags(&old.hidden, &self.model.scene);
        let choice = old
            .selection
            .and_then(|was| map.choice(was.choice, &old.model, &self.model));
        self.selection = choice.map(|choice| Selection::new(&self.model, choice));
        self.hidden = hidden;
        self.count_hidden();
    }

    /// The map to this model, if `earlier` is the revision just before it.
    pub fn map_from(&self, earlier: Revision) -> Option<&ReloadMap> {
        let (from, map) = self.reload_map.as_ref()?;
        (*from == earlier).then_some(map)
    }

    /// A format with no scale is taken to be in metres, as the export takes it.
    pub fn metres_per_unit(&self) -> f64 {
        self.model.format.metres_per_unit().unwrap_or(1.0)
    }

    pub fn select(&mut self, choice: Option<Choice>) {
        self.selection = choice.map(|choice| Selection::new(&self.model, choice));
        self.revisions.choice = Revision::next();
        if let Some(line) = self.selected_line() {
            self.shown_file = line.file;
        }
    }

    pub fn selected_line(&self) -> Option<LineId> {
        Some(self.selection.as_ref()?.line)
    }

    pub fn selected_node(&self) -> Option<NodeId> {
        self.selection.as_ref()?.node()
    }

    pub fn set_hidden(&mut self, nodes: &[NodeId], is_hidden: bool) {
        for &node in nodes {
            for inner in self.model.scene.subtree(node) {
                self.hidden[inner] = is_hidden;
            }
        }
        self.count_hidden();
    }

    fn count_hidden(&mut self) {
        let scene = &self.model.scene;
        let hides_faces = |&node: &NodeId| self.hidden[node] && !scene.group(node).faces.is_empty();
        self.hidden_count = scene.nodes.indices().filter(hides_faces).count();
        self.revisions.pose = Revision::next();
    }

    fn shown_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.hidden.indices().filter(|&node| !self.hidden[node])
    }

    /// Starts an animation, or goes back to rest.
    pub fn set_playback(&mut self, mut playback: Option<Playback>) {
        if let Some(playback) = &mut playback {
            let names = self.model.scene.idle_tracks(&playback.sequence);
            playback.unmatched_tracks = names.into_iter().map(String::from).collect();
        }
        self.playback = playback;
        self.pose_inputs = None;
        self.gather_problems();
    }

    pub fn set_advice(&mut self, advice: Problems) {
        self.advice = advice;
        self.gather_problems();
    }

    fn gather_problems(&mut self) {
        self.problems = self.model.problems.clone();
        self.problems.merge(self.advice.clone());
        if let Some(playback) = &self.playback {
            self.problems.merge(playback.sequence.advice());
        }
        self.revisions.problems = Revision::next();
    }

    /// Poses the model, if anything that its pose depends on has changed.
    pub fn update_pose(&mut self, in_place: bool, billboards_face: Option<&Viewpoint>) {
        let scene = &self.model.scene;
        let moment = self.playback.as_ref().map(Playback::moment);
        let viewpoint = billboards_face.filter(|_| scene.tree.billboard != Billboard::None);
        let inputs = PoseInputs {
            time: moment.map(|moment| moment.time),
            in_place: in_place && moment.is_some(),
            billboard_orientation: viewpoint.map(|viewpoint| viewpoint.orientation),
        };
        if self.pose_inputs == Some(inputs) {
            return;
        }
        self.pose_inputs = Some(inputs);
        self.revisions.pose = Revision::next();

        self.pose = scene.pose(moment);
        if inputs.in_place {
            let travel = self.pose[Scene::ROOT].translation.with_y(0.0);
            let back = Affine3::from_translation(-travel);
            for matrix in &mut self.pose {
                *matrix = back * *matrix;
            }
        }
        if let Some(viewpoint) = viewpoint {
            viewpoint.turn_billboard(scene.tree.billboard, &mut self.pose);
        }
    }

    /// Where a vertex of a node is in the model's space, in the current pose.
    pub fn vertex_position(&self, node: NodeId, vertex: VertexId) -> DVec3 {
        let position = self.model.scene.geometry().position(vertex);
        self.pose[node]
            .as_daffine3()
            .transform_point3(position.as_dvec3())
    }

    pub fn posed_bounds(&self) -> Option<Bounds> {
        if self.pose_inputs == Some(PoseInputs::default()) {
            return self.bounds;
        }
        self.model.scene.bounds(&self.pose)
    }

    /// How far a camera must move to keep the avatar in view, without bobbing along with each step.
    pub fn travel(&self) -> DVec3 {
        let travel = self.pose[Scene::ROOT].translation.as_dvec3();
        let tolerance = self.radius() * BOB_TOLERANCE;
        travel.with_y(travel.y - travel.y.clamp(-tolerance, tolerance))
    }

    /// It is never zero, so that it can serve as a scale.
    pub fn radius(&self) -> f64 {
        match self.bounds.map(Bounds::radius) {
            Some(radius) if radius > 0.0 => radius,
            _ => 1.0,
        }
    }

    /// Fits a camera to all that is not hidden, and to the box `beside` it.
    pub fn fit(&self, camera: &mut OrbitCamera, size: ViewSize, beside: Option<Bounds>) {
        let scene = &self.model.scene;
        if self
            .shown_nodes()
            .all(|node| scene.group(node).faces.is_empty())
        {
            return;
        }
        camera.fit(size.aspect(), |view| {
            let own = scene.bounds_of(self.shown_nodes(), &self.pose, view)?;
            let corners = beside.into_iter().flat_map(Bounds::corners);
            let other = Bounds::around(corners.map(|corner| view.transform_point3(corner)));
            Some(other.map_or(own, |other| own.union(other)))
        });
        camera.distance *= size.fit_margin();
    }

    /// The box around what lights up, as seen through `view`. For a vertex, it is around its clump.
    pub fn selected_bounds(&self, view: DAffine3) -> Option<Bounds> {
        self.bounds_of_copies(view, usize::MAX)
    }

    /// The box around the selection. Of a line that is drawn several times, it is the first copy's.
    pub fn first_selected_bounds(&self) -> Option<Bounds> {
        let selection = self.selection.as_ref()?;
        if selection.selected == Selected::Part {
            let scene = &self.model.scene;
            return scene.bounds_of(
                scene.subtree(selection.node()?),
                &self.pose,
                DAffine3::IDENTITY,
            );
        }
        self.bounds_of_copies(DAffine3::IDENTITY, 1)
    }

    fn bounds_of_copies(&self, view: DAffine3, most_copies: usize) -> Option<Bounds> {
        let selection = self.selection.as_ref()?;
        let scene = &self.model.scene;
        let geometry = scene.geometry();
        let mut boxes = Vec::new();
        for set in &selection.highlighted {
            for &node in set.nodes.iter().take(most_copies) {
                let matrix = view * self.pose[node].as_daffine3();
                let corners = set.faces.iter().flat_map(|face| geometry.corners(face));
                let points = corners
                    .map(|&corner| matrix.transform_point3(geometry.position(corner).as_dvec3()));
                boxes.extend(Bounds::around(points));
            }
        }
        match boxes.into_iter().reduce(Bounds::union) {
            Some(bounds) => Some(bounds),
            None => scene.bounds_of(selection.nodes.iter().copied(), &self.pose, view),
        }
    }

    /// What shows along a ray. Given the film strips and their clock, it passes through clear texels.
    pub fn pick(&self, ray: &Ray, textures: Option<(FilmStrips, f64)>) -> Option<Hit> {
        let scene = &self.model.scene;
        let is_solid = |hit: &Hit| {
            let Some((films, seconds)) = textures else {
                return true;
            };
            let material = &scene.tree.materials[scene.material_of(hit.node, hit.face)];
            let Some(texture) = self.model.masked_texture(material.textures, films) else {
                return true;
            };
            let uv = wrap_uv(hit.uv, material.address);
            !texture.is_clear_at(uv, texture.frame_at(seconds))
        };
        let picker = self.picker.get_or_init(|| Picker::new(scene));
        picker.pick(scene, &self.pose, self.shown_nodes(), ray, is_solid)
    }
}

fn has_film_strips(model: &Model) -> bool {
    let materials = model.scene.tree.materials.iter();
    let mut textures =
        materials.filter_map(|material| model.masked_texture(material.textures, FilmStrips::Play));
    textures.any(|texture| texture.is_film())
}

/// The point of the unit square that a UV shows.
fn wrap_uv(uv: Vec2, mode: AddressMode) -> Vec2 {
    match mode {
        AddressMode::Wrap => uv.rem_euclid(Vec2::ONE),
        AddressMode::Mirror => 1.0 - (uv.rem_euclid(Vec2::splat(2.0)) - 1.0).abs(),
        AddressMode::Clamp => uv.clamp(Vec2::ZERO, Vec2::ONE),
    }
}
