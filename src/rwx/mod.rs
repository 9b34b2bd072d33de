//! Reads RenderWare scripts: the lexer feeds the parser, whose statements the builder runs.

mod arguments;
mod builder;
mod fault;
mod highlight;
mod lexer;
mod parser;
mod state;
mod statement;
mod words;

pub use crate::source::TokenKind;
pub use highlight::highlight;

use crate::problem::{Problem, Reporter};
use crate::progress::Progress;
use crate::source::Source;
use crate::tree::{GroupId, Tree};
use crate::{limits, text};
use builder::Builder;
use lexer::{Lexer, Token};
use rayon::prelude::*;
use statement::Batch;
use std::sync::atomic::{AtomicU64, Ordering};
use words::{Keyword, Name};

/// Text parsed in one go: little enough that its statements are still in the cache when they are run.
const STRETCH_BYTES: usize = 32 << 10;
/// A wave of stretches is parsed side by side while the one before it is run.
const STRETCHES_A_THREAD: usize = 5;
const LONGEST_WAVE: usize = 40;
/// For no more than this, waking other threads would cost more than it saves.
const FEW_STRETCHES: usize = 16;
const LONG_LINE_BYTES: usize = 1 << 20;

/// Adds a script to the tree and gives its root. `progress` hears what fraction of the text is done.
///
/// Bad lines become problems. Only a script that is past a limit is refused.
pub fn read(
    source: &Source,
    tree: &mut Tree,
    problems: &mut Reporter,
    progress: &Progress,
) -> Result<GroupId, Problem> {
    let stretches = stretches(&source.text);
    let mut builder = Builder::new(source, tree, problems);
    // An enormous line makes an enormous batch, of which one at a time is enough.
    let is_serial = stretches.len() <= FEW_STRETCHES
        || stretches
            .iter()
            .any(|stretch| stretch.len() > LONG_LINE_BYTES);
    if is_serial {
        let mut batch = Batch::default();
        for stretch in &stretches {
            parse(source, stretch, &mut batch);
            builder.run(&batch)?;
        }
    } else {
        // Inside the pool, each wave starts without a thread having to be woken.
        rayon::scope(|_| read_in_waves(source, &stretches, &mut builder, progress))?;
    }
    Ok(builder.finish())
}

fn parse<'a>(source: &Source, stretch: &'a str, batch: &mut Batch<'a>) {
    parser::parse(
        stretch,
        source.start.after(text::offset_in(&source.text, stretch)),
        batch,
    );
}

fn read_in_waves<'a>(
    source: &Source,
    stretches: &[&'a str],
    builder: &mut Builder<'a, '_>,
    progress: &Progress,
) -> Result<(), Problem> {
    let (mut parsed, mut parsing, mut has_counted) = (Vec::<Batch>::new(), Vec::new(), false);
    let wave_length = (rayon::current_num_threads() * STRETCHES_A_THREAD).min(LONGEST_WAVE);
    for (index, wave) in stretches.chunks(wave_length).chain([&[][..]]).enumerate() {
        progress.report((index * wave_length) as f32 / stretches.len() as f32)?;
        parsing.resize_with(wave.len(), Batch::default);
        let run = || parsed.iter().try_for_each(|batch| builder.run(batch));
        let pairs = wave.par_iter().zip(&mut parsing).with_max_len(1);
        rayon::join(run, || {
            pairs.for_each(|(stretch, batch)| parse(source, stretch, batch))
        })
        .0?;
        std::mem::swap(&mut parsed, &mut parsing);
        // Building all the clumps that the limit allows takes a gigabyte, so a script with many is counted first.
        if builder.placements() as u64 > limits::NODES / 10
            && !std::mem::replace(&mut has_counted, true)
        {
            check_placements(source, stretches)?;
        }
    }
    Ok(())
}

fn check_placements(source: &Source, stretches: &[&str]) -> Result<(), Problem> {
    let total = AtomicU64::new(0);
    stretches
        .par_iter()
        .try_for_each_init(Batch::default, |batch, stretch| {
            parse(source, stretch, batch);
            let count = batch
                .statements
                .iter()
                .filter(|(_, statement)| statement.places())
                .count() as u64;
            Tree::check_nodes(total.fetch_add(count, Ordering::Relaxed) + count)
        })
}

/// Whether text is a script at all: it has a line that builds something, or no line that is foreign.
pub fn is_script(text: &str) -> bool {
    let mut has_foreign_lines = false;
    for line in text::filled_lines(text) {
        if let Token::Word(word) | Token::Quoted(word) = Lexer::new(line).token() {
            match Name::parse(word) {
                Some(name) if name.builds() => return true,
                name => has_foreign_lines |= name.is_none(),
            }
        }
    }
    !has_foreign_lines
}

/// Cuts text between lines.
fn stretches(mut text: &str) -> Vec<&str> {
    let mut stretches = Vec::new();
    while !text.is_empty() {
        let (stretch, rest) = text.split_at(text::line_end(text, STRETCH_BYTES));
        stretches.push(stretch);
        text = rest;
    }
    stretches
}
