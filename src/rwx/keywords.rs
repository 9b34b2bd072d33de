//! The words that follow a command: its options and its keywords.

use crate::tree::{AddressMode, Billboard, GeometrySampling, LightSampling};

/// How an option or a keyword is written.
#[derive(Clone, Copy, Debug)]
pub struct KeywordSpec {
    pub spelling: &'static str,
    /// What follows it, as a message shows that. It is empty if nothing does.
    pub values: &'static str,
}

/// An enum that a script writes as one of a set of words, in any letter case.
pub trait Keyword: Copy + PartialEq {
    const WORDS: &[KeywordSpec];

    fn parse(word: &str) -> Option<Self>;
}

/// Whether `word` is `known`, which must be all ASCII letters, in any letter case.
#[inline(always)]
pub fn is_spelling_of(known: &str, word: &str) -> bool {
    /// The only bit in which the two cases of an ASCII letter differ.
    const CASE_BIT: u8 = 0x20;
    if known.len() != word.len() {
        return false;
    }
    // This has no branch for each letter, which makes it faster than `eq_ignore_ascii_case`.
    let mut differences = 0;
    for (a, b) in known.bytes().zip(word.bytes()) {
        differences |= a ^ b;
    }
    differences & !CASE_BIT == 0
}

/// Implements [`Keyword`] from rows of the form `"Spelling" ("values") => Variant`. The values may be left out.
macro_rules! keywords {
    ($name:ident { $($spelling:literal $(($values:literal))? => $variant:ident,)* }) => {
        impl Keyword for $name {
            const WORDS: &[KeywordSpec] = &[
                $(KeywordSpec { spelling: $spelling, values: concat!("" $(, $values)?) },)*
            ];

            #[inline(always)]
            fn parse(word: &str) -> Option<Self> {
                $(if is_spelling_of($spelling, word) {
                    return Some($name::$variant);
                })*
                None
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertexOption {
    Uv,
    Normal,
    Prelight,
}

keywords!(VertexOption {
    "UV" ("u v") => Uv,
    "Normal" ("x y z") => Normal,
    "Prelight" ("r g b") => Prelight,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceOption {
    Tag,
    Uv,
}

keywords!(FaceOption {
    "Tag" ("n") => Tag,
    "UV" ("u v") => Uv,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureOption {
    Mask,
    Bump,
    Normal,
    Specular,
}

keywords!(TextureOption {
    "Mask" ("name") => Mask,
    "Bump" ("name") => Bump,
    "Normal" ("name") => Normal,
    "Specular" ("name") => Specular,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureMode {
    Lit,
    Foreshorten,
    Filter,
    Trilinear,
    Null,
}

keywords!(TextureMode {
    "Lit" => Lit,
    "Foreshorten" => Foreshorten,
    "Filter" => Filter,
    "Trilinear" => Trilinear,
    "Null" => Null,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialMode {
    Double,
    Decal,
    Null,
}

keywords!(MaterialMode {
    "Double" => Double,
    "Decal" => Decal,
    "Null" => Null,
    "None" => Null,
});

keywords!(LightSampling {
    "Facet" => Facet,
    "Vertex" => Vertex,
});

keywords!(GeometrySampling {
    "Solid" => Solid,
    "Wireframe" => Wireframe,
    "Pointcloud" => Pointcloud,
});

keywords!(AddressMode {
    "Wrap" => Wrap,
    "Mirror" => Mirror,
    "Clamp" => Clamp,
});

keywords!(Billboard {
    "None" => None,
    "ZOrientX" => AboutY,
    "ZOrientY" => AboutY,
    "XYZ" => Free,
});
