//! The editor in a window that exists only in memory, and a designer's hands on it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tilewright::grid::{Cell, Projection};
use tilewright::gui::{App, Editor, FileAnswer, FileDialogs, FileQuestion};
use tilewright::world::Map;

use crate::commands::Folder;

pub const WINDOW: [f32; 2] = [1280.0, 720.0];

#[derive(Default)]
struct Dialogs {
    /// The next one's; with none, it is cancelled.
    answer: FileAnswer,
    last_question: Option<FileQuestion>,
}

#[derive(Clone, Default)]
struct SharedDialogs(Arc<Mutex<Dialogs>>);

impl FileDialogs for SharedDialogs {
    fn ask(&self, question: FileQuestion) -> Box<dyn FnOnce() -> FileAnswer + Send> {
        let mut dialogs = self.0.lock().unwrap();
        dialogs.last_question = Some(question);
        let answer = match dialogs.answer {
            FileAnswer::NoDialog => FileAnswer::NoDialog,
            _ => std::mem::take(&mut dialogs.answer),
        };
        Box::new(|| answer)
    }
}

/// The settings file.
#[derive(Debug, Default)]
pub struct Remembered(std::collections::HashMap<String, String>);

impl eframe::Storage for Remembered {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

pub struct Desk {
    pub harness: Harness<'static, App>,
    dialogs: SharedDialogs,
}

impl Desk {
    /// At the welcome screen.
    pub fn new() -> Self {
        Self::remembering(None)
    }

    pub fn remembering(storage: Option<&dyn eframe::Storage>) -> Self {
        Self::start(storage, 16_384)
    }

    pub fn with_largest_texture(side: usize) -> Self {
        Self::start(None, side)
    }

    fn start(storage: Option<&dyn eframe::Storage>, largest_texture: usize) -> Self {
        let dialogs = SharedDialogs::default();
        let harness = Harness::builder().with_size(WINDOW).build_eframe(|creation| {
            creation.egui_ctx.input_mut(|input| input.max_texture_side = largest_texture);
            App::new(&creation.egui_ctx, storage, Box::new(dialogs.clone()))
        });
        let mut desk = Self { harness, dialogs };
        desk.harness.state_mut().resume();
        desk.settle();
        desk
    }

    pub fn recovering_in(folder: &Folder) -> Self {
        let mut desk = Self::new();
        desk.harness.state_mut().keep_recovery_in(folder.path("recovery"));
        desk.settle();
        desk
    }

    pub fn with_file(folder: &Folder, name: &str) -> Self {
        let mut desk = Self::new();
        desk.open(folder, name);
        desk
    }

    pub fn open(&mut self, folder: &Folder, name: &str) {
        self.will_choose(folder.path(name));
        self.keys(Modifiers::COMMAND, Key::O);
    }

    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = std::time::Instant::now();
        while !holds(self) {
            assert!(start.elapsed().as_secs() < 60, "it never came to pass");
            self.settle();
        }
    }

    pub fn with_sample(title: &str) -> Self {
        let mut desk = Self::new();
        desk.click(title);
        desk
    }

    /// A new overhead map of grass, 32 cells each way.
    pub fn on_grass() -> Self {
        let mut desk = Self::new();
        desk.clicks(&["New map…", "32×32", "Overhead", "Starting terrain", "Grass", "Create"]);
        desk
    }

    pub fn clicks(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    pub fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    /// Runs a command by way of the palette.
    pub fn command(&mut self, words: &str) {
        self.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
        self.type_text(words);
        self.key(Key::Enter);
    }

    pub fn select(&mut self, from: (u32, u32), to: (u32, u32)) {
        self.key(Key::R);
        self.paint(&[from, to]);
    }

    /// Looking at the Pacific, at the date line.
    pub fn at_sea() -> Self {
        let mut desk = Self::with_sample("Earth");
        desk.look_at(0, 140, 0.4);
        desk
    }

    /// Runs frames until nothing is left to do.
    pub fn settle(&mut self) {
        // A dialog that finished work has opened takes a few frames to appear.
        let (mut quiet_frames, start) = (0, std::time::Instant::now());
        while quiet_frames < 4 {
            assert!(start.elapsed().as_secs() < 180, "the editor never came to rest");
            self.harness.step();
            quiet_frames += 1;
            if self.harness.state().is_working() {
                quiet_frames = 0;
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
        }
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().editor().expect("a map is open")
    }

    pub fn map(&self) -> &Map {
        self.editor().map()
    }

    pub fn steps_done(&self) -> usize {
        self.editor().document().history.position()
    }

    pub fn terrain(&self, x: u32, y: u32) -> &str {
        let terrains = &self.editor().document().world().catalog.terrains;
        terrains.name_of(self.map().terrain(Cell::new(x, y)).unwrap())
    }

    pub fn look_at(&mut self, x: u32, y: u32, zoom: f64) {
        self.harness.state_mut().editor_mut().unwrap().canvas.look_at(Cell::new(x, y), zoom);
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The widget of this name or, failing that, whose name starts so. The last is the topmost.
    fn widget<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        let exact = self.harness.query_all_by_label(label).last();
        exact.unwrap_or_else(|| self.harness.get_all_by_label_contains(label).last().unwrap())
    }

    pub fn rect_of(&self, label: &str) -> Rect {
        self.widget(label).rect()
    }

    pub fn click(&mut self, label: &str) {
        self.widget(label).scroll_to_me();
        self.settle();
        self.widget(label).click();
        self.settle();
    }

    pub fn menu(&mut self, menu: &str, item: &str) {
        self.harness.get_all_by_label(menu).next().unwrap().click();
        self.settle();
        self.click(item);
    }

    /// Replaces what a field holds.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.keys(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    pub fn enter(&mut self, label: &str, text: &str) {
        self.fill(label, text);
        self.key(Key::Enter);
    }

    pub fn will_choose(&mut self, path: PathBuf) {
        self.dialogs.0.lock().unwrap().answer = FileAnswer::Chosen(path);
    }

    pub fn lose_the_file_dialogs(&mut self) {
        self.dialogs.0.lock().unwrap().answer = FileAnswer::NoDialog;
    }

    pub fn last_question(&self) -> FileQuestion {
        self.dialogs.0.lock().unwrap().last_question.clone().unwrap()
    }

    pub fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    pub fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn place_in(&self, projection: Projection, x: u32, y: u32) -> Pos2 {
        self.editor()
            .canvas
            .screen_position(self.map().grid(), projection, Cell::new(x, y))
            .unwrap()
    }

    pub fn place(&self, x: u32, y: u32) -> Pos2 {
        self.place_in(self.editor().projection_in_view(), x, y)
    }

    pub fn hover(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.settle();
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.hover_at(pos);
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.settle();
    }

    pub fn drag_with(&mut self, button: PointerButton, path: &[Pos2]) {
        self.button(path[0], button, true);
        path.iter().for_each(|&at| self.harness.hover_at(at));
        self.button(path[path.len() - 1], button, false);
    }

    pub fn paint(&mut self, cells: &[(u32, u32)]) {
        let path: Vec<_> = cells.iter().map(|&(x, y)| self.place(x, y)).collect();
        self.drag_with(PointerButton::Primary, &path);
    }
}

pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = std::time::Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < std::time::Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(std::time::Duration::from_millis(40));
    }
}
