//! The vocabulary: command names and keywords.

use super::statement::{Block, Matrix};
use crate::tree::{AddressMode, Billboard, GeometrySampling, LightSampling};

/// A set of words that ignore letter case.
pub trait Keyword: Copy + 'static {
    const WORDS: &[(&str, Self)];

    #[inline(always)]
    fn parse(word: &str) -> Option<Self> {
        // Known words are all letters, and only a letter's two cases differ in this bit alone.
        let is_same = |known: &str| {
            known.len() == word.len()
                && known
                    .bytes()
                    .zip(word.bytes())
                    .fold(0, |all, (a, b)| all | (a ^ b))
                    & !0x20
                    == 0
        };
        let known = Self::WORDS.iter().find(|(known, _)| is_same(known));
        known.map(|&(_, keyword)| keyword)
    }
}

/// How a command changes a set of modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetEdit {
    Replace,
    Add,
    Remove,
}

/// Whether a placed prototype or script keeps its materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Materials {
    Own,
    Current,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Vertex,
    Triangle,
    Quad,
    Polygon,
    Begin(Block),
    End(Block),
    Instance(Materials),
    Include(Materials),
    Tag,
    Identity(Matrix),
    Translate(Matrix),
    Rotate(Matrix),
    Transform(Matrix),
    Scale,
    Color,
    Opacity,
    Surface,
    Ambient,
    Diffuse,
    Specular,
    Texture,
    TextureModes(SetEdit),
    MaterialModes(SetEdit),
    TextureAddressMode,
    LightSampling,
    GeometrySampling,
    AxisAlignment,
    Block,
    Cone,
    Cylinder,
    Disc,
    Sphere,
    Hemisphere,
    Torus,
    /// Valid with any words after it, and of no effect on the picture.
    NotDrawn,
}

impl Keyword for Name {
    // The search is linear, so the commands that fill large files come first.
    const WORDS: &[(&str, Self)] = &[
        ("Vertex", Name::Vertex),
        ("Triangle", Name::Triangle),
        ("Quad", Name::Quad),
        ("Polygon", Name::Polygon),
        ("Color", Name::Color),
        ("ClumpBegin", Name::Begin(Block::Clump)),
        ("ClumpEnd", Name::End(Block::Clump)),
        ("TransformBegin", Name::Begin(Block::Transform)),
        ("TransformEnd", Name::End(Block::Transform)),
        ("Translate", Name::Translate(Matrix::Current)),
        ("Rotate", Name::Rotate(Matrix::Current)),
        ("Scale", Name::Scale),
        ("Transform", Name::Transform(Matrix::Current)),
        ("Identity", Name::Identity(Matrix::Current)),
        ("ProtoInstance", Name::Instance(Materials::Own)),
        ("ProtoInstanceGeometry", Name::Instance(Materials::Current)),
        ("VertexExt", Name::Vertex),
        ("TriangleExt", Name::Triangle),
        ("QuadExt", Name::Quad),
        ("PolygonExt", Name::Polygon),
        ("Texture", Name::Texture),
        ("TextureExt", Name::Texture),
        ("Opacity", Name::Opacity),
        ("Surface", Name::Surface),
        ("Ambient", Name::Ambient),
        ("Diffuse", Name::Diffuse),
        ("Specular", Name::Specular),
        ("Tag", Name::Tag),
        ("ProtoBegin", Name::Begin(Block::Proto)),
        ("ProtoEnd", Name::End(Block::Proto)),
        ("MaterialBegin", Name::Begin(Block::Material)),
        ("MaterialEnd", Name::End(Block::Material)),
        ("JointTransformBegin", Name::Begin(Block::JointTransform)),
        ("JointTransformEnd", Name::End(Block::JointTransform)),
        ("ModelBegin", Name::Begin(Block::Model)),
        ("ModelEnd", Name::End(Block::Model)),
        ("IdentityJoint", Name::Identity(Matrix::Joint)),
        ("TranslateJoint", Name::Translate(Matrix::Joint)),
        ("RotateJoint", Name::Rotate(Matrix::Joint)),
        ("TransformJoint", Name::Transform(Matrix::Joint)),
        ("LightSampling", Name::LightSampling),
        ("GeometrySampling", Name::GeometrySampling),
        ("TextureModes", Name::TextureModes(SetEdit::Replace)),
        ("TextureMode", Name::TextureModes(SetEdit::Replace)),
        ("AddTextureMode", Name::TextureModes(SetEdit::Add)),
        ("RemoveTextureMode", Name::TextureModes(SetEdit::Remove)),
        ("MaterialModes", Name::MaterialModes(SetEdit::Replace)),
        ("MaterialMode", Name::MaterialModes(SetEdit::Replace)),
        ("AddMaterialMode", Name::MaterialModes(SetEdit::Add)),
        ("RemoveMaterialMode", Name::MaterialModes(SetEdit::Remove)),
        ("TextureAddressMode", Name::TextureAddressMode),
        ("AxisAlignment", Name::AxisAlignment),
        ("Block", Name::Block),
        ("Cone", Name::Cone),
        ("Cylinder", Name::Cylinder),
        ("Disc", Name::Disc),
        ("Sphere", Name::Sphere),
        ("Hemisphere", Name::Hemisphere),
        ("Torus", Name::Torus),
        ("Include", Name::Include(Materials::Own)),
        ("IncludeGeometry", Name::Include(Materials::Current)),
        ("Hints", Name::NotDrawn),
        ("AddHint", Name::NotDrawn),
        ("RemoveHint", Name::NotDrawn),
        ("Collision", Name::NotDrawn),
        ("TextureMipmapState", Name::NotDrawn),
        ("RandomUVs", Name::NotDrawn),
        ("Seamless", Name::NotDrawn),
        ("OpacityFix", Name::NotDrawn),
        ("Trace", Name::NotDrawn),
        ("TextureDithering", Name::NotDrawn),
        ("TextureGammaCorrection", Name::NotDrawn),
    ];
}

impl Name {
    /// The arguments that it takes, for messages.
    pub fn usage(self) -> &'static str {
        match self {
            Name::Vertex => "x y z, then optionally UV u v, Normal x y z and Prelight r g b",
            Name::Triangle => "three vertex numbers, then optionally Tag n",
            Name::Quad => "four vertex numbers, then optionally Tag n",
            Name::Polygon => "a count and that many vertex numbers, then optionally Tag n",
            Name::Begin(Block::Clump) => "at most a label",
            Name::Begin(Block::Proto) | Name::Instance(_) | Name::Include(_) => "one name",
            Name::Begin(_) | Name::End(_) | Name::Identity(_) => "no arguments",
            Name::Tag => "one whole number",
            Name::Translate(_) | Name::Scale => "x y z",
            Name::Rotate(_) => "an axis x y z and an angle in degrees",
            Name::Transform(_) => "sixteen numbers",
            Name::Color => "red, green and blue",
            Name::Opacity => "one number",
            Name::Surface => "ambient, diffuse and specular",
            Name::Ambient | Name::Diffuse | Name::Specular => "one number, or red, green and blue",
            Name::Texture => "a name or NULL, then optionally Mask and a name",
            Name::TextureModes(_) => "any of Lit, Foreshorten, Filter and Trilinear, or Null",
            Name::MaterialModes(_) => "Double, Decal, Null or None",
            Name::TextureAddressMode => "Wrap, Mirror or Clamp",
            Name::LightSampling => "Facet or Vertex",
            Name::GeometrySampling => "Solid, Wireframe or Pointcloud",
            Name::AxisAlignment => "None, ZOrientX, ZOrientY or XYZ",
            Name::Block => "width, height and depth",
            Name::Cone | Name::Disc => "height, radius and sides",
            Name::Cylinder => "height, bottom radius, top radius and sides",
            Name::Sphere | Name::Hemisphere => "radius and density",
            Name::Torus => "ring radius, tube radius, ring sides and tube sides",
            Name::NotDrawn => "any words",
        }
    }

    pub fn is_primitive(self) -> bool {
        matches!(
            self,
            Name::Block
                | Name::Cone
                | Name::Cylinder
                | Name::Disc
                | Name::Sphere
                | Name::Hemisphere
                | Name::Torus
        )
    }

    /// Whether it gives a model structure or geometry.
    pub fn builds(self) -> bool {
        self.is_primitive()
            || matches!(
                self,
                Name::Begin(_) | Name::Vertex | Name::Instance(_) | Name::Include(_)
            )
    }

    /// Whether its first argument is a name or keyword, which may be spelt like a command.
    pub fn takes_name(self) -> bool {
        matches!(
            self,
            Name::Begin(Block::Proto)
                | Name::Instance(_)
                | Name::Include(_)
                | Name::Texture
                | Name::LightSampling
        )
    }

    /// The command that a misspelt word most likely means, if any is close.
    pub fn nearest(word: &str) -> Option<&'static str> {
        crate::text::nearest(word, Name::WORDS.iter().map(|&(known, _)| known))
    }
}

/// Declares an enum whose variants are spelt as their words are.
macro_rules! keywords {
    ($name:ident: $($variant:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl Keyword for $name {
            const WORDS: &[(&str, Self)] = &[$((stringify!($variant), $name::$variant)),*];
        }
    };
}

keywords!(VertexOption: Uv, Normal, Prelight);
keywords!(FaceOption: Tag, Uv);
keywords!(TextureOption: Mask, Bump, Normal, Specular);
keywords!(TextureMode: Lit, Foreshorten, Filter, Trilinear, Null);
keywords!(MaterialMode: Double, Decal, Null, None);

impl Keyword for LightSampling {
    const WORDS: &[(&str, Self)] = &[
        ("Facet", LightSampling::Facet),
        ("Vertex", LightSampling::Vertex),
    ];
}

impl Keyword for GeometrySampling {
    const WORDS: &[(&str, Self)] = &[
        ("Solid", GeometrySampling::Solid),
        ("Wireframe", GeometrySampling::Wireframe),
        ("Pointcloud", GeometrySampling::Pointcloud),
    ];
}

impl Keyword for AddressMode {
    const WORDS: &[(&str, Self)] = &[
        ("Wrap", AddressMode::Wrap),
        ("Mirror", AddressMode::Mirror),
        ("Clamp", AddressMode::Clamp),
    ];
}

impl Keyword for Billboard {
    const WORDS: &[(&str, Self)] = &[
        ("None", Billboard::None),
        ("ZOrientX", Billboard::AboutY),
        ("ZOrientY", Billboard::AboutY),
        ("XYZ", Billboard::Free),
    ];
}

/// Whether a word after `command` is one of its options, and so no command of its own.
pub fn is_option(command: Name, word: &str) -> bool {
    match command {
        Name::Vertex => VertexOption::parse(word).is_some(),
        Name::Triangle | Name::Quad | Name::Polygon => FaceOption::parse(word).is_some(),
        Name::Texture => TextureOption::parse(word).is_some(),
        Name::TextureModes(_) => TextureMode::parse(word).is_some(),
        Name::MaterialModes(_) => MaterialMode::parse(word).is_some(),
        _ => false,
    }
}
