//! The real program on a virtual X display, worked with xdotool.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use eframe::egui::Pos2;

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

pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        sleep(Duration::from_millis(100));
    }
}

impl Screen {
    /// With no window manager.
    pub fn bare() -> Self {
        let mut server = Command::new("Xvfb");
        // Or it resets whenever its last client leaves, and turns away one that comes meanwhile.
        server.arg("-noreset");
        server.args(["-displayfd", "1", "-screen", "0", "1600x900x24"]).stdout(Stdio::piped());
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

    /// Leaves time for a frame or two, which are slow without a graphics card.
    fn xdotool(&self, line: &str) {
        self.try_xdotool(line).unwrap_or_else(|| panic!("xdotool {line}"));
        sleep(Duration::from_millis(400));
    }

    /// Waits until the window with the focus has this title, and is ready.
    pub fn wait_for_window(&self, title: &str) -> String {
        let window = wait_for(title, || {
            let window = self.try_xdotool("getactivewindow")?;
            (self.try_xdotool(&format!("getwindowname {window}"))? == title).then_some(window)
        });
        sleep(Duration::from_millis(1000));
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
        for (index, at) in path.iter().enumerate() {
            self.xdotool(&format!(
                "mousemove --window {} {:.0} {:.0}{}",
                self.window,
                at.x,
                at.y,
                if index == 0 { " sleep 0.2 mousedown 1" } else { "" }
            ));
        }
    }

    pub fn pan(&self, path: [Pos2; 2]) {
        self.drag_with(2, &path);
    }

    fn drag_with(&self, button: u8, path: &[Pos2]) {
        let to = |at: Pos2| format!("mousemove --window {} {:.0} {:.0}", self.window, at.x, at.y);
        self.xdotool(&format!("{} sleep 0.2 mousedown {button}", to(path[0])));
        path[1..].iter().for_each(|&at| self.xdotool(&to(at)));
        self.xdotool(&format!("mouseup {button}"));
    }

    /// Answers the system's file dialog.
    pub fn choose_file(&self, path: &Path) {
        wait_for("the dialog", || {
            self.try_xdotool("getactivewindow").filter(|window| *window != self.window)
        });
        sleep(Duration::from_millis(1500));
        // An Open dialog has no field until it is asked for one, and drops keys while that appears.
        self.keys("ctrl+l");
        self.keys("ctrl+a");
        self.xdotool(&format!("type --delay 40 {}", path.display()));
        self.keys("Return");
        wait_for("the dialog to close", || {
            self.try_xdotool("getactivewindow").filter(|window| *window == self.window)
        });
        sleep(Duration::from_millis(1000));
    }
}
