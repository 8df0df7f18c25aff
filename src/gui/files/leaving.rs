//! Closing a map and quitting, without losing unsaved work.

use eframe::egui::ViewportCommand;

use crate::gui::App;
use crate::gui::command::Orders;
use crate::gui::dialogs::Notice;

/// Something that ends the editing of a map.
#[derive(Clone, Copy)]
pub enum Intent {
    Close,
    /// The tabs before this one have been asked about already.
    Quit {
        from: usize,
    },
}

impl App {
    pub fn close_map(&mut self) {
        self.request(Intent::Close);
    }

    /// Does what is intended, after asking about unsaved work.
    pub(in crate::gui) fn request(&mut self, intent: Intent) {
        if let Some(editor) = self.editor_mut() {
            editor.session.settle();
        }
        match (intent, self.editor()) {
            (Intent::Close, Some(editor)) if editor.document().would_lose_changes() => {
                self.ask_to_save(intent)
            }
            _ => self.go_ahead(intent),
        }
    }

    /// Does what is intended as soon as nothing is being written.
    fn go_ahead(&mut self, intent: Intent) {
        self.files.after_writing = Some(intent);
        self.take_up_finished_work();
        self.context.request_repaint();
    }

    fn ask_to_save(&mut self, intent: Intent) {
        let name = self.editor().map(|editor| editor.document().name()).unwrap_or_default();
        let text = format!("“{name}” has changes that will be lost unless you save them.");
        let question = Notice::ask("Save your changes?", text)
            .answer("Save", move |app| {
                app.save_world();
                app.files.after_writing = Some(intent);
            })
            .cancel("Cancel")
            .answer("Don't save", move |app| app.go_ahead(intent));
        self.notice = Some(question);
    }

    pub(in crate::gui) fn close_requested(&mut self) {
        if !self.files.quitting {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.files.stop_waiting();
            (self.dialog, self.notice) = (None, None);
            let mut orders = Orders::default();
            orders.later(|app| app.request(Intent::Quit { from: 0 }));
            self.carry_out(orders);
        }
    }

    pub(super) fn leave(&mut self, intent: Intent) {
        self.remember_views();
        let Intent::Quit { from } = intent else {
            self.editor_mut().into_iter().for_each(|editor| editor.safety.discard());
            return self.tabs.close_current();
        };
        let mut unasked = self.tabs.editors.iter().enumerate().skip(from);
        match unasked.find(|(_, editor)| editor.document().would_lose_changes()) {
            Some((index, _)) => {
                self.tabs.switch_to(index);
                self.ask_to_save(Intent::Quit { from: index + 1 });
            }
            None => {
                self.files.quitting = true;
                self.tabs.editors.iter_mut().for_each(|editor| editor.safety.discard());
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}
