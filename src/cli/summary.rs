//! The totals at the end of a check.

use crate::problem::{Code, Problems, Severity};
use crate::text::{counted, grouped, printable};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub struct Summary {
    pub files: u64,
    pub files_with_errors: u64,
    severities: [u64; 3],
    codes: BTreeMap<Code, u64>,
    omitted: u64,
    /// By the name in lower case.
    missing_textures: BTreeMap<String, u64>,
    /// Whether to list the codes and the textures.
    pub is_detailed: bool,
}

impl Summary {
    pub fn add_model<'a>(
        &mut self,
        problems: &Problems,
        missing_textures: impl Iterator<Item = &'a str>,
    ) {
        Severity::ALL.into_iter().for_each(|severity| {
            self.severities[severity as usize] += problems.count(severity) as u64
        });
        problems
            .list()
            .iter()
            .for_each(|problem| *self.codes.entry(problem.code).or_default() += 1);
        self.omitted += problems.omitted() as u64;
        missing_textures.for_each(|name| {
            *self
                .missing_textures
                .entry(name.to_lowercase())
                .or_default() += 1
        });
    }

    /// Adds the totals of one file.
    pub fn add_file(&mut self, file: Summary) {
        self.files += 1;
        self.files_with_errors += u64::from(file.count(Severity::Error) > 0);
        self.severities =
            std::array::from_fn(|severity| self.severities[severity] + file.severities[severity]);
        self.omitted += file.omitted;
        file.codes
            .into_iter()
            .for_each(|(code, count)| *self.codes.entry(code).or_default() += count);
        for (name, count) in file.missing_textures {
            *self.missing_textures.entry(name).or_default() += count;
        }
    }

    pub fn count(&self, severity: Severity) -> u64 {
        self.severities[severity as usize]
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let present = Severity::ALL
            .into_iter()
            .filter(|&severity| self.count(severity) > 0);
        let counts: Vec<_> = present
            .map(|severity| counted(self.count(severity), severity.name()))
            .collect();
        let counts = if counts.is_empty() {
            "no problems".to_owned()
        } else {
            counts.join(", ")
        };
        write!(f, "Checked {}: {counts}", counted(self.files, "file"))?;
        if self.files > 1 && self.files_with_errors > 0 {
            write!(f, "; errors in {}", counted(self.files_with_errors, "file"))?;
        }
        if self.omitted > 0 {
            write!(f, " ({} not shown)", grouped(self.omitted))?;
        }
        writeln!(f, ".")?;
        if self.is_detailed && !self.codes.is_empty() {
            writeln!(f, "\nProblems by code:")?;
            for (code, count) in &self.codes {
                writeln!(
                    f,
                    "{:>9}  {:<7}  {}",
                    grouped(*count),
                    code.severity().name(),
                    code.name()
                )?;
            }
        }
        if self.is_detailed && !self.missing_textures.is_empty() {
            writeln!(f, "\nMissing textures, and how many models need each:")?;
            let mut textures: Vec<_> = self.missing_textures.iter().collect();
            textures.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
            for (name, count) in textures {
                writeln!(f, "{:>9}  {:.200}", grouped(*count), printable(name))?;
            }
        }
        Ok(())
    }
}
