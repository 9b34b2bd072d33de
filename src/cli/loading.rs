//! The options that say how models are loaded. The window and every subcommand take them.

use super::{remedy, values};
use crate::app::Launch;
use crate::assets::{Loader, Options, Password};
use crate::images::FilmStrips;
use crate::seq::Sequence;
use crate::text::Encoding;
use clap::builder::{PathBufValueParser, TypedValueParser};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Loading")]
pub struct LoadingArgs {
    /// Also look for textures and includes in this folder (repeatable)
    #[arg(
        long,
        global = true,
        value_name = "DIR",
        value_parser = PathBufValueParser::new().try_map(values::existing_folder)
    )]
    textures: Vec<PathBuf>,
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
    /// The encoding of scripts, of old file names and of the password, such as windows-1252 or shift_jis
    /// [default: utf-8]
    #[arg(long, global = true, value_name = "LABEL", value_parser = values::encoding)]
    encoding: Option<Encoding>,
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

impl LoadingArgs {
    /// The loader for one run of a subcommand. It lists each folder once.
    pub fn loader(&self) -> Loader {
        Loader::new(self.options()).for_batch()
    }

    /// What the window starts with.
    pub fn launch(&self, mut paths: Vec<PathBuf>) -> Launch {
        paths.extend(self.seq.clone());
        Launch {
            paths,
            options: self.options(),
            without_films: self.no_film_strips,
            without_billboards: self.no_billboards,
        }
    }

    pub fn film_strips(&self) -> FilmStrips {
        if self.no_film_strips {
            FilmStrips::Off
        } else {
            FilmStrips::Play
        }
    }

    /// Loads the sequence that `--seq` names, if it names one.
    pub fn load_sequence(&self, loader: &Loader) -> anyhow::Result<Option<Sequence>> {
        let Some(path) = &self.seq else {
            return Ok(None);
        };
        match loader.load_sequence(path) {
            Ok(sequence) => Ok(Some(sequence)),
            Err(problem) => Err(remedy::load_error(path, &problem)),
        }
    }

    pub fn options(&self) -> Options {
        // An environment variable that is set but empty means no password.
        let password = self.password.clone().filter(|word| !word.is_empty());
        Options {
            texture_folders: self.textures.clone(),
            texture: self.texture.clone(),
            password: password.map(Password::from),
            entry: self.entry.clone(),
            encoding: self.encoding.unwrap_or_default(),
            ..Options::default()
        }
    }
}
