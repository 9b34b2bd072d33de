//! Reads the scripts that a script includes.
//!
//! Each script is read once, however often it is included. One that includes itself so becomes a prototype inside
//! itself, which the scene cuts off.

use super::assemble::Assembly;
use super::bytes;
use super::file_ref::FileRef;
use super::names;
use super::query::FileQuery;
use super::script::Script;
use super::search_path::{SearchPath, SearchPathBuilder};
use crate::problem::{Cause, Code, Finding, Problem};
use crate::text::{Quoted, fold_name, printable};
use crate::tree::{GroupId, MaterialId, PlacementId};
use crate::{limits, rwx};
use foldhash::HashMap;

/// What belongs to one of a model's sources.
pub struct SourceScope {
    /// The group that stands for the whole file.
    pub root: GroupId,
    /// Its materials run from here up to the next source's first.
    pub first_material: MaterialId,
    pub search_path: SearchPath,
}

/// What became of a name in an Include command.
#[derive(Clone)]
enum Resolution {
    /// The index of its source.
    Found(usize),
    Failed {
        /// Why nothing is placed, as the end of a sentence.
        reason: String,
        cause: Option<Cause>,
    },
}

/// Reads the includes of the main source, which is in the tree already, and then theirs.
pub fn read_all(
    assembly: &mut Assembly<'_>,
    main_file: Option<&FileRef>,
    search_paths: &mut SearchPathBuilder<'_>,
) -> Result<(), Problem> {
    if assembly.tree.includes.is_empty() {
        return Ok(());
    }
    let mut includer = Includer {
        text_bytes: assembly.sources.main().text.len() as u64,
        assembly,
        files: vec![main_file.cloned()],
        source_by_file: main_file.map(|file| (file.name(), 0)).into_iter().collect(),
        placements: Vec::new(),
    };
    // All includes of a script are fetched before any is parsed, so that too much text is refused early.
    includer.resolve_includes_of(0)?;
    while includer.assembly.scopes.len() < includer.files.len() {
        let source = includer.assembly.scopes.len();
        includer.parse(source, search_paths)?;
        includer.resolve_includes_of(source)?;
    }
    for (placement, source) in includer.placements {
        assembly.tree.placements[placement].target = Some(assembly.scopes[source].root);
    }
    Ok(())
}

struct Includer<'a, 'loader> {
    assembly: &'a mut Assembly<'loader>,
    /// For each source, where it lies.
    files: Vec<Option<FileRef>>,
    /// The index of each source by the full name of its file, and also of its zip.
    source_by_file: HashMap<String, usize>,
    /// Each Include command that is resolved, with the index of the source that it places.
    placements: Vec<(PlacementId, usize)>,
    /// The length of all sources together.
    text_bytes: u64,
}

impl Includer<'_, '_> {
    fn parse(
        &mut self,
        source: usize,
        search_paths: &mut SearchPathBuilder<'_>,
    ) -> Result<(), Problem> {
        let assembly = &mut *self.assembly;
        let first_material = assembly.tree.materials.next_idx();
        let root = rwx::read(
            &assembly.sources.files()[source],
            &mut assembly.tree,
            &mut assembly.problems,
            assembly.progress,
        )?;
        let model_path = &assembly.scopes[0].search_path;
        let search_path = search_paths.for_include(self.files[source].as_ref(), model_path);
        assembly.scopes.push(SourceScope {
            root,
            first_material,
            search_path,
        });
        Ok(())
    }

    /// Resolves the Include commands of the source that was parsed last.
    fn resolve_includes_of(&mut self, source: usize) -> Result<(), Problem> {
        let mut resolutions = HashMap::<String, Resolution>::default();
        for (placement, reference) in std::mem::take(&mut self.assembly.tree.includes) {
            let key = fold_name(names::last_part(&reference.name));
            if !resolutions.contains_key(&key) {
                let resolution = self.resolve(&reference.name, source)?;
                self.assembly.provenance.includes.push(key.clone());
                resolutions.insert(key.clone(), resolution);
            }
            match &resolutions[&key] {
                Resolution::Found(included) => self.placements.push((placement, *included)),
                Resolution::Failed { reason, cause } => {
                    let describe = || {
                        let message = format!("{} {reason}", Quoted(&reference.name));
                        Finding::new(message).with_cause(*cause)
                    };
                    let problems = &mut self.assembly.problems;
                    problems.report(Code::MissingInclude, reference.span(), describe);
                }
            }
        }
        Ok(())
    }

    /// Takes the first candidate that holds a script. The error refuses the whole model.
    fn resolve(&mut self, name: &str, source: usize) -> Result<Resolution, Problem> {
        self.assembly.progress.check_cancelled()?;
        let search_path = &self.assembly.scopes[source].search_path;
        let mut first_failure = None;
        for candidate in search_path.find(&FileQuery::include(name)) {
            let file_name = candidate.name();
            match self.fetch(candidate) {
                Ok(included) => {
                    self.source_by_file.insert(file_name, included);
                    return Ok(Resolution::Found(included));
                }
                Err(problem) if problem.code == Code::TooLarge => {
                    return Err(self.refusal(problem));
                }
                Err(problem) => {
                    let file_name = printable(&file_name);
                    let is_locked = problem.code == Code::PasswordNeeded;
                    first_failure.get_or_insert(Resolution::Failed {
                        reason: format!("cannot be included from {file_name}: {problem}"),
                        cause: is_locked.then_some(Cause::LockedArchive),
                    });
                }
            }
        }
        let failure = first_failure.unwrap_or_else(|| {
            let encoding = self.assembly.loader.options.encoding;
            let search_path = &self.assembly.scopes[source].search_path;
            let search = search_path.describe_search(name, encoding);
            Resolution::Failed {
                reason: format!("is not found, so nothing is placed; {search}"),
                cause: None,
            }
        });
        Ok(failure)
    }

    /// The index of the source in a file, which is added if it is new.
    fn fetch(&mut self, file: FileRef) -> Result<usize, Problem> {
        if let Some(&source) = self.source_by_file.get(&file.name()) {
            return Ok(source);
        }
        let script = Script::read(file, &self.assembly.loader.options, self.room())?;
        if !rwx::is_script(&script.text) {
            let message = "it is not an RWX script";
            return Err(Problem::whole_file(Code::NotAModel, message));
        }

        // A zip's script may be known already, by the name of its entry.
        let script_name = script.file.as_ref().map(FileRef::name).unwrap_or_default();
        let new_source = self.files.len();
        let source = *self.source_by_file.entry(script_name).or_insert(new_source);
        if source == new_source {
            self.text_bytes += script.text.len() as u64;
            script.record(&mut self.assembly.provenance);
            self.files.push(script.file);
            self.assembly.sources.add(&script.name, script.text);
        }
        Ok(source)
    }

    /// How many more bytes of text the model may have.
    fn room(&self) -> u64 {
        limits::FILE_BYTES.saturating_sub(self.text_bytes)
    }

    /// A file that does not fit into the room that is left is past the limit of the whole, so name that.
    fn refusal(&self, problem: Problem) -> Problem {
        if problem == bytes::too_large(self.room()) {
            return bytes::too_large(limits::FILE_BYTES);
        }
        problem
    }
}
