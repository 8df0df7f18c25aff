//! What a command is, and the ways of issuing one: a key, a menu item or a button.

use eframe::egui::{
    Button, Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers, Response, Ui,
};

use super::commands::MENUS;
use super::{App, Editor, widgets};

enum Action {
    App(fn(&mut App)),
    /// Offered only while a map is open.
    Editor(fn(&mut Editor)),
}

pub struct Command {
    pub label: &'static str,
    pub keys: &'static [KeyboardShortcut],
    icon: Option<&'static str>,
    enabled: fn(&App) -> bool,
    /// For a toggle or one of several choices.
    chosen: Option<fn(&App) -> bool>,
    action: Action,
}

impl Command {
    pub const fn new(label: &'static str, action: fn(&mut App)) -> Self {
        Self {
            label,
            keys: &[],
            icon: None,
            enabled: |_| true,
            chosen: None,
            action: Action::App(action),
        }
    }

    pub const fn on_map(label: &'static str, action: fn(&mut Editor)) -> Self {
        Self { action: Action::Editor(action), ..Self::new(label, |_| ()) }
    }

    pub const fn keys(self, keys: &'static [KeyboardShortcut]) -> Self {
        Self { keys, ..self }
    }

    pub const fn icon(self, icon: &'static str) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub const fn when(self, enabled: fn(&App) -> bool) -> Self {
        Self { enabled, ..self }
    }

    pub const fn chosen(self, chosen: fn(&App) -> bool) -> Self {
        Self { chosen: Some(chosen), ..self }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        MENUS.iter().flat_map(|menu| menu.groups).flat_map(|group| group.iter().copied())
    }

    pub fn is_enabled(&self, app: &App) -> bool {
        (matches!(self.action, Action::App(_)) || app.editor.is_some()) && (self.enabled)(app)
    }

    fn is_chosen(&self, app: &App) -> bool {
        self.chosen.is_some_and(|chosen| chosen(app))
    }

    pub fn run(&self, app: &mut App) {
        if let Some(editor) = &mut app.editor {
            editor.commit_ram_settings();
        }
        match (&self.action, self.is_enabled(app), &mut app.editor) {
            (Action::App(action), true, _) => action(app),
            (Action::Editor(action), true, Some(editor)) => action(editor),
            _ => {}
        }
        app.context.request_repaint();
    }

    pub fn key_text(&self, context: &Context) -> String {
        self.keys.first().map(|keys| context.format_shortcut(keys)).unwrap_or_default()
    }

    pub fn menu_item(&'static self, ui: &mut Ui, app: &App, issued: &mut Vec<&'static Self>) {
        let button = Button::selectable(
            self.is_chosen(app),
            (widgets::icon(ui, self.icon.unwrap_or_default()), self.label),
        );
        self.add(ui, button.shortcut_text(self.key_text(ui.ctx())), app, issued);
    }

    pub fn icon_button(&'static self, ui: &mut Ui, app: &App, issued: &mut Vec<&'static Self>) {
        let button = Button::selectable(
            self.is_chosen(app),
            widgets::icon(ui, self.icon.unwrap_or_default()),
        );
        self.explain(self.add(ui, button, app, issued));
    }

    pub fn labelled_button(&'static self, ui: &mut Ui, app: &App, issued: &mut Vec<&'static Self>) {
        let button = Button::selectable(
            self.is_chosen(app),
            (widgets::icon(ui, self.icon.unwrap_or_default()), self.label),
        );
        self.explain(self.add(
            ui,
            button.frame_when_inactive(self.chosen.is_none() || self.is_chosen(app)),
            app,
            issued,
        ));
    }

    fn add(
        &'static self,
        ui: &mut Ui,
        button: Button,
        app: &App,
        issued: &mut Vec<&'static Self>,
    ) -> Response {
        let response =
            ui.add_enabled(self.is_enabled(app), button.image_tint_follows_text_color(true));
        if response.clicked() {
            issued.push(self);
        }
        response.accessible_name(self.label)
    }

    fn explain(&self, response: Response) {
        let tip = |ui: &mut Ui| {
            ui.horizontal(|ui| (ui.label(self.label), ui.weak(self.key_text(ui.ctx()))));
        };
        response.on_hover_ui(tip).on_disabled_hover_ui(tip);
    }
}

/// Removes this frame's shortcut keys from the input, and returns their commands.
pub fn take_shortcuts(context: &Context, app: &App) -> Vec<&'static Command> {
    let (typing, focused) =
        (context.text_edit_focused(), context.memory(|memory| memory.focused().is_some()));
    let belongs_to_widget = |key, modifiers: Modifiers| match key {
        Key::Tab => focused || app.editor.is_none(),
        Key::Z | Key::Y => typing,
        _ => typing && !modifiers.command,
    };
    let mut taken = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
            let command = find(key, modifiers).filter(|_| !belongs_to_widget(key, modifiers));
            taken.extend(command);
            command.is_none()
        });
    });
    if !taken.is_empty() {
        // Tab has been used, and must not move the focus as well.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    taken
}

fn find(key: Key, held: Modifiers) -> Option<&'static Command> {
    // Many keyboards need Shift or Alt to type punctuation at all.
    let punctuation =
        matches!(key, Key::Slash | Key::Plus | Key::Equals | Key::OpenBracket | Key::CloseBracket);
    let matches = |keys: &KeyboardShortcut| {
        keys.logical_key == key
            && if punctuation {
                held.matches_logically(keys.modifiers)
            } else {
                held.matches_exact(keys.modifiers)
            }
    };
    Command::all().find(|command| command.keys.iter().any(matches))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shortcut_finds_its_own_command() {
        for command in Command::all() {
            for keys in command.keys {
                let found = find(keys.logical_key, keys.modifiers).map(|found| found.label);
                assert_eq!(found, Some(command.label));
            }
        }
    }

    #[test]
    fn each_icon_exists() {
        for icon in Command::all().filter_map(|command| command.icon) {
            assert!(crate::art::icon(icon, 16).is_some(), "{icon}");
        }
    }
}
