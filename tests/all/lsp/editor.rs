//! Plays the editor: starts `rwxview lsp`, and talks to it over its standard input and output.

use crate::support::Folder;
use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use std::io::BufReader;
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    pub folder: Folder,
    pub input: ChildStdin,
    server: Child,
    messages: Receiver<Message>,
    /// The latest problems that were published.
    published: Value,
    version: i32,
}

impl Editor {
    /// Opens `my models/a.rwx`, which is not on disk, with a text.
    pub fn open(folder: Folder, text: &str) -> Editor {
        let mut command = folder.command();
        command.arg("lsp");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(message) = Message::read(&mut output).unwrap() {
                let _ = sender.send(message);
            }
        });
        let mut editor = Editor {
            folder,
            input: server.stdin.take().unwrap(),
            server,
            messages,
            published: Value::Null,
            version: 1,
        };
        editor.ask("initialize", json!({"capabilities": {}}));
        editor.notify("initialized", json!({}));
        let uri = editor.uri("a.rwx");
        let item = json!({"uri": uri, "languageId": "rwx", "version": 1, "text": text});
        editor.notify("textDocument/didOpen", json!({"textDocument": item}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.path("my models").join(name);
        let path = path.to_str().unwrap().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/')).replace(' ', "%20")
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        let message = Message::from(Notification::new(method.to_owned(), params));
        message.write(&mut self.input).unwrap();
    }

    pub fn change(&mut self, changes: Value) {
        self.version += 1;
        let document = json!({"uri": self.uri("a.rwx"), "version": self.version});
        let params = json!({"textDocument": document, "contentChanges": changes});
        self.notify("textDocument/didChange", params);
    }

    /// Tells the server that the document was saved or closed.
    pub fn announce(&mut self, method: &str) {
        self.published = Value::Null;
        self.notify(method, json!({"textDocument": {"uri": self.uri("a.rwx")}}));
    }

    pub fn try_ask(&mut self, method: &str, mut params: Value) -> Result<Value, ResponseError> {
        params["textDocument"] = json!({"uri": self.uri("a.rwx")});
        let message = Message::from(Request::new(1.into(), method.to_owned(), params));
        message.write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result;
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.try_ask(method, params).unwrap()
    }

    pub fn ask_at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        let method = format!("textDocument/{method}");
        self.ask(&method, json!({"position": position}))
    }

    /// The problems of the latest version.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        while self.published["version"] != self.version {
            self.receive();
        }
        self.published["diagnostics"].as_array().unwrap().clone()
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(PATIENCE).unwrap();
        if let Message::Notification(notification) = &message {
            let version = |published: &Value| published["version"].as_i64();
            assert!(version(&notification.params) >= version(&self.published));
            self.published = notification.params.clone();
        }
        message
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
