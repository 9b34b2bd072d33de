//! The language server, as an editor sees it. Lines and columns count from 0 here.

mod editor;

use crate::support::{Folder, RED, TRIANGLE, lines, png};
use editor::Editor;
use serde_json::{Value, json};
use std::io::Write;

fn open(script: &str) -> Editor {
    Editor::open(Folder::new(), &lines(script))
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

fn column(list: &Value, field: &str) -> Vec<Value> {
    let items = list.as_array().into_iter().flatten();
    items.map(|item| item[field].clone()).collect()
}

/// The place of each problem with a code.
fn places(editor: &mut Editor, code: &str) -> Vec<Value> {
    let mut diagnostics = editor.diagnostics();
    diagnostics.retain(|diagnostic| diagnostic["code"] == code);
    column(&diagnostics.into(), "range")
}

#[test]
fn positions_count_utf16_with_any_line_end() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = format!("Block 1 1 1{line_end}ClumpBegin tür😀 Color 0,5 0 0 ClumpEnd");
        let mut editor = Editor::open(Folder::new(), &text);
        assert_eq!(places(&mut editor, "bad-number"), [range(1, 23, 26)]);
        editor.change(json!([{"range": range(1, 24, 25), "text": "."}]));
        assert!(places(&mut editor, "bad-number").is_empty());
    }
}

#[test]
fn each_change_applies_to_what_the_one_before_left() {
    let mut editor = open("Block 1 1 1; Block 1 1 1");
    editor.change(json!([
        {"range": range(1, 6, 7), "text": "x"},
        {"range": range(0, 0, 0), "text": "# é\n\n"},
        {"range": range(2, 10, 99), "text": "yy"},
    ]));
    let expected = [range(2, 10, 12), range(3, 6, 7)];
    assert_eq!(places(&mut editor, "bad-number"), expected);
}

#[test]
fn textures_are_found_from_the_folder_and_again_on_saving() {
    let folder = Folder::new();
    folder.write("my models/textures/Wood.PNG", png(RED));
    let text = lines("Texture wood; Block 1 1 1; Texture marble; Block 1 1 1");
    let mut editor = Editor::open(folder, &text);
    assert_eq!(places(&mut editor, "missing-texture"), [range(2, 8, 14)]);
    editor.folder.write("my models/marble.png", png(RED));
    editor.announce("textDocument/didSave");
    assert!(places(&mut editor, "missing-texture").is_empty());
}

#[test]
fn advice_shows_until_the_file_is_closed() {
    let mut editor = open("Rotate 90 0 1 0; Block .1 .1 .1");
    let severities = column(&editor.diagnostics().into(), "severity");
    assert!(severities.contains(&json!(3)), "{severities:?}");
    editor.announce("textDocument/didClose");
    assert!(editor.diagnostics().is_empty());
}

#[test]
fn a_problem_in_an_include_shows_where_that_is_included() {
    let folder = Folder::new();
    folder.script("my models/leg.rwx", "Block 1 1 1; Colr 1 0 0");
    let mut editor = Editor::open(folder, &lines("Block 1 1 1; ; Include LEG"));
    assert_eq!(places(&mut editor, "unknown-command"), [range(2, 8, 11)]);
    let target = editor.ask_at("definition", 2, 9);
    assert_eq!(target["uri"], editor.uri("leg.rwx"));
    let params = json!({"range": range(2, 8, 8), "context": {"diagnostics": []}});
    assert_eq!(editor.ask("textDocument/codeAction", params), json!([]));
}

#[test]
fn fixes_are_code_actions() {
    let mut editor = open("Block 1 1 1; Colr 1 0 0; Opacity 0,5");
    let params = json!({"range": range(1, 0, 0), "context": {"diagnostics": []}});
    let actions = editor.ask("textDocument/codeAction", params);
    let kinds = column(&actions, "kind");
    assert_eq!(kinds, ["quickfix", "source.fixAll.rwxview"]);
    let uri = editor.uri("a.rwx");
    let one = json!([{"range": range(1, 0, 4), "newText": "Color"}]);
    assert_eq!(actions[0]["edit"]["changes"][&uri], one);
    let all = column(&actions[1]["edit"]["changes"][&uri], "newText");
    assert_eq!(all, ["Color 1 0 0", "Opacity 0.5"]);
}

#[test]
fn hover_explains_a_command_and_quotes_a_vertex() {
    let mut editor = open(&format!("{TRIANGLE}; Identity scale 1 1 1 # Block"));
    let mut hover = |line, at| editor.ask_at("hover", line, at)["contents"]["value"].clone();
    let scale = "**Scale** takes x y z.\n\nStretches what follows by a factor along each axis.";
    assert_eq!(hover(4, 10), scale);
    assert_eq!(hover(3, 11), "Line 2: Vertex 1 0 0");
    assert_eq!(hover(4, 25), Value::Null);
}

#[test]
fn completion_proposes_what_the_parser_expects() {
    let folder = Folder::new();
    folder.write("textures/old oak.png", png(RED));
    folder.script("my models/leg.rwx", TRIANGLE);
    let mut editor = Editor::open(folder, "");
    let mut complete = |typed: &str| {
        editor.change(json!([{"text": format!("{typed}\nProtoBegin tür\nProtoEnd")}]));
        let items = editor.ask_at("completion", 0, typed.len() as u32);
        column(&column(&items, "textEdit").into(), "newText")
    };
    assert!(complete("  clu").contains(&json!("ClumpBegin")));
    assert!(complete("#! ").contains(&json!("Collision")));
    assert_eq!(complete("LightSampling "), ["Facet", "Vertex"]);
    assert_eq!(complete("Vertex 1 2 3 #! P"), ["UV", "Normal", "Prelight"]);
    assert_eq!(complete("ProtoInstance t"), ["tür"]);
    assert_eq!(complete("Include "), ["leg.rwx"]);
    assert_eq!(complete("Texture a Mask "), ["\"old oak\"", "NULL"]);
    assert_eq!(complete("Texture \"old o"), ["old oak", "NULL"]);
    for quiet in ["Vertex 1 2", "Vertex 1 2 3 UV ", "# Tex", "ProtoBegin a "] {
        assert!(complete(quiet).is_empty(), "{quiet}");
    }
}

#[test]
fn a_number_leads_to_the_vertex_of_its_own_clump() {
    let mut editor = open(
        "ClumpBegin; Vertex 0 0 0; ClumpBegin; Vertex 5 5 5; ClumpEnd; Vertex 1 0 0; \
         Polygon 3 1 2 3 Tag 1; Vertex 0 1 0; ProtoInstance LEG; ClumpEnd; ProtoBegin leg",
    );
    let mut target = |line, at| editor.ask_at("definition", line, at)["range"].clone();
    assert_eq!(target(6, 10), range(1, 0, 12));
    assert_eq!(target(6, 12), range(5, 0, 12));
    assert_eq!(target(8, 15), range(10, 11, 14));
    // The count, a vertex that comes too late, and the tag.
    for at in [8, 14, 20] {
        assert_eq!(target(6, at), Value::Null);
    }
}

#[test]
fn the_outline_nests_and_blocks_fold() {
    let mut editor = open(
        "ProtoBegin leg; Block 1 1 1; ProtoEnd; ClumpBegin; Tag 1; TransformBegin; \
         ClumpBegin lid; ClumpEnd; ClumpEnd",
    );
    let symbols = editor.ask("textDocument/documentSymbol", json!({}));
    assert_eq!(column(&symbols, "name"), ["leg", "pelvis"]);
    assert_eq!(column(&symbols[1]["children"], "name"), ["lid"]);
    let folds = editor.ask("textDocument/foldingRange", json!({}));
    assert_eq!(column(&folds, "startLine"), [0, 3, 5]);
    assert_eq!(column(&folds, "endLine"), [1, 7, 7]);
}

#[test]
fn colours_follow_the_parser() {
    let mut editor = open("ProtoBegin Cöne # x;  Tag 1");
    let tokens = editor.ask("textDocument/semanticTokens/full", json!({}));
    let expected = [
        [0, 0, 10, 0, 0],
        [0, 11, 4, 4, 0],
        [0, 5, 3, 5, 0],
        [1, 1, 3, 1, 0],
        [0, 4, 1, 3, 0],
    ];
    assert_eq!(tokens["data"], json!(expected.as_flattened()));
}

#[test]
fn a_large_version_never_overtakes_the_next_edit() {
    let mut editor = open(&"Vertex 0 0 0; ".repeat(100_000));
    let colours = editor.try_ask("textDocument/semanticTokens/full", json!({}));
    assert!(colours.is_err());
    editor.change(json!([{"range": range(0, 0, 0), "text": " "}]));
    editor.change(json!([{"text": "Block 1 x 1"}]));
    assert_eq!(places(&mut editor, "bad-number"), [range(0, 8, 9)]);
}

#[test]
fn bad_messages_do_not_end_the_server() {
    let mut editor = open(TRIANGLE);
    write!(editor.input, "Content-Length: 3\r\n\r\n{{{{{{").unwrap();
    let mut code = |method| editor.try_ask(method, json!({})).unwrap_err().code;
    assert_eq!(code("textDocument/rename"), -32601);
    assert_eq!(code("textDocument/hover"), -32602);
    assert_eq!(editor.ask_at("hover", 999, 999), Value::Null);
    editor.ask("shutdown", json!({}));
    assert_eq!(editor.exit_status(), Some(0));
    assert_eq!(open(TRIANGLE).exit_status(), Some(1));
}
