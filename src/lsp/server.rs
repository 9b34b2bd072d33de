//! Keeps the open documents, and hands each message to the module that knows it.

use super::checker::BackgroundChecker;
use super::document::OpenScript;
use super::{Ending, code_actions, colouring, completion, navigation, send, symbols};
use crate::assets::Loader;
use crate::panics;
use lsp_server::{ErrorCode, Notification, Request, RequestId, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Notification as _,
};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, FoldingRangeRequest, GotoDefinition,
    HoverRequest, Initialize, Request as _, SemanticTokensFullRequest, SemanticTokensRangeRequest,
    Shutdown,
};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    InitializeResult, OneOf, ServerCapabilities, ServerInfo, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};
use serde_json::from_value;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::thread::JoinHandle;

/// With this many requests unanswered, the next one waits for the oldest.
const MOST_OPEN_REQUESTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct OpenDocument {
    current: Arc<OpenScript>,
    checker: BackgroundChecker,
}

impl OpenDocument {
    fn replace(&mut self, next: OpenScript) {
        self.current.mark_outdated();
        self.current = Arc::new(next);
        self.checker.check(self.current.clone());
    }
}

pub struct Server {
    loader: Loader,
    phase: Phase,
    /// By URI.
    documents: HashMap<String, OpenDocument>,
    open_requests: VecDeque<JoinHandle<()>>,
}

impl Server {
    pub fn new(loader: Loader) -> Server {
        Server {
            loader,
            phase: Phase::Starting,
            documents: HashMap::new(),
            open_requests: VecDeque::new(),
        }
    }

    pub fn finish(self) -> Ending {
        match self.phase {
            Phase::ShutDown => Ending::AfterShutdown,
            Phase::Starting | Phase::Serving => Ending::Abrupt,
        }
    }

    pub fn answer(&mut self, request: Request) {
        match (self.phase, request.method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => {
                self.phase = Phase::Serving;
                send(Response::new_ok(request.id, introduction()));
            }
            (Phase::Starting, _) => {
                let reason = "`initialize` must come first";
                refuse(request.id, ErrorCode::ServerNotInitialized, reason);
            }
            (Phase::Serving, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                self.wait_for_requests(0);
                send(Response::new_ok(request.id, ()));
            }
            (Phase::Serving, _) => self.answer_about_document(request),
            (Phase::ShutDown, _) => {
                let reason = "the server is shut down";
                refuse(request.id, ErrorCode::InvalidRequest, reason);
            }
        }
    }

    pub fn notify(&mut self, notification: Notification) {
        if self.phase != Phase::Serving {
            return;
        }
        let Notification { method, params } = notification;
        let outcome = match method.as_str() {
            DidOpenTextDocument::METHOD => from_value(params).map(|params| self.open(params)),
            DidChangeTextDocument::METHOD => from_value(params).map(|params| self.change(params)),
            DidCloseTextDocument::METHOD => from_value(params).map(|params| self.close(params)),
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                self.check_all_again();
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            log::warn!("{method} is skipped: {error}");
        }
    }

    fn answer_about_document(&mut self, request: Request) {
        match request.method.as_str() {
            HoverRequest::METHOD => self.start::<HoverRequest>(request, navigation::hover),
            GotoDefinition::METHOD => self.start::<GotoDefinition>(request, navigation::definition),
            Completion::METHOD => self.start::<Completion>(request, completion::complete),
            CodeActionRequest::METHOD => {
                self.start::<CodeActionRequest>(request, code_actions::actions);
            }
            DocumentSymbolRequest::METHOD => {
                self.start::<DocumentSymbolRequest>(request, symbols::outline);
            }
            FoldingRangeRequest::METHOD => {
                self.start::<FoldingRangeRequest>(request, symbols::folds);
            }
            SemanticTokensRangeRequest::METHOD => {
                self.start::<SemanticTokensRangeRequest>(request, colouring::range);
            }
            SemanticTokensFullRequest::METHOD => match self.document_of(&request) {
                // An editor that is refused in this way goes on asking for the lines in view.
                Some(document) if colouring::is_too_large(&document) => {
                    let reason = "the script is too large to colour at once";
                    refuse(request.id, ErrorCode::ServerCancelled, reason);
                }
                _ => self.start::<SemanticTokensFullRequest>(request, colouring::whole),
            },
            _ => refuse(request.id, ErrorCode::MethodNotFound, "unknown method"),
        }
    }

    /// Answers a request on a thread of its own. For a document that is not open, the answer is null.
    fn start<R: lsp_types::request::Request + 'static>(
        &mut self,
        request: Request,
        handler: fn(&OpenScript, R::Params) -> R::Result,
    ) {
        let document = self.document_of(&request);
        let id = request.id;
        let params = match from_value(request.params) {
            Ok(params) => params,
            Err(error) => return refuse(id, ErrorCode::InvalidParams, &error.to_string()),
        };
        let Some(document) = document else {
            return send(Response::new_ok(id, ()));
        };
        self.wait_for_requests(MOST_OPEN_REQUESTS);
        let work = move || match panics::catch(|| handler(&document, params)) {
            Ok(result) => send(Response::new_ok(id, result)),
            Err(problem) => refuse(id, ErrorCode::InternalError, &problem.message),
        };
        self.open_requests.push_back(std::thread::spawn(work));
    }

    fn wait_for_requests(&mut self, most_left: usize) {
        self.open_requests.retain(|thread| !thread.is_finished());
        while self.open_requests.len() > most_left
            && let Some(oldest) = self.open_requests.pop_front()
        {
            // The thread catches its own panics.
            let _ = oldest.join();
        }
    }

    fn document_of(&self, request: &Request) -> Option<Arc<OpenScript>> {
        let uri = request.params.pointer("/textDocument/uri")?.as_str()?;
        Some(self.documents.get(uri)?.current.clone())
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) {
        let current = Arc::new(OpenScript::new(params.text_document, self.loader.clone()));
        let uri = current.uri.as_str().to_owned();
        if let Some(earlier) = self.documents.get(&uri) {
            earlier.current.mark_outdated();
        }
        let checker = BackgroundChecker::default();
        checker.check(current.clone());
        let document = OpenDocument { current, checker };
        self.documents.insert(uri, document);
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let identifier = params.text_document;
        if let Some(open) = self.documents.get_mut(identifier.uri.as_str()) {
            let changes = params.content_changes;
            open.replace(open.current.edited(identifier.version, changes));
        }
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) {
        if let Some(open) = self.documents.remove(params.text_document.uri.as_str()) {
            open.current.mark_outdated();
            BackgroundChecker::clear(&open.current);
        }
    }

    /// Any open script may include the file that changed, or use it as a texture.
    fn check_all_again(&mut self) {
        for open in self.documents.values_mut() {
            open.replace(open.current.edited(open.current.version, Vec::new()));
        }
    }
}

fn refuse(id: RequestId, code: ErrorCode, reason: &str) {
    send(Response::new_err(id, code as i32, reason.to_owned()));
}

fn introduction() -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    InitializeResult {
        capabilities: ServerCapabilities {
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            completion_provider: Some(Default::default()),
            code_action_provider: Some(code_actions::capability()),
            document_symbol_provider: Some(OneOf::Left(true)),
            folding_range_provider: Some(true.into()),
            semantic_tokens_provider: Some(colouring::capability()),
            ..Default::default()
        },
        server_info: Some(ServerInfo {
            name: env!("CARGO_PKG_NAME").to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        }),
    }
}
