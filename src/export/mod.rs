//! Writes a model as one self-contained binary glTF file.

mod animation;
mod container;
mod decompose;
mod materials;
mod meshes;
mod notes;

pub use container::ExportError;
pub use notes::ExportNote;

use crate::images::FilmStrips;
use crate::model::Model;
use crate::scene::Scene;
use crate::seq::{Sequence, Track};
use crate::tree::{GroupId, MaterialId, NodeId};
use animation::Animation;
use container::Container;
use decompose::{Trs, decompose};
use foldhash::HashMap;
use glam::{DQuat, DVec3, Mat3, Vec3};
use index_vec::IndexVec;
use materials::Materials;
use meshes::{Handedness, Meshes};
use serde_json::json;

/// How a model is exported.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions<'a> {
    /// Metres to a unit, above 0. The default is 10 for RWX and 1 for XPGL.
    pub scale: Option<f32>,
    /// An animation to write with the model.
    pub sequence: Option<&'a Sequence>,
    /// What to call that animation.
    pub sequence_name: Option<&'a str>,
    /// Writes a film strip as one tall image, in place of its first frame.
    pub whole_film_strips: bool,
}

impl Model {
    /// The bytes of a `.glb` file with the model's hierarchy, meshes, materials and textures.
    pub fn to_glb(&self, options: &ExportOptions<'_>) -> Result<Vec<u8>, ExportError> {
        let scale = options
            .scale
            .unwrap_or(self.format.metres_per_unit().unwrap_or(1.0) as f32);
        let films = if options.whole_film_strips {
            FilmStrips::Off
        } else {
            FilmStrips::Play
        };
        let scene = &self.scene;
        let mut exporter = Exporter {
            scene,
            scale,
            is_avatar: scene.is_avatar(),
            container: Container::default(),
            meshes: Meshes::new(scene, scale, Materials::new(self, films)),
            written_meshes: HashMap::default(),
            animation: options
                .sequence
                .map(|sequence| Animation::new(sequence, scale)),
        };
        let root = exporter.write_nodes()?;

        let Exporter {
            mut container,
            meshes,
            animation,
            ..
        } = exporter;
        if let Some(animation) = animation {
            animation.finish(options.sequence_name, &mut container);
        }
        container.finish(json!({
            "asset": { "version": "2.0", "generator": concat!("rwxview ", env!("CARGO_PKG_VERSION")) },
            "extensionsUsed": meshes.materials.uses_unlit().then_some([materials::UNLIT]),
            "scene": 0,
            "scenes": [{ "nodes": [root] }],
        }))
    }
}

/// Whether a file that starts with these bytes is a `.glb` that rwxview wrote. The first 256 bytes are enough.
pub fn is_own_glb(start: &[u8]) -> bool {
    const JSON_START: usize = 20;
    let Some(json) = start.get(JSON_START..) else {
        return false;
    };
    let Some(members) = json.strip_prefix(br#"{"asset":{"#) else {
        return false;
    };
    let asset = members
        .split(|&byte| byte == b'}')
        .next()
        .unwrap_or(members);
    start.starts_with(b"glTF") && memchr::memmem::find(asset, br#""generator":"rwxview "#).is_some()
}

struct Exporter<'a> {
    scene: &'a Scene,
    scale: f32,
    is_avatar: bool,
    container: Container,
    meshes: Meshes<'a>,
    written_meshes: HashMap<(GroupId, Option<MaterialId>, Handedness), usize>,
    animation: Option<Animation<'a>>,
}

impl<'a> Exporter<'a> {
    /// Writes children before their parents, which need their indices, and gives the root's.
    fn write_nodes(&mut self) -> Result<usize, ExportError> {
        let scene = self.scene;
        let mut mirrored = IndexVec::<NodeId, bool>::default();
        for (id, node) in scene.nodes.iter_enumerated() {
            mirrored.push(
                node.parent.is_some_and(|parent| mirrored[parent]) ^ self.chain(id)[0].mirrors(),
            );
        }
        let mut indices = index_vec::index_vec![0; scene.nodes.len()];
        for node in scene.nodes.indices().rev() {
            let children = scene.children(node).map(|child| indices[child]).collect();
            indices[node] = self.write_node(
                node,
                children,
                if mirrored[node] {
                    Handedness::Left
                } else {
                    Handedness::Right
                },
            )?;
        }
        Ok(indices[Scene::ROOT])
    }

    fn track(&self, node: NodeId) -> Option<&'a Track> {
        self.animation
            .as_ref()?
            .sequence
            .track(self.scene.joint_tag(node)?)
    }

    /// The glTF nodes that stand for a node, the outermost first. An animated joint is the last, with no scale.
    fn chain(&self, node: NodeId) -> Vec<Trs> {
        let (scene, tree) = (self.scene, &self.scene.tree);
        if let (Scene::ROOT, Some(animation)) = (node, &self.animation) {
            return vec![Trs {
                translation: animation.sequence.travel_at(0.0).as_dvec3(),
                ..Trs::IDENTITY
            }];
        }
        let Some((turn, offset)) = self.track(node).and_then(|track| track.at(0.0)) else {
            return decompose(scene.nodes[node].local(tree).as_daffine3());
        };
        let modelling = scene.nodes[node].modelling(tree);
        let joint = Trs {
            translation: (self.joint_origin(node) + offset).as_dvec3(),
            rotation: turn.as_dquat(),
            scale: DVec3::ONE,
        };
        let outer = if modelling.matrix3 == Mat3::IDENTITY {
            Vec::new()
        } else {
            decompose(modelling.as_daffine3())
        };
        [outer, vec![joint]].concat()
    }

    /// Where a joint's own glTF node rests. A joint that is only moved into place needs no node around it.
    fn joint_origin(&self, node: NodeId) -> Vec3 {
        let modelling = self.scene.nodes[node].modelling(&self.scene.tree);
        if modelling.matrix3 == Mat3::IDENTITY {
            modelling.translation
        } else {
            Vec3::ZERO
        }
    }

    fn write_node(
        &mut self,
        node: NodeId,
        mut children: Vec<usize>,
        handedness: Handedness,
    ) -> Result<usize, ExportError> {
        let name = self.scene.label(node, self.is_avatar);
        let mut contents = Some((
            self.mesh(node, name, handedness)?,
            self.scene.group(node).tag,
        ));
        for trs in self.chain(node).into_iter().rev() {
            let (translation, scale) = (
                (trs.translation * f64::from(self.scale)).as_vec3(),
                trs.scale.as_vec3(),
            );
            if !(translation.is_finite() && scale.is_finite()) {
                return Err(ExportError::Overflow);
            }
            let is_innermost = contents.is_some();
            let (mesh, tag) = contents.take().unwrap_or_default();
            let index = self.container.add(
                "nodes",
                json!({
                    "name": if is_innermost { name.to_owned() } else { format!("{name} placement") },
                    "translation": (translation != Vec3::ZERO).then_some(translation.to_array()),
                    "rotation": (trs.rotation != DQuat::IDENTITY).then_some(trs.rotation.as_quat().to_array()),
                    "scale": (scale != Vec3::ONE).then_some(scale.to_array()),
                    "mesh": mesh,
                    "children": (!children.is_empty()).then_some(&children),
                    "extras": tag.map(|tag| json!({ "tag": tag })),
                }),
            );
            if is_innermost {
                self.animate(node, index)?;
            }
            children = vec![index];
        }
        Ok(children[0])
    }

    fn animate(&mut self, node: NodeId, index: usize) -> Result<(), ExportError> {
        let (track, origin) = (self.track(node), self.joint_origin(node));
        match (&mut self.animation, track) {
            (Some(animation), Some(track)) => {
                animation.move_joint(index, track, origin, &mut self.container)
            }
            (Some(animation), None) if node == Scene::ROOT => {
                animation.move_root(index, &mut self.container)
            }
            _ => Ok(()),
        }
    }

    fn mesh(
        &mut self,
        node: NodeId,
        name: &str,
        handedness: Handedness,
    ) -> Result<Option<usize>, ExportError> {
        let key = (
            self.scene.nodes[node].group,
            self.scene.nodes[node].forced,
            handedness,
        );
        if !self.scene.group(node).faces.is_empty() && !self.written_meshes.contains_key(&key) {
            self.written_meshes.insert(
                key,
                self.meshes
                    .write(node, name, handedness, &mut self.container)?,
            );
        }
        Ok(self.written_meshes.get(&key).copied())
    }
}
