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

pub use highlight::{Ink, highlight};

use crate::problem::{Problem, Reporter};
use crate::source::Source;
use crate::text;
use crate::tree::{GroupId, Tree};
use builder::Builder;
use lexer::{Lexer, Token};
use rayon::prelude::*;
use statement::Batch;
use words::{Keyword, Name};

/// Text parsed in one go: little enough that its statements are still in the cache when they are run.
const STRETCH_BYTES: usize = 32 << 10;
/// A wave of stretches is parsed side by side while the one before it is run.
const STRETCHES_A_THREAD: usize = 5;
const LONGEST_WAVE: usize = 40;
/// For no more than this, waking other threads would cost more than it saves.
const FEW_STRETCHES: usize = 16;

/// Adds a script to the tree and gives its root. `progress` hears what fraction of the text is done.
///
/// Bad lines become problems. Only a script that is past a limit is refused.
pub fn read(
    source: &Source,
    tree: &mut Tree,
    problems: &mut Reporter,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<GroupId, Problem> {
    let text = source.text.as_str();
    let stretches = stretches(text);
    let parse = |(&stretch, batch): (&_, &mut _)| {
        parser::parse(stretch, source.start.after(text::offset_in(text, stretch)), batch)
    };
    let mut builder = Builder::new(source, tree, problems);

    if stretches.len() <= FEW_STRETCHES {
        let mut batch = Batch::default();
        for stretch in &stretches {
            parse((stretch, &mut batch));
            builder.run(&batch)?;
        }
        return Ok(builder.finish());
    }

    // Inside the pool, each wave starts without a thread having to be woken.
    rayon::scope(|_| {
        let (mut parsed, mut parsing) = (Vec::<Batch>::new(), Vec::new());
        let wave_length = (rayon::current_num_threads() * STRETCHES_A_THREAD).min(LONGEST_WAVE);
        for (index, wave) in stretches.chunks(wave_length).chain([&[][..]]).enumerate() {
            progress((index * wave_length) as f32 / stretches.len() as f32);
            parsing.resize_with(wave.len(), Batch::default);
            let run = || parsed.iter().try_for_each(|batch| builder.run(batch));
            rayon::join(run, || wave.par_iter().zip(&mut parsing).with_max_len(1).for_each(parse)).0?;
            std::mem::swap(&mut parsed, &mut parsing);
        }
        Ok(builder.finish())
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
