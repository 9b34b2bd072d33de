//! From the model to its source and back, and the camera.

use super::*;
use crate::app::actions::{MENUS, Menu};
use crate::app::samples::SAMPLES;
use crate::app::settings::Switch;
use crate::tree::FaceId;

fn lit_faces(user: &User) -> Vec<FaceId> {
    user.document()
        .selection
        .iter()
        .flat_map(|selection| &selection.marked)
        .flat_map(|mark| mark.faces.iter())
        .collect()
}

#[test]
fn a_face_leads_to_its_line_and_to_the_lines_of_its_material() {
    let mut user = User::with(PAIR);
    user.click_on(ON_FIN, 1);
    assert!(
        user.selected_line() == Some(5)
            && user.sees("Instance of: fin")
            && user.sees("Instance of line 16")
    );
    user.click_on(ON_WING, 1);
    assert_eq!(
        (user.selected_line(), lit_faces(&user)),
        (Some(14), vec![FaceId::from_raw_unchecked(1)])
    );
    for fact in [
        "Vertices: 1  2  3",
        "Tag: 100 (a sign)",
        "Clump: wing, tag 77",
        "Color: 1  0  0",
        "Diffuse line 10",
    ] {
        assert!(user.sees(fact), "{fact}");
    }
    user.click("Color line 9");
    assert_eq!(
        (user.selected_line(), lit_faces(&user)),
        (Some(9), vec![FaceId::from_raw_unchecked(1)])
    );
    user.click_on([0.0, 1.0, 0.0], 1);
    assert_eq!(user.selected_line(), None);
}

#[test]
fn the_source_scrolls_to_a_face_that_is_far_down() {
    let mut user = User::with(&("\n".repeat(5_000) + PAIR));
    assert!(!user.sees("5014 Triangle"));
    user.click_on(ON_WING, 1);
    assert!(user.sees("5014 Triangle"));
}

#[test]
fn a_line_lights_up_its_face_vertex_or_clump() {
    let mut user = User::with(PAIR);
    user.click("5 Triangle 1 2 3");
    assert_eq!(lit_faces(&user), [FaceId::from_raw_unchecked(0)]);
    (0..2).for_each(|_| user.key(Key::ArrowDown));
    assert_eq!(lit_faces(&user), [FaceId::from_raw_unchecked(1)]);
    user.click("12 Vertex -1 0 0");
    assert!(
        lit_faces(&user).is_empty() && user.sees("Vertex 2") && user.sees("Position: -1  0  0")
    );
}

#[test]
fn problems_open_by_themselves_fold_filter_and_lead_to_their_lines() {
    let mut user = User::with(&format!(
        "{PAIR}{}Opacity 2\nTriangle 8 8 8\nTriangle 9 9 9\n",
        "\n".repeat(500)
    ));
    assert!(user.sees("2 errors") && user.sees("1 warning") && !user.sees("no vertex `9`"));
    user.click("1 more like it");
    assert!(user.sees("no vertex `9`"));
    user.click("Fold");
    user.click("`2` is clamped; Opacity takes values from 0 to 1");
    assert!(user.selected_line() == Some(517) && user.sees("517 Opacity 2"));
    user.key(Key::F8);
    assert_eq!(user.selected_line(), Some(518));

    user.click("Filter");
    user.type_text("9 9");
    let (text, count) = user.app().panels.problems.as_text(user.document());
    assert!(
        count == 1 && text.contains("model.rwx:519:10: error[undefined-vertex]"),
        "{text}"
    );
    assert!(
        !User::with(PAIR).app().settings.is_on(Switch::Problems),
        "notes alone do not open the panel"
    );
}

#[test]
fn find_steps_through_matches_and_goes_to_a_line() {
    let mut user = User::with(PAIR);
    user.press(Modifiers::COMMAND, Key::F);
    user.type_text("TRIANGLE");
    let next = |user: &mut User| (user.selected_line().unwrap(), user.key(Key::Enter)).0;
    assert_eq!([(); 3].map(|()| next(&mut user)), [5, 14, 5]);
    user.press(Modifiers::COMMAND, Key::A);
    user.type_text(":9");
    assert_eq!(user.selected_line(), Some(9));
}

#[test]
fn what_is_hidden_cannot_be_picked_until_it_is_shown() {
    let mut user = User::with(PAIR);
    user.key(Key::O);
    user.click("Hide wing");
    user.click_on(ON_WING, 1);
    assert!(user.selected_line().is_none() && user.sees("1 part hidden"));
    user.key(Key::U);
    user.click_on(ON_WING, 1);
    user.click("Solo");
    assert_eq!(*user.document().hidden, [true, false, true]);
}

#[test]
fn a_double_click_centres_the_orbit_and_f_fits_again() {
    let mut user = User::with(PAIR);
    let fitted = user.app().navigator.camera();
    user.click_on(ON_FIN, 2);
    assert!(user.app().navigator.camera().target.distance(ON_FIN.into()) < 1e-3);
    user.key(Key::F);
    assert_eq!(user.app().navigator.camera(), fitted);
}

#[test]
fn the_wheel_zooms_toward_the_pointer_and_never_through_a_face() {
    let mut user = User::with(PAIR);
    user.wait_until(|user| user.document().picker.get().is_some());
    let (before, pointer) = (user.app().navigator.camera().distance, user.locate(ON_FIN));
    let (unit, phase, source) = (
        egui::MouseWheelUnit::Line,
        egui::TouchPhase::Move,
        egui::MouseWheelSource::Wheel,
    );
    user.harness.hover_at(pointer);
    user.harness.event(Event::MouseWheel {
        unit,
        delta: [0.0, 30.0].into(),
        phase,
        source,
        modifiers: Modifiers::NONE,
    });
    user.pause();
    assert!(
        user.app().navigator.camera().distance < before * 0.1
            && user.locate(ON_FIN).distance(pointer) < 0.5
    );
}

#[test]
fn the_sample_figure_walks_and_picking_follows_its_pose() {
    let mut user = User::new();
    user.click("Waving figure");
    user.wait_to_see("Pause");
    user.key(Key::Space);
    let (time, scene) = (
        user.document().player.as_ref().unwrap().time,
        &user.document().model.scene,
    );
    let hand = scene
        .nodes
        .indices()
        .find(|&node| scene.label(node, true) == "hand")
        .unwrap();
    let raised = user.document().pose[hand]
        .transform_point3([0.0, -0.05, 0.0].into())
        .as_dvec3();
    assert!(time > 0.0 && raised.y > 0.15);
    user.click_on(raised.into(), 1);
    assert_eq!(user.document().selected_node(), Some(hand));

    user.click("Sequence");
    user.click("walk");
    user.wait_until(|user| {
        user.document()
            .player
            .as_ref()
            .is_some_and(|player| player.label == "walk")
    });
    user.key(Key::Backspace);
    assert_eq!(user.document().pose, user.document().model.scene.pose(None));
}

/// The harness fails on a character that the fonts lack, and on a control without a name.
#[test]
fn every_sample_shows_with_every_switch_turned_at_a_small_size() {
    for sample in SAMPLES {
        let mut user = User::new();
        user.click(sample.title);
        user.wait_for_title(sample.file);
        user.harness.set_size([800.0, 600.0].into());
        user.key(Key::F8);
        for entry in MENUS
            .iter()
            .flat_map(Menu::entries)
            .filter(|entry| format!("{:?}", entry.action).starts_with("Toggle"))
        {
            user.app_mut().perform(entry.action);
            user.harness.run_steps(2);
        }
        ["Textures", "Light", "View"]
            .into_iter()
            .for_each(|label| user.click(label));
        user.key(Key::Escape);
        user.key(Key::Questionmark);
        assert!(user.sees("Right, middle or Shift drag"));
        assert!(
            user.document()
                .model
                .missing_textures()
                .all(|name| name == "shingle"),
            "a texture is not built in"
        );
    }
}
