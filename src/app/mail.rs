//! How work on other threads reaches the window.

use super::App;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// What is to be done with a result, once it is back on the window's thread.
pub type Letter = Box<dyn FnOnce(&mut App) + Send>;

#[derive(Clone)]
pub struct Post {
    sender: Sender<Letter>,
    ctx: egui::Context,
}

impl Post {
    pub fn new(ctx: egui::Context) -> (Post, Receiver<Letter>) {
        let (sender, receiver) = mpsc::channel();
        (Post { sender, ctx }, receiver)
    }

    pub fn send(&self, letter: impl FnOnce(&mut App) + Send + 'static) {
        self.send_within(Duration::ZERO, letter);
    }

    /// For results that come by the thousand, which should not each cost a frame.
    pub fn send_within(&self, delay: Duration, letter: impl FnOnce(&mut App) + Send + 'static) {
        // If the window has closed, no one is waiting.
        if self.sender.send(Box::new(letter)).is_ok() {
            self.ctx.request_repaint_after(delay);
        }
    }

    /// Does `work` on a thread of its own, and then `finish` with its result.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        let post = self.clone();
        std::thread::spawn(move || {
            let result = work();
            post.send(move |app| finish(app, result));
        });
    }
}
