//! The field that finds text in the source, in any letter case.

use crate::app::command::Command;
use crate::app::session::{Choice, Document, Revision};
use crate::app::ui::theme::{self, Palette};
use crate::app::ui::widgets;
use crate::source::{LineId, Source};
use crate::text::grouped;
use egui::{Align2, Key, Ui, vec2};
use memchr::memmem::Finder;
use rayon::prelude::*;

/// This many lines are put in lower case and searched at a time, while they are in the cache.
const CHUNK_LINES: usize = 2048;
const TALLY_WIDTH: f32 = 64.0;
/// With more matches than this, "3 of 1,000" no longer fits.
const MOST_MATCHES_RANKED: usize = 999;

#[derive(Default)]
pub struct SearchState {
    query: String,
    pub wants_focus: bool,
    /// The indices of the lines that hold the query.
    matches: Vec<usize>,
    /// The model, the file and the query that the matches are for.
    searched: Option<(Revision, usize, String)>,
}

impl SearchState {
    pub fn query(&self) -> &str {
        &self.query
    }

    /// Searches again if the query or the text has changed.
    fn update(&mut self, document: &Document) {
        let wanted = Some((
            document.revisions.model,
            document.shown_file,
            self.query.clone(),
        ));
        if self.searched != wanted {
            self.searched = wanted;
            self.matches = matching_lines(
                &document.model.sources.files()[document.shown_file],
                &self.query,
            );
        }
    }

    /// The first match at or after a line, going round to the start.
    fn at_or_after(&self, line: usize) -> Option<usize> {
        let count_before = self.matches.partition_point(|&found| found < line);
        self.matches
            .get(count_before)
            .or(self.matches.first())
            .copied()
    }

    /// The last match before a line, going round to the end.
    fn before(&self, line: usize) -> Option<usize> {
        let count_before = self.matches.partition_point(|&found| found < line);
        self.matches[..count_before]
            .last()
            .or(self.matches.last())
            .copied()
    }

    fn tally(&self, line: usize) -> String {
        let total = grouped(self.matches.len() as u64);
        match self.matches.binary_search(&line) {
            _ if self.matches.is_empty() => "None".to_owned(),
            Ok(rank) if self.matches.len() <= MOST_MATCHES_RANKED => {
                format!("{} of {total}", rank + 1)
            }
            _ => total,
        }
    }
}

/// With no line selected, the search starts from `top_line`.
pub fn show(
    state: &mut SearchState,
    document: &Document,
    top_line: usize,
    commands: &mut Vec<Command>,
    ui: &mut Ui,
) {
    let tally_width = if state.query.is_empty() {
        0.0
    } else {
        TALLY_WIDTH
    };
    let (_, tally_rect) = ui.allocate_space(vec2(tally_width, 20.0));
    let field = widgets::field(ui, &mut state.query, "Find", ui.available_width() - 8.0);
    state.update(document);

    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if std::mem::take(&mut state.wants_focus) || is_entered {
        field.request_focus();
    }
    let file = document.shown_file;
    let from = match document.selected_line() {
        Some(line) if line.file == file => line.index,
        _ => top_line,
    };
    let found = if is_entered && ui.input(|input| input.modifiers.shift) {
        state.before(from)
    } else if is_entered {
        state.at_or_after(from + 1)
    } else if field.changed() {
        state.at_or_after(from)
    } else {
        None
    };
    if let Some(index) = found {
        commands.push(Command::choose(Choice::Line(LineId { file, index })));
    }
    if !state.query.is_empty() {
        let tally = state.tally(found.unwrap_or(from));
        widgets::paint_line(
            ui,
            tally_rect,
            Align2::CENTER_CENTER,
            &tally,
            theme::small(),
            Palette::of(ui).weak,
        );
    }
}

/// A query such as `:12` finds line 12.
fn matching_lines(source: &Source, query: &str) -> Vec<usize> {
    if query.is_empty() {
        return Vec::new();
    }
    if let Some(number) = query.strip_prefix(':')
        && let Ok(number) = number.trim().parse::<usize>()
    {
        return vec![number.clamp(1, source.line_count()) - 1];
    }
    let lower = query.to_ascii_lowercase();
    let finder = Finder::new(&lower);
    let chunk_starts = (0..source.line_count())
        .into_par_iter()
        .step_by(CHUNK_LINES);
    chunk_starts
        .flat_map_iter(|first| matches_in_chunk(&finder, source, first))
        .collect()
}

fn matches_in_chunk(finder: &Finder<'_>, source: &Source, first_line: usize) -> Vec<usize> {
    let start = source.line_start(first_line);
    let end = source.line_start(first_line + CHUNK_LINES);
    let lower = source.text[start..end].to_ascii_lowercase();
    let mut matches = Vec::new();
    let mut next_line = first_line;
    while let Some(ahead) = finder.find(&lower.as_bytes()[source.line_start(next_line) - start..]) {
        let found = source.line_start(next_line) + ahead;
        while source.line_start(next_line) <= found {
            next_line += 1;
        }
        matches.push(next_line - 1);
    }
    matches
}
