//! From the keys of a frame to the commands that they stand for.

use eframe::egui::{Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers};

use super::command::{Command, Orders, is_punctuation};
use super::commands::edit;
use super::controls::Controls;
use super::{App, walk};

/// Removes this frame's shortcut keys from the input, and returns what they ask for.
pub fn take_shortcuts(context: &Context, app: &mut App) -> Orders {
    let (typing, focused) =
        (context.text_edit_focused(), context.memory(|memory| memory.focused().is_some()));
    let naming = app.editor().is_some_and(|editor| editor.toolbox.marks.naming.is_some());
    let describing = app.editor().is_some_and(|editor| editor.toolbox.marks.wants_a_description);
    let (typing, walking) = (
        typing || naming || describing,
        app.editor().is_some_and(|editor| editor.walk().is_some()),
    );
    let marks = app.editor().map(|editor| &editor.toolbox.marks);
    let (has_objects, has_a_path) =
        marks.map_or((false, false), |marks| (!marks.objects.is_empty(), !marks.path.is_empty()));
    let belongs_to_widget = |key, modifiers: Modifiers| match key {
        Key::Enter if !modifiers.command => typing || !has_a_path,
        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight if !modifiers.command => {
            typing || !has_objects || app.keys_were_taken
        }
        // From a new room's name one digs on. In any other field these go from word to word.
        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight if !naming => typing,
        Key::Tab if !modifiers.ctrl => focused || app.editor().is_none(),
        Key::Z | Key::Y | Key::A | Key::X | Key::C | Key::V => typing,
        _ => typing && !modifiers.command,
    };
    let controls = Controls::current(context);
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
                Event::Key { key: Key::Tab, modifiers: Modifiers::NONE, pressed: true, .. }
                    if naming
                        && app.editor().is_some_and(|editor| editor.inspected_room().is_some()) =>
                {
                    orders.later(App::describe_the_room);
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
                    let Some(command) = find(&controls, key, modifiers) else { return true };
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
    if !orders.is_empty() {
        // Tab has been used, and must not move the focus as well.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    orders
}

/// On a room map, a click or a key may open a field for a name. What is typed before that shows must go into it,
/// and not to the tools.
#[derive(Default)]
pub struct TypeAhead(Vec<Event>);

impl TypeAhead {
    /// Keeps back what is typed after such an event until a later frame, and returns whether there is any.
    /// `tool_is_busy` is `None` unless a room map is shown.
    pub fn pace(&mut self, events: &mut Vec<Event>, tool_is_busy: Option<bool>) -> bool {
        let mut all = std::mem::take(&mut self.0);
        all.append(events);
        let (mut is_holding, mut has_text) = (false, false);
        for event in all {
            let moves_the_keys = tool_is_busy.is_some()
                && match event {
                    Event::Key { key, modifiers, pressed: true, .. } => {
                        modifiers.command || matches!(key, Key::Tab | Key::Enter | Key::Escape)
                    }
                    Event::PointerButton { pressed, .. } => !pressed,
                    _ => false,
                };
            // The text before it belongs to the field that has the keys now.
            is_holding |= moves_the_keys && has_text;
            let is_kept = match event {
                // It must be able to call the tool off.
                Event::Key { key: Key::Escape, .. } if !has_text => is_holding,
                Event::Key { .. } | Event::Text(_) => is_holding || tool_is_busy == Some(true),
                _ => false,
            };
            is_holding |= moves_the_keys;
            has_text |= matches!(event, Event::Text(_));
            if is_kept { &mut self.0 } else { &mut *events }.push(event);
        }
        !self.0.is_empty()
    }
}

fn find(controls: &Controls, key: Key, held: Modifiers) -> Option<&'static Command> {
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
    Command::all().find(|command| controls.keys_of(command).iter().any(matches))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shortcut_finds_its_own_command() {
        for command in Command::all() {
            for keys in command.keys {
                let found = find(&Controls::default(), keys.logical_key, keys.modifiers)
                    .map(|found| found.label);
                assert_eq!(found, Some(command.label));
            }
        }
    }

    /// The designer's own keys are saved under them.
    #[test]
    fn no_two_commands_have_one_label() {
        let mut known = std::collections::BTreeMap::new();
        for command in Command::all() {
            assert!(
                std::ptr::eq(*known.entry(command.label).or_insert(command), command),
                "{}",
                command.label
            );
        }
    }

    #[test]
    fn a_name_that_is_typed_in_the_frame_of_a_dig_waits_for_its_field() {
        let key = |key, modifiers| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        let (dig, name) = (
            key(Key::ArrowUp, Modifiers::COMMAND),
            [key(Key::B, Modifiers::NONE), Event::Text("b".into())],
        );
        let (mut ahead, mut events) = (TypeAhead::default(), [&[dig.clone()][..], &name].concat());
        assert!(ahead.pace(&mut events, Some(false)));
        assert_eq!(std::mem::take(&mut events), [dig]);
        let tab = key(Key::Tab, Modifiers::NONE);
        events.push(tab.clone());
        assert!(ahead.pace(&mut events, Some(false)));
        assert_eq!(std::mem::take(&mut events), name);
        assert!(!ahead.pace(&mut events, Some(false)));
        assert_eq!(events, [tab]);
    }

    #[test]
    fn each_icon_exists() {
        for icon in Command::all().filter_map(|command| command.icon) {
            assert!(crate::art::icon(icon, 16).is_some(), "{icon}");
        }
    }
}
