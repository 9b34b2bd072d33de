//! Sequences and poses.

use crate::support::*;
use rwxview::assets::Origin;
use rwxview::{Code, Loader, Moment, Sequence};
use std::f32::consts::FRAC_1_SQRT_2;

/// A hand one unit below a right shoulder that is two units up.
const ARM: &str = "Translate 0 2 0; RotateJoint 0 0 1 90; ClumpBegin; Tag 6; Vertex 0 -1 0; Triangle 1 1 1; ClumpEnd";

fn track<const N: usize>(keys: &[(u32, [f32; N])]) -> Vec<u8> {
    let keys = keys.iter().map(|(frame, values)| {
        [
            &frame.to_be_bytes(),
            values.map(f32::to_be_bytes).as_flattened(),
        ]
        .concat()
    });
    [4 * N as u32, keys.len() as u32]
        .into_iter()
        .flat_map(u32::to_be_bytes)
        .chain(keys.flatten())
        .collect()
}

/// Over one second, the right shoulder turns by -90° about X, and the avatar goes 10 m forward.
pub fn binary() -> Vec<u8> {
    let string = |text: &str| {
        [
            &(text.len() as u16 + 1).to_be_bytes(),
            text.as_bytes(),
            &[0],
        ]
        .concat()
    };
    let turn = track(&[
        (1, [1.0, 0.0, 0.0, 0.0]),
        (31, [FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0, 0.0]),
    ]);
    let head = vec![0x7f, 0x7f, 0x7f, 0x7a, 0, 31, 0, 0, 0, 2];
    let joints = [string("RtShoulder"), turn.clone(), string("antenna"), turn].concat();
    let travel = [
        vec![0, 0, 0, 3],
        track(&[(1, [0.0])]),
        track(&[(1, [0.0])]),
        track(&[(1, [0.0]), (31, [-10.0])]),
    ];
    [
        head,
        string("man"),
        string("pelvis"),
        joints,
        travel.concat(),
    ]
    .concat()
}

fn hand(sequence: &Sequence, time: f32) -> glam::DVec3 {
    model(ARM)
        .bounds(Some(Moment { sequence, time }))
        .unwrap()
        .min
}

#[test]
fn a_binary_sequence_replaces_joints_and_travels() {
    let (sequence, half) = (Sequence::parse(binary()).unwrap(), 0.5f64.sqrt());
    assert_eq!(sequence.duration(), 1.0);
    assert_near(model(ARM).bounds(None).unwrap().min, [1.0, 2.0, 0.0]);
    assert_near(hand(&sequence, 0.0), [0.0, 1.0, 0.0]);
    assert_near(hand(&sequence, 0.5), [0.0, 2.0 - half, half + 0.5]);
    assert_near(hand(&sequence, 9.0), [0.0, 2.0, 2.0]);
    assert_eq!(model(ARM).scene().idle_tracks(&sequence), ["antenna"]);
}

#[test]
fn a_text_sequence_flips_no_sign_and_moves_its_own_joint() {
    let text = "\u{feff}# arm\r\nAWSQ Version=1 Limbs=1 Duration=2000\r\nrtshoulder frames=2 // up\r\n0 1 0 0 0 0 0 0\r\n1000, 1,0,0, 90, 3,0,0, 1,1,1";
    let sequence = Sequence::parse(text.into()).unwrap();
    assert_eq!(sequence.duration(), 2.0);
    assert_near(hand(&sequence, 1.0), [3.0, 2.0, -1.0]);
}

#[test]
fn a_cut_off_or_absurd_sequence_is_refused() {
    let whole = binary();
    let readable: Vec<_> = (0..whole.len())
        .filter(|&length| Sequence::parse(whole[..length].to_vec()).is_ok())
        .collect();
    assert_eq!(
        readable,
        [whole.len() - 60],
        "only the tracks of travel may be left out"
    );
    let mut absurd = whole.clone();
    absurd[42..46].fill(0xff);
    for (bytes, says) in [
        (absurd, "claims more"),
        (vec![1, 2, 3], "Worlds.com"),
        (
            "AWSQ Limbs=1 Duration=5\nneck frames=999999999".into(),
            "cut off",
        ),
    ] {
        let problem = Sequence::parse(bytes).unwrap_err();
        assert!(
            problem.code == Code::BadSequence && problem.message.contains(says),
            "{problem:?}"
        );
    }
}

#[test]
fn info_describes_the_pose_of_a_zipped_sequence() {
    let folder = Folder::new();
    folder.script("a.rwx", ARM);
    folder.write("walk.zip", zip(&[("WALK.SEQ", &binary())], None));
    let info = folder
        .run("info --json a.rwx --seq walk.zip --time 1")
        .json();
    assert_near(
        serde_json::from_value::<[f64; 3]>(info["bounds"]["min"].clone()).unwrap(),
        [0.0, 2.0, 2.0],
    );
    assert_eq!(info["sequence"]["unmatched_tracks"][0], "antenna");
    assert_eq!(folder.run("info a.rwx --seq a.rwx").status, 1);
}

#[test]
fn an_avatar_list_labels_the_sequences_of_its_model() {
    let folder = Folder::new();
    let list = "version 3\navatar\ngeometry=other.rwx\nbeginimp\nidle=no\nendimp\nendavatar\navatar # me\n name=Man\n geometry=MAN.rwx\n \
                beginimp\n walk=stroll\n endimp\n beginexp\n group=Fun\n Take a bow=bow\n endexp\nendavatar";
    folder.write(
        "avatars/avatars.zip",
        zip(&[("avatars.dat", list.as_bytes())], None),
    );
    folder.write("Seqs/Stroll.zip", zip(&[("stroll.seq", &binary())], None));
    let offers =
        Loader::default().sequence_choices(&Origin::File(folder.script("avatars/man.rwx", ARM)));
    let offers: Vec<_> = offers
        .iter()
        .map(|offer| {
            (
                offer.section.as_str(),
                offer.label.as_str(),
                offer.item.is_some(),
            )
        })
        .collect();
    assert_eq!(
        offers,
        [
            ("States", "walk", true),
            ("Gestures: Fun", "Take a bow", false),
            ("Files", "Stroll", true)
        ]
    );
}

#[test]
fn numbered_parts_make_no_avatar() {
    assert!(
        rwxview::load("samples/figure.rwx")
            .unwrap()
            .scene()
            .is_avatar()
    );
    let parts: String = (1..=20)
        .map(|tag| format!("ClumpBegin; Tag {tag}; Block 1 1 1; ClumpEnd; "))
        .collect();
    assert!(!model(&parts).scene().is_avatar());
}
