//! Short messages and questions.

use eframe::egui::{Key, Label, Ui};

use super::{buttons, modal, shortcuts};
use crate::gui::App;
use crate::gui::widgets::{plain_button, primary_button};

type AnswerAction = Box<dyn FnOnce(&mut App)>;

enum NoticeBody {
    Text(String),
    Shortcuts,
}

/// It shows over any other dialog.
pub struct Notice {
    title: &'static str,
    body: NoticeBody,
    /// From the right. Enter presses the first. One with no action calls off what was intended, as Esc does.
    answers: Vec<(&'static str, Option<AnswerAction>)>,
}

impl Notice {
    /// With no answers yet.
    pub fn ask(title: &'static str, text: impl ToString) -> Self {
        Self { title, body: NoticeBody::Text(text.to_string()), answers: Vec::new() }
    }

    pub fn answer(mut self, label: &'static str, action: impl FnOnce(&mut App) + 'static) -> Self {
        self.answers.push((label, Some(Box::new(action))));
        self
    }

    pub fn cancel(mut self, label: &'static str) -> Self {
        self.answers.push((label, None));
        self
    }

    pub fn tell(title: &'static str, text: impl ToString) -> Self {
        Self::ask(title, text).cancel("OK")
    }

    pub fn error(error: impl ToString) -> Self {
        Self::tell("That did not work", error)
    }

    pub fn shortcuts() -> Self {
        Self {
            title: "Keyboard shortcuts",
            body: NoticeBody::Shortcuts,
            answers: vec![("Close", None)],
        }
    }

    /// Acts on the answer, or puts the notice back if there is none yet.
    pub fn show(mut self, app: &mut App) {
        let width = if matches!(self.body, NoticeBody::Shortcuts) { 900.0 } else { 460.0 };
        let (pressed, dismissed) = modal(&app.context, self.title, width, |ui| {
            self.body.show(ui);
            buttons(ui, |ui| self.answer_buttons(ui))
        });
        match pressed.and_then(|index| self.answers[index].1.take()) {
            Some(action) => action(app),
            None if pressed.is_some() || dismissed => app.files.stop_waiting(),
            None => app.notice = Some(self),
        }
    }

    fn answer_buttons(&self, ui: &mut Ui) -> Option<usize> {
        let entered = ui.input(|input| input.key_pressed(Key::Enter)) && !ui.is_sizing_pass();
        let mut pressed = entered.then_some(0);
        for (index, (label, _)) in self.answers.iter().enumerate() {
            let button = if index == 0 { primary_button } else { plain_button };
            if button(ui, label).clicked() {
                pressed = Some(index);
            }
        }
        pressed
    }
}

impl NoticeBody {
    fn show(&self, ui: &mut Ui) {
        match self {
            Self::Text(text) => drop(ui.add(Label::new(text.as_str()).selectable(true))),
            Self::Shortcuts => shortcuts::show(ui),
        }
    }
}
