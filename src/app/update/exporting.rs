//! Turns the user's choices about an export into a file to write.

use super::{loading, saving};
use crate::app::services::Services;
use crate::app::session::{
    Document, ExportChoices, ExportFormat, GltfChoices, GltfExport, Save, SaveContents,
    SequenceRequest, Session,
};
use crate::output::Overwrite;
use std::path::PathBuf;

pub fn export(session: &mut Session, services: &Services, choices: &ExportChoices, path: PathBuf) {
    let extensions = [choices.format.extension()];
    let Some(path) = saving::with_known_extension(session, path, &extensions) else {
        return;
    };
    let Some(document) = &session.document else {
        return;
    };
    let contents = match choices.format {
        ExportFormat::Gltf => SaveContents::Gltf(GltfExport {
            loader: loading::common_loader(session, services),
            sequences: chosen_sequences(document, &choices.gltf),
            hidden_nodes: hidden_nodes(document, &choices.gltf),
            choices: choices.gltf.clone(),
        }),
        ExportFormat::Script | ExportFormat::Zip => SaveContents::Script {
            loader: loading::loader_for(session, services, &document.request),
            origin: document.request.origin.clone(),
            fit: choices.fit,
        },
    };
    let save = Save {
        path,
        model: document.model.clone(),
        contents,
    };
    saving::start(services, save, Overwrite::OwnOutput);
}

fn chosen_sequences(document: &Document, choices: &GltfChoices) -> Vec<SequenceRequest> {
    let mut requests = Vec::new();
    if choices.with_playing_sequence
        && let Some(playback) = &document.playback
    {
        requests.push(playback.request.clone());
    }
    for &index in &choices.other_sequences {
        if let Some(choice) = document.sequences.get(index)
            && let Some(file) = choice.item.clone()
        {
            let label = choice.label.clone();
            requests.push(SequenceRequest { label, file });
        }
    }
    requests
}

fn hidden_nodes(document: &Document, choices: &GltfChoices) -> Vec<usize> {
    if !choices.without_hidden_parts || document.hidden_count == 0 {
        return Vec::new();
    }
    let indices = 0..document.hidden.len();
    indices.filter(|&index| document.hidden[index]).collect()
}
