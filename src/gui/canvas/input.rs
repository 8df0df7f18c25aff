//! The window's input, turned into camera moves and events for the tools.

use eframe::egui::{
    CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Role, Sense, Ui, Vec2, WidgetInfo,
};

use super::Canvas;
use super::pane::{Pane, screen_pos};
use crate::edit::{Draft, EditError};
use crate::grid::Grid;

use crate::tools::{Context, Pointer, Toolbox};

/// A notch of the wheel scrolls 40 points, so four of them double the zoom.
const ZOOM_FOR_A_POINT: f32 = std::f32::consts::LN_2 / 160.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drag {
    /// With the index of the pane that the pointer was last over.
    Tool {
        pane: usize,
        button: PointerButton,
    },
    Pan {
        pane: usize,
        button: PointerButton,
        last: Pos2,
    },
}

#[derive(Clone, Copy)]
pub enum ToolEvent {
    Press(Pointer),
    Move(Pointer),
    Release(Pointer),
    Pick(Pointer),
    Cancel,
}

impl ToolEvent {
    /// Returns the draft of a gesture that this event finished.
    pub fn send_to(
        self,
        toolbox: &mut Toolbox,
        context: Context,
    ) -> Result<Option<Draft>, EditError> {
        match self {
            Self::Press(pointer) => toolbox.press(context, pointer)?,
            Self::Move(pointer) => toolbox.move_to(context, pointer)?,
            Self::Release(pointer) => return toolbox.release(context, pointer),
            Self::Pick(pointer) => toolbox.press_to_pick(context, pointer)?,
            Self::Cancel => toolbox.cancel(),
        }
        Ok(None)
    }
}

fn pointer_in(pane: &Pane, at: Pos2, keys: Modifiers) -> Pointer {
    Pointer {
        projection: pane.projection(),
        at: pane.on_the_layer().pick(at),
        shift: keys.shift,
        command: keys.command,
    }
}

impl Canvas {
    fn pane_at(&self, at: Pos2) -> Option<usize> {
        self.panes.iter().position(|pane| pane.rect.contains(at))
    }

    /// Pans and zooms, and returns what is left for the tools. Every move of the pointer since the
    /// last frame is passed on, so that a quick curve stays a curve.
    pub(in crate::gui) fn take_input(
        &mut self,
        ui: &mut Ui,
        grid: Grid,
        interactive: bool,
    ) -> Vec<ToolEvent> {
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
        let uncovered =
            |at| interactive && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
        let (window_events, space, keys, latest, held) = ui.input(|input| {
            (
                input.events.clone(),
                input.key_down(Key::Space),
                input.modifiers,
                input.pointer.latest_pos(),
                input.pointer.any_down(),
            )
        });

        let mut events = Vec::new();
        for event in window_events {
            match (event, self.drag) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                    if uncovered(pos) =>
                {
                    events.extend(self.press(pos, button, space, modifiers));
                }
                (Event::PointerMoved(pos), Some(Drag::Pan { pane, button, last })) => {
                    self.drag = Some(Drag::Pan { pane, button, last: pos });
                    self.steer(pane, pos, pos - last, 1.0, grid);
                }
                (Event::PointerMoved(pos), Some(Drag::Tool { .. })) => {
                    events.extend(self.follow(pos, keys).map(ToolEvent::Move))
                }
                (
                    Event::PointerButton { button, pressed: false, .. },
                    Some(Drag::Pan { button: panning, .. }),
                ) if button == panning => {
                    self.drag = None;
                }
                (
                    Event::PointerButton { pos, button, pressed: false, modifiers },
                    Some(Drag::Tool { button: held, .. }),
                ) if button == held => {
                    events.extend(self.follow(pos, modifiers).map(ToolEvent::Release));
                    self.drag = None;
                }
                (Event::Key { key: Key::Escape, pressed: true, .. }, Some(Drag::Tool { .. })) => {
                    events.push(ToolEvent::Cancel);
                    self.drag = None;
                }
                _ => {}
            }
        }
        // The release went elsewhere, as when another window took the focus. Keep the stroke.
        if let (Some(Drag::Tool { .. }), Some((pointer, _))) =
            (self.drag.take_if(|_| !held), self.hover)
        {
            events.push(ToolEvent::Release(pointer));
        }

        // A drag that began on a slider does not hover the map as it passes over.
        let over = latest
            .filter(|&at| uncovered(at) && (self.drag.is_some() || !held))
            .and_then(|at| Some((self.pane_at(at)?, at)));
        let (mut scroll, mut zoom) =
            ui.input(|input| (input.translation_delta(), input.zoom_delta()));
        if self.scroll_device.zooms(ui.ctx()) && !keys.alt {
            zoom *= (ZOOM_FOR_A_POINT * std::mem::take(&mut scroll.y)).exp();
        }
        let steered = over.filter(|_| scroll != Vec2::ZERO || zoom != 1.0);
        if let Some((pane, at)) = steered {
            self.steer(pane, at, scroll, zoom, grid);
        }
        self.busy = held || steered.is_some();

        let pointer = match (self.drag, over) {
            (Some(Drag::Tool { .. }), _) => latest
                .and_then(|at| self.follow(at, keys))
                .or(self.hover.map(|(pointer, _)| pointer)),
            (None, Some((pane, at))) if !space => Some(pointer_in(&self.panes[pane], at, keys)),
            _ => None,
        };
        self.hover = pointer.map(|pointer| {
            (pointer, grid.in_projection(pointer.projection).cell(pointer.unwrapped()))
        });
        events.push(pointer.map_or(ToolEvent::Cancel, ToolEvent::Move));
        match self.drag {
            Some(Drag::Pan { .. }) => ui.ctx().set_cursor_icon(CursorIcon::Grabbing),
            None if space && over.is_some() => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            _ => {}
        }
        events
    }

    fn press(
        &mut self,
        at: Pos2,
        button: PointerButton,
        space: bool,
        keys: Modifiers,
    ) -> Option<ToolEvent> {
        let pane = self.pane_at(at)?;
        let pointer = pointer_in(&self.panes[pane], at, keys);
        let (drag, event) = match (button, space) {
            (PointerButton::Middle, _) | (PointerButton::Primary, true) => {
                (Some(Drag::Pan { pane, button, last: at }), None)
            }
            (PointerButton::Primary, false) => {
                (Some(Drag::Tool { pane, button }), Some(ToolEvent::Press(pointer)))
            }
            (PointerButton::Secondary, _) => {
                (Some(Drag::Tool { pane, button }), Some(ToolEvent::Pick(pointer)))
            }
            _ => (None, None),
        };
        self.drag = drag;
        event
    }

    /// A gesture goes with the pane under the pointer, or the last one if it has left them all.
    fn follow(&mut self, at: Pos2, keys: Modifiers) -> Option<Pointer> {
        let Some(Drag::Tool { pane: last, button }) = self.drag else { return None };
        let pane = self.pane_at(at).unwrap_or(last);
        self.drag = Some(Drag::Tool { pane, button });
        Some(pointer_in(self.panes.get(pane)?, at, keys))
    }

    fn steer(&mut self, pane: usize, about: Pos2, pan: Vec2, zoom: f32, grid: Grid) {
        let Some(pane) = self.panes.get(pane) else { return };
        let mut viewport = pane.viewport;
        viewport.zoom_art_about(screen_pos(about), zoom.into(), grid.size, self.actual_zoom);
        viewport.camera.pan([pan.x.into(), pan.y.into()]);
        let (camera, level) = pane.ground_camera(viewport.camera);
        self.move_camera(camera, level, grid);
    }
}
