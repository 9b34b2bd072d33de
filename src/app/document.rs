//! The open model, and all that the user has done to it.

use super::carry::Carry;
use super::loading::{Loaded, Request};
use super::player::Player;
use super::selection::{Choice, Selection};
use crate::assets::SequenceChoice;
use crate::camera::OrbitCamera as Camera;
use crate::images::FilmStrips;
use crate::math::Bounds;
use crate::model::Model;
use crate::problem::Problems;
use crate::render::PackedModel;
use crate::scene::{Hit, Picker, Pose, Ray, Scene};
use crate::source::LineId;
use crate::tree::{AddressMode, Billboard, NodeId};
use glam::{Affine3, DAffine3, DQuat, DVec3, Vec2, Vec3};
use index_vec::IndexVec;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

/// Tells one state of something from all its others, so that what is made from it is made only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    pub fn next() -> Revision {
        static LATEST: AtomicU64 = AtomicU64::new(0);
        Revision(LATEST.fetch_add(1, Ordering::Relaxed))
    }
}

/// Of all that shows in the 3D view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revisions {
    pub model: Revision,
    /// Also changes with what is hidden.
    pub pose: Revision,
    pub selection: Revision,
}

/// All that a pose depends on, besides the model and the sequence.
#[derive(Clone, Copy, Default, PartialEq)]
struct Posed {
    time: Option<f32>,
    in_place: bool,
    facing: Option<DQuat>,
}

pub struct Document {
    pub request: Request,
    pub model: Arc<Model>,
    pub revisions: Revisions,
    /// Until the GPU takes it.
    pub plan: Option<PackedModel>,
    /// Of the rest pose.
    pub bounds: Option<Bounds>,
    pub has_films: bool,
    pub is_avatar: bool,
    /// The model's, and the advice once that is worked out.
    pub problems: Problems,
    pub problems_revision: Revision,
    pub offers: Vec<SequenceChoice>,
    pub picker: Arc<OnceLock<Picker>>,
    pub player: Option<Player>,
    pub pose: Pose,
    posed: Option<Posed>,
    pub selection: Option<Selection>,
    pub hidden: IndexVec<NodeId, bool>,
    pub hidden_count: usize,
    /// The nodes whose children the outline lists.
    pub unfolded: IndexVec<NodeId, bool>,
}

impl Document {
    pub fn new(request: Request, Loaded { model, plan, .. }: Loaded) -> Document {
        let (scene, revision) = (&model.scene, Revision::next());
        let pairs: foldhash::HashSet<_> = scene
            .tree
            .materials
            .iter()
            .map(|material| material.textures)
            .collect();
        let is_small = scene.nodes.len() <= 200;
        Document {
            request,
            revisions: Revisions {
                model: revision,
                pose: revision,
                selection: revision,
            },
            bounds: plan.bounds,
            plan: Some(plan),
            has_films: pairs
                .into_iter()
                .filter_map(|pair| model.masked_texture(pair, FilmStrips::Play))
                .any(|skin| skin.is_film()),
            is_avatar: scene.is_avatar(),
            problems: model.problems.clone(),
            problems_revision: revision,
            offers: Vec::new(),
            picker: Arc::default(),
            player: None,
            pose: scene.pose(None),
            posed: Some(Posed::default()),
            selection: None,
            hidden: index_vec::index_vec![false; scene.nodes.len()],
            hidden_count: 0,
            unfolded: scene
                .nodes
                .iter()
                .map(|node| is_small || node.parent.is_none_or(|up| up == Scene::ROOT))
                .collect(),
            model,
        }
    }

    /// Takes over what the user did to an earlier version of the same model.
    pub fn succeed(&mut self, old: Document, carry: Option<&Carry>) {
        self.play(old.player);
        self.offers = old.offers;
        let Some(carry) = carry else { return };
        self.hidden = carry.flags(&old.hidden, &self.model.scene);
        self.unfolded = carry.flags(&old.unfolded, &self.model.scene);
        self.hidden_changed();
        self.select(
            old.selection
                .and_then(|selection| carry.choice(selection.choice, &old.model, &self.model)),
        );
    }

    pub fn select(&mut self, choice: Option<Choice>) {
        self.selection = choice.map(|choice| Selection::new(&self.model, choice));
        self.revisions.selection = Revision::next();
    }

    pub fn selected_line(&self) -> Option<LineId> {
        self.selection.as_ref().map(|selection| selection.line)
    }

    pub fn selected_node(&self) -> Option<NodeId> {
        self.selection.as_ref()?.node()
    }

    pub fn set_hidden(&mut self, nodes: &[NodeId], is_hidden: bool) {
        for node in nodes
            .iter()
            .flat_map(|&node| self.model.scene.subtree(node))
        {
            self.hidden[node] = is_hidden;
        }
        self.hidden_changed();
    }

    pub fn solo(&mut self, nodes: &[NodeId]) {
        self.set_hidden(&[Scene::ROOT], true);
        self.set_hidden(nodes, false);
    }

    fn hidden_changed(&mut self) {
        let scene = &self.model.scene;
        let hides_faces = |&(node, &is_hidden): &(NodeId, &bool)| {
            is_hidden && !scene.group(node).faces.is_empty()
        };
        self.hidden_count = self.hidden.iter_enumerated().filter(hides_faces).count();
        self.revisions.pose = Revision::next();
    }

    pub fn shown_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.hidden
            .iter_enumerated()
            .filter(|&(_, &is_hidden)| !is_hidden)
            .map(|(node, _)| node)
    }

    /// Starts an animation, or goes back to rest.
    pub fn play(&mut self, mut player: Option<Player>) {
        if let Some(player) = &mut player {
            player.idle_tracks = self
                .model
                .scene
                .idle_tracks(&player.sequence)
                .into_iter()
                .map(Into::into)
                .collect();
        }
        (self.player, self.posed) = (player, None);
    }

    /// Poses the model, if anything that its pose depends on has changed. `camera` is the one that a billboard faces.
    pub fn update_pose(&mut self, in_place: bool, camera: Option<&Camera>) {
        let (scene, moment) = (&self.model.scene, self.player.as_ref().map(Player::moment));
        let camera = camera.filter(|_| scene.tree.billboard != Billboard::None);
        let posed = Posed {
            time: moment.map(|moment| moment.time),
            in_place: in_place && moment.is_some(),
            facing: camera.map(Camera::orientation),
        };
        if self.posed.replace(posed) == Some(posed) {
            return;
        }
        self.pose = scene.pose(moment);
        if posed.in_place {
            let back = Affine3::from_translation(
                self.pose[Scene::ROOT].translation * Vec3::new(-1.0, 0.0, -1.0),
            );
            self.pose
                .iter_mut()
                .for_each(|matrix| *matrix = back * *matrix);
        }
        camera.inspect(|camera| {
            camera
                .viewpoint()
                .turn_billboard(scene.tree.billboard, &mut self.pose)
        });
        self.revisions.pose = Revision::next();
    }

    /// How far a camera must move to keep the avatar in view. It does not bob along with each step.
    pub fn travel(&self) -> DVec3 {
        let (travel, slack) = (
            self.pose[Scene::ROOT].translation.as_dvec3(),
            self.radius() * 0.1,
        );
        travel.with_y(travel.y - travel.y.clamp(-slack, slack))
    }

    pub fn radius(&self) -> f64 {
        self.bounds
            .map(Bounds::radius)
            .filter(|&radius| radius > 0.0)
            .unwrap_or(1.0)
    }

    /// Fits a camera to all that is not hidden, with room to turn it and for the captions.
    pub fn fit(&self, camera: &mut Camera, aspect: f64) {
        if self
            .shown_nodes()
            .any(|node| !self.model.scene.group(node).faces.is_empty())
        {
            camera.fit(aspect, |view| {
                self.model
                    .scene
                    .bounds_of(self.shown_nodes(), &self.pose, view)
            });
            camera.distance *= 1.15;
        }
    }

    /// The box around what lights up; for a vertex, around its clump.
    pub fn selected_bounds(&self, view: DAffine3) -> Option<Bounds> {
        let (selection, scene) = (self.selection.as_ref()?, &self.model.scene);
        let geometry = scene.geometry();
        let corners = selection.marked.iter().flat_map(|mark| {
            mark.nodes.iter().flat_map(|&node| {
                let matrix = view * self.pose[node].as_daffine3();
                let corners = mark.faces.iter().flat_map(|face| geometry.corners(face));
                corners.map(move |&corner| {
                    matrix.transform_point3(geometry.position(corner).as_dvec3())
                })
            })
        });
        Bounds::around(corners)
            .or_else(|| scene.bounds_of(selection.nodes.iter().copied(), &self.pose, view))
    }

    /// What shows along a ray. With `skins`, the film strips and their clock, it passes through clear texels.
    pub fn pick(&self, ray: &Ray, skins: Option<(FilmStrips, f64)>) -> Option<Hit> {
        let scene = &self.model.scene;
        let is_solid = |hit: &Hit| {
            let material = &scene.tree.materials[scene.material_of(hit.node, hit.face)];
            let uv = match material.address {
                AddressMode::Wrap => hit.uv.rem_euclid(Vec2::ONE),
                AddressMode::Mirror => 1.0 - (hit.uv.rem_euclid(Vec2::splat(2.0)) - 1.0).abs(),
                AddressMode::Clamp => hit.uv.clamp(Vec2::ZERO, Vec2::ONE),
            };
            let skin = skins.and_then(|(films, seconds)| {
                Some((
                    self.model.masked_texture(material.textures, films)?,
                    seconds,
                ))
            });
            skin.is_none_or(|(skin, seconds)| !skin.is_clear_at(uv, skin.frame_at(seconds)))
        };
        self.picker.get_or_init(|| Picker::new(scene)).pick(
            scene,
            &self.pose,
            self.shown_nodes(),
            ray,
            is_solid,
        )
    }
}
