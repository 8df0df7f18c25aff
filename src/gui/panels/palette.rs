//! What to paint: the four layers, each one's kinds, and the options that go with them.

use eframe::egui::{
    Align2, FontId, Rect, Response, Role, ScrollArea, Sense, Slider, SliderClamping, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use strum::VariantArray;

use crate::grid::{Form, MAX_SIDE, Projection};
use crate::gui::sprites::{self, Sprites};
use crate::gui::{theme, widgets};
use crate::render::Swatch;
use crate::tools::{Layer, Operation, Settings};
use crate::world::{Body, Catalog, Code, Kind, Stacking, StructureKind, Unit};

const COLUMNS: f32 = 3.0;
const GAP: f32 = 3.0;
const TILE_HEIGHT: f32 = 62.0;

pub struct Choices<'a> {
    pub settings: &'a mut Settings,
    pub heat_map: &'a mut bool,
    pub stacking: &'a mut Stacking,
}

pub fn show(ui: &mut Ui, sprites: &Sprites, projection: Projection, choices: Choices) {
    let Choices { settings, heat_map, stacking } = choices;
    let catalog = &*sprites.art.catalog;
    layer_tabs(ui, &mut settings.layer);
    ui.separator();
    if settings.layer.offers(crate::tools::Tool::Line) || settings.uses_brush_size() {
        ui.add_enabled_ui(settings.uses_brush_size(), |ui| brush(ui, settings));
    } else {
        owners(ui, catalog, &mut settings.owner);
    }
    ScrollArea::vertical().id_salt(settings.layer as u8).auto_shrink(false).show(ui, |ui| {
        let (tiles, owner) = (Tiles { sprites, projection }, settings.owner);
        let picked = match settings.layer {
            Layer::Terrain => {
                tiles.show(ui, catalog.terrains.iter(), &mut settings.terrain, |kind| {
                    (Swatch::Terrain(kind.code), None)
                })
            }
            Layer::Materials => {
                let picked =
                    tiles.show(ui, catalog.materials.iter(), &mut settings.material, |kind| {
                        (Swatch::Deposit { material: kind.code, amount: kind.rich }, None)
                    });
                amounts(ui, settings, heat_map);
                picked
            }
            Layer::Structures => catalog.structures.chunk_by(|a, b| a.category == b.category).fold(
                false,
                |picked, group| {
                    widgets::caption(ui, &group[0].category);
                    let look = |kind: &Kind<StructureKind>| {
                        (
                            Swatch::Entity { body: Body::Structure, kind: kind.code, owner },
                            Some(building_rules(kind, catalog)),
                        )
                    };
                    tiles.show(ui, group.iter(), &mut settings.structure, look) | picked
                },
            ),
            Layer::Units => {
                let picked = tiles.show(ui, catalog.units.iter(), &mut settings.unit, |kind| {
                    (
                        Swatch::Entity {
                            body: Body::Unit(Unit::default()),
                            kind: kind.code,
                            owner,
                        },
                        None,
                    )
                });
                stacking_rule(ui, stacking);
                picked
            }
        };
        if picked {
            settings.put_eraser_down();
        }
    });
}

/// A clickable square with a label along its bottom. Returns the room left for a picture too.
fn tile(ui: &mut Ui, size: Vec2, label: &str, chosen: bool) -> (Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, chosen, label));
    let (colours, painter) = (theme::colours(ui), ui.painter_at(rect));
    if chosen {
        painter.rect(
            rect,
            6.0,
            colours.chosen,
            Stroke::new(1.0, colours.accent),
            StrokeKind::Inside,
        );
    } else if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, 6.0, colours.hovered);
    }
    let colour = if chosen { colours.strong_text } else { colours.text };
    let text = painter.text(
        rect.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        label,
        FontId::proportional(11.0),
        colour,
    );
    (response, rect.shrink(4.0).with_max_y(text.top() - 1.0))
}

fn layer_tabs(ui: &mut Ui, chosen: &mut Layer) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let size = vec2(ui.available_width() / Layer::VARIANTS.len() as f32, 44.0);
        for &layer in Layer::VARIANTS {
            let (response, picture) = tile(ui, size, &layer.to_string(), layer == *chosen);
            let icon =
                widgets::icon(ui, &layer.to_string().to_lowercase()).tint(theme::colours(ui).text);
            icon.paint_at(ui, Rect::from_center_size(picture.center().round(), Vec2::splat(18.0)));
            if response.clicked() {
                *chosen = layer;
            }
        }
    });
}

#[derive(Clone, Copy)]
struct Tiles<'a> {
    sprites: &'a Sprites,
    projection: Projection,
}

impl Tiles<'_> {
    /// `look` gives each kind's picture and tooltip. Returns whether one was clicked.
    fn show<'k, T: 'k>(
        self,
        ui: &mut Ui,
        kinds: impl Iterator<Item = &'k Kind<T>>,
        chosen: &mut Code,
        look: impl Fn(&Kind<T>) -> (Swatch, Option<String>),
    ) -> bool {
        let size = vec2(((ui.available_width() + GAP) / COLUMNS - GAP).floor(), TILE_HEIGHT);
        let mut picked = false;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for kind in kinds {
                let (response, picture) = tile(ui, size, &kind.name, kind.code == *chosen);
                let (swatch, tooltip) = look(kind);
                self.sprites.paint_swatch(ui.painter(), swatch, self.projection, picture);
                if response.clicked() {
                    (*chosen, picked) = (kind.code, true);
                }
                if let Some(tooltip) = tooltip {
                    response.on_hover_text(tooltip);
                }
            }
        });
        picked
    }
}

fn building_rules(kind: &StructureKind, catalog: &Catalog) -> String {
    let ground = kind.allowed_terrain.as_ref().map_or("any terrain".into(), |codes| {
        codes.iter().map(|&code| catalog.terrains.name_of(code)).collect::<Vec<_>>().join(", ")
    });
    let garrison = if kind.garrison { ", garrisons units" } else { "" };
    format!("{0}×{0}{garrison}\nStands on: {ground}", kind.footprint)
}

fn brush(ui: &mut Ui, settings: &mut Settings) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (tip, icon, label) in
            [(Form::Round, "round", "Round brush"), (Form::Square, "square", "Square brush")]
        {
            if widgets::icon_button(ui, icon, label, settings.tip == tip).clicked() {
                settings.tip = tip;
            }
        }
        ui.add_space(3.0);
        ui.spacing_mut().slider_width = 104.0;
        let slider =
            Slider::new(&mut settings.brush_size, 1..=128).logarithmic(true).show_value(false);
        ui.add(slider.clamping(SliderClamping::Never))
            .accessible_name("Brush size slider")
            .on_hover_text("Brush size: [ and ]");
        ui.add_space(3.0);
        widgets::number(ui, "Brush size", &mut settings.brush_size, 1..=MAX_SIDE, "");
        settings.brush_size = settings.brush_size.clamp(1, MAX_SIDE);
    });
}

fn owners(ui: &mut Ui, catalog: &Catalog, chosen: &mut Option<Code>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.weak("Owner");
        ui.add_space(4.0);
        let owners = catalog.owners.iter().map(|owner| (Some(owner.code), owner.name.as_str()));
        for (owner, name) in owners.chain([(None, "No owner")]) {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(23.0), Sense::click());
            response.widget_info(|| {
                WidgetInfo::selected(Role::RadioButton, true, owner == *chosen, name)
            });
            ui.painter().circle_filled(
                rect.center(),
                8.0,
                sprites::colour(catalog.owner_colour(owner)),
            );
            if owner == *chosen {
                ui.painter().circle_stroke(
                    rect.center(),
                    10.5,
                    Stroke::new(1.5, theme::colours(ui).strong_text),
                );
            }
            if response.on_hover_text(name).clicked() {
                *chosen = owner;
            }
        }
    });
}

fn amounts(ui: &mut Ui, settings: &mut Settings, heat_map: &mut bool) {
    widgets::caption(ui, "Amount");
    ui.horizontal(|ui| {
        let operations =
            Operation::VARIANTS.iter().map(|&operation| (operation, operation.to_string()));
        widgets::segments(ui, &mut settings.operation, operations);
        widgets::number(ui, "Amount", &mut settings.amount, 0..=u32::MAX, "");
    });
    ui.add_space(4.0);
    ui.checkbox(heat_map, "Show as a heat map");
}

fn stacking_rule(ui: &mut Ui, stacking: &mut Stacking) {
    widgets::caption(ui, "Units on this map stack");
    ui.radio_value(stacking, Stacking::Freely, "Freely");
    ui.radio_value(stacking, Stacking::Garrison, "Only in a structure that garrisons");
    ui.radio_value(stacking, Stacking::Never, "Never");
}
