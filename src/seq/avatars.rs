//! `avatars.dat`, the list of a world's avatars and the sequences that each has.

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Played by itself, like walking or waiting.
    State,
    /// Played on request.
    Gesture,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub kind: MoveKind,
    pub group: Option<String>,
    pub label: String,
    /// The sequence's name, without an extension.
    pub sequence: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Avatar {
    pub name: String,
    /// The model's file name.
    pub geometry: String,
    pub moves: Vec<Move>,
}

/// Reads the list. Lines that mean nothing here are passed over, since the list is only an aid.
pub fn parse(source: &str) -> Vec<Avatar> {
    let mut avatars: Vec<Avatar> = Vec::new();
    let (mut is_open, mut section, mut group) = (false, None, None);
    for line in text::filled_lines(source) {
        let line = line.split('#').next().unwrap_or(line);
        let (key, value) = line.split_once('=').map_or((line, None), |(key, value)| {
            (key, Some(value.trim_matches(text::is_blank)))
        });
        let key = key.trim_matches(text::is_blank);
        match (
            key.to_ascii_lowercase().as_str(),
            value,
            section,
            avatars.last_mut().filter(|_| is_open),
        ) {
            ("avatar", None, ..) => {
                avatars.push(Avatar::default());
                (is_open, section) = (true, None);
            }
            ("endavatar", None, ..) => is_open = false,
            ("beginimp", None, ..) => (section, group) = (Some(MoveKind::State), None),
            ("beginexp", None, ..) => (section, group) = (Some(MoveKind::Gesture), None),
            ("endimp" | "endexp", None, ..) => section = None,
            ("name", Some(name), None, Some(avatar)) => name.clone_into(&mut avatar.name),
            ("geometry", Some(file), None, Some(avatar)) => file.clone_into(&mut avatar.geometry),
            ("group", Some(name), Some(MoveKind::Gesture), _) => {
                group = Some(name.chars().take(100).collect::<String>())
            }
            (_, Some(sequence), Some(kind), Some(avatar)) if !sequence.is_empty() => {
                avatar.moves.push(Move {
                    kind,
                    group: group.clone(),
                    label: key.to_owned(),
                    sequence: sequence.to_owned(),
                });
            }
            _ => {}
        }
    }
    avatars
}
