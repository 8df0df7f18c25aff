//! Going to a cell by its coordinates or its location id.

use std::sync::Arc;

use eframe::egui::{Key, TextEdit};

use super::{Dialog, confirm, modal};
use crate::grid::{Cell, CellSet, Size};
use crate::gui::{App, theme};

#[derive(Default)]
pub struct GoTo(String);

/// Two numbers are x and y, whatever is round them; one is a location id.
fn parse(text: &str, size: Size) -> Result<Cell, String> {
    let words = text
        .split(|letter: char| !letter.is_ascii_digit() && letter != '-')
        .filter(|word| !word.is_empty());
    let (numbers, width) =
        (words.map(|word| word.parse::<u32>().ok()).collect::<Option<Vec<_>>>(), size.width());
    let cell = match numbers.as_deref() {
        Some(&[x, y]) => Some(Cell::new(x, y)),
        Some(&[location]) => Some(Cell::new(location % width, location / width)),
        _ => None,
    };
    cell.filter(|&cell| size.contains(cell)).ok_or_else(|| {
        format!("x runs from 0 to {}, and y from 0 to {}.", width - 1, size.height() - 1)
    })
}

impl Dialog for GoTo {
    fn show(&mut self, app: &mut App) -> bool {
        let Some(editor) = app.tabs.current_mut() else { return false };
        let size = editor.map().size();
        let (answer, dismissed) = modal(&app.context, "Go to a cell", 320.0, |ui| {
            let field = TextEdit::singleline(&mut self.0)
                .hint_text("x, y or a location id")
                .desired_width(f32::INFINITY);
            ui.add(field).accessible_name("Cell to go to").request_focus();
            let cell = parse(&self.0, size);
            match &cell {
                Ok(cell) => ui.weak(format!("Cell {cell}, location {}", size.location(*cell))),
                Err(limits) if self.0.is_empty() => ui.weak(limits),
                Err(limits) => ui.colored_label(theme::colours(ui).error, limits),
            };
            let entered = ui.input(|input| input.key_pressed(Key::Enter)) && cell.is_ok();
            confirm(ui, "Go", cell.is_ok()).or(entered.then_some(true))
        });
        if let (Some(true), Ok(cell)) = (answer, parse(&self.0, size)) {
            editor.canvas.go_to(cell);
            editor.toolbox.marks.inspected = Arc::new(CellSet::from_iter([cell]));
        }
        answer.is_none() && !dismissed
    }
}
