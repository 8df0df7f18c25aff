//! Controls for bearings and doors.

use eframe::egui::{Button, Grid, Ui};

use super::drop_down;
use crate::world::{Bearing, Catalog, Code, Door, Role};

/// The bearings as a compass, with up and down beside it. Each button is named `verb` and its word.
/// Returns the one that was pressed.
pub fn compass_pad(
    ui: &mut Ui,
    verb: &str,
    has_link: bool,
    is_lit: impl Fn(Bearing) -> bool,
) -> Option<Bearing> {
    use Bearing::{Down, E, Link, N, NE, NW, S, SE, SW, Up, W};
    let rows = [
        [Some(NW), Some(N), Some(NE), Some(Up)],
        [Some(W), has_link.then_some(Link), Some(E), None],
        [Some(SW), Some(S), Some(SE), Some(Down)],
    ];
    let mut pressed = None;
    Grid::new(verb).spacing([3.0, 3.0]).show(ui, |ui| {
        for row in rows {
            for side in row {
                let Some(side) = side else {
                    ui.label("");
                    continue;
                };
                let button =
                    ui.add_sized([52.0, 24.0], Button::new(side.label()).selected(is_lit(side)));
                if button.accessible_name(format!("{verb} {}", side.word())).clicked() {
                    pressed = Some(side);
                }
            }
            ui.end_row();
        }
    });
    pressed
}

/// No door, a plain one, and one locked by each kind of item, or by the key that `door` has now.
pub fn door_choices(catalog: &Catalog, door: Option<Door>) -> Vec<(Option<Door>, String)> {
    let keys = catalog.things_for(Role::Item).map(|(key, _)| key);
    let mut keys = Vec::from_iter(keys.chain([Code::NONE]));
    keys.extend(door.and_then(Door::key).filter(|key| !keys.contains(key)));
    let locked = keys.into_iter().map(|key| {
        (
            Some(Door::Locked(key)),
            format!("Locked: {}", catalog.things.by_code(key).map_or("no key", |kind| &kind.name)),
        )
    });
    [(None, "No door".into()), (Some(Door::Unlocked), "Door".into())]
        .into_iter()
        .chain(locked)
        .collect()
}

pub fn door(ui: &mut Ui, name: &str, width: f32, catalog: &Catalog, door: &mut Option<Door>) {
    drop_down(ui, name, width, door, &door_choices(catalog, *door));
}
