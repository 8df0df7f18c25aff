//! What is drawn on an object layer, and what can be done with the chosen objects.

use eframe::egui::{Button, ScrollArea, Ui, Vec2, vec2};
use strum::VariantArray;

use super::{Choices, tiles};
use crate::format::tiled::portable_template;
use crate::gui::commands::edit::TURNS;
use crate::gui::commands::map::ADD_OBJECT_LAYER;
use crate::gui::commands::objects::{DUPLICATE, RESTACKING};
use crate::gui::files::Purpose;
use crate::gui::properties::PropertyForm;
use crate::gui::widgets;
use crate::tools::{ObjectForm, Settings, Snap, Tool};

fn icon_of(form: ObjectForm) -> &'static str {
    match form {
        ObjectForm::Rectangle => "rectangle",
        ObjectForm::Ellipse => "ellipse",
        ObjectForm::Point => "point",
        ObjectForm::Polygon => "polygon",
        ObjectForm::Polyline => "polyline",
        ObjectForm::Text => "text",
        ObjectForm::Tile => "tiles",
        ObjectForm::Template => "template",
    }
}

pub fn show(ui: &mut Ui, choices: &mut Choices) {
    tiles::layer_choice(ui, choices, "Object layer", &ADD_OBJECT_LAYER);
    forms(ui, choices.settings);
    snapping(ui, choices.settings);
    let Choices { session, settings, orders, .. } = choices;
    if settings.tool() == Tool::Move {
        return arranging(ui, choices);
    }
    if !settings.tool().paints() {
        return;
    }
    if settings.objects.form == ObjectForm::Template {
        return templates(ui, choices);
    }
    widgets::form("new objects").min_col_width(36.0).show(ui, |ui| {
        if let Some(class) = PropertyForm::new("new objects", &session.catalog().types, orders)
            .class_row(ui, Some(&settings.objects.class))
        {
            settings.objects.class = class;
        }
    });
    if settings.objects.form == ObjectForm::Tile {
        tiles::sheet(ui, choices);
    }
}

fn forms(ui: &mut Ui, settings: &mut Settings) {
    let columns = if ui.available_width() >= 280.0 { 5.0 } else { 4.0 };
    let size = vec2((ui.available_width() / columns - 1.0).floor(), 42.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ONE;
        if widgets::icon_tile(ui, size, "pointer", "Choose", settings.tool() == Tool::Move)
            .accessible_name("Choose objects")
            .clicked()
        {
            settings.choose_tool(Tool::Move);
        }
        for &form in ObjectForm::VARIANTS {
            let is_chosen = settings.tool().paints() && settings.objects.form == form;
            if widgets::icon_tile(ui, size, icon_of(form), &form.to_string(), is_chosen)
                .accessible_name(format!("{form} object"))
                .clicked()
            {
                settings.draw_objects(form);
            }
        }
    });
}

pub fn snapping(ui: &mut Ui, settings: &mut Settings) {
    ui.horizontal(|ui| {
        ui.weak("Snap").on_hover_text("Hold Ctrl to turn it off, or on");
        widgets::segments(
            ui,
            &mut settings.snap,
            Snap::VARIANTS.iter().map(|&snap| (snap, snap.to_string())),
        );
    });
}

fn arranging(ui: &mut Ui, Choices { has_objects, orders, .. }: &mut Choices) {
    widgets::caption(ui, "The chosen objects");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for command in TURNS.into_iter().chain([&DUPLICATE, RESTACKING[0], RESTACKING[1]]) {
            command.button(
                ui,
                Button::new(widgets::sized_icon(ui, command.icon.unwrap_or_default(), 16.0)),
                *has_objects,
                orders,
            );
        }
    });
}

/// Those of all the world's maps.
fn templates(ui: &mut Ui, Choices { session, settings, tiles, orders, .. }: &mut Choices) {
    if ui.button("Open a template…").clicked() {
        orders.later(|app| app.ask_for_file(Purpose::Template));
    }
    let own = session.map().tiling.clone();
    let others = session.world().levels().filter_map(|(_, map)| map.tiling.clone());
    let tilings = Vec::from_iter(others.chain(own.clone()));
    let all = std::collections::BTreeMap::from_iter(
        tilings.iter().flat_map(|tiling| tiling.templates.keys().map(move |file| (file, tiling))),
    );
    if all.is_empty() {
        ui.weak("A template is an object that others follow. To make one, choose an object and press “Make a template” in the inspector.");
    }
    if own
        .as_ref()
        .zip(settings.objects.template.as_ref())
        .is_none_or(|(own, file)| !own.templates.contains_key(file))
    {
        settings.objects.template =
            own.as_ref().and_then(|tiling| tiling.templates.keys().next().cloned());
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (file, tiling) in all {
            let template = &tiling.templates[file];
            let class = template.data.class.as_deref().unwrap_or_default();
            let row = widgets::indented_row(
                ui,
                34.0,
                &file.file_name(),
                class,
                settings.objects.template.as_ref() == Some(file),
            );
            let room =
                eframe::egui::Rect::from_min_size(row.rect.min + vec2(4.0, 1.0), Vec2::splat(28.0));
            if let Some((gid, sheets)) =
                own.as_ref().and_then(|own| own.templates.get(file)?.data.tile()).zip(*tiles)
            {
                sheets.paint_tile(ui.painter(), gid, room);
            }
            if row.clicked() {
                if own.as_ref().is_none_or(|own| !own.templates.contains_key(file)) {
                    let (template, tileset) = portable_template(tiling, template);
                    session.try_change("Use a template", |draft| {
                        draft.add_template(file, template, tileset)
                    });
                }
                settings.objects.template = Some(file.clone());
            }
        }
    });
}
