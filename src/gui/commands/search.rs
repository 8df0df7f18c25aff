//! Finding commands by our words, and by those that other editors use.

use crate::gui::command::Command;

const SYNONYMS: [(&str, &str); 10] = [
    ("angled", "isometric"),
    ("layered", "staggered"),
    ("overhead", "orthogonal, top-down"),
    ("materials", "resources"),
    ("deposits", "resources"),
    ("fields", "custom data, data layers"),
    ("things", "items, props, entities"),
    ("stamp", "prefab"),
    ("export…", "save a copy, write a Wesnoth map"),
    ("catalog", "definitions, ruleset"),
];

/// What others call the thing that a label names.
pub fn synonyms_of(label: &str) -> Option<&'static str> {
    let label = label.to_lowercase();
    SYNONYMS.into_iter().find(|(ours, _)| label.contains(ours)).map(|(_, theirs)| theirs)
}

impl Command {
    /// Those that have all the words in their menu's title, their label or its synonyms.
    pub fn matching(words: &str) -> impl Iterator<Item = &'static Self> + use<> {
        let words = words.to_lowercase();
        let has_the_words = move |(menu, command): &(&str, &Self)| {
            let synonyms = synonyms_of(command.label).unwrap_or_default();
            let text = format!("{menu} {} {synonyms}", command.label).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        };
        Self::by_menu().filter(has_the_words).map(|(_, command)| command)
    }
}
