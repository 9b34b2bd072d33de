//! `rwxview catalog`

use super::{assert_ends, collection, contents, one_model};
use crate::support::{BLUE, Folder, RED, SQUARE, png, run, zip};
use serde_json::{Value, json};
use std::process::Command;

fn page(folder: &Folder) -> String {
    String::from_utf8(contents(folder, "site/index.html")).unwrap()
}

/// The data in the page of `site`.
fn site_data(folder: &Folder) -> Value {
    let page = page(folder);
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let (data, _) = rest.split_once("</script>").unwrap();
    serde_json::from_str(data).unwrap()
}

fn column(items: &Value, member: &str) -> Value {
    let items = items.as_array().unwrap().iter();
    items.map(|item| item[member].clone()).collect()
}

fn thumbnail_name(item: &Value, extension: &str) -> String {
    format!(
        "site/thumbnails/{}.{extension}",
        item["id"].as_str().unwrap()
    )
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_model_is_listed_with_its_figures_textures_and_problems() {
    let folder = collection();
    let summary = "with 4 models; problems in 4 models; 1 model could not be read.";
    assert_ends(&folder.run("catalog path/models -o site"), 0, summary);

    let data = site_data(&folder);
    let models = &data["models"];
    assert_eq!(
        column(models, "file"),
        json!(["a.rwx", "a.zip", "damaged.zip", "deep/B.RWX"])
    );
    assert_eq!(models[0]["figures"]["triangles"], 12);
    assert_eq!(models[0]["figures"]["size"], json!([10.0, 10.0, 10.0]));
    assert_eq!(models[2]["problems"][0]["code"], "unreadable-file");
    let place = json!({"file": "B.RWX", "line": 2, "excerpt": ["", "Bad", ""]});
    assert_eq!(models[3]["problems"][0]["place"], place);

    let textures = &data["textures"];
    assert_eq!(column(textures, "name"), json!(["bark", "mask"]));
    assert_eq!(column(textures, "usage"), json!(["missing", "unused"]));
    assert_eq!(column(textures, "models"), json!([[0, 1], []]));
    assert!(folder.path(&thumbnail_name(&textures[1], "png")).is_file());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_model_of_a_zip_has_its_own_thumbnail() {
    let folder = Folder::new();
    let script = crate::support::lines(&format!("Surface 1 0 0; Texture skin; {SQUARE}"));
    let entries: [(&str, &[u8]); 4] = [
        ("red/a.rwx", script.as_bytes()),
        ("red/skin.png", &png(RED)),
        ("blue/a.rwx", script.as_bytes()),
        ("blue/skin.png", &png(BLUE)),
    ];
    folder.write("set.zip", zip(&entries, None));
    assert_ends(&folder.run("catalog set.zip -o site"), 0, "with 2 models.");

    for model in site_data(&folder)["models"].as_array().unwrap() {
        let picture = image::open(folder.path(&thumbnail_name(model, "jpg")))
            .unwrap()
            .to_rgb8();
        let [red, _, blue] = picture[(picture.width() / 2, picture.height() / 2)].0;
        assert_eq!(red > blue, model["file"] == "set.zip/red/a.rwx", "{model}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_site_names_no_folder_above_the_collection() {
    let folder = Folder::new();
    folder.script(
        "my secret/models/a.rwx",
        "Texture gone; Texture near; Texture far; Include none; Block 1 1 1",
    );
    folder.write("my secret/textures/near.png", png(RED));
    folder.write("other secret/art/far.png", "no image");
    let mut command = folder.command();
    command.arg("catalog").arg(folder.path("my secret/models"));
    assert_ends(
        &run(command.args(["-o", "site", "--textures", "other secret/art"])),
        0,
        "Wrote",
    );

    let page = page(&folder);
    assert!(!page.contains("secret"));
    assert!(page.contains("looked in `models`, `textures`, `art`"));
    let files = json!(["art/far.png", null, "textures/near.png"]);
    assert_eq!(column(&site_data(&folder)["textures"], "file"), files);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_second_run_replaces_only_its_own_files() {
    let folder = one_model();
    let gone = folder.script("gone.rwx", "Block 1 1 1");
    assert_ends(&folder.run("catalog . -o site"), 0, "with 2 models.");
    let first = site_data(&folder);
    let kept_thumbnail = thumbnail_name(&first["models"][0], "jpg");
    let stale_thumbnail = thumbnail_name(&first["models"][1], "jpg");

    std::fs::remove_file(gone).unwrap();
    let photo = folder.write("site/thumbnails/0123456789abcdef.jpg", "a photo");
    assert_ends(&folder.run("catalog . -o site"), 0, "with 1 model.");
    assert!(photo.exists());
    assert!(!folder.path(&stale_thumbnail).exists());
    let textures = column(&site_data(&folder)["textures"], "name");
    assert_eq!(
        textures,
        json!(["0123456789abcdef"]),
        "thumbnails are no textures"
    );

    folder.write(&kept_thumbnail, "a drawing");
    assert_ends(&folder.run("catalog . -o site"), 1, "--force");
    assert_eq!(contents(&folder, &kept_thumbnail), b"a drawing");
    assert_ends(&folder.run("catalog . -o site --force"), 0, "with 1 model.");
}

#[test]
fn what_would_harm_a_file_is_refused_before_anything_is_written() {
    let folder = one_model();
    folder.write("site/index.html", "<h1>My world</h1>");
    assert_ends(&folder.run("catalog . -o site"), 1, "--force");
    assert_ends(&folder.run("catalog none -o site --force"), 1, "none");
    assert_eq!(folder.list("site"), ["index.html"]);
    assert_eq!(page(&folder), "<h1>My world</h1>");

    for output in ["a.rwx", "page.html", "-"] {
        assert_ends(
            &folder.run(&format!("catalog . -o {output}")),
            2,
            "name a folder",
        );
    }
    folder.script("art/thumbnails/b.rwx", "Block 1 1 1");
    assert_ends(
        &folder.run("catalog art -o art"),
        2,
        "textures are looked for in",
    );
    assert_eq!(folder.list("art"), ["thumbnails/b.rwx"]);
}

#[test]
#[ignore = "needs a graphics adapter, node, playwright-core and Chromium"]
fn the_site_works_in_a_browser() {
    let folder = Folder::new();
    folder.script("path/models/wall_10.rwx", "Texture brick; Block 3 1 1");
    folder.script(
        "path/models/wall_2.rwx",
        "Texture brick; Block 1 1 1; Colour <b>",
    );
    folder.script("path/models/Tür.rwx", "Texture gone; Sphere 1 2");
    folder.write("path/textures/brick.png", png(RED));
    folder.write("path/textures/spare.png", png(BLUE));
    // Windows allows such names only inside a zip.
    let hostile: [(&str, &[u8]); 2] = [
        (
            "<img src=x onerror=alert(1)>.rwx",
            b"Texture \"<!--<script>\"\nBlock 1 1 1",
        ),
        ("a</script>/@@data@@ &amp; 100%.rwx", b"Block 1 1 1"),
    ];
    folder.write("path/models/zz.zip", zip(&hostile, None));
    assert_ends(&folder.run("catalog path -o site"), 0, "with 5 models");

    let report = run(Command::new("node")
        .arg("tests/catalog.cjs")
        .arg(folder.path("site")));
    assert_eq!(report.out, "passed\n", "{}", report.err);
}
