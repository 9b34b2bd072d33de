//! `info` and `textures` on whole folders.

use super::{assert_ends, collection};
use crate::support::{Folder, RED, Run, WHITE, image, png, zip};
use serde_json::{Value, json};

fn json_lines(run: &Run) -> Vec<Value> {
    let lines = run.out.lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn members(run: &Run, member: &str) -> Value {
    json_lines(run)
        .iter()
        .map(|line| line[member].clone())
        .collect()
}

/// Textures that are used, missing, damaged, shadowed and unused, and a zipped mask.
fn object_path() -> Folder {
    let folder = Folder::new();
    folder.script(
        "op/models/wall_10.rwx",
        "Texture Brick; Block 1 1 1; Texture gone.jpg; Block 1 1 1",
    );
    folder.script(
        "op/models/wall_2.rwx",
        "Texture brick.png Mask holes; Block 1 1 1; Texture Gone; Block 1 1 1",
    );
    folder.script("op/models/sign.rwx", "Texture torn; Block 1 1 1");
    folder.write("op/textures/brick.png", png(RED));
    folder.write("op/textures/brick.bmp", image("bmp", &[&[RED]]));
    folder.write("op/textures/torn.png", &png(RED)[..20]);
    folder.write("op/textures/spare.bmp", image("bmp", &[&[RED, RED]]));
    let mask = image("bmp", &[&[WHITE]]);
    folder.write("op/textures/holes.zip", zip(&[("other.bmp", &mask)], None));
    folder.write("op/textures/old.zip", zip(&[("old.bmp", &mask)], None));
    folder
}

#[test]
fn info_has_a_line_for_each_model_even_one_that_cannot_be_read() {
    let run = collection().run("info --json path");
    assert_eq!(members(&run, "triangles"), json!([12, 12, null, 12]));
    assert_eq!(members(&run, "errors"), json!([0, 0, 1, 1]));
    assert_ends(&run, 1, "damaged.zip");
    assert_ends(&run, 1, "1 zip file with no");
}

#[test]
fn info_lists_every_model_of_small_and_large_zips() {
    let folder = Folder::new();
    for count in [2, 40] {
        let names: Vec<String> = (0..count).map(|number| format!("{number}.rwx")).collect();
        let entries: Vec<(&str, &[u8])> = names
            .iter()
            .map(|name| (name.as_str(), &b"Block 1 1 1"[..]))
            .collect();
        folder.write(&format!("m/set{count}.zip"), zip(&entries, None));
    }
    assert_ends(&folder.run("info m"), 0, "42 models, 504 triangles.");
}

#[test]
fn the_table_is_in_natural_order_unless_another_is_asked_for() {
    let folder = Folder::new();
    folder.script("m/a_10.rwx", "Block 1 1 1; Block 1 1 1");
    folder.script("m/A_2.rwx", "Block 1 1 1; Oops");
    folder.script("m/b.rwx", "Block .1 3 .2");
    let order = |options: &str| {
        let table = folder.run(&format!("info m{options}")).out;
        let stems = table
            .lines()
            .skip(1)
            .map(|row| &row[2..row.find('.').unwrap()]);
        stems.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(order(""), "A_2 a_10 b");
    assert_eq!(order(" --sort triangles"), "a_10 A_2 b");
    assert_eq!(order(" --sort size"), "b A_2 a_10");
    assert_eq!(order(" --sort problems"), "A_2 a_10 b");
}

#[test]
fn csv_has_metres_and_keeps_formulas_as_text() {
    let folder = Folder::new();
    folder.script("=a,b.rwx", "Texture -bark; Block .1 .2 .3");
    let csv = folder.run("info --csv =a,b.rwx").out;
    let rows: Vec<&str> = csv.lines().collect();
    assert!(rows[0].starts_with("\u{feff}file,triangles,lines,points,width_m,"));
    let expected = "\"'=a,b.rwx\",12,0,0,1,2,3,'-bark,'-bark,0,1,missing-texture,";
    assert!(rows[1].starts_with(expected), "{csv}");
}

#[test]
fn textures_tells_each_kind_apart_from_wherever_the_folder_is_named() {
    let folder = object_path();
    for path in ["op", "op/models", "./op/textures/../models op/textures"] {
        let run = folder.run(&format!("textures --json {path}"));
        let describe = |line: &Value| {
            let users = line["models"].as_array().unwrap().len();
            format!("{} {} {users}", line["name"], line["status"]).replace('"', "")
        };
        let found: Vec<String> = json_lines(&run).iter().map(describe).collect();
        let expected = [
            "brick used 2",
            "brick shadowed 2",
            "Gone missing 2",
            "holes used 1",
            "old unused 0",
            "spare unused 0",
            "torn unreadable 1",
        ];
        assert_eq!(found, expected, "{path}");
    }
}

#[test]
fn textures_can_be_narrowed() {
    let folder = object_path();
    let missing = folder.run("textures --json --missing op");
    assert_eq!(members(&missing, "file"), json!([null]));
    assert!(!missing.err.contains("actions"));

    let unused = folder.run("textures --json --unused op");
    assert_eq!(members(&unused, "width"), json!([1, 2]));
    assert_ends(&unused, 0, "a world's actions");

    let one = folder.run("textures --name HOLES.bmp op");
    assert_eq!(one.out.lines().count(), 2);
    assert_ends(&one, 0, "holes (mask)");
    assert_ends(&one, 0, "wall_2.rwx");
}

#[test]
fn maps_that_are_not_drawn_are_in_use_all_the_same() {
    let folder = object_path();
    folder.script(
        "op/models/rough.rwx",
        "Texture brick Bump Spare Normal old.bmp; Block 1 1 1",
    );
    assert_eq!(folder.run("textures --unused op").out, "");
    let spare = folder.run("textures --json --name spare op");
    assert_eq!(members(&spare, "status"), json!(["used"]));
}

#[test]
fn a_folder_without_models_is_not_called_unused() {
    let run = object_path().run("textures --unused op/textures");
    assert_eq!(run.out, "");
    assert_ends(&run, 1, "no models here");
}

#[test]
fn a_name_counts_only_for_the_folders_in_which_its_model_looks() {
    let folder = object_path();
    folder.write("op/other/textures/brick.png", png(RED));
    let unused = folder.run("textures --json --unused op");
    assert_eq!(members(&unused, "name"), json!(["brick", "old", "spare"]));
}

#[test]
fn the_summary_of_check_names_a_few_models_behind_each_missing_texture() {
    let folder = Folder::new();
    for name in ["a", "b", "c", "d", "e"] {
        folder.script(
            &format!("m/{name}.rwx"),
            "Texture gone; Block 1 1 1; Texture GONE.jpg; Block 1 1 1",
        );
    }
    assert_ends(
        &folder.run("check m"),
        0,
        "5  gone  (a.rwx, b.rwx, c.rwx and 2 more)",
    );
}
