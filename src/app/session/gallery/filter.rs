//! Which tiles the gallery lists, and in what order.

use super::tile::{Matches, Tile, TileContents};
use crate::assets::names;
use crate::collection::{ModelRecord, SortKey, TextureEntry, TextureUsage, texture_key};
use crate::problem::Code;
use crate::text::fold_name;
use foldhash::HashMap;
use std::cmp::Ordering;

const TEXTURE_KEYWORD: &str = "texture:";
const PROBLEM_KEYWORD: &str = "problem:";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GalleryFilter {
    /// Part of a name or a wildcard, then any number of `texture:NAME` and `problem:WORDS`.
    pub text: String,
    pub status: StatusFilter,
}

impl GalleryFilter {
    pub fn for_texture(name: &str) -> GalleryFilter {
        GalleryFilter {
            text: format!("{TEXTURE_KEYWORD}{name}"),
            status: StatusFilter::All,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StatusFilter {
    #[default]
    All,
    Problems,
    Errors,
    Clean,
    Code(Code),
}

impl StatusFilter {
    pub fn title(self) -> String {
        match self {
            StatusFilter::All => "All models".to_owned(),
            StatusFilter::Problems => "With problems".to_owned(),
            StatusFilter::Errors => "With errors".to_owned(),
            StatusFilter::Clean => "Without problems".to_owned(),
            StatusFilter::Code(code) => {
                let mut words = in_words(code.name());
                words[..1].make_ascii_uppercase();
                words
            }
        }
    }

    fn admits(self, model: &ModelRecord) -> bool {
        match self {
            StatusFilter::All => true,
            StatusFilter::Problems => model.errors + model.warnings > 0,
            StatusFilter::Errors => model.errors > 0,
            StatusFilter::Clean => model.errors + model.warnings == 0,
            StatusFilter::Code(code) => model.codes.contains(&code),
        }
    }
}

fn in_words(code_name: &str) -> String {
    code_name.replace('-', " ")
}

/// Folded text in which `*` and `?` may stand for other characters.
enum NamePattern {
    Plain(String),
    Wildcard(glob::Pattern),
}

impl NamePattern {
    fn new(text: &str) -> NamePattern {
        // Brackets, and stars in a row, mean more to `glob` than they do to Windows.
        let mut escaped = text.replace('[', "[[]");
        while escaped.contains("**") {
            escaped = escaped.replace("**", "*");
        }
        match glob::Pattern::new(&escaped) {
            Ok(pattern) if text.contains(['*', '?']) => NamePattern::Wildcard(pattern),
            _ => NamePattern::Plain(text.to_owned()),
        }
    }

    /// Plain text may stand anywhere. A wildcard must cover the whole path, file name or stem.
    fn is_in(&self, path: &str) -> bool {
        match self {
            NamePattern::Plain(text) => path.contains(text.as_str()),
            NamePattern::Wildcard(pattern) => {
                let forms = [path, names::last_part(path), names::stem(path)];
                forms.iter().any(|form| pattern.matches(form))
            }
        }
    }

    fn is_all_of(&self, name: &str) -> bool {
        match self {
            NamePattern::Plain(text) => text == name,
            NamePattern::Wildcard(pattern) => pattern.matches(name),
        }
    }
}

/// What follows a keyword in the filter's text.
enum Term {
    Texture(NamePattern),
    Problem(String),
}

/// A filter whose text has been taken apart.
pub(super) struct Query<'a> {
    name: NamePattern,
    terms: Vec<Term>,
    status: StatusFilter,
    /// Thousands of models name the same few textures.
    texture_keys: HashMap<&'a str, String>,
}

impl<'a> Query<'a> {
    /// Names may have spaces in them, so each term runs up to the next keyword.
    pub fn new(filter: &GalleryFilter) -> Self {
        let folded = fold_name(&filter.text);
        let mut rest = folded.as_str();
        let mut terms = Vec::new();
        while let Some(start) = rest.rfind(TEXTURE_KEYWORD).max(rest.rfind(PROBLEM_KEYWORD)) {
            let term = rest[start..].trim_end();
            rest = &rest[..start];
            if let Some(words) = term.strip_prefix(PROBLEM_KEYWORD) {
                terms.push(Term::Problem(in_words(words.trim())));
            } else if let Some(name) = term.strip_prefix(TEXTURE_KEYWORD) {
                let name = if name.is_empty() { "*" } else { name.trim() };
                terms.push(Term::Texture(NamePattern::new(&texture_key(name))));
            }
        }
        Query {
            name: NamePattern::new(rest.trim()),
            terms,
            status: filter.status,
            texture_keys: HashMap::default(),
        }
    }

    /// The positions among a tile's records of the models that pass. A file that has not been read counts as one.
    pub fn matches(&mut self, tile: &'a Tile) -> Matches {
        let mut matches = Matches::new();
        let has_name = self.name.is_in(&tile.folded_name);
        match &tile.contents {
            TileContents::PassedOver(_) => {}
            TileContents::Unknown => {
                if has_name && self.status == StatusFilter::All && self.terms.is_empty() {
                    matches.push(0);
                }
            }
            TileContents::Models(models) => {
                for (position, model) in models.records().iter().enumerate() {
                    if (has_name || self.names_entry(tile, model)) && self.admits(model) {
                        matches.push(position);
                    }
                }
            }
        }
        matches
    }

    fn names_entry(&self, tile: &Tile, model: &ModelRecord) -> bool {
        let Some(entry) = &model.entry else {
            return false;
        };
        self.name
            .is_in(&format!("{}/{}", tile.folded_name, fold_name(entry)))
    }

    fn admits(&mut self, model: &'a ModelRecord) -> bool {
        let keys = &mut self.texture_keys;
        let meets = |term: &Term| match term {
            Term::Problem(words) => {
                let mut codes = model.codes.iter();
                codes.any(|code| in_words(code.name()).contains(words.as_str()))
            }
            Term::Texture(pattern) => model.image_names().any(|name| {
                pattern.is_all_of(keys.entry(name).or_insert_with(|| texture_key(name)))
            }),
        };
        self.status.admits(model) && self.terms.iter().all(meets)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextureFilter {
    /// Part of a name, or a wildcard.
    pub text: String,
    pub usage: Option<TextureUsage>,
}

impl TextureFilter {
    /// The positions of the textures that pass.
    pub(super) fn apply(&self, textures: &[TextureEntry]) -> Vec<usize> {
        let pattern = NamePattern::new(&fold_name(self.text.trim()));
        let mut listed = Vec::new();
        for (position, texture) in textures.iter().enumerate() {
            let has_usage = self.usage.is_none_or(|usage| usage == texture.usage);
            if has_usage && pattern.is_in(&fold_name(&texture.name)) {
                listed.push(position);
            }
        }
        listed
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Name,
    Triangles,
    Size,
    Problems,
    Date,
}

impl Column {
    pub const ALL: [Column; 5] = [
        Column::Name,
        Column::Triangles,
        Column::Size,
        Column::Problems,
        Column::Date,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Column::Name => "Name",
            Column::Triangles => "Triangles",
            Column::Size => "Size",
            Column::Problems => "Problems",
            Column::Date => "Date",
        }
    }
}

/// Unless it is reversed, names rise, and the largest, worst or newest comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SortOrder {
    pub column: Column,
    pub is_reversed: bool,
}

impl SortOrder {
    /// Sorts positions in `tiles`, which are in the order of their names to begin with.
    pub(super) fn sort(self, listed: &mut [usize], tiles: &[Tile]) {
        listed.sort_by(|&a, &b| self.compare(&tiles[a], &tiles[b]));
        if self.is_reversed {
            listed.reverse();
        }
    }

    fn compare(self, a: &Tile, b: &Tile) -> Ordering {
        let key = match self.column {
            Column::Name => return Ordering::Equal,
            Column::Date => return b.modified.cmp(&a.modified),
            Column::Triangles => SortKey::Triangles,
            Column::Size => SortKey::Size,
            Column::Problems => SortKey::Problems,
        };
        match (a.summary(), b.summary()) {
            (Some(a), Some(b)) => key.compare(a, b),
            (a, b) => b.is_some().cmp(&a.is_some()),
        }
    }
}
