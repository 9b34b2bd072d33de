//! The language server, which speaks the Language Server Protocol over standard input and output.
//!
//! The main thread only reads messages and applies edits, each of which makes a new [`Document`](document::Document).
//! Checks and requests run on other threads, on the version that was current when they came. A slow file therefore
//! never holds up the next edit.

mod checker;
mod code_actions;
mod colouring;
mod completion;
mod diagnostics;
mod document;
mod navigation;
mod positions;
mod server;
mod symbols;
mod uri;

use crate::assets::Loader;
use lsp_server::Message;
use server::Server;
use std::io::{self, ErrorKind};

/// How the editor left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AfterShutdown,
    Abrupt,
}

/// Serves one editor until it says `exit` or closes standard input.
pub fn serve(loader: Loader) -> io::Result<Ending> {
    let mut server = Server::new(loader);
    let mut input = io::stdin().lock();
    loop {
        match Message::read(&mut input) {
            Ok(None) => break,
            Ok(Some(Message::Notification(notification))) if notification.method == "exit" => break,
            Ok(Some(Message::Notification(notification))) => server.notify(notification),
            Ok(Some(Message::Request(request))) => server.answer(request),
            Ok(Some(Message::Response(_))) => {}
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                log::warn!("a message is skipped: {error}");
            }
            Err(error) => return Err(error),
        }
    }
    Ok(server.finish())
}

/// Writes one whole message. Any thread may call this.
fn send(message: impl Into<Message>) {
    // If the editor has gone, standard input ends too, and the server with it.
    if let Err(error) = message.into().write(&mut io::stdout().lock()) {
        log::warn!("the editor cannot be reached: {error}");
    }
}
