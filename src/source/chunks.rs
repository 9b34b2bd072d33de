//! Reads a large text on all cores, with the same result as reading it from start to end.
//!
//! The text is cut into chunks of whole lines. They are parsed in any order, but always run in the order of the text.

use crate::problem::Problem;
use crate::progress::Progress;
use crate::text;
use rayon::prelude::*;

/// A chunk is small enough that what was parsed is still in the processor's cache when it is run.
const CHUNK_BYTES: usize = 32 << 10;
/// The chunks of one round are parsed in parallel while those of the round before are run.
const CHUNKS_PER_THREAD: usize = 5;
const MOST_CHUNKS_PER_ROUND: usize = 40;
/// For no more chunks than this, waking other threads would cost more than it saves.
const MOST_SERIAL_CHUNKS: usize = 16;
/// Only an enormous line makes a chunk this large. It takes so much memory once parsed that one at a time is enough.
const LARGEST_PARALLEL_CHUNK_BYTES: usize = 1 << 20;

pub fn split_into_chunks(mut text: &str) -> Vec<&str> {
    let mut chunks = Vec::new();
    while !text.is_empty() {
        let (chunk, rest) = text.split_at(text::line_end(text, CHUNK_BYTES));
        chunks.push(chunk);
        text = rest;
    }
    chunks
}

/// Has `parse` refill a buffer from each chunk, and passes the buffers to `run` in order.
pub fn read_chunks<'a, Parsed: Default + Send + Sync>(
    chunks: &[&'a str],
    progress: &Progress,
    parse: impl Fn(&'a str, &mut Parsed) + Sync,
    mut run: impl FnMut(&Parsed) -> Result<(), Problem> + Send,
) -> Result<(), Problem> {
    let has_enormous_line = chunks
        .iter()
        .any(|chunk| chunk.len() > LARGEST_PARALLEL_CHUNK_BYTES);
    if chunks.len() > MOST_SERIAL_CHUNKS && !has_enormous_line {
        // Inside the thread pool, each round starts without a thread having to be woken.
        return rayon::scope(|_| read_in_rounds(chunks, progress, &parse, run));
    }
    let mut parsed = Parsed::default();
    for chunk in chunks {
        progress.check_cancelled()?;
        parse(chunk, &mut parsed);
        run(&parsed)?;
    }
    Ok(())
}

fn read_in_rounds<'a, Parsed: Default + Send + Sync>(
    chunks: &[&'a str],
    progress: &Progress,
    parse: &(impl Fn(&'a str, &mut Parsed) + Sync),
    mut run: impl FnMut(&Parsed) -> Result<(), Problem> + Send,
) -> Result<(), Problem> {
    let round_length =
        (rayon::current_num_threads() * CHUNKS_PER_THREAD).min(MOST_CHUNKS_PER_ROUND);
    // The two sets of buffers change places after each round.
    let mut to_run: Vec<Parsed> = Vec::new();
    let mut to_fill: Vec<Parsed> = Vec::new();
    for (index, round) in chunks.chunks(round_length).enumerate() {
        progress.report((index * round_length) as f32 / chunks.len() as f32)?;
        to_fill.resize_with(round.len(), Parsed::default);
        let pairs = round.par_iter().zip(&mut to_fill).with_max_len(1);
        let (outcome, ()) = rayon::join(
            || to_run.iter().try_for_each(&mut run),
            || pairs.for_each(|(chunk, parsed)| parse(chunk, parsed)),
        );
        outcome?;
        std::mem::swap(&mut to_run, &mut to_fill);
    }
    to_run.iter().try_for_each(run)
}
