//! What the commands do to an open map.

use super::{App, Editor, widgets};
use crate::edit::{Draft, Stamp};
use crate::format;
use crate::grid::{CellSet, Lattice, Projection, Turn};
use crate::tools::{Marks, ObjectForm, PaletteTab, Tool};
use crate::world::{LayerId, LayerState};

/// What has been copied. All open maps share it.
#[derive(Default)]
pub struct Clipboard {
    /// With the text that stands for it on the system's clipboard.
    copied: Option<(Stamp, String)>,
}

impl Clipboard {
    pub fn is_empty(&self) -> bool {
        self.copied.is_none()
    }
}

impl Editor {
    /// Changes nothing in the map.
    pub fn view_in(&mut self, projection: Projection) {
        self.canvas.view_in(self.session.map(), projection);
    }

    pub fn projection_in_view(&self) -> Projection {
        self.canvas.projection_of(self.map())
    }

    /// The projection whose flips, done on the map's own lattice, look like flips in view.
    fn projection_for_flips(&self) -> Projection {
        let (own, in_view) = (self.map().projection, self.projection_in_view());
        match (own.stagger(), in_view.stagger()) {
            (Some(_), _) => own,
            // Rows and columns run along the screen in both.
            (None, Some(_)) => Projection::Overhead,
            (None, None) => in_view,
        }
    }

    /// In the middle of a gesture, takes back only that.
    pub(super) fn undo(&mut self) {
        self.go_to_step(
            self.document()
                .history
                .position()
                .saturating_sub(usize::from(!self.toolbox.is_pressed())),
        );
    }

    pub fn go_to_step(&mut self, position: usize) {
        self.runner.cancel(&mut self.toolbox);
        self.session.settle();
        self.session.document.history.go_to(position);
    }

    pub(super) fn zoom_by(&mut self, factor: f64) {
        self.canvas.zoom_by(factor, self.map().size());
    }

    pub(super) fn has_selection(&self) -> bool {
        !self.session.selection().is_empty()
    }

    /// Lets go of one thing, the most recent first.
    pub(super) fn escape(&mut self) {
        if self.walk.is_some() {
            self.stop_walking();
        } else if self.is_in_a_gesture() {
            self.runner.cancel(&mut self.toolbox);
        } else if self.toolbox.marks.referring.is_some() || !self.toolbox.marks.path.is_empty() {
            (self.toolbox.marks.referring, self.toolbox.marks.path) = Default::default();
        } else if matches!(self.toolbox.settings.tool(), Tool::Stamp | Tool::Centre) {
            self.toolbox.settings.resume_painting();
        } else {
            // Digging goes on from the chosen room.
            let inspected = self.inspected_room().map(|_| self.toolbox.marks.inspected.clone());
            let kept = Marks { inspected: inspected.unwrap_or_default(), ..Marks::default() };
            if std::mem::replace(&mut self.toolbox.marks, kept) == self.toolbox.marks {
                self.select_none();
            }
        }
    }

    pub(super) fn select_all(&mut self) {
        let active = self.toolbox.settings.active_layer();
        let objects = Vec::from_iter(
            self.map()
                .entities_in(&[active])
                .filter(|own| own.object().is_some())
                .map(|own| own.id),
        );
        self.toolbox.marks.choose_objects(objects);
        if self.has_objects() {
            return;
        }
        self.session.select("Select all", self.map().all_cells());
    }

    pub(super) fn select_none(&mut self) {
        self.session.select("Select nothing", CellSet::default());
    }

    pub(super) fn can_turn(&self) -> bool {
        self.toolbox.settings.tool() == Tool::Stamp
            || self.has_selection()
            || self.has_objects()
            || self.holds_a_tile()
    }

    fn holds_a_tile(&self) -> bool {
        let settings = &self.toolbox.settings;
        let places_tiles =
            settings.tab == PaletteTab::Objects && settings.objects.form == ObjectForm::Tile;
        (settings.tab == PaletteTab::Tiles || places_tiles) && settings.tool().paints()
    }

    pub(super) fn step_layer(&mut self, steps: isize) {
        let (layers, settings) = (
            PaletteTab::all_of(self.session.map(), self.session.catalog()),
            &mut self.toolbox.settings,
        );
        let now = layers.iter().position(|&layer| layer == settings.tab).unwrap_or(0);
        settings.turn_to(layers[(now + layers.len()).wrapping_add_signed(steps) % layers.len()]);
    }

    pub(super) fn layer_state(&self) -> LayerState {
        let own = self.map().layers.find(self.toolbox.settings.active_layer());
        own.map(|layer| layer.state).unwrap_or_default()
    }

    pub(super) fn change_layer(&mut self, label: &str, change: fn(&mut LayerState)) {
        let id = self.toolbox.settings.active_layer();
        self.session
            .change(label, |draft| draft.change_layer(id, |layer| change(&mut layer.state)));
    }

    /// Adds a layer `like` that, and turns to it.
    pub(super) fn add_layer(&mut self, label: &str, like: LayerId) {
        let mut ids = self.toolbox.ids();
        if let Some(layer) = self.session.try_change(label, |draft| draft.add_layer(like, &mut ids))
        {
            self.toolbox.settings.activate(layer);
            self.toolbox.settings.resume_painting();
        }
    }

    pub(super) fn group_layer(&mut self) {
        let (id, mut ids) = (self.toolbox.settings.active_layer(), self.toolbox.ids());
        if let Some(group) =
            self.session.try_change("Group a layer", |draft| draft.group_layer(id, &mut ids))
        {
            self.toolbox.settings.activate(group);
        }
    }

    /// Takes up the new size of each sheet that has been saved with one.
    pub(super) fn follow_resized_sheets(&mut self) {
        let (mut world, is_tiled) = (self.session.world().clone(), self.document().is_tiled());
        match format::measure_sheets(&mut world, |_| is_tiled) {
            Ok(true) => {
                self.session.change("Follow a resized sheet", |draft| draft.replace_world(world))
            }
            Ok(false) => {}
            Err(error) => self.session.refuse(&error.into()),
        }
    }
}

impl App {
    pub(super) fn invert_selection(&mut self) {
        self.change_in_background("Invert the selection", |draft| {
            draft.selection = draft.map().all_cells().difference(&draft.selection).into();
            Ok(())
        });
    }

    /// The chosen objects, what stands on the inspected cells or, if none are, the chosen parts of the selection.
    pub(super) fn delete(&mut self) {
        let Some(toolbox) = self.editor().map(|editor| &editor.toolbox) else { return };
        let (inspected, objects, parts) = (
            toolbox.marks.inspected.clone(),
            toolbox.marks.objects.clone(),
            toolbox.settings.parts.clone(),
        );
        self.change_in_background("Delete", move |draft| {
            if !objects.is_empty() {
                return draft.delete_entities(&objects);
            }
            if inspected.is_empty() {
                return draft.clear_selected(&parts);
            }
            let before = draft.map().clone();
            draft.remove_entities(&inspected, |entity| {
                before.layer(LayerId::of(entity)).is_editable()
            })?;
            Ok(())
        });
    }

    /// Turns the stamp or the tile in hand, or else what is selected.
    pub(super) fn turn(&mut self, label: &str, turn: fn(Projection) -> Turn) {
        if let Some(editor) = self.editor_mut().filter(|editor| editor.holds_a_tile()) {
            let made_for = editor.map().tiling.as_ref().map(|tiling| tiling.made_for);
            let of_pictures =
                made_for.filter(|own| own.hexagon().is_some()).unwrap_or(Projection::Overhead);
            return editor.toolbox.settings.turn_tiles(turn(of_pictures), of_pictures.cell_shape());
        }
        let Some(editor) = self.editor_mut() else { return };
        let turn = turn(editor.projection_for_flips());
        if editor.has_objects() && editor.toolbox.settings.tool() != Tool::Stamp {
            self.change_objects(label, move |draft, objects| draft.turn_objects(objects, turn));
            return;
        }
        let toolbox = &mut editor.toolbox;
        let parts = toolbox.settings.parts.clone();
        if toolbox.settings.tool() == Tool::Stamp {
            toolbox.settings.stamp =
                toolbox.settings.stamp.as_ref().map(|stamp| stamp.turned(turn));
        } else {
            self.change_in_background(label, move |draft| {
                draft.move_selected(Lattice::default(), turn, &parts)
            });
        }
    }

    pub(super) fn duplicate_map(&mut self) {
        let Some(editor) = self.editor_mut() else { return };
        let (label, mut ids) = (format!("Duplicate {}", editor.map().name), editor.toolbox.ids());
        self.change_in_background(label, move |draft| {
            draft.duplicate_map(draft.focus.map, &mut ids);
            Ok(())
        });
    }

    /// Of the chosen objects, or else of the selection.
    pub(super) fn with_selected_stamp(
        &mut self,
        then: impl FnOnce(&mut Self, Stamp) + Send + 'static,
    ) {
        let Some(Editor { session, toolbox, .. }) = self.editor() else { return };
        let parts = toolbox.settings.parts.clone();
        let objects = toolbox.marks.objects.clone();
        let (world, focus, cells) =
            (session.world().clone(), session.focus(), session.selection().clone());
        self.work(
            "Copying…",
            move || {
                if !objects.is_empty() {
                    return Stamp::of_objects(&world, focus, &objects);
                }
                let mut stamp = Stamp::copy(&world, focus, &cells)?;
                stamp.parts = parts;
                Some(stamp)
            },
            |app, stamp| stamp.map_or((), |stamp| then(app, stamp)),
        );
    }

    fn put_on_clipboard(&mut self, stamp: Stamp) {
        let Some(editor) = self.tabs.current_mut() else { return };
        let what = match editor.toolbox.marks.objects.len() {
            0 => widgets::counted(stamp.cell_count(), "cell"),
            objects => widgets::counted(objects as u64, "object"),
        };
        let text = format!("{what} of {}", editor.document().name());
        editor.session.messages.say(format!("Copied {text}"));
        // The system sends Ctrl+V only while its own clipboard holds something.
        self.context.copy_text(text.clone());
        self.clipboard.copied = Some((stamp, text));
    }

    pub(super) fn copy(&mut self) {
        self.with_selected_stamp(Self::put_on_clipboard);
    }

    pub(super) fn cut(&mut self) {
        let Some(parts) = self.editor().map(|editor| editor.toolbox.settings.parts.clone()) else {
            return;
        };
        self.with_selected_stamp(move |app, stamp| {
            app.put_on_clipboard(stamp);
            if app.editor().is_some_and(Editor::has_objects) {
                app.change_objects("Cut", Draft::delete_entities);
            } else {
                app.change_in_background("Cut", move |draft| draft.clear_selected(&parts));
            }
        });
    }

    /// `text` is what the system's clipboard holds, if the paste came from there.
    pub(super) fn paste(&mut self, text: Option<&str>) {
        let Some(editor) = self.tabs.current_mut() else { return };
        match self.clipboard.copied.clone().filter(|(_, own)| text.is_none_or(|text| text == own)) {
            Some((stamp, _)) => {
                // It would keep the paste from landing anywhere else.
                editor.select_none();
                editor.toolbox.settings.take_up(stamp);
            }
            None => editor
                .session
                .messages
                .warn("The clipboard holds nothing that was copied from an open map".into()),
        }
    }
}
