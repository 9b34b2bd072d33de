//! The options that the window and every subcommand take.

use crate::app::Launch;
use crate::assets::{Loader, Options};
use crate::images::FilmStrips;
use crate::model::Model;
use crate::seq::Sequence;
use crate::text::{Quoted, counted};
use anyhow::Context;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Loading")]
pub struct Loading {
    /// Also look for textures and includes in this folder (repeatable)
    #[arg(long, global = true, value_name = "DIR")]
    pub textures: Vec<PathBuf>,
    /// The image for an XPGL file
    #[arg(long, global = true, value_name = "FILE")]
    pub texture: Option<PathBuf>,
    /// The password of locked zip archives
    #[arg(
        long,
        global = true,
        value_name = "WORD",
        env = "RWXVIEW_PASSWORD",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    password: Option<String>,
    /// Which model to take from a zip that holds several
    #[arg(long, global = true, value_name = "NAME")]
    pub entry: Option<String>,
    /// An avatar's animation (.seq, plain or zipped)
    #[arg(long, global = true, value_name = "FILE")]
    pub seq: Option<PathBuf>,
    /// Take a tall texture as one image, not as the frames of a film
    #[arg(long, global = true)]
    no_film_strips: bool,
    /// Do not turn models with an AxisAlignment to the camera
    #[arg(long, global = true)]
    pub no_billboards: bool,
}

impl Loading {
    pub fn loader(&self) -> Loader {
        Loader::new(Options {
            texture_folders: self.textures.clone(),
            texture: self.texture.clone(),
            password: self
                .password
                .clone()
                .filter(|word| !word.is_empty())
                .map(Into::into),
            entry: self.entry.clone(),
            ..Options::default()
        })
    }

    pub fn films(&self) -> FilmStrips {
        if self.no_film_strips {
            FilmStrips::Off
        } else {
            FilmStrips::Play
        }
    }

    pub fn sequence(&self, loader: &Loader) -> anyhow::Result<Option<Sequence>> {
        let load = |path: &PathBuf| {
            loader
                .load_sequence(path)
                .with_context(|| path.display().to_string())
        };
        self.seq.as_ref().map(load).transpose()
    }

    pub fn launch(&self, paths: Vec<PathBuf>) -> Launch {
        Launch {
            paths: paths.into_iter().chain(self.seq.clone()).collect(),
            options: self.loader().options,
            without_films: self.no_film_strips,
            without_billboards: self.no_billboards,
        }
    }

    /// Names the models in a zip, if the user has not chosen one of them.
    pub fn choices(&self, path: &Path, model: &Model) -> Option<String> {
        let (entries, taken) = (
            &model.provenance.entries,
            model.provenance.entry.as_deref()?,
        );
        let names: Vec<_> = entries
            .iter()
            .take(50)
            .map(|name| Quoted(name).to_string())
            .collect();
        (self.entry.is_none() && entries.len() > 1).then(|| {
            let (count, names, taken) = (
                counted(entries.len(), "model"),
                names.join(", "),
                Quoted(taken),
            );
            format!(
                "note: {} holds {count} ({names}); taking {taken}. Choose with --entry NAME",
                path.display()
            )
        })
    }
}
