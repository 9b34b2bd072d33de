//! Reads RenderWare scripts: the lexer feeds the parser, whose statements the builder runs.

mod builder;
mod commands;
mod fault;
pub mod fixes;
mod highlight;
mod keywords;
mod lexer;
mod outline;
mod parser;
mod reading;
mod statement;
mod syntax;
#[cfg(test)]
mod tests;

pub use commands::{CommandKind, CommandSpec};
pub use highlight::highlight;
pub use outline::{Outline, OutlineBlock};
pub use reading::{Expected, Referent, command_at, commands_on, needs_quotes, partial_word};
pub use statement::BlockKind;
pub use syntax::NameKind;

use crate::problem::{Problem, Reporter};
use crate::progress::Progress;
use crate::source::{Source, read_chunks, split_into_chunks};
use crate::tree::{GroupId, Tree};
use crate::{limits, text};
use builder::TreeBuilder;
use lexer::{Lexer, Token};
use parser::IgnoreTokens;
use rayon::prelude::*;
use statement::ParsedChunk;
use std::sync::atomic::{AtomicU64, Ordering};

/// Building all the clumps that the limit allows takes a gigabyte, so from this many on the rest are counted first.
const MOST_UNCOUNTED_PLACEMENTS: u64 = limits::NODES / 10;

/// Adds a script to the tree and gives its root. `progress` hears what fraction of the text is done.
///
/// Bad lines become problems. Only a script that is past a limit is refused.
pub fn read<'a>(
    source: &'a Source,
    tree: &mut Tree,
    problems: &mut Reporter,
    progress: &Progress,
) -> Result<GroupId, Problem> {
    let chunks = split_into_chunks(&source.text);
    let mut builder = TreeBuilder::new(source, tree, problems);
    let mut has_counted_placements = false;
    let run = |parsed: &ParsedChunk<'a>| {
        if !has_counted_placements && builder.placement_count() > MOST_UNCOUNTED_PLACEMENTS {
            check_placement_count(source, &chunks)?;
            has_counted_placements = true;
        }
        builder.run(parsed)
    };
    let parse = |chunk, parsed: &mut ParsedChunk<'a>| parse_chunk(source, chunk, parsed);
    read_chunks(&chunks, progress, parse, run)?;
    Ok(builder.finish())
}

/// Whether text is a script at all: it has a line that builds something, or no line that is foreign.
pub fn is_script(text: &str) -> bool {
    let mut has_foreign_lines = false;
    for line in text::filled_lines(text) {
        let (Token::Word(word) | Token::Quoted(word)) = Lexer::new(line).token() else {
            continue;
        };
        match CommandKind::parse(word) {
            Some(command) if command.builds() => return true,
            Some(_) => {}
            None => has_foreign_lines = true,
        }
    }
    !has_foreign_lines
}

fn parse_chunk<'a>(source: &Source, chunk: &'a str, parsed: &mut ParsedChunk<'a>) {
    parser::parse(chunk, source.span_of(chunk).start, parsed, IgnoreTokens);
}

/// Parses the whole script without building it, and refuses it as soon as it has too many clumps and instances.
fn check_placement_count(source: &Source, chunks: &[&str]) -> Result<(), Problem> {
    let total = AtomicU64::new(0);
    chunks
        .par_iter()
        .try_for_each_init(ParsedChunk::default, |parsed, chunk| {
            parse_chunk(source, chunk, parsed);
            let statements = parsed.statements.iter();
            let placements = statements.filter(|(_, statement)| statement.adds_placement());
            let count = placements.count() as u64;
            let earlier = total.fetch_add(count, Ordering::Relaxed);
            Tree::check_nodes(earlier + count)
        })
}
