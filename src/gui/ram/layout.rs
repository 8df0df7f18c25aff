//! Editing the fields of a cell.

use eframe::egui::{TextEdit, Ui};

use crate::gui::widgets;
use crate::ram::{Bytes, CellSize};
use crate::world::{
    Catalog, CellLayout, Field, FieldSource, FieldWidth, GameMemory, LayoutChoice, Packing,
    PointerWidth, References,
};

/// `shown` is the layout in force. Changing a fitted layout fixes it as it stands.
pub fn show(ui: &mut Ui, catalog: &Catalog, shown: CellLayout, game: &mut GameMemory) {
    let mut layout = shown.clone();
    let sources: Vec<_> = catalog
        .planes()
        .map(|plane| (FieldSource::Plane(plane), catalog.plane_name(plane)))
        .chain([
            (FieldSource::StructureKind, "Kind of structure"),
            (FieldSource::Structure, "Structure reference"),
            (FieldSource::Units, "Unit list reference"),
            (FieldSource::Padding, "Padding"),
        ])
        .collect();

    ui.weak("Each field's name, what it holds, and its bits:");
    let (mut raised, mut removed) = (None, None);
    for (index, field) in layout.fields.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 3.0;
            field_row(ui, index + 1, field, &sources, game);
            if ui
                .add_enabled_ui(index > 0, |ui| widgets::icon_button(ui, "up", "Move up", false))
                .inner
                .clicked()
            {
                raised = Some(index);
            }
            if widgets::icon_button(ui, "trash", "Remove the field", false).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = raised {
        layout.fields.swap(index - 1, index);
    }
    if let Some(index) = removed {
        layout.fields.remove(index);
    }
    if ui.button("Add a field").clicked() {
        layout.fields.push(Field::new("spare", FieldSource::Padding, FieldWidth::Bits(8)));
    }

    let size = CellSize::of(&layout, game);
    ui.radio_value(
        &mut layout.packing,
        Packing::Struct,
        format!("Padded C struct: {}", Bytes(size.struct_bytes).exact()),
    );
    ui.radio_value(
        &mut layout.packing,
        Packing::Bits,
        format!("Bit-packed: {}", widgets::counted(size.packed_bits, "bit")),
    );
    ui.horizontal(|ui| {
        ui.weak("Pointers");
        widgets::segments(
            ui,
            &mut game.pointers,
            [(PointerWidth::Bits32, "32-bit"), (PointerWidth::Bits64, "64-bit")],
        );
    });
    ui.horizontal(|ui| {
        ui.weak("References");
        widgets::segments(
            ui,
            &mut game.references,
            [(References::Pointers, "Pointers"), (References::Indices, "16-bit indices")],
        );
    });
    ui.add_space(6.0);
    if layout != shown {
        game.layout = LayoutChoice::Fixed(layout);
    }
}

fn field_row(
    ui: &mut Ui,
    number: usize,
    field: &mut Field,
    sources: &[(FieldSource, &str)],
    game: &GameMemory,
) {
    ui.add(TextEdit::singleline(&mut field.name).desired_width(78.0))
        .accessible_name(format!("Name of field {number}"));
    let source = field.source;
    widgets::drop_down(ui, &format!("Source of field {number}"), 96.0, &mut field.source, sources);
    let (was, most) = (game.bits(field.width), Field::max_bits(field.source));
    let mut bits = was.min(most);
    widgets::number(ui, &format!("Bits of field {number}"), &mut bits, 1..=most, "")
        .on_hover_text("Width in bits");
    if field.source != source && field.source.is_reference() {
        field.width = FieldWidth::Reference;
    } else if field.source != source || bits != was {
        field.width = FieldWidth::Bits(bits);
    }
}
