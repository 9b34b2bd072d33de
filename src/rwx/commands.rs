//! The one table of commands: how each is spelt, what it takes and what it means.

use super::keywords::{
    FaceOption, Keyword, KeywordSpec, MaterialMode, TextureMode, TextureOption, VertexOption,
    is_spelling_of,
};
use super::syntax::Operands::{AnyOf, AnyWords, Name, Nothing, Numbers, OneOf, OptionalLabel};
use super::syntax::{NameKind, Syntax};
use crate::text;
use crate::tree::{AddressMode, Billboard, GeometrySampling, LightSampling};

/// One row of the table.
#[derive(Clone, Copy, Debug)]
pub struct CommandSpec {
    /// The usual spelling comes first.
    pub spellings: &'static [&'static str],
    pub syntax: Syntax,
    /// One plain sentence.
    pub meaning: &'static str,
    /// The heading under which a reference lists it.
    pub family: &'static str,
}

/// Declares [`CommandKind`] from rows of the form `Spelling | OtherSpelling: operands, Options => "Meaning.";`.
/// A line of the form `["Family"]` heads each run of rows.
macro_rules! commands {
    (@options) => { &[] as &[KeywordSpec] };
    (@options $options:ty) => { <$options>::WORDS };
    ($(
        [$family:literal]
        $($name:ident $(| $alias:ident)*: $operands:expr $(, $options:ty)? => $meaning:literal;)*
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum CommandKind {
            $($(#[doc = $meaning] $name,)*)*
        }

        impl CommandKind {
            pub const ALL: &[CommandKind] = &[$($(CommandKind::$name,)*)*];

            /// The command that a word spells, in any letter case.
            #[inline]
            pub fn parse(word: &str) -> Option<CommandKind> {
                $($(if is_spelling_of(stringify!($name), word) $(|| is_spelling_of(stringify!($alias), word))* {
                    return Some(CommandKind::$name);
                })*)*
                None
            }

            pub fn spec(self) -> &'static CommandSpec {
                const SPECS: &[CommandSpec] = &[$($(CommandSpec {
                    spellings: &[stringify!($name) $(, stringify!($alias))*],
                    syntax: Syntax { operands: $operands, options: commands!(@options $($options)?) },
                    meaning: $meaning,
                    family: $family,
                },)*)*];
                &SPECS[self as usize]
            }
        }
    };
}

// Words are tried in this order, so the commands that fill large files come first.
commands! {
    ["Vertices and faces"]
    Vertex | VertexExt: Numbers("x y z"), VertexOption
        => "Adds a point under the current transform, which takes the next vertex number of its clump or prototype.";
    Triangle | TriangleExt: Numbers("three vertex numbers"), FaceOption
        => "Adds a face with three corners, listed counter-clockwise as seen from its front.";
    Quad | QuadExt: Numbers("four vertex numbers"), FaceOption
        => "Adds a face with four corners, listed counter-clockwise as seen from its front.";
    Polygon | PolygonExt: Numbers("a count and that many vertex numbers"), FaceOption
        => "Adds a face with three or more corners, listed counter-clockwise as seen from its front.";

    ["Structure"]
    ModelBegin: Nothing
        => "Begins the model.";
    ModelEnd: Nothing
        => "Ends the model, so that nothing after it is drawn.";
    ClumpBegin: OptionalLabel
        => "Begins a part that is placed by the current transform and numbers its own vertices from 1.";
    ClumpEnd: Nothing
        => "Ends a clump, and restores the transforms and the material that were in force before it.";
    ProtoBegin: Name(NameKind::Prototype)
        => "Begins a prototype, which is a named part that is drawn only where an instance places it.";
    ProtoEnd: Nothing
        => "Ends a prototype, and restores the transforms and the material that were in force before it.";
    ProtoInstance: Name(NameKind::Prototype)
        => "Places a prototype under the current transform, with its own materials.";
    ProtoInstanceGeometry: Name(NameKind::Prototype)
        => "Places a prototype under the current transform, and gives all its faces the current material.";
    Include: Name(NameKind::Script)
        => "Places the model of another script under the current transform, with its own materials.";
    IncludeGeometry: Name(NameKind::Script)
        => "Places the model of another script under the current transform, and gives all its faces the current material.";
    Tag: Numbers("one whole number")
        => "Labels the clump with a number, which in an avatar says what joint it is.";
    AxisAlignment: OneOf(Billboard::WORDS)
        => "Makes the whole model turn to face the camera, about Y only or about every axis.";

    ["Transforms"]
    TransformBegin: Nothing
        => "Saves the current transform.";
    TransformEnd: Nothing
        => "Restores the transform that TransformBegin saved.";
    Translate: Numbers("x y z")
        => "Moves what follows.";
    Rotate: Numbers("an axis x y z and an angle in degrees")
        => "Turns what follows about an axis, by the right-hand rule.";
    Scale: Numbers("x y z")
        => "Stretches what follows by a factor along each axis.";
    Transform: Numbers("sixteen numbers")
        => "Replaces the current transform with a matrix, given as the X, Y and Z axes and then the translation.";
    Identity: Nothing
        => "Resets the current transform, within the current clump.";
    JointTransformBegin: Nothing
        => "Saves the joint transform.";
    JointTransformEnd: Nothing
        => "Restores the joint transform that JointTransformBegin saved.";
    TranslateJoint: Numbers("x y z")
        => "Moves the joint of the clumps that follow.";
    RotateJoint: Numbers("an axis x y z and an angle in degrees")
        => "Turns the joint of the clumps that follow about an axis, by the right-hand rule.";
    TransformJoint: Numbers("sixteen numbers")
        => "Replaces the joint transform with a matrix, given as for Transform.";
    IdentityJoint: Nothing
        => "Resets the joint transform.";

    ["Materials"]
    MaterialBegin: Nothing
        => "Saves the current material.";
    MaterialEnd: Nothing
        => "Restores the material that MaterialBegin saved.";
    Color: Numbers("red, green and blue")
        => "Sets the colour of faces that have no texture, with values from 0 to 1.";
    Opacity: Numbers("one number")
        => "Sets how solid faces are, from 0 for invisible to 1 for opaque.";
    Surface: Numbers("ambient, diffuse and specular")
        => "Sets how much of each kind of light faces give back.";
    Ambient: Numbers("one number, or red, green and blue")
        => "Sets how bright faces are where no light falls on them.";
    Diffuse: Numbers("one number, or red, green and blue")
        => "Sets how much faces brighten as they turn toward the light.";
    Specular: Numbers("one number, or red, green and blue")
        => "Sets how strong the highlight on faces is.";
    Texture | TextureExt: Name(NameKind::Image), TextureOption
        => "Sets the image that covers faces, and perhaps a mask that is black where they are clear.";
    TextureModes | TextureMode: AnyOf(TextureMode::WORDS)
        => "Replaces the texture modes, of which Lit lets light and shade fall on the texture.";
    AddTextureMode: AnyOf(TextureMode::WORDS)
        => "Switches texture modes on, and leaves the others as they are.";
    RemoveTextureMode: AnyOf(TextureMode::WORDS)
        => "Switches texture modes off, and leaves the others as they are.";
    MaterialModes | MaterialMode: AnyOf(MaterialMode::WORDS)
        => "Replaces the material modes, of which Double shows faces from both sides.";
    AddMaterialMode: AnyOf(MaterialMode::WORDS)
        => "Switches material modes on, and leaves the others as they are.";
    RemoveMaterialMode: AnyOf(MaterialMode::WORDS)
        => "Switches material modes off, and leaves the others as they are.";
    TextureAddressMode: OneOf(AddressMode::WORDS)
        => "Says whether a texture repeats, mirrors or extends its edge where a UV lies outside 0 to 1.";
    LightSampling: OneOf(LightSampling::WORDS)
        => "Says whether faces are shaded flat, or smoothly across the vertices that they share.";
    GeometrySampling: OneOf(GeometrySampling::WORDS)
        => "Says whether faces are drawn filled, as outlines or as their corners.";

    ["Primitives"]
    Block: Numbers("width, height and depth")
        => "Adds a box that is centred on the origin.";
    Cone: Numbers("height, radius and sides")
        => "Adds a cone with no base that stands on the origin.";
    Cylinder: Numbers("height, bottom radius, top radius and sides")
        => "Adds a tube with no caps that stands on the origin.";
    Disc: Numbers("height, radius and sides")
        => "Adds a filled circle that faces up, at a height above the origin.";
    Sphere: Numbers("radius and density")
        => "Adds a ball that is centred on the origin, and is rounder the higher its density.";
    Hemisphere: Numbers("radius and density")
        => "Adds the upper half of a ball, open below.";
    Torus: Numbers("ring radius, tube radius, ring sides and tube sides")
        => "Adds a ring that lies flat around the origin.";

    ["Valid, but of no effect on the picture"]
    Hints: AnyWords
        => "Replaces RenderWare's hints on how to sort and store the clump, which do not change the picture here.";
    AddHint: AnyWords
        => "Adds to RenderWare's hints for the clump, which do not change the picture here.";
    RemoveHint: AnyWords
        => "Removes some of RenderWare's hints for the clump, which do not change the picture here.";
    Collision: AnyWords
        => "Tells Active Worlds whether visitors bump into the clump, which does not change the picture.";
    TextureMipmapState: AnyWords
        => "Tells Active Worlds whether to use mipmaps, which are always on here.";
    RandomUVs: AnyWords
        => "Is a switch for how Active Worlds maps textures, which does not change the picture here.";
    Seamless: AnyWords
        => "Is a switch for how Active Worlds joins an avatar's parts, which does not change the picture here.";
    OpacityFix: AnyWords
        => "Is a switch for how Active Worlds blends faces, which does not change the picture here.";
    Trace: AnyWords
        => "Switches RenderWare's log of the script on or off, which does not change the picture.";
    TextureDithering: AnyWords
        => "Tells RenderWare whether to dither textures, which is never done here.";
    TextureGammaCorrection: AnyWords
        => "Tells RenderWare whether to correct the gamma of textures, which is never done here.";
}

impl CommandSpec {
    /// The usual spelling.
    pub fn name(&self) -> &'static str {
        self.spellings[0]
    }
}

impl CommandKind {
    /// The spelling that a misspelt word most likely means, if any is close.
    pub fn nearest_spelling(word: &str) -> Option<&'static str> {
        let spellings = Self::ALL.iter().flat_map(|kind| kind.spec().spellings);
        text::nearest(word, spellings.copied())
    }

    pub fn begins_block(self) -> bool {
        use CommandKind::*;
        matches!(
            self,
            ModelBegin
                | ClumpBegin
                | ProtoBegin
                | TransformBegin
                | JointTransformBegin
                | MaterialBegin
        )
    }

    pub fn ends_block(self) -> bool {
        use CommandKind::*;
        matches!(
            self,
            ModelEnd | ClumpEnd | ProtoEnd | TransformEnd | JointTransformEnd | MaterialEnd
        )
    }

    /// Whether it gives a model structure or geometry.
    pub fn builds(self) -> bool {
        use CommandKind::*;
        let is_primitive = matches!(
            self,
            Block | Cone | Cylinder | Disc | Sphere | Hemisphere | Torus
        );
        let places_model = matches!(
            self,
            ProtoInstance | ProtoInstanceGeometry | Include | IncludeGeometry
        );
        self == Vertex || self.begins_block() || is_primitive || places_model
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_finds_its_own_row_in_any_case() {
        for &kind in CommandKind::ALL {
            for spelling in kind.spec().spellings {
                assert_eq!(CommandKind::parse(&spelling.to_lowercase()), Some(kind));
                assert_eq!(CommandKind::parse(&spelling.to_uppercase()), Some(kind));
            }
        }
        assert_eq!(CommandKind::parse("Verte"), None);
        assert_eq!(CommandKind::parse("Verte8"), None);
    }

    #[test]
    fn every_meaning_is_one_sentence() {
        for kind in CommandKind::ALL {
            let meaning = kind.spec().meaning;
            assert!(meaning.ends_with('.'), "{meaning}");
            assert!(!meaning.contains(". "), "{meaning}");
        }
    }

    #[test]
    fn usage_lists_keywords_and_options() {
        let usage = |kind: CommandKind| kind.spec().syntax.usage();
        assert_eq!(
            usage(CommandKind::Vertex),
            "x y z, then optionally UV u v, Normal x y z and Prelight r g b"
        );
        assert_eq!(
            usage(CommandKind::TextureAddressMode),
            "Wrap, Mirror or Clamp"
        );
    }
}
