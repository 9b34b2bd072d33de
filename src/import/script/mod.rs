//! Writes a description as a script that a person can edit and that Active Worlds can read.

mod materials;
mod text;
mod transforms;
mod weld;

pub use text::{Decimals, ScriptText};

use super::description::{Alignment, Description, Face, Mesh, MeshIndex, Node, NodeIndex, Vertex};
use super::textures::{ScriptImages, safe_name};
use crate::limits;
use crate::math::Bounds;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::rwx::CommandKind;
use foldhash::HashSet;
use glam::{Vec2, Vec3};
use index_vec::{IndexVec, index_vec};
use materials::{COLOR_DECIMALS, MaterialState, Style};

const UV_DECIMALS: Decimals = Decimals(5);
const NORMAL_DECIMALS: Decimals = Decimals(3);

/// The frames of the description's nodes must have been settled.
pub fn write(
    description: &Description,
    images: &ScriptImages,
    progress: &Progress,
) -> Result<String, Problem> {
    let mut writer = ScriptWriter {
        description,
        images,
        progress,
        prototype_names: name_prototypes(description),
        script: ScriptText::default(),
    };
    writer.script.begin("ModelBegin");
    writer.write_prototypes()?;
    writer.write_clumps()?;
    writer.script.end("ModelEnd\n");
    Ok(writer.script.text)
}

/// Gives a name of its own to each mesh that is used more than once.
fn name_prototypes(description: &Description) -> IndexVec<MeshIndex, Option<String>> {
    let mut uses = index_vec![0_usize; description.meshes.len()];
    for mesh in description.nodes.iter().filter_map(|node| node.mesh) {
        uses[mesh] += 1;
    }
    let mut names = index_vec![None; description.meshes.len()];
    let mut taken = HashSet::default();
    for (index, mesh) in description.meshes.iter_enumerated() {
        if uses[index] < 2 || mesh.faces.is_empty() {
            continue;
        }
        let mut name = safe_name(&mesh.name).unwrap_or_else(|| "mesh".to_owned());
        while !taken.insert(name.clone()) {
            name += &format!("_{}", taken.len() + 1);
        }
        names[index] = Some(name);
    }
    names
}

struct ScriptWriter<'a> {
    description: &'a Description,
    images: &'a ScriptImages,
    progress: &'a Progress,
    prototype_names: IndexVec<MeshIndex, Option<String>>,
    script: ScriptText,
}

/// A step of the walk through the nodes, which keeps its own stack since they may lie at any depth.
enum Step {
    Begin(NodeIndex),
    End(NodeIndex),
}

impl ScriptWriter<'_> {
    fn write_prototypes(&mut self) -> Result<(), Problem> {
        for (index, mesh) in self.description.meshes.iter_enumerated() {
            if let Some(name) = &self.prototype_names[index] {
                self.script.begin("ProtoBegin").word(name);
                self.write_mesh(mesh);
                self.script.end("ProtoEnd");
                self.check_progress()?;
            }
        }
        Ok(())
    }

    fn write_clumps(&mut self) -> Result<(), Problem> {
        let nodes = &self.description.nodes;
        let mut roots = Vec::new();
        let mut children = index_vec![Vec::new(); nodes.len()];
        for (index, node) in nodes.iter_enumerated() {
            match node.parent {
                Some(parent) => children[parent].push(index),
                None => roots.push(index),
            }
        }

        // A RenderWare model is one clump, whose own matrix a client replaces when it places the model.
        let has_own_root = matches!(roots[..], [root] if !is_placed(&nodes[root]));
        if !has_own_root {
            self.script.begin("ClumpBegin");
        }
        let mut steps: Vec<_> = roots.into_iter().rev().map(Step::Begin).collect();
        while let Some(step) = steps.pop() {
            match step {
                Step::Begin(index) => {
                    self.begin_clump(&nodes[index]);
                    self.write_contents(&nodes[index], !children[index].is_empty());
                    steps.push(Step::End(index));
                    steps.extend(children[index].iter().rev().copied().map(Step::Begin));
                }
                Step::End(index) => self.end_clump(&nodes[index]),
            }
            self.check_progress()?;
        }
        if !has_own_root {
            self.script.end("ClumpEnd");
        }
        Ok(())
    }

    fn begin_clump(&mut self, node: &Node) {
        let script = &mut self.script;
        if !transforms::is_identity(node.matrix) {
            script.begin("TransformBegin");
            transforms::write_modelling(node.matrix, script);
        }
        if !transforms::is_identity(node.joint) {
            script.begin("JointTransformBegin");
            transforms::write_matrix("TransformJoint", node.joint, script);
        }
        script.begin("ClumpBegin");
        let label = node.name.trim();
        if CommandKind::parse(label).is_some() {
            // Blender calls its shapes Cone and Sphere, which would be read as those commands.
            script.name(&format!("{label}_"));
        } else if !label.is_empty() {
            script.name(label);
        }
        if let Some(tag) = node.tag {
            script.line("Tag").whole_number(tag);
        }
        if let Some(alignment) = node.alignment {
            script.line("AxisAlignment").word(match alignment {
                Alignment::ZOrientX => "ZOrientX",
                Alignment::ZOrientY => "ZOrientY",
                Alignment::Xyz => "XYZ",
            });
        }
    }

    fn end_clump(&mut self, node: &Node) {
        self.script.end("ClumpEnd");
        if !transforms::is_identity(node.joint) {
            self.script.end("JointTransformEnd");
        }
        if !transforms::is_identity(node.matrix) {
            self.script.end("TransformEnd");
        }
    }

    fn write_contents(&mut self, node: &Node, has_children: bool) {
        let Some(index) = node.mesh else { return };
        let mesh = &self.description.meshes[index];
        if let Some(name) = &self.prototype_names[index] {
            self.script.line("ProtoInstance").word(name);
        } else if has_children && !mesh.faces.is_empty() {
            // The clumps inside would inherit the last material.
            self.script.begin("MaterialBegin");
            self.write_mesh(mesh);
            self.script.end("MaterialEnd");
        } else {
            self.write_mesh(mesh);
        }
    }

    fn write_mesh(&mut self, mesh: &Mesh) {
        let welded = weld::weld(mesh, &self.description.materials);
        write_vertices(&welded.vertices, &mut self.script);

        let mut faces: Vec<&Face> = mesh.faces.iter().collect();
        faces.sort_by_key(|face| face.material);
        let mut state = MaterialState::default();
        for run in faces.chunk_by(|a, b| a.material == b.material) {
            let material = run[0].material;
            let style = Style {
                material: &self.description.materials[material],
                names: self.images.names[material].as_ref(),
                is_smooth: welded.smooth_materials.contains(&material),
            };
            state.change_to(style, &mut self.script);
            for face in run {
                let corners = &welded.corners[face.corners.clone()];
                write_face(corners, face.tag, &mut self.script);
            }
        }
    }

    fn check_progress(&self) -> Result<(), Problem> {
        if self.script.text.len() as u64 > limits::FILE_BYTES {
            return Err(Problem::past_limit(
                limits::FILE_BYTES,
                "bytes in its script",
            ));
        }
        self.progress.check_cancelled()
    }
}

fn is_placed(node: &Node) -> bool {
    !transforms::is_identity(node.matrix) || !transforms::is_identity(node.joint)
}

fn write_vertices(vertices: &[Vertex], script: &mut ScriptText) {
    let positions = vertices.iter().map(|vertex| vertex.position.as_dvec3());
    let size = Bounds::around(positions).map_or(1.0, |bounds| bounds.size().max_element());
    let decimals = Decimals::for_size(size);
    // Faces without a texture keep their UVs too, since a world may put a sign or a picture on them.
    let has_uvs = vertices.iter().any(|vertex| vertex.uv != Vec2::ZERO);
    // A prelight carries on to later vertices, so either all have one or none.
    let has_prelights = vertices.iter().any(|vertex| vertex.prelight != Vec3::ZERO);

    for vertex in vertices {
        script
            .line("Vertex")
            .numbers(vertex.position.to_array(), decimals);
        if has_uvs {
            script.word("UV").numbers(vertex.uv.to_array(), UV_DECIMALS);
        }
        if vertex.normal != Vec3::ZERO {
            script
                .word("Normal")
                .numbers(vertex.normal.to_array(), NORMAL_DECIMALS);
        }
        if has_prelights {
            script
                .word("#! Prelight")
                .numbers(vertex.prelight.to_array(), COLOR_DECIMALS);
        }
    }
}

fn write_face(corners: &[u32], tag: Option<i32>, script: &mut ScriptText) {
    match corners.len() {
        3 => script.line("Triangle"),
        4 => script.line("Quad"),
        count => script.line("Polygon").whole_number(count),
    };
    for &corner in corners {
        script.whole_number(corner + 1);
    }
    if let Some(tag) = tag {
        script.word("Tag").whole_number(tag);
    }
}
