//! `rwxview check` on sequences and avatar lists, and the remedies that it names.

use super::assert_ends;
use crate::support::{Folder, RED, image, lines, zip};
use serde_json::Value;

const LIST: &str = "version 3; avatar; geometry = Man.rwx # here; beginimp; walk=WALK; run=sprint; idle=own; endimp; \
                    endavatar; avatar; geometry=ghost.rwx; endavatar; avatar; geometry=bird.cob; endavatar";

fn object_path() -> Folder {
    let folder = Folder::new();
    let walk = std::fs::read("samples/seqs/walk.seq").unwrap();
    let man: [(&str, &[u8]); 2] = [("man.rwx", b"Block 1 1 1"), ("own.seq", &walk)];
    folder.write("path/avatars/man.zip", zip(&man, None));
    folder.write(
        "path/avatars/bird.zip",
        zip(&[("bird.rwx", b"Block 1 1 1")], None),
    );
    folder.write("path/avatars/ghost.jpg", "");
    folder.write("path/Seqs/walk.zip", zip(&[("walk.seq", &walk)], None));
    folder
}

/// Each problem as `file:line:column code`.
fn problems(folder: &Folder, path: &str) -> Vec<String> {
    let mut found = Vec::new();
    for line in folder.run(&format!("check --json {path}")).out.lines() {
        let file: Value = serde_json::from_str(line).unwrap();
        for problem in file["problems"].as_array().unwrap() {
            let name = problem["file"].as_str().unwrap().replace('\\', "/");
            let code = problem["code"].as_str().unwrap();
            found.push(format!(
                "{name}:{}:{} {code}",
                problem["line"], problem["column"]
            ));
        }
    }
    found
}

#[test]
fn what_an_avatar_list_names_and_the_folder_lacks_is_a_warning_on_its_line() {
    for line_end in ["\n", "\r\n", "\r"] {
        let list = format!("\u{feff}{}", LIST.replace("; ", line_end));
        let zipped = zip(&[("AVATARS.DAT", list.as_bytes())], None);
        for (file, entry, bytes) in [
            ("path/avatars/avatars.dat", "", list.as_bytes()),
            ("path/avatars.dat", "", list.as_bytes()),
            ("path/avatars/avatars.zip", "/AVATARS.DAT", &zipped),
        ] {
            let folder = object_path();
            folder.write(file, bytes);
            let expected = [
                format!("{file}{entry}:6:5 missing-sequence"),
                format!("{file}{entry}:11:10 missing-model"),
            ];
            assert_eq!(problems(&folder, "path"), expected);
            assert_eq!(problems(&folder, file), expected);
            assert_ends(&folder.run("check path"), 0, "Checked 4 files: 2 warnings.");
        }
    }
}

#[test]
fn a_damaged_sequence_is_an_error_wherever_it_lies() {
    let folder = Folder::new();
    let cut = &crate::avatars::binary()[..20];
    folder.write("p/a.seq", cut);
    folder.write("p/b.zip", zip(&[("b.seq", cut)], None));
    folder.write(
        "p/c.zip",
        zip(&[("c.rwx", b"Block 1 1 1"), ("c.SEQ", cut)], None),
    );
    folder.write("p/._d.seq", "metadata");
    let files = ["a.seq", "b.zip/b.seq", "c.zip/c.SEQ"];
    let expected = files.map(|file| format!("p/{file}:null:null bad-sequence"));
    assert_eq!(problems(&folder, "p"), expected);
    assert_ends(&folder.run("check p/a.seq"), 1, "this file with --seq");
}

#[test]
fn a_remedy_follows_the_cause_and_not_the_words_in_a_name() {
    let folder = Folder::new();
    folder.script("a.rwx", "Include password; Texture password; Block 1 1 1");
    folder.write("password.png", "no image");
    let run = folder.run("check a.rwx");
    assert!(!run.out.contains("--password"), "{}", run.out);

    let script = lines("Block 1 1 1");
    let bitmap = image("bmp", &[&[RED]]);
    folder.write(
        "part.zip",
        zip(&[("part.rwx", script.as_bytes())], Some("key")),
    );
    folder.write("skin.zip", zip(&[("skin.bmp", &bitmap)], Some("key")));
    folder.script("b.rwx", "Include part; Texture skin; Block 1 1 1");
    assert_eq!(
        folder.run("check b.rwx").out.matches("--password").count(),
        2
    );
}

#[test]
fn an_image_that_ends_early_is_said_to_be_cut_off() {
    let folder = Folder::new();
    let bitmap = image("bmp", &[&[RED; 16]]);
    folder.write("skin.bmp", &bitmap[..bitmap.len() - 20]);
    folder.script("a.rwx", "Texture skin; Block 1 1 1");
    assert_ends(&folder.run("check a.rwx"), 0, "the image is cut off");
}
