//! What the commands do to the chosen objects.

use std::path::{Path, PathBuf};

use super::{App, Editor};
use crate::edit::{Draft, EditError, Restacking};
use crate::grid::{CellShape, LatticePoint};
use crate::tools::{ObjectForm, Tool};
use crate::world::{ArtSource, EntityId};

/// More objects than this are read and changed in the background.
pub(super) const MAX_OBJECTS_AT_ONCE: usize = 2000;

impl App {
    /// `then` is given what the change returns, if it has been made.
    fn change_objects_then<T: Send + 'static>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Draft, &[EntityId]) -> Result<T, EditError> + Send + 'static,
        then: fn(&mut Editor, T),
    ) {
        let Some(editor) = self.editor_mut() else { return };
        let objects = editor.toolbox.marks.objects.clone();
        let is_quick = objects.len() <= MAX_OBJECTS_AT_ONCE;
        let change = move |draft: &mut Draft| change(draft, &objects);
        if !is_quick {
            self.change_in_background_then(label, change, move |app, made| {
                if let Some(editor) = app.editor_mut() {
                    then(editor, made);
                }
            });
        } else if let Some(made) = editor.session.try_change(label, change) {
            then(editor, made);
        }
    }

    pub(super) fn change_objects(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Draft, &[EntityId]) -> Result<(), EditError> + Send + 'static,
    ) {
        self.change_objects_then(label, change, |_, ()| ());
    }

    /// By a pixel of the screen, or `by_a_cell` along the grid.
    pub(super) fn nudge(&mut self, [right, down]: [f64; 2], by_a_cell: bool) {
        let Some(tiling) = self.editor().and_then(|own| own.map().tiling.as_ref()) else { return };
        let by = if by_a_cell {
            tiling.units_for(LatticePoint { u: right, v: down })
        } else {
            tiling.in_object_units(tiling.made_for, [right, down])
        };
        self.change_objects("Nudge", move |draft, objects| draft.move_objects(objects, by));
    }

    /// The copies go a cell to the right, and are chosen.
    pub(super) fn duplicate_objects(&mut self) {
        let Some(editor) = self.editor_mut() else { return };
        let Some(tiling) = editor.map().tiling.clone() else { return };
        let v = if tiling.made_for.cell_shape() == CellShape::Diamond { -1.0 } else { 0.0 };
        let (by, mut ids) = (tiling.units_for(LatticePoint { u: 1.0, v }), editor.toolbox.ids());
        self.change_objects_then(
            "Duplicate",
            move |draft, objects| draft.duplicate_objects(objects, by, &mut ids),
            |editor, copies| {
                editor.toolbox.marks.choose_objects(copies);
                editor.toolbox.settings.choose_tool(Tool::Move);
            },
        );
    }

    pub(super) fn restack_objects(&mut self, label: &str, how: Restacking) {
        self.change_objects(label, move |draft, objects| draft.restack_objects(objects, how));
    }
}

impl Editor {
    pub(super) fn has_objects(&self) -> bool {
        !self.toolbox.marks.objects.is_empty()
    }

    pub(super) fn finish_path(&mut self) {
        let mut ids = self.toolbox.ids();
        let (settings, path) = (&self.toolbox.settings, &self.toolbox.marks.path);
        let label = settings.step_label(self.session.catalog());
        if let Some(added) =
            self.session.try_change(label, |draft| settings.finish_path(draft, path, &mut ids))
        {
            self.toolbox.marks.choose_objects(added);
        }
    }

    /// It is named after the object. Its file, beside the map's, is written when that is a Tiled map's.
    pub(super) fn make_template(&mut self) {
        let map = self.map();
        let Some(instance) = self
            .toolbox
            .marks
            .objects
            .first()
            .and_then(|&id| map.tiling.as_ref()?.instance(map.entities.get(id)?))
        else {
            return;
        };
        let name = [instance.name(), instance.class()]
            .into_iter()
            .find(|own| !own.is_empty())
            .unwrap_or("template");
        let stem = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
        let folder = self
            .document()
            .path()
            .and_then(|path| crate::format::art_source(path).path()?.parent().map(PathBuf::from))
            .unwrap_or_default();
        let tilings = self.session.world().maps().filter_map(|map| map.tiling.as_ref());
        let taken = Vec::from_iter(
            tilings.flat_map(|tiling| tiling.templates.keys()).map(ArtSource::file_name),
        );
        let names = std::iter::once(format!("{stem}.tx"))
            .chain((2..).map(|number| format!("{stem}-{number}.tx")));
        let mut free = names
            .filter(|name| !taken.contains(name))
            .map(|name| folder.join(name))
            .filter(|path| !Path::exists(path));
        let (Some(file), id) = (free.next().map(ArtSource::File), instance.entity.id) else {
            return;
        };
        if self
            .session
            .try_change("Make a template", |draft| draft.make_template(id, &file))
            .is_some()
        {
            self.toolbox.settings.objects.template = Some(file);
            self.toolbox.settings.draw_objects(ObjectForm::Template);
        }
    }

    /// Lets go of objects that are gone, and of a path that no tool is drawing.
    pub(super) fn keep_marks_current(&mut self) {
        let (map, crate::tools::Toolbox { settings, marks, .. }) =
            (self.session.map(), &mut self.toolbox);
        let state = Some((self.session.version(), marks.objects.len()));
        if std::mem::replace(&mut self.objects_checked, state) != state {
            marks.objects.retain(|&id| map.entities.get(id).is_some());
        }
        if settings.tab != crate::tools::PaletteTab::Objects || settings.tool() != Tool::Line {
            marks.path.clear();
        }
    }
}
