//! What a command is, and the ways of issuing one: a key, a menu item or a button.

use std::collections::VecDeque;

use eframe::egui::{
    Button, Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers, Response, Ui,
};

use super::commands::{MENUS, UNLISTED, edit, while_walking};
use super::{App, Editor, walk, widgets};

enum Action {
    App(fn(&mut App)),
    /// Offered only while a map is open.
    Editor(fn(&mut Editor)),
}

pub struct Command {
    pub label: &'static str,
    pub keys: &'static [KeyboardShortcut],
    pub icon: Option<&'static str>,
    enabled: fn(&App) -> bool,
    /// Shown while it is disabled.
    why_not: &'static str,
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
            why_not: "",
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

    pub const fn why_not(self, why_not: &'static str) -> Self {
        Self { why_not, ..self }
    }

    pub const fn chosen(self, chosen: fn(&App) -> bool) -> Self {
        Self { chosen: Some(chosen), ..self }
    }

    /// Every command, with the title of the menu that it is in.
    pub fn by_menu() -> impl Iterator<Item = (&'static str, &'static Self)> {
        let groups =
            MENUS.iter().map(|menu| (menu.title, menu.groups)).chain([("", &UNLISTED[..])]);
        groups.flat_map(|(title, groups)| {
            groups.iter().copied().flatten().map(move |&command| (title, command))
        })
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        Self::by_menu().map(|(_, command)| command)
    }

    pub fn is_enabled(&self, app: &App) -> bool {
        let is_walking = app.editor().is_some_and(|editor| editor.walk().is_some());
        (matches!(self.action, Action::App(_)) || app.editor().is_some())
            && (!is_walking || while_walking().any(|command| std::ptr::eq(command, self)))
            && (self.enabled)(app)
    }

    pub fn is_chosen(&self, app: &App) -> bool {
        self.chosen.is_some_and(|chosen| chosen(app))
    }

    pub fn run(&self, app: &mut App) {
        if let Some(editor) = app.editor_mut() {
            editor.session.settle();
        }
        match (&self.action, self.is_enabled(app), app.tabs.current_mut()) {
            (Action::App(action), true, _) => action(app),
            (Action::Editor(action), true, Some(editor)) => action(editor),
            _ => {}
        }
    }

    pub fn key_text(&self, context: &Context) -> String {
        let Some(keys @ KeyboardShortcut { logical_key: key, .. }) = self.keys.first() else {
            return String::new();
        };
        let text = context.format_shortcut(keys);
        if is_punctuation(*key) { text.replace(key.name(), key.symbol_or_name()) } else { text }
    }

    pub fn menu_item(&'static self, ui: &mut Ui, app: &App, orders: &mut Orders) {
        let button = Button::selectable(
            self.is_chosen(app),
            (widgets::icon(ui, self.icon.unwrap_or_default()), self.label),
        );
        let item = self.add(
            ui,
            button.shortcut_text(self.key_text(ui.ctx())),
            self.is_enabled(app),
            orders,
        );
        if !self.why_not.is_empty() {
            item.on_disabled_hover_text(self.why_not);
        }
    }

    pub fn icon_button(&'static self, ui: &mut Ui, app: &App, orders: &mut Orders) {
        let button = Button::selectable(
            self.is_chosen(app),
            widgets::icon(ui, self.icon.unwrap_or_default()),
        );
        self.button(ui, button, self.is_enabled(app), orders);
    }

    pub fn labelled_button(&'static self, ui: &mut Ui, app: &App, orders: &mut Orders) {
        let button = Button::selectable(
            self.is_chosen(app),
            (widgets::icon(ui, self.icon.unwrap_or_default()), self.label),
        );
        self.button(
            ui,
            button.frame_when_inactive(self.chosen.is_none() || self.is_chosen(app)),
            self.is_enabled(app),
            orders,
        );
    }

    /// Any button, with the command's name and keys as its tooltip.
    pub fn button(
        &'static self,
        ui: &mut Ui,
        button: Button,
        enabled: bool,
        orders: &mut Orders,
    ) -> Response {
        let tip = |ui: &mut Ui| {
            ui.horizontal(|ui| (ui.label(self.label), ui.weak(self.key_text(ui.ctx()))));
            if !enabled && !self.why_not.is_empty() {
                ui.weak(self.why_not);
            }
        };
        self.add(ui, button, enabled, orders).on_hover_ui(tip).on_disabled_hover_ui(tip)
    }

    fn add(
        &'static self,
        ui: &mut Ui,
        button: Button,
        enabled: bool,
        orders: &mut Orders,
    ) -> Response {
        let response = ui.add_enabled(enabled, button.image_tint_follows_text_color(true));
        if response.clicked() {
            orders.issue(self);
        }
        response.accessible_name(self.label)
    }
}

type Order = Box<dyn FnOnce(&mut App)>;

/// What a panel asks for while it is drawn, to be done once the whole program is at hand again.
#[derive(Default)]
pub struct Orders(VecDeque<Order>);

impl Orders {
    pub fn issue(&mut self, command: &'static Command) {
        self.later(|app| command.run(app));
    }

    pub fn later(&mut self, order: impl FnOnce(&mut App) + 'static) {
        self.0.push_back(Box::new(order));
    }

    pub fn on_map(&mut self, order: impl FnOnce(&mut Editor) + 'static) {
        self.later(|app| app.editor_mut().map_or((), order));
    }
}

impl App {
    pub(super) fn carry_out(&mut self, orders: Orders) {
        self.deferred.0.extend(orders.0);
        while self.editor().is_none_or(|editor| !editor.runner.is_busy())
            && !self.files.is_loading()
            && let Some(order) = self.deferred.0.pop_front()
        {
            order(self);
            self.context.request_repaint();
        }
    }
}

/// Removes this frame's shortcut keys from the input, and returns what they ask for.
pub fn take_shortcuts(context: &Context, app: &mut App) -> Orders {
    let (typing, focused) =
        (context.text_edit_focused(), context.memory(|memory| memory.focused().is_some()));
    let naming = app.editor().is_some_and(|editor| editor.toolbox.marks.naming.is_some());
    let (typing, walking) =
        (typing || naming, app.editor().is_some_and(|editor| editor.walk().is_some()));
    let belongs_to_widget = |key, modifiers: Modifiers| match key {
        // From a new room's name one digs on. In any other field these go from word to word.
        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight if !naming => typing,
        Key::Tab if !modifiers.ctrl => focused || app.editor().is_none(),
        Key::Z | Key::Y | Key::A | Key::X | Key::C | Key::V => typing,
        _ => typing && !modifiers.command,
    };
    let (mut orders, mut escaped) = (Orders::default(), false);
    context.input_mut(|input| {
        input.events.retain(|event| {
            match event {
                Event::Key { key: Key::Escape, pressed: true, .. } if !app.keys_were_taken => {
                    // At once, as it calls off what other orders wait for.
                    escaped = true;
                    // The canvas ends its drag on it too.
                    return true;
                }
                &Event::Key { key, modifiers, pressed: true, .. }
                    if walking
                        && !modifiers.command
                        && let Some(bearing) = walk::bearing_for(key) =>
                {
                    orders.later(move |app| app.step(bearing));
                }
                &Event::Key { key, modifiers, pressed: true, .. }
                    if !belongs_to_widget(key, modifiers) =>
                {
                    let Some(command) = find(key, modifiers) else { return true };
                    orders.issue(command);
                }
                Event::Cut if !typing => orders.issue(&edit::CUT),
                Event::Copy if !typing => orders.issue(&edit::COPY),
                Event::Paste(text) if !typing => {
                    let text = text.clone();
                    orders.later(move |app| app.paste(Some(&text)));
                }
                Event::PasteImage(_) if !typing => orders.later(|app| app.paste(Some(""))),
                _ => return true,
            }
            false
        });
    });
    if let Some(editor) = app.editor_mut().filter(|_| escaped) {
        editor.escape();
    }
    if !orders.0.is_empty() {
        // Tab has been used, and must not move the focus as well.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    orders
}

fn is_punctuation(key: Key) -> bool {
    matches!(
        key,
        Key::Slash | Key::Plus | Key::Minus | Key::Equals | Key::OpenBracket | Key::CloseBracket
    )
}

fn find(key: Key, held: Modifiers) -> Option<&'static Command> {
    // Many keyboards need Shift or Alt to type punctuation at all.
    let punctuation = is_punctuation(key);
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
