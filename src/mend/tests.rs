use super::*;
use crate::assets::Loader;
use crate::problem::Severity;

const SQUARE: &str = "Vertex 0 0 0\nVertex 1 0 0\nVertex 1 1 0\nVertex 0 1 0\n";

fn load(bytes: &[u8]) -> Model {
    let loaded = Loader::default().load_bytes("a.rwx", bytes.to_vec());
    loaded.unwrap()
}

fn mended(bytes: &[u8]) -> Vec<u8> {
    mend_certain(bytes, Encoding::default()).unwrap().bytes
}

/// Lines that follow four vertices, once they are mended.
fn mended_lines(lines: &str) -> String {
    let text = String::from_utf8(mended(format!("{SQUARE}{lines}").as_bytes())).unwrap();
    text[SQUARE.len()..].to_owned()
}

#[test]
fn what_has_one_reading_is_mended_however_many_rounds_that_takes() {
    for (broken, expected) in [
        ("Block 0,5 -1,5e1 ,25", "Block 0.5 -1.5e1 .25"),
        ("Colour 255,0 0  51 # red", "Color 1 0  0.2 # red"),
        ("Colour 0,5 0,5 0,5", "Color 0.5 0.5 0.5"),
        ("Qaud 1 2 3 4 Tga 7", "Quad 1 2 3 4 Tag 7"),
        ("Vertex 0 0 0 UW 0,5 1", "Vertex 0 0 0 UV 0.5 1"),
        ("MaterialModes Doubel", "MaterialModes Double"),
        ("Polygon 3 1 2 3 4 Tag 1", "Polygon 4 1 2 3 4 Tag 1"),
        ("Polygon 2 1 2 3", "Polygon 3 1 2 3"),
        ("ClumpBegn\nClumpEnd", "ClumpBegin\nClumpEnd"),
    ] {
        assert_eq!(mended_lines(broken), expected);
    }
}

#[test]
fn what_has_another_reading_is_left() {
    for line in [
        "Block 1,2 3",
        "Quad 1,2 3 4 1",
        "Block \"0,5\" 1 1",
        "Done",
        "Colors are nice",
        ";Color 1 0 0",
        "*Color 1 0 0",
        "Cloour 1 0 0",
        "AxisAlignment ZOrientZ",
        "Color 255 .5 0",
        "Color 5 5 5",
        "Color 300 0 0",
        "Opacity 50",
        "Polygon 3 1 2 3 9",
        "Polygon 3 1 2 3 1",
        "Polygon 3 1 2 3 3",
        "Polygon 5 1 2 3 4",
        "Polygon 1 2 3 4",
        "ProtoBegin lamp\nProtoEnd\nProtoInstance lanp",
    ] {
        assert_eq!(mended_lines(line), line);
    }
}

#[test]
fn a_block_that_would_part_faces_from_their_vertices_is_left_and_the_rest_is_mended() {
    let faces = "ClumpBegn\nTriangle 1 2 3\nTriangle 1 3 4\n";
    let mended = mended_lines(&format!("{faces}Colour 1 0 0"));
    assert_eq!(mended, format!("{faces}Color 1 0 0"));
}

#[test]
fn more_problems_than_are_listed_are_all_mended() {
    let count = crate::limits::PROBLEMS + 1;
    let lines = mended_lines(&"Tag 1,0\n".repeat(count));
    assert!(lines == "Tag 1.0\n".repeat(count));
}

#[test]
fn a_preview_shows_only_the_lines_that_change() {
    let changes = |script: &str| {
        let model = load(script.as_bytes());
        let fix = model.problems.list()[0].fix.as_ref().unwrap();
        let [change] = &preview(model.sources.main(), &fix.span_edits())[..] else {
            panic!("{script} has more than one change");
        };
        format!("{} {:?} {:?}", change.line, change.removed, change.added)
    };
    assert_eq!(
        changes("Block 1 1 1\r\nColor 255 0 255\r\n"),
        r#"1 ["Color 255 0 255"] ["Color 1 0 1"]"#
    );
    assert_eq!(changes("ClumpBegin\nBlock 1 1 1\n"), r#"2 [] ["ClumpEnd"]"#);
    assert_eq!(
        changes("Block 1 1 1\nClumpEnd\nTag 1"),
        r#"1 ["ClumpEnd"] []"#
    );
}

/// A script of good lines, each of which may have had a few slips.
fn random_script(random: &mut fastrand::Rng) -> Vec<u8> {
    const LINES: &[&str] = &[
        "ClumpBegin",
        "ClumpEnd",
        "ProtoBegin a",
        "ProtoEnd",
        "ProtoInstance a",
        "Vertex 0.5 1 0 UV 0 1.0",
        "Quad 1 2 3 4 Tag 2",
        "Polygon 3 1 2 3 4",
        "Color 200 80 0.0",
        "Sphere 0.5 2 Block 1.5 1 1",
        "TextureModes Lit Filter",
    ];
    const SLIPS: &[u8] = b",,,, eu1\"#\xe9";
    let mut script = SQUARE.as_bytes().to_vec();
    for _ in 0..random.usize(1..12) {
        let mut line = LINES[random.usize(..LINES.len())].as_bytes().to_vec();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..line.len());
            match random.u8(..3) {
                0 => line.insert(at, SLIPS[random.usize(..SLIPS.len())]),
                1 => _ = line.remove(at),
                _ => {
                    line = line
                        .iter()
                        .map(|&byte| if byte == b'.' { b',' } else { byte })
                        .collect()
                }
            }
        }
        script.extend(line);
        script.extend(["\n", "\r\n", "\r"][random.usize(..3)].bytes());
    }
    script
}

#[test]
fn fixing_twice_changes_nothing_more_and_adds_no_error() {
    let errors = |bytes: &[u8]| load(bytes).problems.count(Severity::Error);
    let untouchable = |bytes: &[u8]| -> Vec<u8> {
        let is_kept = |byte: &u8| matches!(byte, b'\r' | b'\n' | b'#' | b' ' | 0xe9);
        bytes.iter().copied().filter(is_kept).collect()
    };
    let mut changed = 0;
    for seed in 0..1_000 {
        let script = random_script(&mut fastrand::Rng::with_seed(seed));
        let once = mended(&script);
        assert_eq!(mended(&once), once, "seed {seed}");
        assert!(errors(&once) <= errors(&script), "seed {seed}");
        assert_eq!(untouchable(&once), untouchable(&script), "seed {seed}");
        changed += usize::from(once != script);
    }
    assert!(changed > 500, "only {changed} scripts had a fix");
}
