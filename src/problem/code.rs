//! The one table of problem codes. `docs/problems.md` is generated from it.

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Something is not drawn as written.
    Error,
    /// It is drawn, but suspect.
    Warning,
    /// Advice; a valid file may have notes.
    Note,
}

impl Severity {
    /// Every severity, the worst first.
    pub const ALL: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

    /// `error`, `warning` or `note`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

macro_rules! codes {
    ($($variant:ident, $name:literal, $severity:ident, $cause:literal, $remedy:literal;)*) => {
        /// The kind of a problem. Its [name](Code::name) is stable, so scripts may depend on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $cause] $variant,)*
        }

        impl Code {
            /// Every code, errors first.
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            /// The stable name, such as `unknown-command`.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            /// How much a problem of this kind matters.
            pub fn severity(self) -> Severity {
                match self { $(Code::$variant => Severity::$severity,)* }
            }

            /// What leads to this problem, and what becomes of the model.
            pub fn cause(self) -> &'static str {
                match self { $(Code::$variant => $cause,)* }
            }

            /// What to do about it.
            pub fn remedy(self) -> &'static str {
                match self { $(Code::$variant => $remedy,)* }
            }
        }
    };
}

codes! {
    UnknownCommand, "unknown-command", Error,
        "A word stands where a command should, and is none. The rest of its line is skipped.",
        "Correct the spelling, or start the line with `#` to make it a comment.";
    BadNumber, "bad-number", Error,
        "A value is not a number, is too large, or has a fraction where a whole number is needed. It reads as 0.",
        "Write numbers like `1`, `-0.5` or `1e3`, with a point and not a comma before the fraction.";
    MissingArgument, "missing-argument", Error,
        "A command has too few arguments and is skipped. A Vertex or an XPGL point is kept, with 0 for what is missing.",
        "Add what is missing, on the same line.";
    UnclosedBlock, "unclosed-block", Error,
        "A block is begun and never ended. It lasts until the block around it ends.",
        "Add the matching end, or check whether the file was cut off.";
    UnmatchedEnd, "unmatched-end", Error,
        "An end has no open block of its kind to close, and is ignored.",
        "Remove it, or add the matching begin.";
    UndefinedVertex, "undefined-vertex", Error,
        "A face names a vertex that its own clump or prototype has not defined yet. The face is left out.",
        "Count from 1 in each clump, and define vertices before the faces that use them.";
    BadPolygon, "bad-polygon", Error,
        "A Polygon has under three corners, fewer vertex numbers than its count, or a long outline that crosses itself. It is left out.",
        "Write the number of corners first, then that many vertex numbers in order around the outline.";
    BadPrimitive, "bad-primitive", Error,
        "A primitive has under three sides or a negative density. It is left out.",
        "Give it 3 or more sides, or a density of 0 or more.";
    ZeroAxis, "zero-axis", Error,
        "A rotation is about the axis 0 0 0, and does nothing.",
        "Give the axis first and the angle last, as in `Rotate 0 1 0 90`.";
    UndefinedPrototype, "undefined-prototype", Error,
        "An instance names a prototype that the file does not define. Nothing is placed.",
        "Correct the name, or add the prototype between ProtoBegin and ProtoEnd.";
    NestedTooDeep, "nested-too-deep", Error,
        "Blocks, prototypes or includes lie inside one another past the limit. The deeper ones are left out.",
        "Look for a missing end, or for a prototype or script that places itself.";
    MissingInclude, "missing-include", Error,
        "An included script is not found, or cannot be read. Nothing is placed.",
        "Put the script beside the model, or add its folder to those that are searched.";
    UndecodableName, "undecodable-name", Error,
        "A name holds bytes that are not valid in the encoding that it was read with. It matches no prototype and no file.",
        "Choose the encoding that it was saved in, such as windows-1252 or shift_jis, or save the file as UTF-8.";
    Overflow, "overflow", Error,
        "Transforms carry a position beyond the range of numbers. What they would place is left out.",
        "Use smaller values in Scale, Translate and Transform.";
    BadHeader, "bad-header", Error,
        "The first data line of an XPGL file is not a header. Nothing is drawn.",
        "Start with `type;kinds;count`, as in `T;VT;36`.";
    TooLarge, "too-large", Error,
        "A file, primitive, image or total is past one of the program's limits. A single item is left out; a total refuses the model.",
        "Lower the density, scale the image down, or split the model.";
    UnreadableFile, "unreadable-file", Error,
        "The file does not exist, may not be read, or is a damaged archive or a damaged model in another format.",
        "Check the path and its permissions, or fetch the file again.";
    PasswordNeeded, "password-needed", Error,
        "The archive is locked, and no password or a wrong one was given.",
        "Give the archive's password, which is usually the same for a whole object path.";
    NotAModel, "not-a-model", Error,
        "The file is no model, or is one in a format that is not read.",
        "Open the model's script instead; the message says what this file is.";
    BadSequence, "bad-sequence", Error,
        "An animation is cut off, absurd, or in a form that is not read.",
        "Use a binary Active Worlds `.seq`, or a text one that starts with `AWSQ`.";
    ExtraArgument, "extra-argument", Warning,
        "A command or an XPGL point has more values than it takes. They are ignored, and the rest is used.",
        "Remove them, or put `#` before them if they are a comment.";
    PolygonCount, "polygon-count", Warning,
        "A Polygon has more vertex numbers than its count. The first ones are used.",
        "Make the count match the numbers after it.";
    DuplicatePrototype, "duplicate-prototype", Warning,
        "Two prototypes have the same name. The first is used throughout, while RenderWare would switch to the later one.",
        "Rename or remove one of them.";
    NameCutShort, "name-cut-short", Warning,
        "A `#` touches the name of a texture, prototype or include. It starts a comment here, while RenderWare would keep it in the name.",
        "Put the whole name in double quotes, or put a space before the `#` if a comment is meant.";
    OutOfRange, "out-of-range", Warning,
        "A colour or an opacity lies outside 0 to 1, and is clamped.",
        "Divide values that run up to 255 by 255.";
    UnknownKeyword, "unknown-keyword", Warning,
        "A sampling, mode or alignment word is not known, and is ignored.",
        "Use one of the words that the message lists.";
    AfterModelEnd, "after-model-end", Warning,
        "Commands follow ModelEnd. None of them is drawn.",
        "Move ModelEnd to the end of the file.";
    MissingTexture, "missing-texture", Warning,
        "A texture or mask is in none of the folders searched. Faces show their Color instead.",
        "Put the image beside the model or in a `textures` folder, or add its folder to those that are searched.";
    UnreadableTexture, "unreadable-texture", Warning,
        "A texture or mask is found, but holds no image that can be read. Faces show their Color instead.",
        "Save it again in a common format, such as JPEG, PNG or BMP.";
    MissingModel, "missing-model", Warning,
        "An `avatars.dat` names a model that is not beside it, nor in an `avatars` or `models` folder.",
        "Add the model, or correct the name after `geometry=`.";
    MissingSequence, "missing-sequence", Warning,
        "An `avatars.dat` names a sequence that is not beside it, nor in a `seqs` folder or the avatar's own zip.",
        "Add the sequence, or correct its name.";
    CountMismatch, "count-mismatch", Warning,
        "An XPGL header's count does not match the points that follow. Every whole shape is drawn.",
        "Count shapes for the types L, T and Q, and points for all others.";
    NotImported, "not-imported", Warning,
        "A model in another format holds something that a script cannot, such as a normal map or a morph. It is left out or simplified.",
        "Bake it into the mesh or the base colour before you export, or do without it.";
    NothingDrawn, "nothing-drawn", Note,
        "The file is a model, but places no face and no primitive.",
        "Add faces after the vertices, or place a prototype with ProtoInstance.";
    UnusedPrototype, "unused-prototype", Note,
        "A prototype is never placed, so it only makes the file larger.",
        "Place it with ProtoInstance, or remove it.";
    UnusedVertices, "unused-vertices", Note,
        "Some vertices belong to no face.",
        "Check for a missing face. If you remove them, renumber the faces after them.";
    FlippedFace, "flipped-face", Note,
        "A one-sided face is wound against its neighbours, so it shows as a hole from their side.",
        "Reverse the order of its vertex numbers.";
    DefaultMaterial, "default-material", Note,
        "Faces are drawn before any Color or Surface is set. They show here, but RenderWare would draw them black.",
        "Set both before the first face, as in `Color .8 .8 .8` and `Surface .4 .6 0`.";
    FlatSurface, "flat-surface", Note,
        "An ambient value of 2 or more makes a surface fully bright even in Active Worlds, which halves it, so its diffuse and specular values shade nothing there.",
        "Lower the ambient value. Active Worlds recommends `Surface 1 1 0`.";
    NotPortable, "not-portable", Note,
        "The script uses a form that this program reads but RenderWare or Active Worlds would not accept.",
        "Write one command a line, build a torus from faces, and use TransformJoint in place of TranslateJoint.";
    MissingUvs, "missing-uvs", Note,
        "A face has a texture, but none of its vertices has a UV, so it shows one flat colour.",
        "Add `UV u v` to each Vertex, or put `Texture NULL` before the face.";
    AngleFirst, "angle-first", Note,
        "A rotation seems to have its angle before its axis, as in `Rotate 90 0 1 0`, so it turns by a degree at most.",
        "Give the axis first and the angle last, as in `Rotate 0 1 0 90`.";
    RepeatedVertex, "repeated-vertex", Note,
        "A solid face names the same vertex twice, so it loses a corner or has no area at all.",
        "Correct the vertex number, or write a face with fewer corners.";
    RepeatedFace, "repeated-face", Note,
        "A face has the same corners in the same direction as an earlier one, so the two are drawn over each other.",
        "Remove it. If it is meant for the back, reverse its vertex numbers.";
    ShortFilmStrip, "short-film-strip", Note,
        "An image is exactly two or three times as high as it is wide, so it flickers as a film strip.",
        "If it is meant to stand still, scale it to a square. The UVs stretch it back.";
    MetresAsUnits, "metres-as-units", Note,
        "An avatar is over 9 m high, or another model over 50 m. One unit is ten metres, so metres may have been typed as units.",
        "Put `Scale .1 .1 .1` before the first ClumpBegin.";
    RepeatedJoint, "repeated-joint", Note,
        "Two clumps of an avatar have the same tag, so a sequence turns both alike.",
        "Give one of them the tag of its own joint, or none.";
    MisplacedPivot, "misplaced-pivot", Note,
        "A Translate inside a joint's clump moves the limb but not the point that it turns about, so the limb swings off.",
        "Move the Translate before the joint's ClumpBegin.";
    MisspeltJoint, "misspelt-joint", Note,
        "A sequence has a track whose name is one slip from a joint's. The track moves nothing.",
        "Correct the track's name.";
}
