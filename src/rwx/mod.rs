//! Reads RenderWare scripts: the lexer feeds the parser, whose statements the builder runs.
//!
//! A script is cut into chunks of whole lines. Chunks can be parsed in any order, but are always run in the order of
//! the text.

mod builder;
mod commands;
mod fault;
pub mod fixes;
mod highlight;
mod keywords;
mod lexer;
mod parser;
mod statement;
mod syntax;
#[cfg(test)]
mod tests;

pub use commands::CommandKind;
pub use highlight::highlight;

use crate::problem::{Problem, Reporter};
use crate::progress::Progress;
use crate::source::Source;
use crate::tree::{GroupId, Tree};
use crate::{limits, text};
use builder::TreeBuilder;
use lexer::{Lexer, Token};
use parser::IgnoreTokens;
use rayon::prelude::*;
use statement::ParsedChunk;
use std::sync::atomic::{AtomicU64, Ordering};

/// A chunk is small enough that its statements are still in the processor's cache when they are run.
const CHUNK_BYTES: usize = 32 << 10;
/// The chunks of one round are parsed in parallel while those of the round before are run.
const CHUNKS_PER_THREAD: usize = 5;
const MOST_CHUNKS_PER_ROUND: usize = 40;
/// For no more chunks than this, waking other threads would cost more than it saves.
const MOST_SERIAL_CHUNKS: usize = 16;
/// Only an enormous line makes a chunk this large. Its statements take so much memory that one at a time is enough.
const LARGEST_PARALLEL_CHUNK_BYTES: usize = 1 << 20;
/// Building all the clumps that the limit allows takes a gigabyte, so from this many on the rest are counted first.
const MOST_UNCOUNTED_PLACEMENTS: u64 = limits::NODES / 10;

/// Adds a script to the tree and gives its root. `progress` hears what fraction of the text is done.
///
/// Bad lines become problems. Only a script that is past a limit is refused.
pub fn read(
    source: &Source,
    tree: &mut Tree,
    problems: &mut Reporter,
    progress: &Progress,
) -> Result<GroupId, Problem> {
    let chunks = split_into_chunks(&source.text);
    let mut builder = TreeBuilder::new(source, tree, problems);
    let has_enormous_line = chunks
        .iter()
        .any(|chunk| chunk.len() > LARGEST_PARALLEL_CHUNK_BYTES);
    if chunks.len() <= MOST_SERIAL_CHUNKS || has_enormous_line {
        let mut parsed = ParsedChunk::default();
        for chunk in &chunks {
            parse_chunk(source, chunk, &mut parsed);
            builder.run(&parsed)?;
        }
    } else {
        // Inside the thread pool, each round starts without a thread having to be woken.
        rayon::scope(|_| read_in_rounds(source, &chunks, &mut builder, progress))?;
    }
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

fn split_into_chunks(mut text: &str) -> Vec<&str> {
    let mut chunks = Vec::new();
    while !text.is_empty() {
        let (chunk, rest) = text.split_at(text::line_end(text, CHUNK_BYTES));
        chunks.push(chunk);
        text = rest;
    }
    chunks
}

fn parse_chunk<'a>(source: &Source, chunk: &'a str, parsed: &mut ParsedChunk<'a>) {
    parser::parse(chunk, source.span_of(chunk).start, parsed, IgnoreTokens);
}

fn read_in_rounds<'a>(
    source: &Source,
    chunks: &[&'a str],
    builder: &mut TreeBuilder<'a, '_>,
    progress: &Progress,
) -> Result<(), Problem> {
    let round_length =
        (rayon::current_num_threads() * CHUNKS_PER_THREAD).min(MOST_CHUNKS_PER_ROUND);
    // The two sets of buffers change places after each round.
    let mut to_run = Vec::new();
    let mut to_fill = Vec::new();
    let mut has_counted_placements = false;
    for (index, round) in chunks.chunks(round_length).enumerate() {
        progress.report((index * round_length) as f32 / chunks.len() as f32)?;
        let (outcome, ()) = rayon::join(
            || run_round(builder, &to_run),
            || parse_round(source, round, &mut to_fill),
        );
        outcome?;
        std::mem::swap(&mut to_run, &mut to_fill);

        if !has_counted_placements && builder.placement_count() > MOST_UNCOUNTED_PLACEMENTS {
            check_placement_count(source, chunks)?;
            has_counted_placements = true;
        }
    }
    run_round(builder, &to_run)
}

fn parse_round<'a>(source: &Source, round: &[&'a str], parsed: &mut Vec<ParsedChunk<'a>>) {
    parsed.resize_with(round.len(), ParsedChunk::default);
    round
        .par_iter()
        .zip(parsed)
        .with_max_len(1)
        .for_each(|(chunk, parsed)| parse_chunk(source, chunk, parsed));
}

fn run_round<'a>(
    builder: &mut TreeBuilder<'a, '_>,
    round: &[ParsedChunk<'a>],
) -> Result<(), Problem> {
    for chunk in round {
        builder.run(chunk)?;
    }
    Ok(())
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
