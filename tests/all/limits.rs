//! Input past a limit is refused by name, and input just within one is not.

use crate::images::sun;
use crate::support::*;
use rwxview::{Code, Severity};
use std::path::PathBuf;

const MEBIBYTE: usize = 1 << 20;

#[track_caller]
fn assert_file_refused(path: PathBuf, limit: &str) {
    let problem = rwxview::load(path).unwrap_err();
    assert_eq!(problem.code, Code::TooLarge, "{problem}");
    assert!(problem.message.contains(limit), "{problem}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, limit: &str) {
    let folder = Folder::new();
    assert_file_refused(folder.write("a.rwx", bytes), limit);
}

/// A small gzip file that holds many mebibytes of comments, each made of one byte.
fn gzipped_comments(byte: u8, mebibytes: usize) -> Vec<u8> {
    let mut line = vec![byte; MEBIBYTE];
    line[..2].copy_from_slice(b"\n#");
    [gzip(b"Block 1 1 1"), gzip(&line).repeat(mebibytes)].concat()
}

#[test]
fn bombs_are_refused() {
    assert_refused(gzipped_comments(b' ', 600), "512 MiB");

    const SIZE_IN_DIRECTORY_RECORD: usize = 24;
    let mut lying = zip(&[("a.rwx", b"Block 1 1 1")], None);
    let record = memchr::memmem::find(&lying, b"PK\x01\x02").unwrap();
    let size = &mut lying[record + SIZE_IN_DIRECTORY_RECORD..][..4];
    size.copy_from_slice(&0xf000_0000_u32.to_le_bytes());
    assert_refused(lying, "512 MiB");
}

#[test]
fn includes_share_the_limit_of_their_model() {
    let folder = Folder::new();
    for name in ["a.rwx.gz", "b.rwx.gz"] {
        folder.write(name, gzipped_comments(b' ', 260));
    }
    assert_file_refused(folder.script("top.rwx", "Include a; Include b"), "512 MiB");
}

#[test]
fn text_that_must_be_converted_has_a_lower_limit() {
    assert_refused(gzipped_comments(0xfc, 128), "128 MiB");
    assert_clean(&read("a.rwx", gzipped_comments(0xfc, 1)));
}

#[test]
fn blocks_past_the_limit_are_left_out() {
    let nested = |depth: usize| {
        let begins = "ClumpBegin; ".repeat(depth);
        let ends = "ClumpEnd; ".repeat(depth);
        model(&format!("{begins}Block 1 1 1; {ends}Cone 1 1 3"))
    };
    assert_eq!(nested(1_000).counts().triangles, 15);
    let deep = nested(100_000);
    assert_eq!(placed(deep.problems()), ["1001:1 nested-too-deep"]);
    assert_eq!(deep.counts().triangles, 3);
}

/// A script that draws `base` ten times over at each level.
fn tower(levels: usize, base: &str) -> String {
    let mut script = format!("ProtoBegin p0; {base}; ProtoEnd; ");
    for level in 1..=levels {
        let instances = format!("ProtoInstance p{}; ", level - 1).repeat(10);
        script += &format!("ProtoBegin p{level}; {instances}ProtoEnd; ");
    }
    lines(&format!("{script}ProtoInstance p{levels}"))
}

#[test]
fn what_multiplies_is_refused_before_it_is_built() {
    assert_refused(tower(15, TRIANGLE), "5,000,000 clumps");
    assert_refused(tower(4, "Sphere 1 100"), "100,000,000 drawn");
    assert_refused("Sphere 1 500\n".repeat(11), "20,000,000 stored");

    let folder = Folder::new();
    for level in 0..12 {
        let includes = format!("Include {}\n", level + 1).repeat(10);
        folder.write(&format!("{level}.rwx"), includes);
    }
    assert_file_refused(folder.path("0.rwx"), "5,000,000 clumps");
}

#[test]
fn one_huge_command_is_skipped() {
    for (line, problem) in [
        ("Sphere 1 1000000", "5:1 too-large"),
        ("Torus 1 1 4000000000 4000000000", "5:1 too-large"),
        ("Polygon 4000000000 1 2 3", "5:9 bad-polygon"),
    ] {
        let model = model(&format!("{TRIANGLE}; {line}"));
        assert_eq!(placed(model.problems()), [problem]);
        assert_eq!(model.counts().triangles, 1);
    }
}

#[test]
fn images_are_measured_before_they_are_decoded() {
    let folder = Folder::new();
    let mut huge_png = png(RED);
    let width_and_height = &mut huge_png[16..24];
    width_and_height.copy_from_slice([65_536_u32.to_be_bytes(); 2].as_flattened());
    folder.write("a.png", huge_png);
    folder.write("b.ras", sun([u32::MAX; 2], 32, 2, &[], &[]));
    let model = rwxview::load(folder.script("a.rwx", "Texture a; Texture b; Block 1 1 1")).unwrap();
    assert_eq!(placed(model.problems()), ["1:9 too-large", "2:9 too-large"]);

    for name in ["c", "d", "e"] {
        folder.write(name, sun([10_000; 2], 8, 2, &[], &[]));
    }
    let script = "Texture c; Texture d; Texture e; Block 1 1 1";
    assert_file_refused(folder.script("b.rwx", script), "256,000,000 pixels");
}

#[test]
fn errors_are_kept_before_warnings_and_the_rest_are_counted() {
    let warnings = "Opacity 2; ".repeat(9_000);
    let errors = "Bad; ".repeat(9_000);
    let model = model(&format!("Block 1 1 1; {warnings}{errors}"));
    let kept = |severity| {
        let problems = model.problems().list().iter();
        problems
            .filter(|problem| problem.severity() == severity)
            .count()
    };
    assert_eq!(kept(Severity::Error), 9_000);
    assert_eq!(kept(Severity::Warning), 1_000);
    assert_eq!(model.problems().omitted(), 8_000);
}

#[test]
fn an_enormous_line_gives_a_short_excerpt() {
    let folder = Folder::new();
    let gap = " ".repeat(100_000);
    let word = "x".repeat(100_000);
    folder.write("a.rwx", format!("Block 1 1 1{gap} {word}"));
    let out = folder.run("check a.rwx").out;
    assert!(out.contains("a.rwx:1:100013"), "{out}");
    assert!(out.len() < 1_000, "{out}");
}

#[test]
fn overflow_never_reaches_the_figures() {
    let nested = "Scale 1e30 1e30 1e30; ClumpBegin; ".repeat(3);
    let model = model(&format!("Block 3e38 3e38 3e38; {nested}Block 1 1 1"));
    assert!(placed(model.problems()).contains(&"5:1 overflow".to_owned()));
    assert!(model.area(None).is_finite());
    assert!(model.bounds(None).unwrap().size().is_finite());
}

#[test]
fn a_line_ends_at_its_limit_of_commands() {
    let tags = "Tag 1 ".repeat(999_999);
    let model = read(
        "a.rwx",
        format!("Block 1 1 1 {tags}Block 9 9 9\nBlock 2 2 2"),
    );
    assert_eq!(placed(model.problems()), ["1:6000007 too-large"]);
    assert_eq!(model.area(None), 30.0);
}

/// One concave polygon with an area of 4 for each tooth.
fn comb(teeth: usize) -> String {
    let width = 2 * teeth;
    let mut script = String::new();
    for x in (0..=width).rev() {
        let height = if x % 2 == 0 { 1 } else { 3 };
        script += &format!("Vertex {x} {height} 0; ");
    }
    let corners = width + 3;
    script += &format!("Vertex 0 0 0; Vertex {width} 0 0; Polygon {corners}");
    for number in 1..=corners {
        script += &format!(" {number}");
    }
    script
}

#[test]
fn a_large_polygon_is_cut_exactly_up_to_its_limit() {
    assert_eq!(model(&comb(2_000)).area(None), 8_000.0);
    let too_large = model(&format!("{}; Block 1 1 1", comb(125_000)));
    assert_eq!(placed(too_large.problems()), ["250004:1 too-large"]);
    assert_eq!(too_large.area(None), 6.0);
}

#[test]
fn a_prototype_that_places_itself_twice_is_counted_exactly_and_three_times_is_refused() {
    let script = |times: usize| {
        let instances = "ProtoInstance a; ".repeat(times);
        format!("ProtoBegin a; {instances}ProtoEnd; ProtoInstance a")
    };
    assert_eq!(model(&script(2)).nodes().len(), 1 << 16);
    assert_refused(lines(&script(3)), "5,000,000 clumps");
}
