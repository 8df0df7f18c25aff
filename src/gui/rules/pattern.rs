//! The two pictured grids of a rule: what it looks for, and what it puts.

use eframe::egui::{
    Align2, FontId, Label, Pos2, Rect, Response, RichText, Role, Sense, Shape, Stroke, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::EditedRules;
use crate::grid::CellShape;
use crate::grid::{LatticePoint, Projection};
use crate::gui::{theme, widgets};
use crate::render::Swatch;
use crate::tools::Tool;
use crate::world::{BarrierMark, Sort};
use crate::world::{
    Code, Condition, Gid, LayerId, List, MAX_RULE_RADIUS, Map, PlaneId, RuleOffset, RuleValue,
    Scale, TileRef, TileRule,
};

const GRID_SIDE: f32 = 176.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Sought {
    #[default]
    Anything,
    Kind(Code),
    AtLeast,
    TileInHand,
}

/// What a click on the pattern asks for.
#[derive(Default)]
pub(super) struct Pen {
    layer: Option<LayerId>,
    sought: Sought,
    least: u32,
    /// How many cells from the middle are shown, unless the rule has more.
    radius: i8,
}

/// Where the cells of a pattern are on the screen.
#[derive(Clone, Copy)]
struct PatternGrid {
    middle: Pos2,
    radius: i8,
    /// One step along `u`, and one along `v`.
    axes: [Vec2; 2],
    projection: Projection,
}

impl PatternGrid {
    fn show(ui: &mut Ui, name: &str, radius: i8, shape: CellShape) -> (Self, Response) {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(GRID_SIDE), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let side = GRID_SIDE / f32::from(2 * radius + 1);
        let axes = match shape {
            CellShape::Square => [vec2(side, 0.0), vec2(0.0, side)],
            CellShape::Diamond => [vec2(side, side) / 2.0, vec2(-side, side) / 2.0],
            CellShape::Hexagon(top) => {
                let [along, aslant] =
                    [[0.96, 0.0], [0.48, 0.83]].map(|step| Vec2::from(top.oriented(step)) * side);
                top.oriented([along, aslant])
            }
        };
        let (grid, colours) = (
            Self { middle: rect.center(), radius, axes, projection: shape.projection() },
            theme::colours(ui),
        );
        let hovered = response.hover_pos().and_then(|at| grid.cell_at(at));
        for cell in grid.cells() {
            let fill = if Some(cell) == hovered { colours.hovered } else { colours.canvas };
            ui.painter().add(Shape::convex_polygon(
                grid.outline(cell),
                fill,
                Stroke::new(1.0, colours.line),
            ));
        }
        ui.painter().add(Shape::closed_line(
            grid.outline(RuleOffset::default()),
            Stroke::new(1.5, colours.accent),
        ));
        (grid, response)
    }

    fn cells(self) -> impl Iterator<Item = RuleOffset> {
        let line = -self.radius..=self.radius;
        let all = line.clone().flat_map(move |v| line.clone().map(move |u| RuleOffset([u, v])));
        all.filter(move |cell| self.has(*cell))
    }

    fn has(self, cell: RuleOffset) -> bool {
        self.projection.topology().distance(cell.step()) <= self.radius.into()
    }

    fn centre(self, RuleOffset([u, v]): RuleOffset) -> Pos2 {
        self.middle + f32::from(u) * self.axes[0] + f32::from(v) * self.axes[1]
    }

    fn outline(self, cell: RuleOffset) -> Vec<Pos2> {
        let corners = self.projection.corners_of(Default::default()).into_iter();
        Vec::from_iter(corners.map(|at| {
            self.centre(cell)
                + (at.u as f32 - 0.5) * self.axes[0]
                + (at.v as f32 - 0.5) * self.axes[1]
        }))
    }

    fn cell_at(self, at: Pos2) -> Option<RuleOffset> {
        let (cross, [a, b]) = (|p: Vec2, q: Vec2| f64::from(p.x * q.y - p.y * q.x), self.axes);
        let [u, v] = [cross(at - self.middle, b), cross(a, at - self.middle)]
            .map(|area| 0.5 + area / cross(a, b));
        RuleOffset::of(self.projection.cell_at(LatticePoint { u, v }))
            .filter(|&cell| self.has(cell))
    }

    /// The room for each of some pictures that share a cell.
    fn room(self, cell: RuleOffset, index: usize, count: usize) -> Rect {
        let all = Rect::from_center_size(
            self.centre(cell),
            Vec2::splat(
                0.86 * if self.projection.hexagon().is_some() {
                    0.8 * self.axes[0].length()
                } else {
                    (self.axes[0] - self.axes[1]).x
                },
            ),
        );
        let columns = (count as f32).sqrt().ceil().max(1.0);
        let place = vec2(index as f32 % columns, (index as f32 / columns).floor());
        let rise = vec2(0.0, (columns - (count as f32 / columns).ceil()) / 2.0);
        Rect::from_min_size(all.min + (place + rise) * all.size() / columns, all.size() / columns)
    }
}

impl EditedRules<'_> {
    pub(super) fn paint_tile(&self, ui: &Ui, tile: TileRef, room: Rect) {
        let gid = self
            .session
            .map()
            .tiling
            .as_ref()
            .and_then(|tiling| tile.on(tiling))
            .unwrap_or_default();
        if let Some(sheets) = self.pictures.tiles() {
            sheets.paint_cell(ui.painter(), gid, self.session.map().projection, room);
        }
    }

    fn paint_condition(&self, ui: &Ui, condition: &Condition, room: Rect) {
        let (catalog, map, colours) =
            (self.session.catalog(), self.session.map(), theme::colours(ui));
        let layer = map.layer_called(&condition.layer, catalog);
        let code = |name: &str| {
            let names = Map::names_in(layer?, catalog);
            names.into_iter().find(|(_, own)| own.eq_ignore_ascii_case(name)).map(|(code, _)| code)
        };
        let swatch = match (layer, &condition.value) {
            (Some(LayerId::Plane(plane)), RuleValue::Named(name)) => {
                code(name).map(|code| Swatch::Value(plane, code.0))
            }
            (Some(LayerId::Entities(Sort::Barriers)), _) => None,
            (Some(LayerId::Entities(sort)), RuleValue::Named(name)) => {
                code(name).map(|kind| Swatch::Entity { sort, kind, owner: None })
            }
            (Some(LayerId::Plane(plane @ (PlaneId::Route(_) | PlaneId::Material(_)))), _) => {
                Some(Swatch::Value(plane, u32::MAX))
            }
            _ => None,
        };
        let own_tile = self.pictures.tiles().and_then(|sheets| {
            let tiler = sheets.art.auto_tiler(catalog)?;
            let gid = match swatch? {
                Swatch::Value(PlaneId::Terrain, code) => {
                    tiler.plain_tile(List::Terrains, Code(code))
                }
                Swatch::Value(PlaneId::Route(code), _) => tiler.plain_tile(List::Routes, code),
                _ => None,
            };
            TileRef::of(gid?, map.tiling.as_ref()?)
        });
        match (&condition.value, own_tile, swatch) {
            (&RuleValue::Tile(tile), ..) | (_, Some(tile), _) => self.paint_tile(ui, tile, room),
            (.., Some(swatch)) => {
                self.pictures.sprites.paint_swatch(ui.painter(), swatch, map.projection, room)
            }
            _ => {
                let word = if let RuleValue::Named(name) = &condition.value {
                    name
                } else {
                    &condition.layer
                };
                let letters = String::from_iter(word.chars().take(2));
                let font = FontId::proportional(0.55 * room.height());
                ui.painter().text(
                    room.center(),
                    Align2::CENTER_CENTER,
                    letters,
                    font,
                    colours.strong_text,
                );
            }
        }
        if condition.is_negated {
            let room = room.shrink(0.15 * room.width());
            for ends in
                [[room.left_top(), room.right_bottom()], [room.right_top(), room.left_bottom()]]
            {
                widgets::outline(ui.painter(), ends.into(), false, Stroke::new(2.0, colours.error));
            }
        }
    }

    /// A stamp's tiles each have a place of their own, and those of a random mix share one.
    fn tiles_in_hand(&self) -> Vec<(RuleOffset, TileRef)> {
        if let Some(stamp) =
            self.settings.stamp.as_ref().filter(|_| self.settings.tool() == Tool::Stamp)
        {
            let mut tiles = stamp.tiles_for_a_rule();
            tiles.retain(|(_, tile)| self.session.world().tileset(tile.tileset).is_some());
            return tiles;
        }
        let tile = |gid: Gid| {
            Some((RuleOffset::default(), TileRef::of(gid, self.session.map().tiling.as_ref()?)?))
        };
        self.settings.tiles_in_hand().into_iter().filter_map(tile).collect()
    }
}

fn describe(Condition { layer, value, is_negated, .. }: &Condition) -> String {
    match (value, if *is_negated { "not " } else { "" }) {
        (RuleValue::Anything, "") => format!("{layer}: anything"),
        (RuleValue::Anything, _) => format!("{layer}: nothing"),
        (RuleValue::Named(name), not) => format!("{layer}: {not}{name}"),
        (RuleValue::AtLeast(least), not) => format!("{layer}: {not}{least} or more"),
        (RuleValue::Tile(tile), not) => format!("{layer}: {not}tile {}", tile.tile.number()),
    }
}

fn least_radius(rule: &TileRule) -> i8 {
    let used = rule.conditions.iter().map(|own| own.at).chain(rule.tiles.iter().map(|(at, _)| *at));
    used.map(|at| at.radius() as i8).max().unwrap_or(0).clamp(1, MAX_RULE_RADIUS)
}

impl Pen {
    /// `fault` is why the rule does nothing.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        subject: &mut EditedRules,
        rule: &mut TileRule,
        fault: Option<&str>,
    ) {
        let sought = self.show_choice(ui, subject);
        let (radius, shape) =
            (self.radius.max(least_radius(rule)), subject.session.map().projection.cell_shape());
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                widgets::caption(ui, "Wherever there is");
                let (grid, response) = PatternGrid::show(ui, "Pattern of the rule", radius, shape);
                edit_conditions(ui, subject, (grid, response), sought, &mut rule.conditions);
            });
            ui.vertical(|ui| {
                widgets::caption(ui, "Put");
                let (grid, response) = PatternGrid::show(ui, "Result of the rule", radius, shape);
                edit_tiles(ui, subject, (grid, response), &mut rule.tiles);
            });
        });
        let note = match (fault, rule.conditions.is_empty(), rule.tiles.is_empty()) {
            (_, true, _) => {
                RichText::new("Click a cell on the left. A second click means “not”.").weak()
            }
            (.., true) => {
                RichText::new("Choose tiles in the palette, and click a cell on the right.").weak()
            }
            (Some(fault), ..) => RichText::new(fault).color(theme::colours(ui).warning),
            _ => RichText::new("Right-click empties a cell.").weak(),
        };
        ui.add(Label::new(note).truncate());
    }

    pub fn show_sizes(&mut self, ui: &mut Ui, rule: &TileRule) {
        let least = least_radius(rule);
        let mut radius = self.radius.max(least);
        widgets::segments(
            ui,
            &mut radius,
            (least..=MAX_RULE_RADIUS).map(|own| (own, format!("{0}×{0}", 2 * own + 1))),
        );
        if radius != self.radius.max(least) {
            self.radius = radius;
        }
    }

    /// Returns the name of the layer and the value that have been chosen.
    fn show_choice(&mut self, ui: &mut Ui, subject: &EditedRules) -> Option<(String, RuleValue)> {
        let (catalog, map) = (subject.session.catalog(), subject.session.map());
        let can_be_read = |id: LayerId| {
            matches!(id, LayerId::Plane(_) | LayerId::Entities(_) | LayerId::Objects(_))
        };
        let layers = map
            .layers
            .iter()
            .filter(|own| can_be_read(own.id))
            .map(|own| (own.id, own.title(catalog)));
        let layers = Vec::from_iter(layers);
        let known = self.layer.filter(|&id| map.layers.has(id));
        let mut layer = known.or(layers.first().map(|(id, _)| *id))?;
        ui.horizontal(|ui| {
            ui.weak("Look for");
            widgets::drop_down(ui, "Layer to look in", 100.0, &mut layer, &layers);
            let mut choices = Vec::from_iter(
                Map::names_in(layer, catalog)
                    .into_iter()
                    .filter(|&(code, _)| {
                        layer != LayerId::Entities(Sort::Barriers)
                            || BarrierMark::can_occur(code, map.projection)
                    })
                    .map(|(code, name)| (Sought::Kind(code), name)),
            );
            match layer {
                LayerId::Plane(PlaneId::Tiles(_)) | LayerId::Objects(_) => {
                    choices.push((Sought::TileInHand, "The tile in hand"))
                }
                LayerId::Plane(plane)
                    if matches!(catalog.scale(plane), Scale::Amount | Scale::Height) =>
                {
                    choices.push((Sought::AtLeast, "At least"))
                }
                _ => {}
            }
            choices.push((Sought::Anything, "Anything"));
            if self.layer.replace(layer) != Some(layer)
                || choices.iter().all(|(own, _)| *own != self.sought)
            {
                self.sought = choices[0].0;
            }
            widgets::drop_down(ui, "What to look for", 136.0, &mut self.sought, &choices);
            let value = match self.sought {
                Sought::Anything => RuleValue::Anything,
                Sought::Kind(_) => {
                    RuleValue::Named(choices.iter().find(|(own, _)| *own == self.sought)?.1.into())
                }
                Sought::AtLeast => {
                    self.least = self.least.max(1);
                    widgets::number(ui, "Least amount", &mut self.least, 1..=u32::MAX, "");
                    RuleValue::AtLeast(self.least)
                }
                Sought::TileInHand => RuleValue::Tile(TileRef::of(
                    Gid(subject.settings.tile.number()),
                    map.tiling.as_ref()?,
                )?),
            };
            Some((map.layer_name(layer, catalog).to_owned(), value))
        })
        .inner
    }
}

fn edit_conditions(
    ui: &Ui,
    subject: &EditedRules,
    (grid, response): (PatternGrid, Response),
    sought: Option<(String, RuleValue)>,
    conditions: &mut Vec<Condition>,
) {
    for cell in grid.cells() {
        let mut here = Vec::from_iter(conditions.iter().filter(|own| own.at == cell));
        here.retain(|condition| {
            let is_it = |(_, name): &(Code, &str)| matches!(&condition.value, RuleValue::Named(own) if own == name);
            let Some(side) = BarrierMark::walls(grid.projection).position(|wall| is_it(&wall)) else { return true };
            let (corners, colours) = (grid.outline(cell), theme::colours(ui));
            let colour = if condition.is_negated { colours.error } else { colours.strong_text };
            ui.painter().line_segment([corners[side], corners[(side + 1) % corners.len()]], (4.0, colour));
            false
        });
        for (index, condition) in here.iter().enumerate() {
            subject.paint_condition(ui, condition, grid.room(cell, index, here.len()));
        }
    }
    let Some(at) =
        response.interact_pointer_pos().or(response.hover_pos()).and_then(|at| grid.cell_at(at))
    else {
        return;
    };
    if response.secondary_clicked() {
        conditions.retain(|own| own.at != at);
    } else if let Some((layer, value)) = sought.filter(|_| response.clicked()) {
        match conditions
            .iter()
            .position(|own| (own.at, &own.layer, &own.value) == (at, &layer, &value))
        {
            Some(index) if conditions[index].is_negated => _ = conditions.remove(index),
            Some(index) => conditions[index].is_negated = true,
            None => {
                // A cell of a layer cannot be two things, but it can have several barriers.
                let id = subject.session.map().layer_called(&layer, subject.session.catalog());
                if id != Some(LayerId::Entities(Sort::Barriers)) {
                    conditions
                        .retain(|own| (own.at, &own.layer, own.is_negated) != (at, &layer, false));
                }
                conditions.push(Condition { at, layer, value, is_negated: false });
            }
        }
    }
    let lines = Vec::from_iter(conditions.iter().filter(|own| own.at == at).map(describe));
    if !lines.is_empty() {
        response.on_hover_text_at_pointer(lines.join("\n"));
    }
}

fn edit_tiles(
    ui: &Ui,
    subject: &mut EditedRules,
    (grid, response): (PatternGrid, Response),
    tiles: &mut Vec<(RuleOffset, TileRef)>,
) {
    for cell in grid.cells() {
        let here = Vec::from_iter(tiles.iter().filter(|(at, _)| *at == cell));
        let room = grid.room(cell, 0, 1);
        if let Some((_, tile)) = here.first() {
            subject.paint_tile(ui, *tile, room);
        }
        if here.len() > 1 {
            let (text, font) = (format!("1 of {}", here.len()), FontId::proportional(10.0));
            ui.painter().text(
                room.center_bottom(),
                Align2::CENTER_BOTTOM,
                text,
                font,
                theme::colours(ui).strong_text,
            );
        }
    }
    let Some(at) = response.interact_pointer_pos().and_then(|at| grid.cell_at(at)) else { return };
    if response.secondary_clicked() {
        tiles.retain(|(own, _)| *own != at);
    } else if response.clicked() {
        let moved = subject
            .tiles_in_hand()
            .into_iter()
            .map(|(own, tile)| Some((RuleOffset::of(own.step() + at.step())?, tile)));
        match moved.collect::<Option<Vec<_>>>().filter(|new| !new.is_empty()) {
            Some(new) => {
                tiles.extend(Vec::from_iter(new.into_iter().filter(|own| !tiles.contains(own))))
            }
            None => subject
                .session
                .messages
                .warn(format!("A rule puts tiles at most {MAX_RULE_RADIUS} cells from its middle")),
        }
    }
}
