//! The fields for a whole tileset: its picture, how that is cut, and where its tiles are drawn.

use eframe::egui::{
    Button, Color32, CursorIcon, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

use super::window::EditedTiles;
use crate::gui::files::Purpose;
use crate::gui::properties::PropertyForm;
use crate::gui::theme;
use crate::gui::tile_sheets::BACKDROP;
use crate::gui::widgets::{self, row};
use crate::world::{MAX_TILE_SIDE, Rgb, Slicing, Tileset};

const FIELD_WIDTH: f32 = 170.0;

/// Rows of a form.
pub fn slicing_rows(ui: &mut Ui, slicing: &mut Slicing) {
    row(ui, "Each tile", |ui| {
        widgets::number(ui, "Tile width", &mut slicing.tile[0], 1..=MAX_TILE_SIDE, "");
        ui.label("×");
        widgets::number(ui, "Tile height", &mut slicing.tile[1], 1..=MAX_TILE_SIDE, " pixels");
    });
    row(ui, "Margin", |ui| {
        widgets::number(ui, "Margin", &mut slicing.margin, 0..=MAX_TILE_SIDE, "");
        ui.weak("Spacing");
        widgets::number(ui, "Spacing", &mut slicing.spacing, 0..=MAX_TILE_SIDE, "");
    });
}

pub(super) fn show(ui: &mut Ui, subject: &mut EditedTiles) {
    let (before, catalog) = (&*subject.set.tileset, subject.session.catalog().clone());
    // Without its tiles, which may be thousands.
    let head = |own: &Tileset| Tileset {
        name: own.name.clone(),
        class: own.class.clone(),
        properties: own.properties.clone(),
        sheet: own.sheet.clone(),
        slicing: own.slicing,
        offset: own.offset,
        ..Tileset::default()
    };
    let (id, mut new) = (before.id, head(before));
    widgets::form("tileset").show(ui, |ui| {
        if let Some(name) = row(ui, "Name", |ui| {
            widgets::free_text(ui, "Name of the tileset", Some(&before.name), FIELD_WIDTH)
        }) {
            new.name = name;
        }
        let (label, purpose) = match &before.sheet {
            Some(sheet) => (
                sheet.file().map_or("embedded".into(), |file| file.file_name()),
                Purpose::Sheet(id),
            ),
            None => ("Add a picture…".into(), Purpose::TilePicture(id, None)),
        };
        let button = |ui: &mut Ui| ui.add_sized([FIELD_WIDTH, 22.0], Button::new(label).truncate());
        if row(ui, "Picture", button).accessible_name("Choose a picture for the tileset").clicked()
        {
            subject.orders.later(move |app| app.ask_for_file(purpose));
        }
        if let Some(sheet) = &mut new.sheet {
            slicing_rows(ui, &mut new.slicing);
            row(ui, "Clear colour", |ui| {
                let mut has_one = sheet.transparent.is_some();
                if ui
                    .checkbox(&mut has_one, "")
                    .accessible_name("One colour is transparent")
                    .changed()
                {
                    sheet.transparent = has_one.then(|| corner_colour(subject));
                }
                if let Some(colour) = &mut sheet.transparent {
                    widgets::colour(ui, "Transparent colour", colour);
                }
            });
        }
        row(ui, "Offset", |ui| {
            for (length, axis) in new.offset.iter_mut().zip(["x", "y"]) {
                widgets::length(ui, &format!("The tiles' {axis} offset"), length);
            }
            ui.weak("or drag:");
        });
    });
    drag_offset(ui, subject, &mut new.offset);
    if let Some(warning) = before.leftover_warning() {
        ui.colored_label(theme::colours(ui).warning, warning);
    }
    widgets::form("tileset's properties").show(ui, |ui| {
        PropertyForm::new("tileset", &catalog.types, subject.orders).edit(
            ui,
            &mut new.class,
            &mut new.properties,
        )
    });
    if new != head(before) {
        subject.session.try_adjust("Change a tileset", |draft| {
            draft.change_tileset(id, |own| {
                (own.name, own.class, own.properties, own.sheet) =
                    (new.name, new.class, new.properties, new.sheet);
                // Tiled takes only whole pixels.
                (own.slicing, own.offset) =
                    (new.slicing, new.offset.map(|along| along.round() + 0.0));
            })
        });
    }
    ui.add_space(6.0);
    if ui
        .add(widgets::labelled_button(ui, "trash", "Remove the tileset"))
        .on_hover_text("With its tiles, on every map of this world")
        .clicked()
    {
        subject
            .session
            .try_change(format!("Remove {}", before.title()), |draft| draft.remove_tileset(id));
    }
}

/// A sheet that has a colour for its background nearly always starts with it.
fn corner_colour(EditedTiles { set, tiling, sheets, .. }: &EditedTiles) -> Rgb {
    let sheet = tiling.position_of(set.tileset.id).and_then(|index| sheets.art.sheet_of(index));
    match sheet
        .and_then(|sheet| sheets.art.pictures[sheet.picture].data.first())
        .map(|pixel| pixel.0)
    {
        Some([red, green, blue, 255]) => Rgb([red, green, blue]),
        _ => Rgb([255, 0, 255]),
    }
}

/// Shows the chosen tile over the outline of a cell.
fn drag_offset(
    ui: &mut Ui,
    EditedTiles { tiling, sheets, chosen, .. }: &EditedTiles,
    offset: &mut [f64; 2],
) {
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 150.0), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tile over its cell"));
    let sprite = sheets.art.sprite(chosen[0]);
    let [size, cell] = [sprite.size(), tiling.cell_pixels(tiling.made_for)]
        .map(|sides| Vec2::from(sides.map(|side| side as f32)));
    let scale = (room.size() / (size.max(cell) + cell)).min_elem();
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    if response.drag_started() {
        ui.data_mut(|data| data.insert_temp(response.id, *offset));
    }
    if let Some((by, from)) =
        response.total_drag_delta().zip(ui.data(|data| data.get_temp::<[f64; 2]>(response.id)))
    {
        *offset = [0, 1].map(|axis| from[axis] + f64::from((by[axis] / scale).round()));
    }
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 4.0, BACKDROP);
    let outline = Rect::from_center_size(
        room.center() + vec2(0.0, (size.y - cell.y).max(0.0) * scale / 2.0),
        cell * scale,
    );
    let corner = outline.left_bottom() + vec2(offset[0] as f32, offset[1] as f32 - size.y) * scale;
    sheets.paint_sprite(&painter, sprite, [false; 3], Rect::from_min_size(corner, size * scale));
    let (made_for, centre) = (tiling.made_for, tiling.made_for.array_to_world(Default::default()));
    let corners =
        Vec::from_iter(made_for.corners_of(Default::default()).into_iter().map(|corner| {
            let (at, [width, height]) = (made_for.lattice_to_world(corner), made_for.cell_box());
            outline.center()
                + vec2(((at.x - centre.x) / width) as f32, ((at.y - centre.y) / height) as f32)
                    * outline.size()
        }));
    widgets::outline(&painter, corners, true, Stroke::new(1.5, Color32::WHITE));
    response.on_hover_cursor(CursorIcon::Move);
}
