//! Checks the versions of one document in the background, and publishes the problems of the latest.

use super::document::OpenScript;
use super::send;
use lsp_server::Notification;
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{Diagnostic, PublishDiagnosticsParams};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// An outdated check stops at its next chance, but not in the middle of an image. The next one need not wait for it.
const MOST_WORKERS: usize = 3;

#[derive(Clone, Default)]
pub struct BackgroundChecker(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    /// Only the latest version is worth checking.
    waiting: Option<Arc<OpenScript>>,
    workers: usize,
}

impl BackgroundChecker {
    pub fn check(&self, document: Arc<OpenScript>) {
        let mut queue = self.queue();
        queue.waiting = Some(document);
        if queue.workers < MOST_WORKERS {
            queue.workers += 1;
            let checker = self.clone();
            std::thread::spawn(move || checker.work());
        }
    }

    /// Takes a closed document's problems out of the editor.
    pub fn clear(document: &OpenScript) {
        send(publication(document, Vec::new()));
    }

    fn work(&self) {
        while let Some(document) = self.take_or_retire() {
            let findings = document.findings().iter();
            let diagnostics = findings.map(|finding| finding.diagnostic.clone());
            let publication = publication(&document, diagnostics.collect());
            // While this lock is held, no later version's problems can be sent first.
            let _output = std::io::stdout().lock();
            if !document.is_outdated() {
                send(publication);
            }
        }
    }

    fn take_or_retire(&self) -> Option<Arc<OpenScript>> {
        let mut queue = self.queue();
        if queue.waiting.is_none() {
            queue.workers -= 1;
        }
        queue.waiting.take()
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn publication(document: &OpenScript, diagnostics: Vec<Diagnostic>) -> Notification {
    let params = PublishDiagnosticsParams {
        uri: document.uri.clone(),
        diagnostics,
        version: Some(document.version),
    };
    Notification::new(PublishDiagnostics::METHOD.to_owned(), params)
}
