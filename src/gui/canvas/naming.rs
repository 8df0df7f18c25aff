//! Typing the name of a new room or landmark where it stands.

use eframe::egui::{Align2, Id, Rect, TextEdit, Ui, vec2};

use super::Canvas;
use crate::document::Session;
use crate::world::{Position, Role, Sort};

/// `naming` is cleared once the field is left.
pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    canvas: &Canvas,
    naming: &mut Option<(Position, Sort)>,
) {
    let Some((position, sort)) = *naming else { return };
    let (map, catalog) = (session.map(), session.catalog());
    let there = map.entities.at(position).filter(|entity| entity.sort() == sort);
    let named = there
        .filter(|entity| entity.thing(catalog).is_none_or(|kind| kind.role == Role::Landmark))
        .last();
    let Some((entity, centre)) =
        named.zip(canvas.screen_position(map.grid(), canvas.projection_of(map), position.cell))
    else {
        return *naming = None;
    };
    let (id, mut name, field_id) =
        (entity.id, entity.name.clone(), Id::unique(("naming", entity.id)));
    let (focused, frame) = (field_id.with("had the keys in frame"), ui.ctx().cumulative_frame_nr());
    let had_the_keys =
        ui.data(|data| data.get_temp::<u64>(focused)).is_some_and(|last| last + 1 >= frame);
    // Asked for until it is given: the click that made the room takes the focus away again.
    if !had_the_keys {
        ui.memory_mut(|memory| memory.request_focus(field_id));
        ui.ctx().request_repaint();
    }
    let field = TextEdit::singleline(&mut name)
        .id(field_id)
        .hint_text("Type its name")
        .align(Align2::CENTER_CENTER);
    let field = ui
        .place(Rect::from_center_size(centre, vec2(104.0, 24.0)), field)
        .accessible_name("Name on the map");
    if field.changed() {
        session.adjust(format!("Name the {}", sort.noun()), |draft| draft.rename_entity(id, name));
    }
    if ui.memory(|memory| memory.has_focus(field_id)) {
        ui.data_mut(|data| data.insert_temp(focused, frame));
    } else if had_the_keys {
        *naming = None;
    }
}
