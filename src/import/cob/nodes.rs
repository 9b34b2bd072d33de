//! Objects as nodes, with the meanings that Active Worlds gives their names.
//!
//! A node only moves its object into place. Rotation and scale go into the vertices, so that a joint turns about the
//! model's own axes.

use super::meshes::{MeshPlacement, MeshReader};
use super::records::{ChunkId, Object, Records};
use crate::import::description::{Alignment, Description, Node, NodeIndex, UNITS_PER_METRE};
use crate::import::tally::check_depth;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::seq;
use foldhash::HashMap;
use glam::{DAffine3, DMat3, DVec3};

/// By the number of the unit: millimetre, centimetre, metre, kilometre, inch, foot, yard and mile.
const METRES_PER_UNIT: [f64; 8] = [0.001, 0.01, 1.0, 1000.0, 0.0254, 0.3048, 0.9144, 1609.344];
/// It turns +Z, which is up in trueSpace, to +Y.
const UPRIGHT: DMat3 = DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y);
const SIGN_TAG: i32 = 100;
const PICTURE_TAG: i32 = 200;

/// What an object hands down to those in it.
#[derive(Clone, Copy)]
struct Inherited {
    node: Option<NodeIndex>,
    depth: usize,
    /// The node's origin in the model.
    origin: DVec3,
    rotation: DMat3,
    metres_per_unit: f64,
    face_tag: Option<i32>,
}

impl Inherited {
    fn at_the_top(object: &Object) -> Inherited {
        // An avatar is saved lying on its back, which is upright already where +Y is up.
        let is_avatar = object.name.to_ascii_lowercase().contains("_avatar");
        Inherited {
            node: None,
            depth: 0,
            origin: DVec3::ZERO,
            rotation: if is_avatar { DMat3::IDENTITY } else { UPRIGHT },
            metres_per_unit: 1.0,
            face_tag: None,
        }
    }
}

pub fn describe(records: &Records, progress: &Progress) -> Result<Description, Problem> {
    let mut description = Description::default();
    let mut meshes = MeshReader::new(&records.materials, progress);
    let mut parents = HashMap::<ChunkId, Inherited>::default();
    for object in &records.objects {
        let parent = match parents.get(&object.header.parent) {
            Some(&parent) => parent,
            None => Inherited::at_the_top(object),
        };
        let mut own = parent;
        own.depth += 1;
        check_depth(own.depth)?;
        if let Some(&unit) = records.units.get(&object.header.id) {
            match METRES_PER_UNIT.get(unit as usize) {
                Some(&metres) => own.metres_per_unit = metres,
                None => {
                    description.warn("an object has an unknown unit of length, which is ignored")
                }
            }
        }

        let mut node = Node {
            parent: parent.node,
            name: object.name.clone(),
            ..Node::default()
        };
        match active_worlds_word(&object.name).as_deref() {
            Some("sign") => own.face_tag = Some(SIGN_TAG),
            Some("picture") => own.face_tag = Some(PICTURE_TAG),
            Some("facer") => node.alignment = Some(Alignment::ZOrientY),
            Some(word) => node.tag = seq::joint_tag(word),
            None => {}
        }

        let model_from_world =
            DAffine3::from_mat3(own.rotation * (own.metres_per_unit * UNITS_PER_METRE));
        let model_from_object = model_from_world * object.world_from_object.as_daffine3();
        own.origin = match node.tag {
            Some(_) => model_from_world.transform_point3(object.pivot.as_dvec3()),
            None => model_from_object.translation,
        };
        node.matrix = DAffine3::from_translation(own.origin - parent.origin);
        let placement = MeshPlacement {
            node_from_object: DAffine3::from_translation(-own.origin) * model_from_object,
            face_tag: own.face_tag,
        };
        node.mesh = meshes.add(object, placement, &mut description)?;

        own.node = Some(description.nodes.push(node));
        // 0 stands for the top, whatever object may have that id.
        if object.header.id != ChunkId(0) {
            parents.insert(object.header.id, own);
        }
    }
    Ok(description)
}

/// The word after `aw_` in a name such as `AW_Sign_2` or `aw_lfhip,1`, in lower case.
fn active_worlds_word(name: &str) -> Option<String> {
    let name = name.to_ascii_lowercase();
    let mut words = name.strip_prefix("aw_")?.split(['_', ',']);
    words.next().map(str::to_owned)
}
