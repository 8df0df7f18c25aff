//! Keeping stamps in the world's library, and taking them up.

use super::panels::dock::Side;
use super::{App, Editor};
use crate::edit::{Draft, Stamp};
use crate::tools::Tool;
use crate::world::{StampEntry, unused_name};

impl Editor {
    pub(super) fn has_a_stamp_to_keep(&self) -> bool {
        self.toolbox.settings.tool() == Tool::Stamp || self.has_selection() || self.has_objects()
    }

    /// Its name.
    pub(super) fn stamp_on_key(&self, key: u8) -> Option<String> {
        self.session
            .world()
            .stamps()
            .find(|(.., entry)| entry.key == Some(key))
            .map(|(.., entry)| entry.name.clone())
    }
}

impl App {
    /// Keeps the stamp in hand, or else what is selected. With a `name` it is a variant of that stamp.
    pub(super) fn store_stamp(&mut self, name: Option<String>, key: Option<u8>) {
        let store = move |app: &mut Self, stamp: Stamp| {
            let Some(editor) = app.editor_mut() else { return };
            let is_taken =
                |name: &str| editor.session.world().stamps().any(|(.., entry)| entry.name == name);
            let (is_new, name) =
                (name.is_none(), name.unwrap_or_else(|| unused_name("Stamp", is_taken)));
            let (entry, mut ids) =
                (StampEntry { name: name.clone(), weight: 1, key }, editor.toolbox.ids());
            let store = move |draft: &mut Draft| draft.store_stamp(&stamp, entry, &mut ids);
            app.change_in_background_then("Keep a stamp", store, move |app, ()| {
                let Some(editor) = app.editor_mut() else { return };
                editor.panels.stamps.choose(name, is_new && key.is_none());
                match key {
                    Some(key) => editor.session.messages.say(format!("The stamp is on key {key}")),
                    None => app.preferences.dock.reveal(Side::Stamps),
                }
            });
        };
        let settings = self
            .editor()
            .map(|editor| &editor.toolbox.settings)
            .filter(|settings| settings.tool() == Tool::Stamp);
        match settings.and_then(|settings| Some((settings.stamp.clone()?, settings.parts.clone())))
        {
            Some((mut in_hand, parts)) => {
                in_hand.parts = parts;
                store(self, in_hand);
            }
            None => self.with_selected_stamp(store),
        }
    }

    pub(super) fn recall_stamp(&mut self, key: u8) {
        if let Some(name) = self.editor().and_then(|editor| editor.stamp_on_key(key)) {
            self.take_up_stamp(name);
        }
    }

    /// With all its variants.
    pub(super) fn take_up_stamp(&mut self, name: String) {
        let Some(world) = self.editor().map(|editor| editor.session.world().clone()) else {
            return;
        };
        let read = move || {
            let variants = world.stamps().filter(|(.., entry)| entry.name == name);
            let stamps = variants.map(|(index, _, entry)| {
                Ok(Stamp::of_map(&world, index)?.map(|stamp| (stamp, entry.weight)))
            });
            stamps
                .filter_map(Result::transpose)
                .collect::<Result<Vec<_>, crate::storage::ReadError>>()
        };
        self.work("Reading the stamp…", read, |app, variants| {
            match (app.editor_mut(), variants) {
                (Some(editor), Ok(variants)) => {
                    // It would keep the stamp from landing anywhere else.
                    editor.select_none();
                    editor.toolbox.settings.take_up_variants(variants);
                }
                (Some(editor), Err(error)) => editor.session.messages.warn(error.to_string()),
                (None, _) => {}
            }
        });
    }
}
