//! The pages that repeat what the code says.

use rwxview::text::grouped;
use rwxview::{Code, Severity, limits};
use std::fmt::Write;

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("docs/{name}.md"))
        .unwrap()
        .replace("\r\n", "\n")
}

#[test]
fn the_page_of_problems_is_the_programs_own_table() {
    let mut text = "# Problems\n\n\
        Every problem has a code. Scripts may depend on the codes, but not on the words of a message.\n\n\
        <!-- Made from src/problem/code.rs by `RWXVIEW_WRITE_DOCS=1 cargo test docs`. -->\n"
        .to_owned();
    let headings = [
        "Errors\n\nSomething is not drawn as written. `check` exits with 1.",
        "Warnings\n\nIt is drawn, but suspect. `check --deny-warnings` exits with 1.",
        "Notes\n\nAdvice; a valid file may have notes. The window shows them all, and so does `check --advice`.",
    ];
    for (severity, heading) in Severity::ALL.into_iter().zip(headings) {
        write!(
            text,
            "\n## {heading}\n\n| Code | Cause | Remedy |\n|---|---|---|\n"
        )
        .unwrap();
        for code in Code::ALL.iter().filter(|code| code.severity() == severity) {
            writeln!(
                text,
                "| `{}` | {} | {} |",
                code.name(),
                code.cause(),
                code.remedy()
            )
            .unwrap();
        }
    }
    if std::env::var_os("RWXVIEW_WRITE_DOCS").is_some() {
        std::fs::write("docs/problems.md", &text).unwrap();
    }
    assert!(
        page("problems") == text,
        "run `RWXVIEW_WRITE_DOCS=1 cargo test docs`"
    );
}

#[test]
fn the_page_of_limits_has_the_programs_own_figures() {
    use limits::*;
    let counts = [
        CONCAVE_CORNERS,
        LINE_COMMANDS,
        NESTED_BLOCKS,
        NESTED_INSTANCES,
        PROBLEMS,
        EXCERPT_CHARS,
        PARALLEL_LOADS,
    ]
    .map(|count| count as u64);
    let large = [
        PRIMITIVE_TRIANGLES,
        STORED_ELEMENTS,
        DRAWN_ELEMENTS,
        NODES,
        IMAGE_PIXELS,
        MODEL_PIXELS,
        LISTING_CACHE_NAMES,
    ];
    let sizes =
        [FILE_BYTES, SEQUENCE_BYTES, IMAGE_CACHE_BYTES].map(|bytes| format!("{} MiB", bytes >> 20));
    for figure in counts.into_iter().chain(large).map(grouped).chain(sizes) {
        assert!(
            page("limits").contains(&format!("| {figure} |")),
            "{figure} is missing"
        );
    }
}
