//! What a command is, and the ways of issuing one: a key, a menu item or a button.

use std::collections::VecDeque;

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Response, Ui};

use super::commands::synonyms_of;
use super::controls::Controls;
use super::{App, Editor, widgets};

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

    /// Whether it has what it works on. See [`Self::is_enabled`] too.
    pub(super) fn can_run(&self, app: &App) -> bool {
        (matches!(self.action, Action::App(_)) || app.editor().is_some()) && (self.enabled)(app)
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
        let controls = Controls::current(context);
        let Some(keys @ KeyboardShortcut { logical_key: key, .. }) = controls.keys_of(self).first()
        else {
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
            if let Some(synonyms) = synonyms_of(self.label) {
                ui.weak(format!("Also called: {synonyms}"));
            }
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
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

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

pub(super) fn is_punctuation(key: Key) -> bool {
    matches!(
        key,
        Key::Comma
            | Key::Period
            | Key::Slash
            | Key::Plus
            | Key::Minus
            | Key::Equals
            | Key::OpenBracket
            | Key::CloseBracket
    )
}
