//! From the keys of a frame to the commands that they stand for.

use eframe::egui::{Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers};

use super::command::{Command, Orders, is_punctuation};
use super::commands::edit;
use super::{App, walk};

/// Removes this frame's shortcut keys from the input, and returns what they ask for.
pub fn take_shortcuts(context: &Context, app: &mut App) -> Orders {
    let (typing, focused) =
        (context.text_edit_focused(), context.memory(|memory| memory.focused().is_some()));
    let naming = app.editor().is_some_and(|editor| editor.toolbox.marks.naming.is_some());
    let (typing, walking) =
        (typing || naming, app.editor().is_some_and(|editor| editor.walk().is_some()));
    let marks = app.editor().map(|editor| &editor.toolbox.marks);
    let (has_objects, has_a_path) =
        marks.map_or((false, false), |marks| (!marks.objects.is_empty(), !marks.path.is_empty()));
    let belongs_to_widget = |key, modifiers: Modifiers| match key {
        Key::Enter => typing || !has_a_path,
        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight if !modifiers.command => {
            typing || !has_objects || app.keys_were_taken
        }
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
    if !orders.is_empty() {
        // Tab has been used, and must not move the focus as well.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    orders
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
