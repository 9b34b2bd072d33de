//! `avatars.dat`, the list of a world's avatars and the sequences that each has.

use crate::text;

/// Every move holds a copy of its group's name, so a longer one is cut short.
const GROUP_NAME_CHARS: usize = 100;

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
    /// The byte at which that name starts in the list.
    pub sequence_start: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Avatar {
    pub name: String,
    /// The model's file name.
    pub geometry: String,
    /// The byte at which that name starts in the list.
    pub geometry_start: usize,
    pub moves: Vec<Move>,
}

/// Reads the list. Lines that mean nothing here are passed over, since the list is only an aid.
pub fn parse(source: &str) -> Vec<Avatar> {
    let mut reader = ListReader::default();
    for line in text::filled_lines(source) {
        let line = line.split('#').next().unwrap_or(line);
        match line.split_once('=') {
            Some((key, value)) => {
                let value = text::trim(value);
                reader.setting(text::trim(key), value, text::offset_in(source, value));
            }
            None => reader.keyword(text::trim(line)),
        }
    }
    reader.end_avatar();
    reader.avatars
}

#[derive(Default)]
struct ListReader {
    avatars: Vec<Avatar>,
    /// The avatar whose block is open.
    avatar: Option<Avatar>,
    /// The kind of move whose block is open.
    section: Option<MoveKind>,
    group: Option<String>,
}

impl ListReader {
    fn keyword(&mut self, word: &str) {
        match word.to_ascii_lowercase().as_str() {
            "avatar" => {
                self.end_avatar();
                self.avatar = Some(Avatar::default());
            }
            "endavatar" => self.end_avatar(),
            "beginimp" => self.begin_section(MoveKind::State),
            "beginexp" => self.begin_section(MoveKind::Gesture),
            "endimp" | "endexp" => self.section = None,
            _ => {}
        }
    }

    fn setting(&mut self, key: &str, value: &str, value_start: usize) {
        let Some(avatar) = &mut self.avatar else {
            return;
        };
        match (self.section, key.to_ascii_lowercase().as_str()) {
            (None, "name") => avatar.name = value.to_owned(),
            (None, "geometry") => {
                avatar.geometry = value.to_owned();
                avatar.geometry_start = value_start;
            }
            (Some(MoveKind::Gesture), "group") => {
                self.group = Some(value.chars().take(GROUP_NAME_CHARS).collect());
            }
            (Some(kind), _) if !value.is_empty() => avatar.moves.push(Move {
                kind,
                group: self.group.clone(),
                label: key.to_owned(),
                sequence: value.to_owned(),
                sequence_start: value_start,
            }),
            _ => {}
        }
    }

    fn begin_section(&mut self, kind: MoveKind) {
        self.section = Some(kind);
        self.group = None;
    }

    fn end_avatar(&mut self) {
        self.avatars.extend(self.avatar.take());
        self.section = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_avatar_gets_its_own_states_and_gestures() {
        let list = "version 3\navatar\ngeometry=other.rwx\nendavatar\nidle=stray\n\
                    AVATAR # unclosed\n name = Man\n geometry=MAN.rwx\n\
                    beginimp\n walk=stroll\n run=\n endimp\n\
                    beginexp\n group=Fun\n Take a bow=bow\n endexp";
        let avatars = parse(list);
        assert_eq!(avatars.len(), 2);
        assert_eq!(avatars[0].moves, []);
        let walk = Move {
            kind: MoveKind::State,
            group: None,
            label: "walk".to_owned(),
            sequence: "stroll".to_owned(),
            sequence_start: list.find("stroll").unwrap(),
        };
        let bow = Move {
            kind: MoveKind::Gesture,
            group: Some("Fun".to_owned()),
            label: "Take a bow".to_owned(),
            sequence: "bow".to_owned(),
            sequence_start: list.rfind("bow").unwrap(),
        };
        let man = Avatar {
            name: "Man".to_owned(),
            geometry: "MAN.rwx".to_owned(),
            geometry_start: list.find("MAN.rwx").unwrap(),
            moves: vec![walk, bow],
        };
        assert_eq!(avatars[1], man);
    }
}
