//! The camera, the ruler and the timeline.

use super::user::User;
use super::{FIGURE, ON_FIN, PAIR};
use crate::render::Lighting;
use egui::{Event, Key, Modifiers, vec2};
use glam::DVec3;

#[test]
fn a_double_click_centres_the_orbit_and_f_fits_again() {
    let mut user = User::with(PAIR);
    let fitted = user.viewpoint();
    user.click_on(ON_FIN, 2);
    assert!(user.viewpoint().focus().distance(ON_FIN.into()) < 1e-3);
    user.key(Key::F);
    assert_eq!(user.viewpoint(), fitted);
}

#[test]
fn the_wheel_zooms_toward_the_pointer() {
    let mut user = User::with(PAIR);
    user.wait_until(|user| user.document().picker.get().is_some());
    let before = user.viewpoint().focus_distance;
    let pointer = user.locate(ON_FIN);
    user.harness.hover_at(pointer);
    user.harness.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, 20.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    });
    user.pause();
    assert!(user.viewpoint().focus_distance < before * 0.1);
    assert!(user.locate(ON_FIN).distance(pointer) < 0.5);
}

#[test]
fn the_ruler_snaps_to_vertices_also_from_just_outside_the_model() {
    let mut user = User::with(PAIR);
    user.click("Ruler");
    user.click_at(user.locate([-1.0, 2.0, 0.0]) + vec2(3.0, -3.0), 1);
    user.click_at(user.locate([3.0, 0.0, 0.0]) + vec2(-7.0, -3.0), 1);
    let ruler = user.session().ruler.unwrap();
    assert_eq!(ruler.start, Some(DVec3::new(-1.0, 2.0, 0.0)));
    assert_eq!(ruler.end, Some(DVec3::new(3.0, 0.0, 0.0)));
    assert_eq!(user.selected_line(), None);
    user.key(Key::Escape);
    assert_eq!(user.session().ruler, None);
}

#[test]
fn the_person_is_as_tall_as_a_visitor_and_comes_into_the_picture() {
    let mut user = User::with("Block .01 .01 .01");
    user.click("Person for scale");
    let figure = user.session().figure().unwrap();
    assert!((figure.height - 0.18).abs() < 1e-9);
    let crown = figure.position + DVec3::Y * figure.height;
    assert!(user.view_rect().contains(user.locate(crown.into())));
}

#[test]
fn a_walk_is_at_eye_height_keeps_its_keys_and_ends_where_the_orbit_was() {
    let mut user = User::with(PAIR);
    let orbit = user.viewpoint();
    let settings = user.session().settings.clone();
    user.key(Key::C);
    let start = user.viewpoint().eye;
    assert!((start.y - 0.17).abs() < 1e-9);

    for key in [Key::W, Key::E] {
        user.harness.key_down(key);
        user.pause();
        user.harness.key_up(key);
        user.pause();
    }
    let moved = user.viewpoint().eye - start;
    assert!(moved.z < -0.1, "{moved}");
    assert!(moved.y > 0.1, "{moved}");
    assert_eq!(user.session().settings, settings);

    user.key(Key::Escape);
    assert_eq!(user.viewpoint(), orbit);
}

#[test]
#[ignore = "needs a system font for Japanese, Chinese and Korean"]
fn names_in_other_scripts_are_drawn_with_the_systems_fonts() {
    // The harness fails on a character that no font has.
    let mut user = User::with("ClumpBegin とびら门문\nBlock 1 1 1\nClumpEnd");
    user.key(Key::O);
    assert!(user.sees("Hide とびら门문"));
}

#[test]
fn the_toolbar_chooses_the_lighting_that_the_view_is_drawn_with() {
    let mut user = User::with(PAIR);
    user.click("Lighting");
    user.click("Night");
    let lighting = |user: &User| {
        user.session()
            .view([0; 4], [0; 3])
            .unwrap()
            .settings
            .lighting
    };
    assert_eq!(lighting(&user), Lighting::Night);
    user.press(Modifiers::SHIFT, Key::L);
    assert_eq!(lighting(&user), Lighting::WorldsCom);
}

#[test]
fn the_sample_figure_moves_and_picking_follows_its_pose() {
    let mut user = User::new();
    user.click("Robot");
    user.wait_to_see("Pause");
    user.wait_until(|user| !user.document().sequences.is_empty());
    user.click("Sequence");
    user.click("wave");
    user.wait_until(|user| user.document().playback.as_ref().unwrap().request.label == "wave");
    user.click("Time");

    let document = user.document();
    let scene = &document.model.scene;
    let hand = scene
        .nodes
        .indices()
        .find(|&node| scene.label(node, true) == "hand")
        .unwrap();
    let raised = document.pose[hand]
        .transform_point3([0.0, -0.05, 0.0].into())
        .as_dvec3();
    assert!(raised.y > 0.15, "{raised}");
    user.click_on(raised.into(), 1);
    assert_eq!(user.document().selected_node(), Some(hand));

    user.key(Key::Backspace);
    assert_eq!(user.document().pose, user.document().model.scene.pose(None));
}

#[test]
fn the_timeline_keeps_the_arrows_and_lists_every_unmatched_track() {
    let mut user = User::with(FIGURE);
    user.write("next.rwx", PAIR);
    let mut sequence = "AWSQ Version=1 Limbs=3 Duration=2000\n".to_owned();
    for name in ["head", "antenna", "cape"] {
        sequence += &format!("{name} frames=2\n0 1 0 0 0 0 0 0\n1000 1 0 0 30 0 0 0\n");
    }
    // A sequence that is newer than its model's load is read a second time, which would start it again.
    let path = user.write("nod.seq", sequence);
    let file = std::fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30))
        .unwrap();
    drop(file);
    user.drop(&[&path]);
    user.wait_to_see("Pause");
    let frame = |user: &User| user.document().playback.as_ref().unwrap().frame();
    assert_eq!(
        user.document().playback.as_ref().unwrap().key_frames,
        [0, 30]
    );

    user.click("Time");
    assert_eq!(frame(&user), 30);
    user.key(Key::ArrowRight);
    user.key(Key::ArrowRight);
    assert_eq!(frame(&user), 32);
    assert_eq!(user.session().title(), "model.rwx - rwxview");

    user.click("2 tracks without a joint");
    user.assert_sees(&["antenna", "cape"]);
}

#[test]
fn space_plays_an_avatars_first_sequence() {
    let mut user = User::new();
    user.write("seqs/walk.seq", super::WALK);
    user.open(&user.write("figure.rwx", FIGURE));
    user.wait_to_see("Play");
    user.key(Key::Space);
    user.wait_to_see("Pause");
    assert!(user.session().notice.is_none());
}

#[test]
fn a_sequence_that_moves_no_joint_says_so() {
    let mut user = User::with("Block 1 1 1");
    user.drop(&[&user.write("walk.seq", super::WALK)]);
    user.wait_to_see("moves no joint of the model");
}
