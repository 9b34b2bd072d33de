//! Small things that several panels draw.

mod buttons;
mod icon;
mod images;
pub mod rows;
mod strip;
mod text;

pub use buttons::{flat_button, menu_item, named, on_click, severity_chip, tick_room};
pub use icon::{Icon, paint_severity};
pub use images::{
    ImageCache, WHOLE_TEXTURE, color_image, describe_image, paint_checkerboard, paint_thumbnail,
    want_thumbnails,
};
pub use strip::{HEADER_HEIGHT, field, from_left, header, tabs};
pub use text::{paint_empty, paint_job, paint_line, path_tail, sentence, weak};
