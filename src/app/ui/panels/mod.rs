//! The panels around the 3D view, and the screens that take its place.

pub mod gallery;
pub mod inspector;
mod light;
pub mod menu_bar;
pub mod notices;
mod outline;
pub mod problems;
pub mod sidebar;
pub mod source;
pub mod status_bar;
mod textures;
pub mod timeline;
pub mod welcome;

use crate::app::session::{Revisions, Session};

/// The state of every panel.
#[derive(Default)]
pub struct PanelsState {
    pub menu_bar: menu_bar::MenuBarState,
    pub sidebar: sidebar::SidebarState,
    pub source: source::SourceState,
    pub inspector: inspector::InspectorState,
    pub problems: problems::ProblemsState,
    pub timeline: timeline::TimelineState,
    pub gallery: gallery::GalleryState,
    pub welcome: welcome::WelcomeState,
    /// Of the document that the panels last saw.
    seen: Option<Revisions>,
}

impl PanelsState {
    /// Starts afresh for another model, and keeps each list's place when the same one is reloaded.
    /// Panels that are not shown must keep up too, since a map leads over only one reload.
    pub fn follow(&mut self, session: &Session) {
        let Some(document) = &session.document else {
            return;
        };
        let now = document.revisions;
        match self.seen {
            Some(seen) if seen.model == now.model => {}
            Some(seen) if seen.document == now.document => {
                let map = document.map_from(seen.model);
                self.source.follow_reload(document, map);
                self.sidebar.outline.follow_reload(document, map);
            }
            _ => {
                self.sidebar.outline = outline::OutlineState::new(document);
                self.sidebar.textures = Default::default();
                self.source = Default::default();
                self.problems = Default::default();
            }
        }
        self.seen = Some(now);
    }

    pub fn forget_textures(&mut self) {
        self.sidebar.textures = Default::default();
        self.welcome = Default::default();
        self.gallery.forget_textures();
    }
}
