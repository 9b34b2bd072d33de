//! The fixes that problems offer, and `check --fix` and `--diff`.

use crate::support::*;
use rwxview::{Certainty, Model};
use std::fs;

/// ASCII text after the first fix that its model offers, among its problems or else its notes.
fn with_first_fix(model: &Model, text: &str) -> String {
    let mut problems = model.problems().clone();
    problems.merge(model.advice());
    let mut fixes = problems
        .list()
        .iter()
        .filter_map(|problem| problem.fix.as_ref());
    let fix = fixes.next().expect("a fix");
    assert_eq!(fix.certainty, Certainty::Offered, "{text}");

    let offset = |line: usize, column: usize| {
        let earlier = text.split_inclusive('\n').take(line - 1);
        earlier.map(str::len).sum::<usize>() + column - 1
    };
    let mut fixed = text.to_owned();
    for edit in fix.edits.iter().rev() {
        let place = &edit.place;
        let range = offset(place.line, place.column)..offset(place.end_line, place.end_column);
        fixed.replace_range(range, &edit.new_text);
    }
    fixed
}

#[test]
fn guesses_are_offered() {
    const FAN: &str =
        "Vertex 0 0 0\nVertex 1 0 0\nVertex 1 1 0\nVertex 0 1 0\nVertex -1 1 0\nTriangle 1 2 3\n";
    for (broken, mended) in [
        ("Rotate -90  0 1 0", "Rotate 0  1 0 -90"),
        ("Block 1,2 3", "Block 1 2 3"),
        ("// a remark", "# // a remark"),
        ("Polygon 1 2 3 4", "Polygon 4 1 2 3 4"),
        ("Polygon 5 1 3 4", "Polygon 3 1 3 4"),
        (
            "Triangle 1 4 3 Tag 7\nTriangle 1 4 5",
            "Triangle 1 3 4 Tag 7\nTriangle 1 4 5",
        ),
        ("  Triangle 2 3 1 Tag 7\nTag 1", "Tag 1"),
        ("ClumpEnd # done", "# done"),
        ("ClumpBegin\nTag 1 \n\n", "ClumpBegin\nTag 1 \nClumpEnd\n\n"),
        (
            " ClumpBegin\n  Tag 1\n\n# next\n ClumpBegin\n ClumpEnd",
            " ClumpBegin\n  Tag 1\n ClumpEnd\n\n# next\n ClumpBegin\n ClumpEnd",
        ),
    ] {
        let text = format!("{FAN}{broken}");
        let fixed = with_first_fix(&read("a.rwx", text.clone()), &text);
        assert_eq!(&fixed[FAN.len()..], mended);
    }
}

#[test]
fn a_missing_end_gets_the_scripts_own_line_ends() {
    let text = "ClumpBegin\r\n\tTransformBegin\r\n\tBlock 1 1 1\r\nClumpEnd\r\n";
    assert_eq!(
        with_first_fix(&read("a.rwx", text), text),
        text.replace("ClumpEnd", "\tTransformEnd\r\nClumpEnd")
    );
}

#[test]
fn a_missing_end_goes_to_the_inner_block_that_the_indentation_shows() {
    let lines = [
        "ClumpBegin table",
        "  ClumpBegin leg",
        "    ClumpBegin foot",
        "      Block 1 1 1",
        "    ClumpEnd",
        "    Block 1 1 1",
        "  ClumpEnd",
        "  ClumpBegin top",
        "    Block 1 1 1",
        "  ClumpEnd",
        "ClumpEnd",
    ];
    let whole = lines.join("\n");
    for missing in [4, 6, 9, 10] {
        let text = [&lines[..missing], &lines[missing + 1..]]
            .concat()
            .join("\n");
        assert_eq!(
            with_first_fix(&read("a.rwx", text.as_str()), &text),
            whole,
            "{text}"
        );
    }
}

#[test]
fn an_inner_block_whose_end_is_oddly_indented_is_not_blamed() {
    for indentation in ["\t", "        "] {
        let text = format!(
            "ClumpBegin\n    ClumpBegin\n        Block 1 1 1\n{indentation}ClumpEnd\n    Block 1 1 1"
        );
        let mended = with_first_fix(&read("a.rwx", text.as_str()), &text);
        assert_eq!(mended, format!("{text}\nClumpEnd"));
    }
}

#[test]
fn a_missing_texture_suggests_the_nearest_image_wherever_it_is_named() {
    let folder = Folder::new();
    folder.write("textures/Banner.png", png(RED));
    folder.write("stones.rwx", "Block 1 1 1");
    let text = "Texture baner.jpg\nBlock 1 1 1\nTexture NULL Mask BANER.jpg\nTexture stone\n";
    let model = rwxview::load(folder.write("a.rwx", text)).unwrap();
    assert!(first_message(&model).contains("did you mean `Banner`?"));
    assert_eq!(
        with_first_fix(&model, text),
        "Texture Banner\nBlock 1 1 1\nTexture NULL Mask Banner\nTexture stone\n"
    );
    assert_eq!(model.problems().list().last().unwrap().fix, None);
}

#[test]
fn fix_changes_only_what_is_certain_and_exits_for_what_remains() {
    let folder = Folder::new();
    let path = folder.write(
        "a.rwx",
        b"ClumpBegin\rColour 255 0 0 # \xa9\r\n\tBlock 0,5 1 1",
    );
    assert!(
        folder
            .run("check a.rwx")
            .out
            .contains("--fix would mend 2 problems")
    );

    let run = folder.run("check --fix a.rwx ./a.rwx");
    assert_eq!(run.status, 1);
    assert_eq!(run.err, "Fixed 3 problems in 1 file.\n");
    assert!(run.out.contains("unclosed-block") && !run.out.contains("bad-number"));
    assert_eq!(
        fs::read(path).unwrap(),
        b"ClumpBegin\rColor 1 0 0 # \xa9\r\n\tBlock 0.5 1 1"
    );
    assert_eq!(folder.list(""), ["a.rwx"]);
}

#[test]
fn fix_keeps_utf_16() {
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let folder = Folder::new();
    let path = folder.write("a.rwx", utf16("\u{feff}# 木 🌲\r\nBlock 0,5 1 1\r\n"));
    assert_eq!(folder.run("check --fix a.rwx").status, 0);
    assert_eq!(
        fs::read(path).unwrap(),
        utf16("\u{feff}# 木 🌲\r\nBlock 0.5 1 1\r\n")
    );
}

#[test]
fn diff_prints_the_change_safely_and_makes_none() {
    let folder = Folder::new();
    let text = "# \u{1b}[2J\r\n\tBlock 0,5 1 1";
    let path = folder.write("a.rwx", text);
    let run = folder.run("check --diff a.rwx");
    assert_eq!(run.status, 1);
    assert_eq!(
        run.out,
        "--- a.rwx\n+++ a.rwx\n@@ -1,2 +1,2 @@\n # \u{fffd}[2J\r\n\
         -\tBlock 0,5 1 1\n\\ No newline at end of file\n+\tBlock 0.5 1 1\n\\ No newline at end of file\n"
    );
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn archives_notes_includes_and_read_only_files_are_left_alone() {
    const BROKEN: &[u8] = b"Block 0,5 1 1";
    let folder = Folder::new();
    let files = [
        ("a.zip", zip(&[("a.rwx", BROKEN)], None)),
        ("packed.rwx", gzip(BROKEN)),
        ("notes.txt", BROKEN.to_vec()),
        ("part.rwx", BROKEN.to_vec()),
        ("locked.rwx", BROKEN.to_vec()),
        ("whole.rwx", b"Include part".to_vec()),
    ];
    for (name, bytes) in &files {
        folder.write(name, bytes);
    }
    let mut permissions = fs::metadata(folder.path("locked.rwx"))
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.rwx"), permissions).unwrap();

    let run = folder.run("check --fix a.zip notes.txt packed.rwx locked.rwx whole.rwx");
    assert_eq!(run.err.matches("archives are never edited").count(), 2);
    assert!(
        run.err
            .contains("locked.rwx is not changed: it is read-only")
    );
    for (name, bytes) in &files {
        assert_eq!(&fs::read(folder.path(name)).unwrap(), bytes, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn fix_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let path = folder.write("a.rwx", "Block 0,5 1 1");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, folder.path("link.rwx")).unwrap();
    assert_eq!(folder.run("check --fix link.rwx").status, 0);
    assert!(folder.path("link.rwx").is_symlink());
    assert_eq!(fs::read_to_string(&path).unwrap(), "Block 0.5 1 1");
    assert_eq!(
        fs::metadata(path).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn json_has_the_fix() {
    let folder = Folder::new();
    folder.write("a.rwx", "Block 0,5 1 1\nQuad 1 2 3 4");
    let json = folder.run("check --json a.rwx").json();
    let edit = serde_json::json!({"line": 1, "column": 7, "end_line": 1, "end_column": 10, "new_text": "0.5"});
    let fix = serde_json::json!({"title": "Write `0.5`", "certain": true, "edits": [edit]});
    assert_eq!(json["problems"][0]["fix"], fix);
    assert!(json["problems"][1]["fix"].is_null());
}
