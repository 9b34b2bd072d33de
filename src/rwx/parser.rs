//! Turns lines into statements. No line depends on another here, so any stretch of lines can be parsed alone.

use super::arguments::{Arguments, Missing};
use super::fault::FaultKind;
use super::lexer::{Lexer, Token};
use super::statement::{Batch, Block, MaterialEdit, Matrix, Statement};
use super::words::{
    FaceOption, Keyword, MaterialMode, Name, SetEdit, TextureMode, TextureOption, VertexOption,
};
use crate::limits;
use crate::source::SourceOffset;
use crate::tree::{Extension, Shape, Sides, Surface};
use glam::{Affine3, DAffine3, Mat4, Vec2, Vec3};

/// Refills `batch` from `text`, which holds whole lines and lies at `start`.
pub fn parse<'a>(text: &'a str, start: SourceOffset, batch: &mut Batch<'a>) {
    batch.clear();
    batch.statements.reserve(text.len().min(1 << 16) / 20);
    let mut arguments = Arguments {
        lexer: Lexer::new(text),
        batch,
        text,
        start,
        command: Name::NotDrawn,
        spelling: text,
    };
    while !arguments.lexer.is_done() {
        arguments.line();
        arguments.lexer.next_line();
    }
}

impl<'a> Arguments<'a, '_> {
    fn line(&mut self) {
        let mut commands = 0;
        while !self.lexer.at_line_break() {
            let mut token = self.lexer.token();
            let is_hidden = token == Token::Marker;
            if is_hidden {
                token = self.lexer.token();
            }
            let (word, name) = match token {
                Token::Word(word) => (word, Name::parse(word)),
                Token::Quoted(word) => (word, None),
                Token::Marker | Token::LineEnd => return,
            };
            match name {
                Some(name) => (self.command, self.spelling) = (name, word),
                None if is_hidden => return,
                None => return self.fault(FaultKind::UnknownCommand, word),
            }
            match commands {
                limits::LINE_COMMANDS => return self.fault(FaultKind::CrowdedLine, word),
                1.. if !is_hidden => self.emit(Statement::Uses(Extension::SecondCommand)),
                _ => {}
            }
            commands += 1;
            self.command();
        }
    }

    /// Vertices and faces fill large files. Each has an arm of its own here, so that its statement is built in place.
    #[inline(always)]
    fn command(&mut self) {
        match self.command {
            Name::Vertex => self.run(Self::vertex),
            Name::Triangle | Name::Quad | Name::Polygon => self.run(Self::face),
            _ => self.run(|this| this.statement().inspect(|_| _ = this.skip_extra())),
        }
    }

    #[inline(always)]
    fn run(&mut self, read: impl FnOnce(&mut Self) -> Result<Statement<'a>, Missing>) {
        match read(self) {
            Ok(statement) => self.emit(statement),
            Err(Missing) => {
                self.skip_rest();
                self.fault(FaultKind::Missing, self.spelling);
            }
        }
    }

    #[inline(never)]
    fn statement(&mut self) -> Result<Statement<'a>, Missing> {
        let edit =
            |edit: Option<MaterialEdit<'a>>| edit.map_or(Statement::NoEffect, Statement::Material);
        Ok(match self.command {
            Name::Begin(Block::Clump) => Statement::Begin(Block::Clump, self.plain_word()),
            Name::Begin(Block::Proto) => Statement::Begin(Block::Proto, Some(self.name()?)),
            Name::Begin(block) => Statement::Begin(block, None),
            Name::End(block) => Statement::End(block),
            Name::Instance(materials) => Statement::Instance(self.name()?, materials),
            Name::Include(materials) => Statement::Include(self.name()?, materials),
            Name::Tag => Statement::Tag(self.tag()?),
            Name::Identity(which) => Statement::Replace(which, self.store(Affine3::IDENTITY)),
            Name::Translate(which) => self.translate(which)?,
            Name::Rotate(which) => self.rotate(which)?,
            Name::Transform(which) => self.transform(which)?,
            Name::Scale => {
                let scale = Affine3::from_scale(self.vector()?);
                Statement::Compose(Matrix::Current, self.store(scale))
            }
            Name::Color => edit(Some(MaterialEdit::Color(self.fractions().map(Vec3::from)?))),
            Name::Opacity => edit(Some(
                self.fractions()
                    .map(|[opacity]| MaterialEdit::Opacity(opacity))?,
            )),
            Name::Surface => {
                let [ambient, diffuse, specular] = self.vector()?.into();
                edit(Some(MaterialEdit::Surface(Surface {
                    ambient,
                    diffuse,
                    specular,
                })))
            }
            Name::Ambient => edit(Some(MaterialEdit::Ambient(self.level()?))),
            Name::Diffuse => edit(Some(MaterialEdit::Diffuse(self.level()?))),
            Name::Specular => edit(Some(MaterialEdit::Specular(self.level()?))),
            Name::Texture => self.texture()?,
            Name::TextureModes(change) => edit(
                self.modes(change, TextureMode::Lit)?
                    .map(MaterialEdit::LitTexture),
            ),
            Name::MaterialModes(change) => {
                let double = self.modes(change, MaterialMode::Double)?;
                edit(double.map(|double| {
                    MaterialEdit::Sides(if double { Sides::Both } else { Sides::Front })
                }))
            }
            Name::TextureAddressMode => edit(self.keyword()?.map(MaterialEdit::Address)),
            Name::LightSampling => edit(self.keyword()?.map(MaterialEdit::Lighting)),
            Name::GeometrySampling => edit(self.keyword()?.map(MaterialEdit::GeometrySampling)),
            Name::AxisAlignment => self
                .keyword()?
                .map_or(Statement::NoEffect, Statement::Billboard),
            Name::Block
            | Name::Cone
            | Name::Cylinder
            | Name::Disc
            | Name::Sphere
            | Name::Hemisphere
            | Name::Torus => self.primitive()?,
            // `command` reads vertices and faces itself, and never brings them here.
            Name::NotDrawn | Name::Vertex | Name::Triangle | Name::Quad | Name::Polygon => {
                while self.plain_word().is_some() {}
                Statement::NoEffect
            }
        })
    }

    #[inline(always)]
    fn vertex(&mut self) -> Result<Statement<'a>, Missing> {
        let mut complete = true;
        let position = Vec3::from(self.numbers_or_zeros(&mut complete));
        let mut uv = Vec2::ZERO;
        while let Some(option) = self.option() {
            match option {
                VertexOption::Uv => uv = self.numbers_or_zeros(&mut complete).into(),
                VertexOption::Normal | VertexOption::Prelight => {
                    let statement = if option == VertexOption::Normal {
                        Statement::Normal
                    } else {
                        Statement::Prelight
                    };
                    let value = self.numbers_or_zeros(&mut complete).into();
                    self.emit(statement(value));
                }
            }
        }
        if !complete {
            self.fault(FaultKind::Missing, self.spelling);
        }
        Ok(Statement::Vertex(position, uv))
    }

    #[inline(always)]
    fn face(&mut self) -> Result<Statement<'a>, Missing> {
        let (first, faults) = (self.batch.corners.len(), self.batch.faults.len());
        let count = if self.command == Name::Polygon {
            self.polygon()?
        } else {
            let count = if self.command == Name::Quad { 4 } else { 3 };
            for _ in 0..count {
                self.corner()?;
            }
            Some(count)
        };
        // A number that reads as 0 has had its error, and no vertex 0 exists.
        let count = count.filter(|_| {
            !self.batch.faults[faults..]
                .iter()
                .any(|fault| matches!(fault.kind, FaultKind::BadNumber))
        });

        let mut tag = None;
        while let Some(option) = self.option() {
            match option {
                FaceOption::Tag => tag = Some(self.tag()?),
                FaceOption::Uv => _ = (self.number()?, self.number()?),
            }
        }
        Ok(count.map_or(Statement::NoEffect, |count| Statement::Face {
            corners: first as u32..(first + count) as u32,
            tag,
        }))
    }

    #[inline(always)]
    fn corner(&mut self) -> Result<(), Missing> {
        let number = self.whole()?;
        self.batch.corners.push(u32::try_from(number).unwrap_or(0));
        Ok(())
    }

    /// Reads a polygon's count and numbers, and tells how many of them to use.
    fn polygon(&mut self) -> Result<Option<usize>, Missing> {
        let before = self.lexer;
        let count = self.whole()?;
        let mut found = 0;
        while found < count && self.corner().is_ok() {
            found += 1;
        }
        while !self.lexer.at_line_break() && self.lexer.number().is_some() {
            found += 1;
        }
        if count < 3 {
            self.fault_at(FaultKind::FewCorners, before);
        } else if found != count {
            self.fault_at(FaultKind::PolygonNumbers { count, found }, before);
        }
        Ok((3..=found).contains(&count).then_some(count as usize))
    }

    fn tag(&mut self) -> Result<i32, Missing> {
        Ok(self.whole()?.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    fn store(&mut self, matrix: Affine3) -> usize {
        self.batch.matrices.push(matrix);
        self.batch.matrices.len() - 1
    }

    fn translate(&mut self, which: Matrix) -> Result<Statement<'a>, Missing> {
        let offset = self.vector()?;
        if which == Matrix::Joint {
            self.emit(Statement::Uses(Extension::TranslateJoint));
        }
        Ok(Statement::Compose(
            which,
            self.store(Affine3::from_translation(offset)),
        ))
    }

    fn rotate(&mut self, which: Matrix) -> Result<Statement<'a>, Missing> {
        let (axis, degrees) = (self.vector()?, self.number()?);
        let Some(axis) = axis.as_dvec3().try_normalize() else {
            self.fault(FaultKind::ZeroAxis, self.spelling);
            return Ok(Statement::NoEffect);
        };
        // Quarter turns come out exact, so that flat things stay flat.
        let turn = DAffine3::from_axis_angle(axis, f64::from(degrees).to_radians()).to_cols_array();
        let turn = turn.map(|value| {
            if value.abs() < 1e-12 {
                0.0
            } else {
                value as f32
            }
        });
        Ok(Statement::Compose(
            which,
            self.store(Affine3::from_cols_array(&turn)),
        ))
    }

    fn transform(&mut self, which: Matrix) -> Result<Statement<'a>, Missing> {
        let mut numbers = [0.0; 16];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(Statement::Replace(
            which,
            self.store(Affine3::from_mat4(Mat4::from_cols_array(&numbers))),
        ))
    }

    /// Reads numbers that belong between 0 and 1, with one warning for all that do not.
    fn fractions<const N: usize>(&mut self) -> Result<[f32; N], Missing> {
        let (mut numbers, mut first_outside) = ([0.0; N], None);
        for number in &mut numbers {
            let before = self.lexer;
            let value = self.number()?;
            *number = value.clamp(0.0, 1.0);
            if *number != value {
                first_outside.get_or_insert(before);
            }
        }
        if let Some(before) = first_outside {
            self.fault_at(FaultKind::OutOfRange, before);
        }
        Ok(numbers)
    }

    /// Reads one number, or the mean of three.
    fn level(&mut self) -> Result<f32, Missing> {
        let first = self.number()?;
        let second = self.lexer;
        let has_three = self.value_word().is_some() && self.value_word().is_some();
        self.lexer = second;
        Ok(if has_three {
            ((f64::from(first) + f64::from(self.number()?) + f64::from(self.number()?)) / 3.0)
                as f32
        } else {
            first
        })
    }

    fn texture(&mut self) -> Result<Statement<'a>, Missing> {
        let unless_null =
            |name: &'a str| Some(name).filter(|name| !name.eq_ignore_ascii_case("null"));
        let (name, mut mask) = (self.name()?, None);
        while let Some(option) = self.option::<TextureOption>() {
            let other = self.name()?;
            if option == TextureOption::Mask {
                mask = unless_null(other);
            }
        }
        self.emit_at(
            name,
            Statement::Material(MaterialEdit::Texture(unless_null(name))),
        );
        if let Some(mask) = mask {
            self.emit_at(mask, Statement::Material(MaterialEdit::Mask(mask)));
        }
        Ok(Statement::NoEffect)
    }

    /// Reads a list of modes, and tells what becomes of `drawn`, the only one that shows.
    fn modes<K: Keyword + PartialEq>(
        &mut self,
        change: SetEdit,
        drawn: K,
    ) -> Result<Option<bool>, Missing> {
        let first = self.keyword::<K>()?;
        let (mut any_known, mut is_named) = (first.is_some(), first == Some(drawn));
        loop {
            if let Some(mode) = self.option_here::<K>() {
                (any_known, is_named) = (true, is_named || mode == drawn);
            } else if let Some(word) = self.plain_word() {
                self.fault(FaultKind::UnknownKeyword, word);
            } else {
                break;
            }
        }
        Ok(match change {
            SetEdit::Replace => any_known.then_some(is_named),
            SetEdit::Add => is_named.then_some(true),
            SetEdit::Remove => is_named.then_some(false),
        })
    }

    /// Reads a count of at least `least`; a smaller one is reported and clears `valid`.
    fn count(&mut self, least: i64, valid: &mut bool) -> Result<u32, Missing> {
        let before = self.lexer;
        let count = self.whole()?;
        if count < least && std::mem::take(valid) {
            self.fault_at(
                if least > 0 {
                    FaultKind::FewSides
                } else {
                    FaultKind::NegativeDensity
                },
                before,
            );
        }
        Ok(count.clamp(least, u32::MAX.into()) as u32)
    }

    fn primitive(&mut self) -> Result<Statement<'a>, Missing> {
        let valid = &mut true;
        let shape = match self.command {
            Name::Cone => Shape::Cone {
                height: self.number()?,
                radius: self.number()?,
                sides: self.count(3, valid)?,
            },
            Name::Disc => Shape::Disc {
                height: self.number()?,
                radius: self.number()?,
                sides: self.count(3, valid)?,
            },
            Name::Cylinder => {
                let [height, bottom, top] = self.vector()?.into();
                Shape::Cylinder {
                    height,
                    bottom,
                    top,
                    sides: self.count(3, valid)?,
                }
            }
            Name::Sphere => match (self.number()?, self.count(0, valid)?) {
                (size, 0) => Shape::Block {
                    size: Vec3::splat(size),
                },
                (radius, density) => Shape::Sphere { radius, density },
            },
            Name::Hemisphere => Shape::Hemisphere {
                radius: self.number()?,
                density: self.count(0, valid)?.max(1),
            },
            Name::Torus => {
                self.emit(Statement::Uses(Extension::Torus));
                let (ring, tube) = (self.number()?, self.number()?);
                Shape::Torus {
                    ring,
                    tube,
                    ring_sides: self.count(3, valid)?,
                    tube_sides: self.count(3, valid)?,
                }
            }
            _ => Shape::Block {
                size: self.vector()?,
            },
        };
        if *valid && shape.triangles() > limits::PRIMITIVE_TRIANGLES {
            self.fault(FaultKind::HugePrimitive, self.spelling);
            *valid = false;
        }
        Ok(if *valid {
            Statement::Primitive(shape)
        } else {
            Statement::NoEffect
        })
    }
}
