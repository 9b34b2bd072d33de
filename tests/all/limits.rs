//! Input past a limit is refused by name, and input just within one is not.

use crate::support::*;
use rwxview::{Code, Loader, Severity};

#[track_caller]
fn assert_refused(bytes: Vec<u8>, limit: &str) {
    let folder = Folder::new();
    let problem = rwxview::load(folder.write("a.rwx", bytes)).unwrap_err();
    assert!(
        problem.code == Code::TooLarge && problem.message.contains(limit),
        "{problem:?}"
    );
}

#[test]
fn bombs_are_refused() {
    assert_refused(gzip(&vec![b' '; 1 << 20]).repeat(600), "512 MiB");
    let mut lying = zip(&[("a.rwx", b"Block 1 1 1")], None);
    let directory = lying
        .windows(4)
        .position(|four| four == b"PK\x01\x02")
        .unwrap();
    lying[directory + 24..][..4].copy_from_slice(&0xf000_0000_u32.to_le_bytes());
    assert_refused(lying, "512 MiB");
}

#[test]
fn blocks_past_the_limit_are_left_out() {
    let nested = |depth: usize| {
        model(&format!(
            "{}Block 1 1 1; {}Cone 1 1 3",
            "ClumpBegin; ".repeat(depth),
            "ClumpEnd; ".repeat(depth)
        ))
    };
    assert_eq!(nested(1_000).counts().triangles, 15);
    let deep = nested(100_000);
    assert_eq!(
        (placed(deep.problems()), deep.counts().triangles),
        (vec!["1001:1 nested-too-deep".to_owned()], 3)
    );
}

#[test]
fn what_multiplies_is_refused_before_it_is_built() {
    let tower = |levels: usize, base: &str| {
        let level = |at: usize| {
            format!(
                "ProtoBegin p{}; {}ProtoEnd; ",
                at + 1,
                format!("ProtoInstance p{at}; ").repeat(10)
            )
        };
        lines(&format!(
            "ProtoBegin p0; {base}; ProtoEnd; {}ProtoInstance p{levels}",
            (0..levels).map(level).collect::<String>()
        ))
    };
    assert_refused(tower(15, TRIANGLE).into(), "5,000,000 clumps");
    assert_refused(tower(4, "Sphere 1 100").into(), "100,000,000 drawn");
    assert_refused("Sphere 1 500\n".repeat(11).into(), "20,000,000 stored");

    let folder = Folder::new();
    (0..12).for_each(|at| {
        _ = folder.write(
            &format!("{at}.rwx"),
            format!("Include {}\n", at + 1).repeat(10),
        )
    });
    assert_eq!(
        rwxview::load(folder.path("0.rwx")).unwrap_err().code,
        Code::TooLarge
    );
}

#[test]
fn one_huge_command_is_skipped() {
    for (line, problem) in [
        ("Sphere 1 1000000", "5:1 too-large"),
        ("Torus 1 1 4000000000 4000000000", "5:1 too-large"),
        ("Polygon 4000000000 1 2 3", "5:9 bad-polygon"),
    ] {
        let model = model(&format!("{TRIANGLE}; {line}"));
        assert_eq!(
            (placed(model.problems()), model.counts().triangles),
            (vec![problem.to_owned()], 1)
        );
    }
}

#[test]
fn images_are_measured_before_they_are_decoded() {
    let folder = Folder::new();
    let mut png = image("png", &[&[RED]]);
    png[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    folder.write("a.png", png);
    folder.write("b.ras", crate::images::sun([u32::MAX; 2], 32, 2, &[], &[]));
    let model = rwxview::load(folder.script("a.rwx", "Texture a; Texture b; Block 1 1 1")).unwrap();
    assert_eq!(placed(model.problems()), ["1:9 too-large", "2:9 too-large"]);

    ["c", "d", "e"]
        .into_iter()
        .for_each(|name| _ = folder.write(name, crate::images::sun([10_000; 2], 8, 2, &[], &[])));
    let problem =
        rwxview::load(folder.script("b.rwx", "Texture c; Texture d; Texture e; Block 1 1 1"))
            .unwrap_err();
    assert!(problem.message.contains("256,000,000 pixels"), "{problem}");
}

#[test]
fn errors_are_kept_before_warnings_and_the_rest_are_counted() {
    let model = model(&format!(
        "Block 1 1 1; {}{}",
        "Opacity 2; ".repeat(9_000),
        "Bad; ".repeat(9_000)
    ));
    let kept = |severity| {
        model
            .problems()
            .list()
            .iter()
            .filter(|problem| problem.severity() == severity)
            .count()
    };
    assert_eq!(
        (
            kept(Severity::Error),
            kept(Severity::Warning),
            model.problems().omitted()
        ),
        (9_000, 1_000, 8_000)
    );
}

#[test]
fn an_enormous_line_gives_a_short_excerpt() {
    let folder = Folder::new();
    folder.write(
        "a.rwx",
        format!("Block 1 1 1{} {}", " ".repeat(100_000), "x".repeat(100_000)),
    );
    let out = folder.run("check a.rwx").out;
    assert!(out.contains("a.rwx:1:100013") && out.len() < 1_000, "{out}");
}

#[test]
fn overflow_never_reaches_the_figures() {
    let nested = "Scale 1e30 1e30 1e30; ClumpBegin; ".repeat(3);
    let model = Loader::default()
        .load_bytes(
            "a.rwx",
            lines(&format!("Block 3e38 3e38 3e38; {nested}Block 1 1 1")).into(),
        )
        .unwrap();
    assert!(placed(model.problems()).contains(&"5:1 overflow".to_owned()));
    assert!(model.area(None).is_finite() && model.bounds(None).unwrap().size().is_finite());
}

#[test]
fn a_line_ends_at_its_limit_of_commands() {
    let model = read(
        "a.rwx",
        format!(
            "Block 1 1 1 {}Block 9 9 9\nBlock 2 2 2",
            "Tag 1 ".repeat(999_999)
        ),
    );
    assert_eq!(
        (placed(model.problems()), model.area(None)),
        (vec!["1:6000007 too-large".to_owned()], 30.0)
    );
}

#[test]
fn a_large_polygon_is_cut_exactly_up_to_its_limit() {
    let comb = |teeth: usize| {
        let vertices: String = (0..=2 * teeth)
            .rev()
            .map(|x| format!("Vertex {x} {} 0; ", 1 + x % 2 * 2))
            .collect();
        let numbers: String = (1..=2 * teeth + 3)
            .map(|number| format!(" {number}"))
            .collect();
        model(&format!(
            "{vertices}Vertex 0 0 0; Vertex {} 0 0; Polygon {}{numbers}",
            2 * teeth,
            2 * teeth + 3
        ))
    };
    assert_eq!(comb(2_000).area(None), 8_000.0);
    assert_eq!(placed(comb(125_000).problems()), ["250004:1 too-large"]);
}

#[test]
fn a_prototype_that_places_itself_twice_is_counted_exactly_and_three_times_is_refused() {
    let script = |times: usize| {
        format!(
            "ProtoBegin a; {}ProtoEnd; ProtoInstance a",
            "ProtoInstance a; ".repeat(times)
        )
    };
    assert_eq!(model(&script(2)).scene().nodes.len(), 1 << 16);
    assert_refused(lines(&script(3)).into(), "5,000,000 clumps");
}
