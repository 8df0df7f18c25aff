//! Finding any command by a few letters of its name.

use eframe::egui::{Key, Modifiers, ScrollArea, TextEdit};

use super::{Dialog, modal};
use crate::gui::command::Command;
use crate::gui::{App, widgets};

const LIST_HEIGHT: f32 = 330.0;

#[derive(Default)]
pub struct CommandPalette {
    typed: String,
    chosen: usize,
}

impl CommandPalette {
    /// Those that can be used now come first, and of those the ones whose names start with what was typed.
    fn matches(&self, app: &App) -> Vec<&'static Command> {
        let typed = self.typed.trim().to_lowercase();
        let mut found = Vec::from_iter(Command::matching(&typed));
        found.sort_by_cached_key(|command| {
            (!command.is_enabled(app), !command.label.to_lowercase().starts_with(&typed))
        });
        found
    }
}

impl Dialog for CommandPalette {
    fn show(&mut self, app: &mut App) -> bool {
        let (picked, dismissed) = modal(&app.context, "Find a command", 440.0, |ui| {
            let [up, down, entered] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
                .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
            let field = ui
                .add(TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY))
                .accessible_name("Command to find");
            field.request_focus();
            let found = self.matches(app);
            let moved = (self.chosen + usize::from(down))
                .saturating_sub(usize::from(up))
                .min(found.len().saturating_sub(1));
            self.chosen = if field.changed() { 0 } else { moved };
            let mut picked = found.get(self.chosen).copied().filter(|_| entered);
            let list = ScrollArea::vertical()
                .min_scrolled_height(LIST_HEIGHT)
                .max_height(LIST_HEIGHT)
                .auto_shrink(false);
            list.show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if found.is_empty() {
                    ui.weak("No command has that name.");
                }
                for (index, &command) in found.iter().enumerate() {
                    let (keys, chosen) = (command.key_text(ui.ctx()), index == self.chosen);
                    let row = ui
                        .add_enabled_ui(command.is_enabled(app), |ui| {
                            widgets::list_row(ui, command.label, &keys, chosen)
                        })
                        .inner;
                    if chosen && (up || down || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    picked = picked.or(row.clicked().then_some(command));
                }
            });
            picked.filter(|command| command.is_enabled(app))
        });
        if let Some(command) = picked {
            command.run(app);
        }
        picked.is_none() && !dismissed
    }
}
