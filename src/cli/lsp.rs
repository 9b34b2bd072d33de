//! `rwxview lsp`: the language server.

use super::Outcome;
use super::loading::LoadingArgs;
use crate::assets::Loader;
use crate::lsp::{self, Ending};

#[derive(clap::Args)]
pub struct LspArgs {
    /// Some editors always pass this. It changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

impl LspArgs {
    pub fn run(self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        // Not the loader of a batch: a server must see the files that appear while it runs.
        match lsp::serve(Loader::new(loading.options()))? {
            Ending::AfterShutdown => Ok(Outcome::Success),
            Ending::Abrupt => Ok(Outcome::Failure),
        }
    }
}
