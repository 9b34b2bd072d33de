//! `rwxview check`

use super::{assert_ends, collection};
use crate::support::{Folder, zip};
use serde_json::{Value, json};
use std::process::{Output, Stdio};

#[test]
fn a_problem_is_shown_as_a_compiler_would_show_it() {
    let folder = Folder::new();
    folder.script("a.rwx", "Block 1 1 1;   Colour 1 0 0");
    let expected = "\
error[unknown-command]: `Colour` is not a command; did you mean `Color`?
 --> a.rwx:2:3
  |
2 |   Colour 1 0 0
  |   ^^^^^^

Checked 1 file: 1 error.
--fix would mend 1 problem, and --diff shows how.
";
    assert_eq!(folder.run("check a.rwx").out, expected);
}

#[test]
fn json_has_the_promised_members() {
    let folder = Folder::new();
    let path = folder.script("a.rwx", "Opacity 2.5; Block .2 2 2");
    let model = rwxview::load(path).unwrap();
    let expected = json!({
        "file": "a.rwx",
        "problems": [{
            "code": "out-of-range",
            "severity": "warning",
            "file": "a.rwx",
            "line": 1,
            "column": 9,
            "end_line": 1,
            "end_column": 12,
            "message": model.problems().list()[0].message,
            "fix": null,
        }],
        "omitted": 0,
    });
    assert_eq!(folder.run("check --json a.rwx").json(), expected);

    let advised = folder.run("check --json --advice a.rwx").json();
    assert_eq!(advised["problems"][1]["severity"], "note");

    let missing = folder.run("check --json none.rwx").json();
    for member in ["line", "column", "end_line", "end_column"] {
        assert_eq!(missing["problems"][0].get(member), Some(&Value::Null));
    }
}

#[test]
fn a_folder_is_checked_in_order_and_summed_up() {
    let checked = collection().run("check --json path");
    let mut files = Vec::new();
    for line in checked.out.lines() {
        let json: Value = serde_json::from_str(line).unwrap();
        files.push(json["file"].as_str().unwrap().replace('\\', "/"));
    }
    let names = ["a.rwx", "a.zip", "damaged.zip", "deep/B.RWX"];
    assert_eq!(files, names.map(|name| format!("path/models/{name}")));
    assert_ends(&checked, 1, "Checked 4 files: 2 errors, 2 warnings");
    assert_ends(&checked, 1, "2  warning  missing-texture");
    assert_ends(&checked, 1, "2  bark");
    assert_ends(&checked, 1, "1  with images");
}

#[test]
fn every_model_of_a_zip_is_checked_in_order() {
    for count in [3, 600] {
        let names: Vec<_> = (0..count).map(|index| format!("{index:03}.rwx")).collect();
        let script: &[u8] = b"Block 1 1 1\nBad";
        let entries: Vec<_> = names.iter().map(|name| (name.as_str(), script)).collect();
        let folder = Folder::new();
        folder.write("all.zip", zip(&entries, None));

        let checked = folder.run("check --json all.zip").json();
        let problems = checked["problems"].as_array().unwrap();
        let files: Vec<_> = problems
            .iter()
            .map(|problem| problem["file"].clone())
            .collect();
        let expected: Vec<_> = names.iter().map(|name| format!("all.zip/{name}")).collect();
        assert_eq!(files, expected);
    }
}

#[test]
fn zips_with_no_model_are_counted_and_not_called_free_of_problems() {
    let folder = Folder::new();
    let inner = zip(&[("a.rwx", b"Block 1 1 1")], None);
    folder.write("in/first.zip", zip(&[("inner.zip", &inner)], None));
    folder.write("in/second.zip", zip(&[("inner.zip", &inner)], None));
    for arguments in ["check in", "check --json in", "convert in -o out"] {
        let run = folder.run(arguments);
        assert_ends(&run, 0, "0 files: found no model (glTF");
        assert_ends(&run, 0, "2 zip files with no model were passed over");
        assert_ends(&run, 0, "first.zip");
    }
    assert_ends(&folder.run("check in/first.zip"), 1, "not-a-model");
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let folder = Folder::new();
    for index in 0..300 {
        folder.script(&format!("{index:03}.rwx"), "Block 1 1 1; Opacity 2");
    }
    assert_eq!(check_with_closed_pipe(&folder).status.code(), Some(0));

    folder.script("last.rwx", "Block 1 1 1; Bad");
    let output = check_with_closed_pipe(&folder);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

fn check_with_closed_pipe(folder: &Folder) -> Output {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command();
    command.args(["check", "."]);
    command.stdout(writer).stderr(Stdio::piped());
    command.output().unwrap()
}

#[cfg(unix)]
#[test]
fn a_folder_that_links_to_itself_is_walked_once() {
    let folder = collection();
    std::os::unix::fs::symlink("..", folder.path("path/models/loop")).unwrap();
    assert_ends(&folder.run("check path"), 1, "Checked 4 files");
}
