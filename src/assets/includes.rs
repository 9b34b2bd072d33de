//! Reads the scripts that a script includes.

use super::archive::Password;
use super::script::{ModelFile, Script};
use super::search_path::{self, FileRef, SearchLocation};
use super::{bytes, names};
use crate::problem::{Code, Problem, Reporter};
use crate::progress::Progress;
use crate::source::Sources;
use crate::text::{Quoted, printable};
use crate::tree::{GroupId, Tree};
use crate::{limits, rwx};
use foldhash::HashMap;
use std::path::PathBuf;

const EXTENSIONS: [&str; 3] = ["rwx", "zip", "rwx.gz"];

pub struct Includer<'a> {
    pub locations: &'a mut Vec<SearchLocation>,
    pub password: Option<&'a Password>,
    pub sources: &'a mut Sources,
    /// For each source, its file if an editor can open that.
    pub editable: &'a mut Vec<Option<PathBuf>>,
    /// Every name that was asked for.
    pub wanted: &'a mut Vec<String>,
    pub tree: &'a mut Tree,
    pub problems: &'a mut Reporter,
}

impl Includer<'_> {
    /// Each script is read once, however often it is included. One that includes itself so becomes a prototype
    /// inside itself, which the scene cuts off.
    pub fn resolve_all(mut self) -> Result<(), Problem> {
        let mut by_name = HashMap::<String, Result<GroupId, String>>::default();
        let mut by_file = HashMap::from_iter([(self.sources.main().name.to_string(), Tree::ROOT)]);
        while !self.tree.includes.is_empty() {
            for (placement, reference) in std::mem::take(&mut self.tree.includes) {
                let key = names::last_part(&reference.name).to_lowercase();
                if !by_name.contains_key(&key) {
                    self.wanted.push(key.clone());
                    by_name.insert(key.clone(), self.resolve(&reference.name, &mut by_file)?);
                }
                match &by_name[&key] {
                    Ok(group) => self.tree.placements[placement].target = Some(*group),
                    Err(cause) => {
                        self.problems
                            .report(Code::MissingInclude, reference.source_offset, || {
                                format!("{} {cause}", Quoted(&reference.name))
                            })
                    }
                }
            }
        }
        Ok(())
    }

    /// The outer error refuses the whole model; the inner one says why this script is left out.
    fn resolve(
        &mut self,
        name: &str,
        by_file: &mut HashMap<String, GroupId>,
    ) -> Result<Result<GroupId, String>, Problem> {
        let mut failure = None;
        for item in search_path::search(
            self.locations,
            &names::spellings(name, EXTENSIONS.into_iter()),
        ) {
            let found_as = item.name();
            match ModelFile::new(item, self.password)
                .and_then(|opened| opened.script(None, self.password))
            {
                Ok(script) if rwx::is_script(&script.text) => {
                    let name = script.item.name();
                    let group = by_file
                        .get(&name)
                        .copied()
                        .map_or_else(|| self.read(script), Ok)?;
                    by_file.insert(name, group);
                    return Ok(Ok(group));
                }
                Ok(_) => {
                    failure = failure.or(Some((found_as, "it is not an RWX script".to_owned())))
                }
                Err(problem) if problem.code == Code::TooLarge => return Err(problem),
                Err(problem) => failure = failure.or(Some((found_as, problem.message))),
            }
        }
        Ok(Err(match failure {
            Some((file, cause)) => format!("cannot be included from {}: {cause}", printable(&file)),
            None => format!(
                "is not found, so nothing is placed; {}",
                super::textures::looked_in(self.locations)
            ),
        }))
    }

    fn read(&mut self, script: Script) -> Result<GroupId, Problem> {
        let so_far = self
            .sources
            .files()
            .last()
            .map_or(0, |last| last.start.after(last.text.len()).0);
        if u64::from(so_far) + script.text.len() as u64 > limits::FILE_BYTES {
            return Err(bytes::too_large(limits::FILE_BYTES));
        }
        self.editable.push(script.editable_path());
        if let FileRef::Entry(archive, entry) = &script.item
            && self
                .locations
                .iter()
                .all(|location| location.name() != archive.name)
        {
            self.locations
                .push(SearchLocation::archive(archive.clone(), entry));
        }
        rwx::read(
            self.sources.add(&script.item.name(), script.text),
            self.tree,
            self.problems,
            &Progress::default(),
        )
    }
}
