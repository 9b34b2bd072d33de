//! Turns lines into statements. No line depends on another here, so any run of whole lines can be parsed alone.
//!
//! This file finds the commands on a line. `arguments` reads single arguments, and each of the other files reads one
//! family of commands.

mod arguments;
mod geometry;
mod materials;
mod primitives;
mod transforms;

pub use geometry::FEWEST_CORNERS;

use super::commands::CommandKind;
use super::fault::{Fault, FaultKind};
use super::lexer::{Lexer, Token};
use super::statement::{
    BlockKind, MaterialChange, MaterialSource, MatrixKind, ParsedChunk, Statement,
};
use crate::limits;
use crate::source::{SourceOffset, TokenKind};
use crate::text;
use crate::tree::Extension;
use materials::ModeChange;
use std::ops::Range;

/// A guess at the length of a line, by which room for statements is reserved.
const BYTES_PER_STATEMENT: usize = 20;
const MOST_RESERVED_STATEMENTS: usize = 4_096;

/// Hears what the parser takes each token for. This is how highlighting shares the parser's reading of a line.
pub trait TokenListener {
    /// `bytes` holds the token, and the blanks after it.
    fn token(&mut self, bytes: Range<usize>, kind: TokenKind);
}

/// The listener of a load, which compiles to nothing.
pub struct IgnoreTokens;

impl TokenListener for IgnoreTokens {
    #[inline(always)]
    fn token(&mut self, _: Range<usize>, _: TokenKind) {}
}

/// Refills `chunk` from `text`, which holds whole lines and lies at `start`.
pub fn parse<'a>(
    text: &'a str,
    start: SourceOffset,
    chunk: &mut ParsedChunk<'a>,
    listener: impl TokenListener,
) {
    chunk.clear();
    let expected = text.len() / BYTES_PER_STATEMENT;
    chunk
        .statements
        .reserve(expected.min(MOST_RESERVED_STATEMENTS));
    let mut parser = Parser {
        lexer: Lexer::new(text),
        start,
        chunk,
        listener,
        command: CommandKind::ModelBegin,
        spelling: text,
    };
    while !parser.lexer.is_done() {
        parser.line();
        parser.lexer.next_line();
    }
}

/// The command lacks an argument.
struct MissingArgument;

type Parsed<T> = Result<T, MissingArgument>;

struct Parser<'a, 'b, L> {
    lexer: Lexer<'a>,
    /// The position of the lexer's text in the model.
    start: SourceOffset,
    chunk: &'b mut ParsedChunk<'a>,
    listener: L,
    /// The command that is being read.
    command: CommandKind,
    /// That command as it is written, a slice of the text.
    spelling: &'a str,
}

impl<'a, L: TokenListener> Parser<'a, '_, L> {
    fn line(&mut self) {
        let mut commands = 0;
        while !self.lexer.at_line_break() {
            let marker_start = self.lexer.offset();
            let mut word_start = marker_start;
            let mut token = self.lexer.token();
            let is_hidden = token == Token::Marker;
            if is_hidden {
                word_start = self.lexer.offset();
                token = self.lexer.token();
            }
            let (word, command) = match token {
                Token::Word(word) => (word, CommandKind::parse(word)),
                Token::Quoted(word) => (word, None),
                Token::Marker | Token::LineEnd => return,
            };
            self.spelling = word;
            let Some(command) = command else {
                // Behind `#!`, anything but a command is a plain comment.
                if !is_hidden {
                    self.took(word_start, TokenKind::Name);
                    self.fault(FaultKind::UnknownCommand, word);
                }
                return;
            };
            self.command = command;
            if is_hidden {
                self.listener
                    .token(marker_start..word_start, TokenKind::Option);
            }
            self.took(word_start, token_kind(command));

            if commands == limits::LINE_COMMANDS {
                self.fault(FaultKind::CrowdedLine, word);
                return;
            }
            if commands > 0 && !is_hidden {
                self.emit(Statement::UsesExtension(Extension::SecondCommand));
            }
            commands += 1;
            self.command();
        }
    }

    /// Vertices and faces fill large files, so they are read inline and their statements are built in place.
    #[inline(always)]
    fn command(&mut self) {
        match self.command {
            CommandKind::Vertex => self.vertex(),
            CommandKind::Triangle | CommandKind::Quad | CommandKind::Polygon => match self.face() {
                Ok(statement) => self.emit(statement),
                Err(MissingArgument) => self.skip_incomplete_command(),
            },
            _ => self.other_command(),
        }
    }

    #[inline(never)]
    fn other_command(&mut self) {
        match self.other_statement() {
            Ok(statement) => {
                self.skip_extra_arguments();
                self.emit(statement);
            }
            Err(MissingArgument) => self.skip_incomplete_command(),
        }
    }

    fn other_statement(&mut self) -> Parsed<Statement<'a>> {
        use CommandKind::*;
        use MatrixKind::{Current, Joint};
        Ok(match self.command {
            ModelBegin => Statement::Begin(BlockKind::Model, None),
            ClumpBegin => Statement::Begin(BlockKind::Clump, self.word_unless_command()),
            ProtoBegin => Statement::Begin(BlockKind::Proto, Some(self.name()?)),
            TransformBegin => Statement::Begin(BlockKind::Transform, None),
            JointTransformBegin => Statement::Begin(BlockKind::JointTransform, None),
            MaterialBegin => Statement::Begin(BlockKind::Material, None),
            ModelEnd => Statement::End(BlockKind::Model),
            ClumpEnd => Statement::End(BlockKind::Clump),
            ProtoEnd => Statement::End(BlockKind::Proto),
            TransformEnd => Statement::End(BlockKind::Transform),
            JointTransformEnd => Statement::End(BlockKind::JointTransform),
            MaterialEnd => Statement::End(BlockKind::Material),

            ProtoInstance => Statement::Instance(self.name()?, MaterialSource::Own),
            ProtoInstanceGeometry => Statement::Instance(self.name()?, MaterialSource::Current),
            Include => Statement::Include(self.name()?, MaterialSource::Own),
            IncludeGeometry => Statement::Include(self.name()?, MaterialSource::Current),
            Tag => Statement::Tag(self.tag()?),
            AxisAlignment => match self.keyword()? {
                Some(billboard) => Statement::Billboard(billboard),
                None => Statement::NoEffect,
            },

            Identity => self.identity(Current),
            IdentityJoint => self.identity(Joint),
            Translate => self.translate(Current)?,
            TranslateJoint => self.translate(Joint)?,
            Rotate => self.rotate(Current)?,
            RotateJoint => self.rotate(Joint)?,
            Transform => self.transform(Current)?,
            TransformJoint => self.transform(Joint)?,
            Scale => self.scale()?,

            Color => self.color()?,
            Opacity => self.opacity()?,
            Surface => self.surface()?,
            Ambient => Statement::Material(MaterialChange::Ambient(self.light_level()?)),
            Diffuse => Statement::Material(MaterialChange::Diffuse(self.light_level()?)),
            Specular => Statement::Material(MaterialChange::Specular(self.light_level()?)),
            Texture => self.texture()?,
            TextureModes => self.texture_modes(ModeChange::Replace)?,
            AddTextureMode => self.texture_modes(ModeChange::Add)?,
            RemoveTextureMode => self.texture_modes(ModeChange::Remove)?,
            MaterialModes => self.material_modes(ModeChange::Replace)?,
            AddMaterialMode => self.material_modes(ModeChange::Add)?,
            RemoveMaterialMode => self.material_modes(ModeChange::Remove)?,
            TextureAddressMode => self.material_keyword(MaterialChange::Address)?,
            LightSampling => self.material_keyword(MaterialChange::Lighting)?,
            GeometrySampling => self.material_keyword(MaterialChange::GeometrySampling)?,

            Block => self.block()?,
            Cone => self.cone()?,
            Cylinder => self.cylinder()?,
            Disc => self.disc()?,
            Sphere => self.sphere()?,
            Hemisphere => self.hemisphere()?,
            Torus => self.torus()?,

            Hints
            | AddHint
            | RemoveHint
            | Collision
            | TextureMipmapState
            | RandomUVs
            | Seamless
            | OpacityFix
            | Trace
            | TextureDithering
            | TextureGammaCorrection => {
                while self.word_unless_command().is_some() {}
                Statement::NoEffect
            }
            // `command` reads these itself, and never brings them here.
            Vertex | Triangle | Quad | Polygon => Statement::NoEffect,
        })
    }

    /// Adds a statement at the position of the current command.
    #[inline(always)]
    fn emit(&mut self, statement: Statement<'a>) {
        let offset = text::offset_in(self.lexer.text(), self.spelling);
        let position = self.start.after(offset);
        self.chunk.statements.push((position, statement));
    }

    #[cold]
    fn fault(&mut self, kind: FaultKind, word: &'a str) {
        self.emit(Statement::Fault(self.chunk.faults.len()));
        self.chunk.faults.push(Fault {
            kind,
            command: self.command,
            spelling: self.spelling,
            word,
        });
    }

    /// Reports the word that was next when the lexer stood at `before`.
    #[cold]
    fn fault_at(&mut self, kind: FaultKind, mut before: Lexer<'a>) {
        match before.token() {
            Token::Word(word) | Token::Quoted(word) => self.fault(kind, word),
            Token::Marker | Token::LineEnd => self.fault(kind, self.spelling),
        }
    }

    /// Tells the listener about the token that the lexer has just passed.
    #[inline(always)]
    fn took(&mut self, start: usize, kind: TokenKind) {
        self.listener.token(start..self.lexer.offset(), kind);
    }
}

#[inline(always)]
fn token_kind(command: CommandKind) -> TokenKind {
    if command.begins_block() || command.ends_block() {
        TokenKind::Structure
    } else {
        TokenKind::Command
    }
}
