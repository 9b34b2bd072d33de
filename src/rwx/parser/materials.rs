//! Reads the commands that change the current material.

use super::{MissingArgument, Parsed, Parser, TokenListener};
use crate::rwx::fault::FaultKind;
use crate::rwx::keywords::{Keyword, MaterialMode, TextureMode, TextureOption};
use crate::rwx::statement::{MaterialChange, Statement};
use crate::tree::{Sides, Surface};

/// How a command changes a set of modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ModeChange {
    Replace,
    Add,
    Remove,
}

/// What the words after a command say about the one mode of their set that shows in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ModeList {
    Empty,
    OnlyUnknownWords,
    LacksMode,
    HasMode,
}

impl ModeList {
    /// Whether the mode is on afterwards, or `None` if it stays as it was.
    fn outcome(self, change: ModeChange) -> Option<bool> {
        match (change, self) {
            (ModeChange::Replace | ModeChange::Add, ModeList::HasMode) => Some(true),
            (ModeChange::Replace, ModeList::Empty | ModeList::LacksMode) => Some(false),
            (ModeChange::Remove, ModeList::HasMode) => Some(false),
            _ => None,
        }
    }
}

impl<'a, L: TokenListener> Parser<'a, '_, L> {
    pub(super) fn color(&mut self) -> Parsed<Statement<'a>> {
        let color = self.fractions()?;
        Ok(Statement::Material(MaterialChange::Color(color.into())))
    }

    pub(super) fn opacity(&mut self) -> Parsed<Statement<'a>> {
        let [opacity] = self.fractions()?;
        Ok(Statement::Material(MaterialChange::Opacity(opacity)))
    }

    pub(super) fn surface(&mut self) -> Parsed<Statement<'a>> {
        let surface = Surface {
            ambient: self.number()?,
            diffuse: self.number()?,
            specular: self.number()?,
        };
        Ok(Statement::Material(MaterialChange::Surface(surface)))
    }

    /// Reads one number, or the mean of red, green and blue.
    pub(super) fn light_level(&mut self) -> Parsed<f32> {
        let first = self.number()?;
        if !self.has_values(2) {
            return Ok(first);
        }
        let sum = f64::from(first) + f64::from(self.number()?) + f64::from(self.number()?);
        Ok((sum / 3.0) as f32)
    }

    pub(super) fn texture(&mut self) -> Parsed<Statement<'a>> {
        let image = self.image_name()?;
        let mut mask = None;
        while let Some(option) = self.option::<TextureOption>() {
            let name = self.image_name()?;
            if option == TextureOption::Mask {
                mask = name;
            } else if let Some(name) = name {
                self.emit(Statement::UndrawnMap(name));
            }
        }
        let texture = Statement::Material(MaterialChange::Texture(image));
        let Some(mask) = mask else {
            return Ok(texture);
        };
        self.emit(texture);
        Ok(Statement::Material(MaterialChange::Mask(mask)))
    }

    pub(super) fn texture_modes(&mut self, change: ModeChange) -> Parsed<Statement<'a>> {
        let list = self.mode_list(TextureMode::Lit);
        // `TextureModes` alone empties the set, but there is nothing to add or remove without a word.
        if list == ModeList::Empty && change != ModeChange::Replace {
            return Err(MissingArgument);
        }
        Ok(match list.outcome(change) {
            Some(is_lit) => Statement::Material(MaterialChange::LitTexture(is_lit)),
            None => Statement::NoEffect,
        })
    }

    pub(super) fn material_modes(&mut self, change: ModeChange) -> Parsed<Statement<'a>> {
        let list = self.mode_list(MaterialMode::Double);
        if list == ModeList::Empty {
            return Err(MissingArgument);
        }
        let Some(is_double) = list.outcome(change) else {
            return Ok(Statement::NoEffect);
        };
        let sides = if is_double { Sides::Both } else { Sides::Front };
        Ok(Statement::Material(MaterialChange::Sides(sides)))
    }

    /// Reads a command whose one argument is a keyword.
    pub(super) fn material_keyword<K: Keyword>(
        &mut self,
        change: fn(K) -> MaterialChange<'a>,
    ) -> Parsed<Statement<'a>> {
        Ok(match self.keyword()? {
            Some(keyword) => Statement::Material(change(keyword)),
            None => Statement::NoEffect,
        })
    }

    /// Reads modes up to the next command, and looks for `wanted` among them.
    fn mode_list<K: Keyword>(&mut self, wanted: K) -> ModeList {
        let mut list = ModeList::Empty;
        loop {
            if let Some(mode) = self.known_keyword::<K>() {
                if mode == wanted {
                    list = ModeList::HasMode;
                } else if list != ModeList::HasMode {
                    list = ModeList::LacksMode;
                }
            } else if let Some(word) = self.word_unless_command() {
                self.fault(FaultKind::UnknownKeyword, word);
                if list == ModeList::Empty {
                    list = ModeList::OnlyUnknownWords;
                }
            } else {
                return list;
            }
        }
    }

    /// Reads numbers that belong between 0 and 1, with one warning for all that do not.
    fn fractions<const N: usize>(&mut self) -> Parsed<[f32; N]> {
        let mut numbers = [0.0; N];
        let mut first_outside = None;
        for number in &mut numbers {
            let before = self.lexer;
            let value = self.number()?;
            *number = value.clamp(0.0, 1.0);
            if *number != value && first_outside.is_none() {
                first_outside = Some(before);
            }
        }
        if let Some(before) = first_outside {
            self.fault_at(FaultKind::OutOfRange, before);
        }
        Ok(numbers)
    }
}
