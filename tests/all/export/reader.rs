//! Reads an export as a glTF viewer would, with none of the exporter's code.

use glam::{DAffine3, Mat4, Quat, Vec3};
use gltf::animation::Channel;
use gltf::animation::util::ReadOutputs;
use gltf::mesh::Mode;
use gltf::{Gltf, Node, Primitive, Skin, Texture};

pub struct Export {
    pub gltf: Gltf,
}

impl Export {
    pub fn read(glb: &[u8]) -> Export {
        Export {
            gltf: Gltf::from_slice(glb).unwrap(),
        }
    }

    /// The corners of all elements of a mode at a time of the first animation, with triangles counter-clockwise from
    /// the front.
    pub fn corners(&self, mode: Mode, time: f32) -> Vec<[f64; 3]> {
        let world_matrices = self.world_matrices(time);
        let mut corners = Vec::new();
        for node in self.gltf.nodes() {
            let matrices = match node.skin() {
                Some(skin) => self.joint_matrices(&skin, &world_matrices),
                None => vec![world_matrices[node.index()]],
            };
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                if primitive.mode() != mode {
                    continue;
                }
                let mut own = self.primitive_corners(&primitive, &matrices);
                // Under a mirror, glTF takes clockwise for the front.
                if world_matrices[node.index()].matrix3.determinant() < 0.0 {
                    own.reverse();
                }
                corners.extend(own);
            }
        }
        corners
    }

    fn world_matrices(&self, time: f32) -> Vec<DAffine3> {
        let roots = self.gltf.default_scene().unwrap().nodes();
        let mut pending: Vec<_> = roots.map(|node| (node, DAffine3::IDENTITY)).collect();
        let mut matrices = vec![DAffine3::NAN; self.gltf.nodes().len()];
        while let Some((node, world_from_parent)) = pending.pop() {
            let world_from_node = world_from_parent * self.local_matrix(&node, time);
            matrices[node.index()] = world_from_node;
            pending.extend(node.children().map(|child| (child, world_from_node)));
        }
        matrices
    }

    fn joint_matrices(&self, skin: &Skin<'_>, world_matrices: &[DAffine3]) -> Vec<DAffine3> {
        let reader = skin.reader(|_| self.gltf.blob.as_deref());
        let mut matrices = Vec::new();
        for (joint, columns) in skin
            .joints()
            .zip(reader.read_inverse_bind_matrices().unwrap())
        {
            let inverse_bind = DAffine3::from_mat4(Mat4::from_cols_array_2d(&columns).as_dmat4());
            matrices.push(world_matrices[joint.index()] * inverse_bind);
        }
        matrices
    }

    /// A texture's red, green, blue and alpha bytes, row by row.
    pub fn pixels(&self, texture: &Texture<'_>) -> Vec<u8> {
        let gltf::image::Source::View { view, .. } = texture.source().source() else {
            panic!("the image is not embedded");
        };
        let buffer = self.gltf.blob.as_ref().unwrap();
        let png = &buffer[view.offset()..view.offset() + view.length()];
        image::load_from_memory(png)
            .unwrap()
            .into_rgba8()
            .into_raw()
    }

    /// `matrices` holds one for each joint of a skin, or else the node's own.
    fn primitive_corners(&self, primitive: &Primitive<'_>, matrices: &[DAffine3]) -> Vec<[f64; 3]> {
        let reader = primitive.reader(|_| self.gltf.blob.as_deref());
        let positions: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
        let joints: Vec<[u16; 4]> = match reader.read_joints(0) {
            Some(joints) => joints.into_u16().collect(),
            None => vec![[0; 4]; positions.len()],
        };
        let mut corners = Vec::new();
        for index in reader.read_indices().unwrap().into_u32() {
            let position = positions[index as usize].as_dvec3();
            let matrix = matrices[usize::from(joints[index as usize][0])];
            corners.push(matrix.transform_point3(position).to_array());
        }
        corners
    }

    fn local_matrix(&self, node: &Node<'_>, time: f32) -> DAffine3 {
        let (translation, rotation, scale) = node.transform().decomposed();
        let mut translation = Vec3::from(translation);
        let mut rotation = Quat::from_array(rotation);
        for channel in self.channels_of(node) {
            let reader = channel.reader(|_| self.gltf.blob.as_deref());
            let times: Vec<f32> = reader.read_inputs().unwrap().collect();
            let to = times
                .partition_point(|&key| key <= time)
                .min(times.len() - 1);
            let from = to.saturating_sub(1);
            let interval = (times[to] - times[from]).max(f32::EPSILON);
            let fraction = ((time - times[from]) / interval).clamp(0.0, 1.0);
            match reader.read_outputs().unwrap() {
                ReadOutputs::Translations(keys) => {
                    let keys: Vec<_> = keys.map(Vec3::from).collect();
                    translation = keys[from].lerp(keys[to], fraction);
                }
                ReadOutputs::Rotations(keys) => {
                    let keys: Vec<_> = keys.into_f32().map(Quat::from_array).collect();
                    rotation = keys[from].slerp(keys[to], fraction);
                }
                _ => panic!("only translations and rotations are animated"),
            }
        }
        DAffine3::from_scale_rotation_translation(
            Vec3::from(scale).as_dvec3(),
            rotation.as_dquat(),
            translation.as_dvec3(),
        )
    }

    fn channels_of(&self, node: &Node<'_>) -> impl Iterator<Item = Channel<'_>> {
        let index = node.index();
        self.gltf
            .animations()
            .take(1)
            .flat_map(|animation| animation.channels())
            .filter(move |channel| channel.target().node().index() == index)
    }
}
