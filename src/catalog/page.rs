//! Puts the template, the style, the script and the data together as one page.

use super::data::SiteData;
use crate::output::OutputError;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

const TEMPLATE: &str = include_str!("site/index.html");
const STYLE: &str = include_str!("site/style.css");
/// They are joined in this order into one module, since a page that is opened from disk cannot import any.
const SCRIPTS: [&str; 4] = [
    include_str!("site/data.js"),
    include_str!("site/cards.js"),
    include_str!("site/details.js"),
    include_str!("site/main.js"),
];

/// The template has `@@name@@` where something is filled in.
const SLOT_MARK: &str = "@@";

pub fn html(data: &SiteData) -> Result<Vec<u8>, OutputError> {
    let mut html = Vec::new();
    for part in TEMPLATE.split(SLOT_MARK) {
        match part {
            "title" => html.extend(escape_text(&data.title).bytes()),
            "style" => html.extend(STYLE.bytes()),
            "script" => html.extend(SCRIPTS.join("\n").bytes()),
            "data" => {
                let mut serializer = Serializer::with_formatter(&mut html, ScriptSafeJson);
                data.serialize(&mut serializer).map_err(io::Error::from)?;
            }
            markup => html.extend(markup.bytes()),
        }
    }
    Ok(html)
}

/// For the content of an element, and not for an attribute.
fn escape_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// JSON with no `<` in it, so that no name can end the element that holds it.
struct ScriptSafeJson;

impl Formatter for ScriptSafeJson {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        writer.write_all(fragment.replace('<', "\\u003c").as_bytes())
    }
}
