//! A private X server with a window manager, for driving the real window.

use crate::support::*;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Ends with the test that started it.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Asks until there is an answer. The time allowed is no measure of speed.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match ask() {
            Some(answer) => return answer,
            None => assert!(
                start.elapsed() < Duration::from_secs(60),
                "gave up waiting for {what}"
            ),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
}

pub struct Desktop {
    display: String,
    pub folder: Folder,
    /// The window manager, then the server.
    processes: Vec<Process>,
}

impl Desktop {
    pub fn start() -> Desktop {
        let mut server = Command::new("Xvfb");
        server
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1600x1000x24",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is not installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let mut desktop = Desktop {
            display: format!(":{number}"),
            folder: Folder::new(),
            processes: vec![server],
        };
        desktop
            .processes
            .insert(0, desktop.spawn(&mut Command::new("openbox")));
        eventually("the window manager", || desktop.try_xdo("get_desktop"));
        desktop
    }

    pub fn on<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        // With no session bus, the file dialog is zenity's.
        let bus = format!("unix:path={}", self.folder.path("no-bus").display());
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("DBUS_SESSION_BUS_ADDRESS", bus)
            .env("NO_AT_BRIDGE", "1")
    }

    pub fn spawn(&self, command: &mut Command) -> Process {
        Process(
            self.on(command)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    fn try_xdo(&self, arguments: &str) -> Option<String> {
        let answer = run(self.on(Command::new("xdotool").args(arguments.split(' '))));
        (answer.status == 0).then(|| answer.out.trim().to_owned())
    }

    #[track_caller]
    pub fn xdo(&self, arguments: &str) -> String {
        self.try_xdo(arguments)
            .unwrap_or_else(|| panic!("xdotool {arguments} failed"))
    }

    /// Waits for a window whose title matches, and gives it the keyboard.
    #[track_caller]
    pub fn window(&self, title: &str) -> String {
        eventually(title, || {
            let window = self
                .try_xdo(&format!("search --onlyvisible --name {title}"))?
                .lines()
                .last()?
                .to_owned();
            self.try_xdo(&format!("windowactivate {window}"))?;
            (self.try_xdo("getactivewindow")? == window).then_some(window)
        })
    }

    pub fn screenshot(&self, window: &str) -> image::RgbImage {
        let path = self.folder.path("shot.bmp");
        assert_eq!(
            run(self.on(Command::new("import").args(["-window", window]).arg(&path))).status,
            0
        );
        image::open(path).unwrap().into_rgb8()
    }

    pub fn clipboard(&self) -> String {
        run(self.on(Command::new("xclip").args(["-o", "-selection", "clipboard"]))).out
    }
}
