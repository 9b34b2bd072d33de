//! A private X server with a window manager, for driving the real window with xdotool.

use crate::support::{Folder, run};
use image::RgbImage;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// How long a test waits before it fails. This is generous, since no test here measures speed.
const TIMEOUT: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// A window that shows no new frame for this long is idle.
const IDLE_TIME: Duration = Duration::from_millis(1500);
/// What the program logs for each frame.
const FRAME_MESSAGE: &str = "frame shown";

/// Calls `attempt` until it has a result.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}");
        sleep(POLL_INTERVAL);
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}

pub fn count_pixels(picture: &RgbImage, color: [u8; 3]) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == color).count()
}

/// A child process that ends with the test that started it.
pub struct Process(Child);

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Process {
        match command.spawn() {
            Ok(child) => Process(child),
            Err(error) => panic!("{command:?} does not start: {error}"),
        }
    }

    #[track_caller]
    pub fn start_quietly(command: &mut Command) -> Process {
        Process::start(command.stdout(Stdio::null()).stderr(Stdio::null()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The program under test, with its log.
pub struct Viewer {
    process: Process,
    log_path: PathBuf,
}

impl Viewer {
    pub fn start(command: &mut Command, folder: &Folder) -> Viewer {
        let log_path = folder.path("viewer.log");
        command.env("RWXVIEW_LOG", "rwxview=debug");
        command.stderr(File::create(&log_path).unwrap());
        Viewer {
            process: Process::start(command),
            log_path,
        }
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log_path).unwrap()
    }

    pub fn frames_shown(&self) -> usize {
        self.log().matches(FRAME_MESSAGE).count()
    }

    /// Waits until the window has been drawn, and has then stopped drawing.
    #[track_caller]
    pub fn wait_until_idle(&self) {
        wait_until("the window to stop drawing", || {
            let before = self.frames_shown();
            sleep(IDLE_TIME);
            before > 0 && self.frames_shown() == before
        });
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the program to end", || self.process.0.try_wait().unwrap())
    }
}

/// A test that fails prints the log.
impl Drop for Viewer {
    fn drop(&mut self) {
        if std::thread::panicking() {
            for line in self.log().lines() {
                if !line.contains(FRAME_MESSAGE) {
                    eprintln!("{line}");
                }
            }
        }
    }
}

/// The fields are dropped in this order, so the folder outlasts the processes that use it.
pub struct Desktop {
    window_manager: Option<Process>,
    _server: Process,
    display: String,
    pub folder: Folder,
}

impl Desktop {
    pub fn start() -> Desktop {
        // With -displayfd, Xvfb picks a free display and prints its number once it is ready.
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset"]);
        command.args(["-screen", "0", "1600x1000x24"]);
        let mut server = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut output = BufReader::new(server.0.stdout.take().unwrap());
        let mut number = String::new();
        output.read_line(&mut number).unwrap();

        let mut desktop = Desktop {
            window_manager: None,
            _server: server,
            display: format!(":{}", number.trim()),
            folder: Folder::new(),
        };
        desktop.window_manager = Some(Process::start_quietly(&mut desktop.command("openbox")));
        wait_for("the window manager", || desktop.try_xdotool("get_desktop"));
        desktop
    }

    /// A command for another program on this desktop.
    pub fn command(&self, program: &str) -> Command {
        self.connect(Command::new(program))
    }

    /// A command for the program under test, to be run on this desktop and in its folder.
    pub fn viewer_command(&self) -> Command {
        self.connect(self.folder.command())
    }

    fn connect(&self, mut command: Command) -> Command {
        // With no session bus there is no desktop portal, so the file dialog is zenity's.
        let no_bus = format!("unix:path={}", self.folder.path("no-bus").display());
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("DBUS_SESSION_BUS_ADDRESS", no_bus)
            .env("NO_AT_BRIDGE", "1");
        command
    }

    /// Runs xdotool with arguments that hold no spaces, and returns its output if it succeeds.
    fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let result = run(self.command("xdotool").args(arguments.split(' ')));
        (result.status == 0).then(|| result.out.trim().to_owned())
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) {
        let result = self.try_xdotool(arguments);
        assert!(result.is_some(), "xdotool {arguments} failed");
    }

    #[track_caller]
    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    #[track_caller]
    pub fn type_path(&self, path: &Path) {
        let result = run(self.command("xdotool").arg("type").arg(path));
        assert_eq!(result.status, 0, "{}", result.err);
    }

    /// Waits for a window whose title matches a regular expression, and gives it the keyboard.
    #[track_caller]
    pub fn focus(&self, title: &str) -> Window<'_> {
        let id = wait_for(title, || {
            let found = self.try_xdotool(&format!("search --onlyvisible --name {title}"))?;
            let id = found.lines().last()?;
            self.try_xdotool(&format!("windowactivate {id}"))?;
            let active = self.try_xdotool("getactivewindow")?;
            (active == id).then_some(active)
        });
        Window { desktop: self, id }
    }

    pub fn clipboard(&self) -> String {
        let mut command = self.command("xclip");
        run(command.args(["-o", "-selection", "clipboard"])).out
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub id: String,
}

impl Window<'_> {
    pub fn screenshot(&self) -> RgbImage {
        let path = self.desktop.folder.path("screenshot.bmp");
        let mut command = self.desktop.command("import");
        let result = run(command.args(["-window", &self.id]).arg(&path));
        assert_eq!(result.status, 0, "{}", result.err);
        image::open(path).unwrap().into_rgb8()
    }

    /// Waits until more than `pixel_count` pixels have exactly this colour.
    #[track_caller]
    pub fn wait_for_color(&self, color: [u8; 3], pixel_count: usize) {
        wait_until(&format!("the colour {color:?}"), || {
            count_pixels(&self.screenshot(), color) > pixel_count
        });
    }

    /// Moves the pointer to a place in this window, and gives the program time to see it there.
    #[track_caller]
    pub fn move_pointer(&self, x: u32, y: u32) {
        let id = &self.id;
        self.desktop
            .xdotool(&format!("mousemove --window {id} {x} {y} sleep 0.3"));
    }
}
