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
/// Stretches that are parsed side by side while the ones before them are run.
const WAVE_STRETCHES: usize = 32;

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

    if stretches.len() <= WAVE_STRETCHES / 4 {
        // Waking other threads would cost more than this much text does.
        let mut batch = Batch::default();
        for stretch in &stretches {
            parse((stretch, &mut batch));
            builder.run(&batch)?;
        }
        return Ok(builder.finish());
    }

    let (mut parsed, mut parsing) = (Vec::<Batch>::new(), Vec::new());
    for (index, wave) in stretches.chunks(WAVE_STRETCHES).chain([&[][..]]).enumerate() {
        progress((index * WAVE_STRETCHES) as f32 / stretches.len() as f32);
        parsing.resize_with(wave.len(), Batch::default);
        let run = || parsed.iter().try_for_each(|batch| builder.run(batch));
        rayon::join(run, || wave.par_iter().zip(&mut parsing).for_each(parse)).0?;
        std::mem::swap(&mut parsed, &mut parsing);
    }
    Ok(builder.finish())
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
