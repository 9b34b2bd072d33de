//! What `render` and `convert` share: a safe place for each model's file, and the run that fills them.

use super::batch::{self, Input};
use super::loading::Loading;
use super::{Verdict, WrongUsage, tell};
use crate::assets::{Loader, folder_of, names, resolved};
use crate::model::Model;
use crate::problem::Severity;
use crate::progress::Progress;
use crate::render::GpuError;
use crate::text::counted;
use anyhow::Context;
use foldhash::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct Job {
    input: Input,
    output: PathBuf,
}

/// Gives each model at `path` a file of its own in or at `out`.
pub fn plan(
    path: &Path,
    out: &Path,
    extension: &str,
    loading: &Loading,
) -> Result<Vec<Job>, WrongUsage> {
    let inputs = Input::all_at(path);
    let names_folder = out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
    if !path.is_dir() && !names_folder {
        let others = [
            Some(path),
            loading.seq.as_deref(),
            loading.texture.as_deref(),
        ];
        if others
            .into_iter()
            .flatten()
            .any(|input| resolved(input) == resolved(out))
        {
            return Err(WrongUsage(format!(
                "{} is an input, and is not written over; choose another name",
                out.display()
            )));
        }
        return Ok(inputs
            .into_iter()
            .map(|input| Job {
                input,
                output: out.to_owned(),
            })
            .collect());
    }
    if out.exists() && !out.is_dir() {
        return Err(WrongUsage(format!(
            "{} is a file; for a folder of models, -o names a folder",
            out.display()
        )));
    }
    let root = if path.is_dir() { path } else { folder_of(path) };
    let relative: Vec<_> = inputs
        .iter()
        .map(|input| input.path.strip_prefix(root).unwrap_or(&input.path))
        .collect();
    let outputs: Vec<_> = distinct_names(&relative, extension)
        .into_iter()
        .map(|name| out.join(name))
        .collect();
    if path.is_dir() {
        refuse_searched(&inputs, &outputs, &loading.textures)?;
    }
    Ok(inputs
        .into_iter()
        .zip(outputs)
        .map(|(input, output)| Job { input, output })
        .collect())
}

/// `a.png` for `a.rwx`, but `a.rwx.png` if `a.zip` lies beside it. Letter case is no difference on some disks.
fn distinct_names(inputs: &[&Path], extension: &str) -> Vec<PathBuf> {
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let named = |input: &Path, name: &str| input.with_file_name(format!("{name}.{extension}"));
    let file_name = |input: &Path| {
        input
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let short: Vec<_> = inputs
        .iter()
        .map(|input| named(input, names::stem(&file_name(input))))
        .collect();
    let mut claims = HashMap::<_, usize>::default();
    short
        .iter()
        .for_each(|name| *claims.entry(key(name)).or_default() += 1);

    let mut taken: HashSet<_> = claims.keys().cloned().collect();
    let choose = |(input, short): (&&Path, PathBuf)| {
        let longer = |count| {
            if count == 1 {
                file_name(input)
            } else {
                format!("{}-{count}", file_name(input))
            }
        };
        let mut longer = (1..).map(|count| named(input, &longer(count)));
        if claims[&key(&short)] == 1 {
            short
        } else {
            longer.find(|name| taken.insert(key(name))).unwrap_or(short)
        }
    };
    inputs.iter().zip(short).map(choose).collect()
}

fn refuse_searched(
    inputs: &[Input],
    outputs: &[PathBuf],
    named: &[PathBuf],
) -> Result<(), WrongUsage> {
    let mut loader = Loader::default();
    loader.options.texture_folders = named.to_vec();
    let searched = crate::assets::SearchedFolders::new(
        &loader,
        inputs.iter().map(|input| input.path.as_path()),
    );
    let mut seen = HashSet::default();
    let mut folders = outputs
        .iter()
        .map(|output| folder_of(output))
        .filter(|folder| seen.insert(*folder));
    match folders.find(|folder| searched.contains(folder)) {
        None => Ok(()),
        Some(folder) => Err(WrongUsage(format!(
            "textures are looked for in {}, so what is written there could replace or become one; choose another folder",
            resolved(folder).display()
        ))),
    }
}

/// Loads each job's model and has `write` make its file. One that fails does not stop the others.
pub fn run(
    jobs: &[Job],
    loading: &Loading,
    loader: &Loader,
    write: impl Fn(&Model, &Path) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<Verdict> {
    let work = |Job { input, output }: &Job| -> anyhow::Result<Option<Vec<String>>> {
        let name = || input.path.display().to_string();
        let load = |origin: &_| loader.load_origin(origin, &Progress::default());
        let Some(model) = input.open(load).with_context(name)? else {
            return Ok(None);
        };
        crate::output::check_not_input(&model, output)
            .with_context(|| format!("{} is not written", output.display()))?;
        write(&model, output)?;
        let [errors, warnings] =
            [Severity::Error, Severity::Warning].map(|severity| model.problems.count(severity));
        let flawed = (errors + warnings > 0).then(|| {
            let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
            format!(
                "note: {} has {errors} and {warnings}; `rwxview check` lists them",
                name()
            )
        });
        Ok(Some(
            loading
                .choices(&input.path, &model)
                .into_iter()
                .chain(flawed)
                .collect(),
        ))
    };
    let (mut written, mut failed) = (0u64, 0u64);
    batch::run(jobs, work, |results| {
        for result in results {
            match result {
                Ok(None) => {}
                Ok(Some(notes)) => {
                    written += 1;
                    notes.iter().for_each(|note| tell(note));
                }
                // Every other model would meet the same.
                Err(error) if error.is::<GpuError>() => return Err(error),
                Err(error) => {
                    failed += 1;
                    tell(&format!("error: {error:#}"));
                }
            }
        }
        Ok(())
    })?;
    if jobs.len() != 1 {
        let failures = if failed > 0 {
            format!("; {} failed", counted(failed, "model"))
        } else {
            String::new()
        };
        tell(&format!("Wrote {}{failures}.", counted(written, "file")));
    }
    Ok(if failed > 0 {
        Verdict::Failed
    } else {
        Verdict::Passed
    })
}

pub fn cannot_write(path: &Path) -> String {
    format!("{} cannot be written", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_inputs_share_an_output() {
        let inputs = [
            "a.rwx",
            "a.zip",
            "A.RWX",
            "b.rwx.gz",
            "c/a.rwx",
            "a.zip.zip",
        ]
        .map(Path::new);
        let expected = [
            "a.rwx.png",
            "a.zip-2.png",
            "A.RWX-2.png",
            "b.png",
            "c/a.png",
            "a.zip.png",
        ]
        .map(PathBuf::from);
        assert_eq!(distinct_names(&inputs, "png"), expected);
    }
}
