//! The page of problems, which is made from the program's own table.

use rwxview::{Code, Severity};

const PAGE: &str = "docs/problems.md";
const INTRODUCTION: &str = "# Problems

Every problem has a code. Scripts may depend on the codes, but not on the words of a message.

<!-- Made from src/problem/code.rs by `RWXVIEW_WRITE_DOCS=1 cargo test docs`. -->
";

fn heading(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "Errors\n\nSomething is not drawn as written. `check` exits with 1.",
        Severity::Warning => {
            "Warnings\n\nIt is drawn, but suspect. `check --deny-warnings` exits with 1."
        }
        Severity::Note => {
            "Notes\n\nAdvice; a valid file may have notes. The window shows them all, and so does `check --advice`."
        }
    }
}

#[test]
fn the_page_of_problems_is_the_programs_own_table() {
    let mut expected = INTRODUCTION.to_owned();
    for severity in Severity::ALL {
        expected += &format!("\n## {}\n\n", heading(severity));
        expected += "| Code | Cause | Remedy |\n|---|---|---|\n";
        for code in Code::ALL.iter().filter(|code| code.severity() == severity) {
            let name = code.name();
            expected += &format!("| `{name}` | {} | {} |\n", code.cause(), code.remedy());
        }
    }
    if std::env::var_os("RWXVIEW_WRITE_DOCS").is_some() {
        std::fs::write(PAGE, &expected).unwrap();
    }
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    assert!(
        page == expected,
        "run `RWXVIEW_WRITE_DOCS=1 cargo test docs`"
    );
}
