//! Times the language server, by talking to it as an editor does.

use crate::measure::{PROGRAM, Process, fastest};
use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::io::BufReader;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

/// The time from typing a letter that spoils a script's second line to the problems that show it.
pub fn time_keystroke(script: &Path) -> Result<Duration> {
    let mut server = Server::start()?;
    let uri = "untitled:script.rwx";
    let text = std::fs::read_to_string(script)?;
    let document = json!({ "uri": uri, "languageId": "rwx", "version": 0, "text": text });
    server.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
    server.read()?;

    let mut version = 0;
    fastest(|| {
        version += 1;
        let line_start = json!({ "line": 1, "character": 0 });
        let change = json!({
            "textDocument": { "uri": uri, "version": version },
            "contentChanges": [{ "range": { "start": line_start, "end": line_start }, "text": "x" }],
        });
        let start = Instant::now();
        server.notify("textDocument/didChange", change)?;
        let answer = server.read()?;
        let elapsed = start.elapsed();
        let shows_it = matches!(&answer, Message::Notification(notification)
            if notification.params["version"] == version && notification.params["diagnostics"][0].is_object());
        ensure!(shows_it, "the server answered {answer:?}");
        Ok(elapsed)
    })
}

struct Server {
    _process: Process,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start() -> Result<Server> {
        let mut command = Command::new(PROGRAM);
        command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let mut server = Server {
            input: child.stdin.take().context("the server has no input")?,
            output: BufReader::new(child.stdout.take().context("the server has no output")?),
            _process: Process(child),
        };
        let request = Request::new(
            1.into(),
            "initialize".to_owned(),
            json!({ "capabilities": {} }),
        );
        Message::from(request).write(&mut server.input)?;
        server.read()?;
        server.notify("initialized", json!({}))?;
        Ok(server)
    }

    fn notify(&mut self, method: &str, parameters: Value) -> Result<()> {
        let notification = Notification::new(method.to_owned(), parameters);
        Ok(Message::from(notification).write(&mut self.input)?)
    }

    fn read(&mut self) -> Result<Message> {
        Message::read(&mut self.output)?.context("the server has ended")
    }
}
