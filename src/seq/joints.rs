//! The joints that clump tags stand for.

use crate::text;

/// Runs of tags: the first tag of each, and the names from there on. No names are known for the tags 51 to 53.
#[rustfmt::skip]
const JOINTS: &[(i32, &[&str])] = &[
    (1, &["pelvis", "back", "neck", "head"]),
    (5, &["rtsternum", "rtshoulder", "rtelbow", "rtwrist", "rtfingers"]),
    (10, &["lfsternum", "lfshoulder", "lfelbow", "lfwrist", "lffingers"]),
    (15, &["rthip", "rtknee", "rtankle", "rttoes", "lfhip", "lfknee", "lfankle", "lftoes"]),
    (23, &["neck2", "tail", "tail2", "tail3", "tail4", "obj1", "obj2", "obj3"]),
    (31, &["hair", "hair2", "hair3", "hair4"]),
    (35, &["rtbreast", "lfbreast", "rteye", "lfeye", "lips", "nose", "rtear", "lfear"]),
    (43, &["rtbrow", "lfbrow", "rtlid", "lflid", "rtcheek", "lfcheek", "rtlipupper", "lflipupper"]),
    (54, &["chin", "back2", "chest", "rtbrowouter", "lfbrowouter"]),
    (59, &["rt1finger1", "rt1finger2", "rt2finger1", "rt2finger2", "rt3finger1", "rt3finger2"]),
    (65, &["rt4finger1", "rt4finger2", "rt5finger1", "rt5finger2"]),
    (69, &["lf1finger1", "lf1finger2", "lf2finger1", "lf2finger2", "lf3finger1", "lf3finger2"]),
    (75, &["lf4finger1", "lf4finger2", "lf5finger1", "lf5finger2"]),
];

/// Any name may start with this.
const PREFIX: &str = "aw_";

pub fn joint_name(tag: i32) -> Option<&'static str> {
    let &(first, names) = JOINTS.iter().rfind(|&&(first, _)| first <= tag)?;
    names.get((tag - first) as usize).copied()
}

/// The tag of the joint with a name, in any letter case.
pub fn joint_tag(name: &str) -> Option<i32> {
    let name = name.to_ascii_lowercase();
    let name = match name.strip_prefix(PREFIX).unwrap_or(&name) {
        "obj" => "obj1",
        "lipupper" => "lips",
        other => other,
    };
    JOINTS.iter().find_map(|&(first, names)| {
        let offset = names.iter().position(|&known| known == name)?;
        Some(first + offset as i32)
    })
}

/// The joint whose name is one slip from an unknown name. Another digit is no slip: `tail5` is a joint of its own.
pub fn misspelt_joint(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let name = name.strip_prefix(PREFIX).unwrap_or(&name);
    let letters = |name: &str| name.replace(|character: char| character.is_ascii_digit(), "");
    let mut known = JOINTS.iter().flat_map(|&(_, names)| names.iter().copied());
    known.find(|known| text::is_one_slip(name, known) && letters(name) != letters(known))
}
