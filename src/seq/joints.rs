//! The joints that clump tags stand for.

/// The names of the tags 1 to 42.
#[rustfmt::skip]
const NAMES: [&str; 42] = [
    "pelvis", "back", "neck", "head",
    "rtsternum", "rtshoulder", "rtelbow", "rtwrist", "rtfingers",
    "lfsternum", "lfshoulder", "lfelbow", "lfwrist", "lffingers",
    "rthip", "rtknee", "rtankle", "rttoes", "lfhip", "lfknee", "lfankle", "lftoes",
    "neck2", "tail", "tail2", "tail3", "tail4", "obj1", "obj2", "obj3",
    "hair", "hair2", "hair3", "hair4",
    "rtbreast", "lfbreast", "rteye", "lfeye", "lips", "nose", "rtear", "lfear",
];

pub fn joint_name(tag: i32) -> Option<&'static str> {
    NAMES
        .get(usize::try_from(tag).ok()?.checked_sub(1)?)
        .copied()
}

pub fn joint_tag(name: &str) -> Option<i32> {
    let name = if name.eq_ignore_ascii_case("obj") {
        "obj1"
    } else {
        name
    };
    (1..)
        .zip(NAMES)
        .find(|(_, known)| known.eq_ignore_ascii_case(name))
        .map(|(tag, _)| tag)
}
