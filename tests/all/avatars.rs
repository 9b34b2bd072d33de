//! Sequences and poses.

use crate::support::*;
use glam::DVec3;
use rwxview::{Code, Moment, Sequence};
use std::f32::consts::FRAC_1_SQRT_2;

/// A hand one unit below a right shoulder that is two units up.
const ARM: &str = "Translate 0 2 0; RotateJoint 0 0 1 90; ClumpBegin; Tag 6; Vertex 0 -1 0; Triangle 1 1 1; ClumpEnd";
const SIGNATURE: [u8; 4] = [0x7f, 0x7f, 0x7f, 0x7a];
/// The frame at one second.
const LAST_FRAME: u32 = 31;

fn string(text: &str) -> Vec<u8> {
    let mut bytes = (text.len() as u16 + 1).to_be_bytes().to_vec();
    bytes.extend(text.bytes());
    bytes.push(0);
    bytes
}

fn track<const N: usize>(keys: &[(u32, [f32; N])]) -> Vec<u8> {
    let mut bytes = (size_of::<[f32; N]>() as u32).to_be_bytes().to_vec();
    bytes.extend((keys.len() as u32).to_be_bytes());
    for (frame, values) in keys {
        bytes.extend(frame.to_be_bytes());
        bytes.extend(values.iter().flat_map(|value| value.to_be_bytes()));
    }
    bytes
}

/// A binary sequence of one second, up to the end of its joints.
fn with_joints(joints: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = SIGNATURE.to_vec();
    bytes.extend((LAST_FRAME as u16).to_be_bytes());
    bytes.extend((joints.len() as u32).to_be_bytes());
    bytes.extend(string("man"));
    bytes.extend(string("pelvis"));
    for (name, track) in joints {
        bytes.extend(string(name));
        bytes.extend(track);
    }
    bytes
}

/// A rotation that reaches -90° about X after one second.
fn quarter_turn() -> Vec<u8> {
    track(&[
        (1, [1.0, 0.0, 0.0, 0.0]),
        (LAST_FRAME, [FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0, 0.0]),
    ])
}

/// The three tracks that take an avatar 10 m forward in one second.
fn travel() -> Vec<u8> {
    let mut bytes = 3u32.to_be_bytes().to_vec();
    bytes.extend(track(&[(1, [0.0])]));
    bytes.extend(track(&[(1, [0.0])]));
    bytes.extend(track(&[(1, [0.0]), (LAST_FRAME, [-10.0])]));
    bytes
}

/// Over one second, the right shoulder and an unknown joint turn, and the avatar goes 10 m forward.
pub fn binary() -> Vec<u8> {
    let mut bytes = with_joints(&[("RtShoulder", quarter_turn()), ("antenna", quarter_turn())]);
    bytes.extend(travel());
    bytes
}

/// Where the one vertex of a model is at a time.
fn position(script: &str, sequence: &Sequence, time: f32) -> DVec3 {
    let moment = Moment { sequence, time };
    model(script).bounds(Some(moment)).unwrap().min
}

#[test]
fn a_binary_sequence_replaces_joints_and_travels() {
    let sequence = Sequence::parse(binary()).unwrap();
    let diagonal = 0.5f64.sqrt();
    assert_eq!(sequence.duration(), 1.0);
    assert_near(model(ARM).bounds(None).unwrap().min, [1.0, 2.0, 0.0]);
    assert_near(position(ARM, &sequence, 0.0), [0.0, 1.0, 0.0]);
    let halfway = [0.0, 2.0 - diagonal, diagonal + 0.5];
    assert_near(position(ARM, &sequence, 0.5), halfway);
    assert_near(position(ARM, &sequence, 9.0), [0.0, 2.0, 2.0]);
}

#[test]
fn a_joint_track_of_another_size_is_passed_over() {
    let bytes = with_joints(&[
        ("rtshoulder", track(&[(1, [5.0])])),
        ("rtshoulder", track(&[(1, [1.0, 2.0, 3.0])])),
        ("rtshoulder", quarter_turn()),
    ]);
    let sequence = Sequence::parse(bytes).unwrap();
    assert_near(position(ARM, &sequence, 1.0), [0.0, 2.0, 1.0]);
}

#[test]
fn every_name_of_a_joint_moves_its_tag() {
    for (name, tag) in [
        ("pelvis", 1),
        ("AW_Pelvis", 1),
        ("obj", 28),
        ("aw_obj", 28),
        ("lips", 39),
        ("lipupper", 39),
        ("lfear", 42),
        ("rtbrow", 43),
        ("lflipupper", 50),
        ("chin", 54),
        ("back2", 55),
        ("lfbrowouter", 58),
        ("rt1finger1", 59),
        ("rt4finger1", 65),
        ("rt5finger2", 68),
        ("lf1finger1", 69),
        ("aw_lf5finger2", 78),
    ] {
        let sequence = Sequence::parse(with_joints(&[(name, quarter_turn())])).unwrap();
        let clump = |tag| format!("ClumpBegin; Tag {tag}; Vertex 0 -1 0; Triangle 1 1 1; ClumpEnd");
        assert_near(position(&clump(tag), &sequence, 1.0), [0.0, 0.0, 1.0]);
        assert_near(position(&clump(tag + 1), &sequence, 1.0), [0.0, -1.0, 0.0]);
    }
}

#[test]
fn a_text_sequence_flips_no_sign_and_moves_its_own_joint() {
    let text = "\u{feff}# arm\r\nAWSQ Version=1 Limbs=1 Duration=2000\r\nrtshoulder frames=2 // up\r\n\
                0 1 0 0 0 0 0 0\r\n1000, 1,0,0, 90, 3,0,0, 1,1,1";
    let sequence = Sequence::parse(text.into()).unwrap();
    assert_eq!(sequence.duration(), 2.0);
    assert_near(position(ARM, &sequence, 1.0), [3.0, 2.0, -1.0]);
}

#[test]
fn a_binary_sequence_may_end_only_before_its_travel() {
    let whole = binary();
    let readable_lengths: Vec<_> = (0..whole.len())
        .filter(|&length| Sequence::parse(whole[..length].to_vec()).is_ok())
        .collect();
    assert_eq!(readable_lengths, [whole.len() - travel().len()]);
}

#[test]
fn an_absurd_sequence_is_refused_with_its_cause() {
    let endless_track = [16, u32::MAX].map(u32::to_be_bytes).concat();
    let endless_text = "AWSQ Limbs=1 Duration=5\nneck frames=999999999";
    for (bytes, cause) in [
        (with_joints(&[("neck", endless_track)]), "claims more"),
        (with_joints(&[("neck", track(&[(1, [0.0; 2])]))]), "8 bytes"),
        (
            with_joints(&[("neck", track(&[(1, [f32::NAN; 4])]))]),
            "absurd",
        ),
        (vec![1, 2, 3], "Worlds.com"),
        (endless_text.into(), "cut off"),
    ] {
        let problem = Sequence::parse(bytes).unwrap_err();
        assert_eq!(problem.code, Code::BadSequence);
        assert!(problem.message.contains(cause), "{problem:?}");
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
    let hand: [f64; 3] = serde_json::from_value(info["bounds"]["min"].clone()).unwrap();
    assert_near(hand, [0.0, 2.0, 2.0]);
    assert_eq!(info["sequence"]["unmatched_tracks"][0], "antenna");
    assert_eq!(folder.run("info a.rwx --seq a.rwx").status, 1);
}
