//! The whole editor, run frame by frame as eframe would, up to the point of handing over to OpenGL.

use std::path::Path;
use std::time::Duration;

use eframe::egui::{Context, Event, Pos2, RawInput, Rect, Vec2, vec2};
use tempfile::TempDir;
use tilewright::gui::{App, Command, Editor, FileAnswer, FileDialogs, FileQuestion};

/// These leave a little over 1920×1080 for the map: beside the panels that a new user sees, and beside all.
const USUAL_SIZE: Vec2 = vec2(2528.0, 1186.0);
const WIDEST_SIZE: Vec2 = vec2(3120.0, 1186.0);

struct NoDialogs;

impl FileDialogs for NoDialogs {
    fn ask(&self, _: FileQuestion) -> Box<dyn FnOnce() -> FileAnswer + Send> {
        Box::new(|| FileAnswer::Cancelled)
    }
}

pub struct Window {
    context: Context,
    app: App,
    size: Vec2,
    frames: u32,
    _recovery: TempDir,
}

impl Window {
    /// At the welcome screen.
    pub fn new() -> Self {
        let context = Context::default();
        let mut app = App::new(&context, None, Box::new(NoDialogs));
        let recovery = TempDir::new().unwrap();
        app.keep_recovery_in(recovery.path().into());
        let mut window = Self { context, app, size: USUAL_SIZE, frames: 0, _recovery: recovery };
        window.settle();
        window
    }

    pub fn with_every_panel() -> Self {
        let mut window = Self { size: WIDEST_SIZE, ..Self::new() };
        window.app.open_every_panel();
        window
    }

    pub fn finish_the_gesture(&mut self) {
        while self.editor().is_in_a_gesture() {
            self.frame(Vec::new());
        }
    }

    /// Drops any changes.
    pub fn close(&mut self) {
        if let Some(editor) =
            self.app.editor_mut().filter(|editor| editor.document().has_unsaved_changes())
        {
            editor.go_to_step(0);
        }
        self.app.close_map();
        self.settle();
        // Its checks are called off but not waited for, and are no part of what is timed next.
        std::thread::sleep(Duration::from_millis(150));
    }

    /// Returns once a frame has shown the map, with the time of the longest frame.
    pub fn open(&mut self, path: &Path) -> Duration {
        let mut longest = super::timed(|| self.app.open(path.into()));
        while self.app.is_opening() {
            longest = longest.max(self.frame(Vec::new()));
        }
        longest
    }

    /// Returns the longest time for which it held the window.
    pub fn run(&mut self, command: &Command) -> Duration {
        let issuing = super::timed(|| command.run(&mut self.app));
        (issuing + self.frame(Vec::new())).max(self.settle())
    }

    pub fn is_chosen(&self, command: &Command) -> bool {
        command.is_chosen(&self.app)
    }

    pub fn editor(&mut self) -> &mut Editor {
        self.app.editor_mut().expect("a map is open")
    }

    /// Input handling, layout, the draw list, preparing textures, and tessellation.
    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.frames += 1;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            max_texture_side: Some(8192),
            time: Some(f64::from(self.frames) / 60.0),
            events,
            ..Default::default()
        };
        super::timed(|| {
            let mut output = self.context.run_ui(input, |ui| {
                self.app.take_up_finished_work();
                self.app.show(ui);
            });
            output.textures_delta.clear();
            std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        })
    }

    /// Runs frames until the map is drawn sharp, and returns how many that took.
    pub fn sharpen(&mut self) -> u32 {
        let first = self.frames;
        self.frame(Vec::new());
        while self.editor().canvas.is_sharpening() {
            self.frame(Vec::new());
        }
        self.frames - first
    }

    /// Runs frames until nothing is left to do, and returns the time of the longest.
    pub fn settle(&mut self) -> Duration {
        let mut longest = self.frame(Vec::new());
        while self.app.is_working() {
            longest = longest.max(self.frame(Vec::new()));
        }
        longest
    }
}
