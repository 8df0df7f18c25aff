//! The Preferences dialog: scrolling, the size of the interface, and the keys.

use eframe::egui::{Button, Event, Key, KeyboardShortcut, Modifiers, ScrollArea, TextEdit, Ui};

use super::{Dialog, buttons, modal};
use crate::gui::command::Command;
use crate::gui::commands::edit::CLIPBOARD;
use crate::gui::controls::{Controls, Scrolling};
use crate::gui::{App, widgets};

const PERCENTAGES: [u16; 7] = [80, 90, 100, 110, 125, 150, 200];

#[derive(Default)]
pub struct PreferencesDialog {
    search: String,
    /// The next key that is pressed is for this.
    listening: Option<&'static Command>,
    remark: String,
}

/// With Ctrl and Cmd as one, as the commands' own keys have them.
fn pressed_keys(event: &Event) -> Option<KeyboardShortcut> {
    let &Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    let Modifiers { alt, shift, command, ctrl, .. } = modifiers;
    let is_a_modifier =
        ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
    let modifiers = Modifiers { alt, shift, command, ctrl: ctrl && !command, mac_cmd: false };
    (!is_a_modifier).then_some(KeyboardShortcut::new(modifiers, key))
}

impl PreferencesDialog {
    fn listen(&mut self, ui: &Ui, controls: &mut Controls) {
        let Some(command) = self.listening else { return };
        let Some(keys) = ui.input(|input| input.events.iter().find_map(pressed_keys)) else {
            return;
        };
        ui.input_mut(|input| input.events.clear());
        self.listening = None;
        if keys.logical_key != Key::Escape {
            let keys = Some(keys).filter(|keys| keys.logical_key != Key::Backspace);
            let loser = controls.assign(command, keys);
            self.remark = loser
                .map(|own| format!("That key is taken from “{}”.", own.label))
                .unwrap_or_default();
        }
    }

    fn show_keys(&mut self, ui: &mut Ui, controls: &mut Controls) {
        ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(&mut self.search)
                    .hint_text("Find a command")
                    .desired_width(300.0),
            )
            .accessible_name("Command whose key to change");
            if ui.add_enabled(controls.has_own_keys(), Button::new("Reset all keys")).clicked() {
                controls.reset_keys();
                self.remark.clear();
            }
        });
        let height = (ui.ctx().content_rect().height() - 380.0).clamp(80.0, 320.0);
        ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                // The system has the keys for the clipboard.
                let is_ours =
                    |own: &&Command| CLIPBOARD[..3].iter().all(|other| other.label != own.label);
                for command in Command::matching(&self.search).filter(is_ours) {
                    let is_listening = self.listening.is_some_and(|own| own.label == command.label);
                    let keys = if is_listening {
                        "Press a key".into()
                    } else {
                        command.key_text(ui.ctx())
                    };
                    let row = widgets::list_row(ui, command.label, &keys, is_listening);
                    if row.clicked() {
                        row.surrender_focus();
                        self.listening = Some(command);
                    }
                }
            });
        ui.weak(match self.listening {
            Some(_) => "Backspace leaves it with no key. Esc keeps the one it has.",
            None if self.remark.is_empty() => "Click a command, then press its new key.",
            None => &self.remark,
        });
    }
}

impl Dialog for PreferencesDialog {
    fn show(&mut self, app: &mut App) -> bool {
        let context = &app.context;
        let mut controls = Controls::clone(&Controls::current(context));
        let mut size = (100.0 * context.zoom_factor()).round() as u16;
        let (is_closed, dismissed) = modal(context, "Preferences", 460.0, |ui| {
            self.listen(ui, &mut controls);
            widgets::caption(ui, "Scrolling over the map");
            let ways = [
                (Scrolling::ByDevice, "A wheel zooms, a trackpad pans"),
                (Scrolling::Zooms, "Both zoom"),
                (Scrolling::Pans, "Both pan"),
            ];
            widgets::segments(ui, &mut controls.scrolling, ways);
            widgets::caption(ui, "Size of the interface");
            widgets::segments(ui, &mut size, PERCENTAGES.map(|own| (own, format!("{own}%"))));
            widgets::caption(ui, "Keys");
            self.show_keys(ui, &mut controls);
            buttons(ui, |ui| widgets::primary_button(ui, "Done").clicked())
        });
        context.set_zoom_factor(f32::from(size) / 100.0);
        controls.install(context);
        !is_closed && !dismissed
    }
}
