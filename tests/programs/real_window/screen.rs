//! The real program on a virtual X display, worked with xdotool.

use crate::desk::wait_for;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use eframe::egui::Pos2;

/// Longer than a double-click, during which a map that has just opened takes no click.
const IDLE: Duration = Duration::from_millis(360);

/// Ended when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Screen {
    display: String,
    window: String,
    /// In the order in which they must end.
    processes: Vec<Process>,
}

impl Screen {
    /// With no window manager.
    pub fn bare() -> Self {
        let mut server = Command::new("Xvfb");
        // Or it resets whenever its last client leaves, and turns away one that comes meanwhile.
        server.arg("-noreset");
        server.args(["-displayfd", "1", "-screen", "0", "1348x900x24"]).stdout(Stdio::piped());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        Self { display, window: String::new(), processes: vec![server] }
    }

    pub fn with_editor(home: &Path) -> Self {
        Self::with_program(crate::commands::TILEWRIGHT, home)
    }

    /// Starts it as a new user, whose home is `home`.
    pub fn with_program(editor: &str, home: &Path) -> Self {
        Self::with_title(editor, home, "Tilewright")
    }

    pub fn with_title(editor: &str, home: &Path, title: &str) -> Self {
        let mut screen = Self::bare();
        screen.start("openbox", home);
        wait_for("the window manager", || screen.try_xdotool("get_num_desktops"));
        screen.start(editor, home);
        screen.window = screen.wait_for_window(title);
        screen
    }

    pub fn command(&self, program: &str, home: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(home);
        command.env("HOME", home).env("DISPLAY", &self.display).env("GTK_A11Y", "none");
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    fn start(&mut self, program: &str, home: &Path) {
        let child = self
            .command(program, home)
            .stderr(Stdio::null())
            .spawn()
            .unwrap_or_else(|error| panic!("{program}: {error}"));
        self.processes.insert(0, Process(child));
    }

    /// The window's icon: its width, its height, and then its pixels as ARGB.
    pub fn icon(&self) -> Vec<u32> {
        let mut xprop = self.command("xprop", "/".as_ref());
        let output = xprop
            .args(["-id", &self.window, "-len", "1000000", "-notype", "32c", "_NET_WM_ICON"])
            .output()
            .expect("xprop is installed");
        String::from_utf8_lossy(&output.stdout)
            .split([' ', ',', '\n'])
            .filter_map(|word| word.parse().ok())
            .collect()
    }

    fn try_xdotool(&self, line: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        let output = command.args(line.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is installed");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    fn xdotool(&self, line: &str) {
        self.try_xdotool(line).unwrap_or_else(|| panic!("xdotool {line}"));
        self.wait_until_idle();
    }

    /// However slow the frames are, as they are without a graphics card.
    fn wait_until_idle(&self) {
        let server = self.processes.last().unwrap().0.id();
        let mut last_change = (None, Instant::now());
        wait_for("the programs to come to rest", || {
            let used = super::activity::time_used(&self.display, server);
            if used.is_none() || used != last_change.0 {
                last_change = (used, Instant::now());
            }
            (last_change.1.elapsed() > IDLE).then_some(())
        });
    }

    /// Waits until the window with the focus has this title, and is ready.
    pub fn wait_for_window(&self, title: &str) -> String {
        let window = wait_for(title, || {
            let window = self.try_xdotool("getactivewindow")?;
            (self.try_xdotool(&format!("getwindowname {window}"))? == title).then_some(window)
        });
        self.wait_until_idle();
        window
    }

    pub fn title(&self) -> String {
        self.try_xdotool(&format!("getwindowname {}", self.window)).unwrap()
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn drag(&self, path: &[Pos2]) {
        self.drag_with(1, path);
    }

    /// Leaves the button down.
    pub fn begin_a_stroke(&self, path: &[Pos2]) {
        self.press_along(1, path);
    }

    fn press_along(&self, button: u8, path: &[Pos2]) {
        for (index, at) in path.iter().enumerate() {
            self.xdotool(&format!("mousemove --window {} {:.0} {:.0}", self.window, at.x, at.y));
            if index == 0 {
                self.xdotool(&format!("mousedown {button}"));
            }
        }
    }

    pub fn pan(&self, path: [Pos2; 2]) {
        self.drag_with(2, &path);
    }

    fn drag_with(&self, button: u8, path: &[Pos2]) {
        self.press_along(button, path);
        self.xdotool(&format!("mouseup {button}"));
    }

    /// Answers the system's file dialog.
    pub fn choose_file(&self, path: &Path) {
        wait_for("the dialog", || {
            self.try_xdotool("getactivewindow").filter(|window| *window != self.window)
        });
        self.wait_until_idle();
        // An Open dialog has no field until it is asked for one, and drops keys while that appears.
        self.keys("ctrl+l");
        self.keys("ctrl+a");
        self.xdotool(&format!("type --delay 40 {}", path.display()));
        self.keys("Return");
        wait_for("the dialog to close", || {
            self.try_xdotool("getactivewindow").filter(|window| *window == self.window)
        });
        self.wait_until_idle();
    }
}
