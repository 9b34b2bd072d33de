//! `rwxview textures`: lists each texture and mask with the models that use it.

use super::columns::{self, Align};
use super::console::{self, Stdout};
use super::loading::LoadingArgs;
use super::{Outcome, batch, json};
use crate::collection::{Collection, TextureEntry, TextureUsage, texture_key};
use crate::text::{counted, first_few, grouped};
use serde::Serialize;
use std::path::PathBuf;

const COLUMNS: [(&str, Align); 5] = [
    ("Texture", Align::Left),
    ("Pixels", Align::Right),
    ("File", Align::Left),
    ("Models", Align::Right),
    ("Used by", Align::Left),
];

const ACTIONS_NOTE: &str =
    "a world's actions, its sky or its terrain may use a texture that no model names";

#[derive(clap::Args)]
pub struct TexturesArgs {
    /// Models, archives, or folders to search
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// List only the textures that models name but that are not found
    #[arg(long)]
    missing: bool,
    /// List only the images that no model names
    #[arg(long)]
    unused: bool,
    /// List only this texture, with every model that uses it on a line of its own
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Print one line of JSON for each texture
    #[arg(long)]
    json: bool,
}

/// The line that `--json` prints for a texture. Scripts depend on these members.
#[derive(Serialize)]
struct TextureJson<'a> {
    name: &'a str,
    file: Option<&'a str>,
    models: Vec<String>,
    width: Option<u32>,
    height: Option<u32>,
    mask: bool,
    status: &'static str,
}

impl TexturesArgs {
    pub fn run(&self, loading: &LoadingArgs) -> anyhow::Result<Outcome> {
        let loader = loading.loader();
        let (collection, _) = batch::index(&self.paths, &loader, |_, _| ())?;
        if collection.models.is_empty() {
            anyhow::bail!(
                "there are no models here, so every image would look unused; name a folder that holds the models too"
            );
        }
        let textures = collection.textures(&loader);
        let listed: Vec<&TextureEntry> =
            textures.iter().filter(|entry| self.lists(entry)).collect();

        let mut stdout = Stdout::plain();
        if self.json {
            for entry in &listed {
                stdout.write(json_line(entry, &collection)?.as_bytes())?;
            }
        } else if !listed.is_empty() {
            stdout.write(self.table(&listed, &collection).as_bytes())?;
        }

        let outcome = batch::report_unreadable(&collection);
        console::print_status(&totals(&textures, &collection));
        console::print_notes(&self.notes(&listed, &collection));
        Ok(outcome)
    }

    fn lists(&self, entry: &TextureEntry) -> bool {
        if self
            .name
            .as_ref()
            .is_some_and(|name| texture_key(name) != texture_key(&entry.name))
        {
            return false;
        }
        let is_narrowed = self.missing || self.unused;
        match entry.usage {
            TextureUsage::Missing => self.missing || !is_narrowed,
            TextureUsage::Unused => self.unused || !is_narrowed,
            TextureUsage::Used | TextureUsage::Unreadable | TextureUsage::Shadowed => !is_narrowed,
        }
    }

    fn table(&self, entries: &[&TextureEntry], collection: &Collection) -> String {
        let mut rows = Vec::new();
        for entry in entries {
            let model_name =
                |&model: &usize| collection.models[model].name_within(&collection.roots);
            let mut users = entry.models.iter().map(model_name);
            if self.name.is_none() {
                rows.push(row(entry, first_few(users, entry.models.len())));
                continue;
            }
            rows.push(row(entry, users.next().unwrap_or_default()));
            for user in users {
                let blank = String::new;
                rows.push([blank(), blank(), blank(), blank(), user]);
            }
        }
        columns::render(COLUMNS, rows)
    }

    fn notes(&self, listed: &[&TextureEntry], collection: &Collection) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(name) = self.name.as_ref().filter(|_| listed.is_empty()) {
            notes.push(format!("no texture to list is called `{name}`"));
        }
        if listed
            .iter()
            .any(|entry| entry.usage == TextureUsage::Unused)
        {
            notes.push(ACTIONS_NOTE.to_owned());
            if collection.unreadable().next().is_some() {
                notes.push("so may the models that cannot be read".to_owned());
            }
        }
        notes
    }
}

fn row(entry: &TextureEntry, users: String) -> [String; COLUMNS.len()] {
    let mut name = format!("{:.1$}", entry.name, crate::limits::EXCERPT_CHARS);
    if entry.is_mask {
        name += " (mask)";
    }
    let pixels = entry
        .pixels
        .map(|[width, height]| format!("{width} × {height}"));
    let file = entry.file.as_deref().unwrap_or_default();
    let file = match entry.usage {
        TextureUsage::Used | TextureUsage::Unused => file.to_owned(),
        TextureUsage::Missing => "missing".to_owned(),
        TextureUsage::Unreadable => format!("{file} (cannot be read)"),
        TextureUsage::Shadowed => format!("{file} (another is found first)"),
    };
    let count = grouped(entry.models.len() as u64);
    [name, pixels.unwrap_or_default(), file, count, users]
}

fn json_line(entry: &TextureEntry, collection: &Collection) -> serde_json::Result<String> {
    let models = entry
        .models
        .iter()
        .map(|&model| collection.models[model].name());
    json::line(&TextureJson {
        name: &entry.name,
        file: entry.file.as_deref(),
        models: models.collect(),
        width: entry.pixels.map(|[width, _]| width),
        height: entry.pixels.map(|[_, height]| height),
        mask: entry.is_mask,
        status: match entry.usage {
            TextureUsage::Used => "used",
            TextureUsage::Missing => "missing",
            TextureUsage::Unreadable => "unreadable",
            TextureUsage::Shadowed => "shadowed",
            TextureUsage::Unused => "unused",
        },
    })
}

fn totals(textures: &[TextureEntry], collection: &Collection) -> String {
    let count =
        |usage| grouped(textures.iter().filter(|entry| entry.usage == usage).count() as u64);
    format!(
        "{} for {}: {} missing, {} unreadable, {} that no model names.",
        counted(textures.len(), "texture"),
        counted(collection.models.len(), "model"),
        count(TextureUsage::Missing),
        count(TextureUsage::Unreadable),
        count(TextureUsage::Unused),
    )
}
