//! What the designer has chosen to paint, and with what.

use std::collections::BTreeMap;

use enum_map::EnumMap;
use strum::{Display, VariantArray};

use super::HeightSettings;
use super::{
    BrushTerrain, Combine, NewObjects, ObjectForm, PaletteTab, Scatter, Snap, TileBlock, Tool,
};
use crate::edit::{Joining, Parts, Stamp};
use crate::grid::CellShape;
use crate::grid::{Form, Grid, MAX_SIDE, Pattern, Symmetry, Turn, scramble};
use crate::render::Swatch;
use crate::storage::Paint;
use crate::world::{
    BarrierKind, Catalog, Code, Door, Gid, LayerId, Map, PlaneId, Role, Scale, Slope, Sort,
};

const USUAL_AMOUNT: u32 = 500;

/// What painting does to an amount that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Operation {
    Set,
    Add,
    Subtract,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    chosen_tool: Tool,
    /// What choosing something to paint goes back to.
    painting_tool: Tool,
    pub tab: PaletteTab,
    /// The kind chosen in each layer.
    kinds: EnumMap<PaletteTab, Code>,
    /// A layer that is not painted on, while it is the active one, and the one that is painted on meanwhile.
    unpainted: Option<[LayerId; 2]>,
    pub brush_size: u32,
    pub tip: Form,
    pub operation: Operation,
    /// For each material or field that has been given one.
    amounts: BTreeMap<PlaneId, u32>,
    /// An amount fades toward the brush's rim.
    pub soft: bool,
    /// For each field that has choices.
    choices: BTreeMap<Code, Code>,
    pub heights: HeightSettings,
    pub tile: Gid,
    /// Several tiles, which are painted in place of that one.
    pub block: Option<TileBlock>,
    /// They are painted as a random mix, and not as a pattern.
    pub mixes_tiles: bool,
    /// It is painted in place of any of those.
    pub brush_terrain: Option<BrushTerrain>,
    pub objects: NewObjects,
    pub snap: Snap,
    pub owner: Option<Code>,
    /// What the ruler measures by. `None` counts steps.
    pub movement: Option<Code>,
    /// The ruler shows all that so many steps' worth of moving reaches.
    pub range: u32,
    /// How far territory grows from a city, likewise.
    pub growth: u32,
    /// Only cells of this terrain are painted.
    pub only_on: Option<Code>,
    pub scatter: Scatter,
    pub pattern: Option<Pattern>,
    /// Of symmetry, in fractional array coordinates; `None` is the map's middle.
    pub centre: Option<[f64; 2]>,
    pub combine: Combine,
    pub parts: Parts,
    pub stamp: Option<Stamp>,
    /// With their weights. After each use, the stamp becomes one of these.
    variants: Vec<(Stamp, u32)>,
    pub barrier: BarrierKind,
    /// For new links and exits.
    pub both_ways: bool,
    pub slope: Slope,
    /// In new exits.
    pub door: Option<Door>,
}

impl Settings {
    pub fn new(catalog: &Catalog) -> Self {
        let mut settings = Self {
            chosen_tool: Tool::Brush,
            painting_tool: Tool::Brush,
            tab: PaletteTab::Terrain,
            kinds: Default::default(),
            unpainted: None,
            brush_size: 3,
            tip: Form::Round,
            operation: Operation::Set,
            amounts: BTreeMap::new(),
            soft: false,
            choices: BTreeMap::new(),
            heights: HeightSettings::default(),
            tile: Gid::default(),
            block: None,
            mixes_tiles: false,
            brush_terrain: None,
            objects: NewObjects::default(),
            snap: Snap::default(),
            variants: Vec::new(),
            owner: catalog.owners.codes().next(),
            movement: catalog.usual_movement(),
            range: 6,
            growth: 8,
            only_on: None,
            scatter: Scatter::default(),
            pattern: None,
            centre: None,
            combine: Combine::Replace,
            parts: Parts::ALL,
            stamp: None,
            barrier: BarrierKind::Wall,
            both_ways: true,
            slope: Slope::Level,
            door: None,
        };
        // Mild lowland shows up well on a new map, which is filled with the first terrain.
        settings.choose(PaletteTab::Terrain, catalog.mildest_terrain());
        settings.keep_within(catalog);
        settings
    }

    /// Takes up another terrain if the map is filled with the one in hand, which would not show.
    pub fn avoid_the_fill(&mut self, map: &Map, catalog: &Catalog) {
        let held = self.kind_in(PaletteTab::Terrain);
        if map.plane(PlaneId::Terrain).uniform_over(&map.size().rect()) == Some(held.0) {
            let mut others = [catalog.mildest_terrain()]
                .into_iter()
                .chain(catalog.shallowest_water())
                .chain(catalog.terrains.codes());
            self.kinds[PaletteTab::Terrain] = others.find(|&own| own != held).unwrap_or(held);
        }
    }

    /// Lets go of kinds that have been deleted, or whose adding has been undone.
    pub fn keep_within(&mut self, catalog: &Catalog) {
        let keep = |code: &mut Code, names: Vec<(Code, &str)>| {
            if names.iter().all(|(known, _)| known != code) {
                *code = names.first().map_or(Code::NONE, |(first, _)| *first);
            }
        };
        for (kind, layer) in self
            .kinds
            .values_mut()
            .zip(PaletteTab::VARIANTS)
            .filter(|(_, layer)| !layer.needs_tiling())
        {
            keep(kind, layer.kinds(catalog));
        }
        if let BarrierKind::Door(Door::Locked(key)) = &mut self.barrier {
            keep(key, catalog.things_for(Role::Item).collect());
        }
        if let Some(Door::Locked(key)) = &mut self.door {
            keep(key, catalog.things_for(Role::Item).collect());
        }
        if let Scale::Named(choices) =
            catalog.scale(PlaneId::Field(self.kind_in(PaletteTab::Fields)))
        {
            keep(self.choice_mut(), choices);
        }
        self.owner.take_if(|owner| catalog.owners.by_code(*owner).is_none());
        self.movement.take_if(|movement| catalog.movements.by_code(*movement).is_none());
        self.only_on.take_if(|terrain| catalog.terrains.by_code(*terrain).is_none());
        self.scatter.mix.retain(|&(layer, code, _)| {
            layer.kinds(catalog).iter().any(|(known, _)| *known == code)
        });
    }

    /// Leaves a layer or a tile that this map does not have.
    pub fn keep_to(&mut self, map: &Map, catalog: &Catalog) {
        let tabs = PaletteTab::all_of(map, catalog);
        if let Some(&first) = tabs.first().filter(|_| !tabs.contains(&self.tab)) {
            (self.tab, self.scatter.on, self.only_on) = (first, false, None);
        }
        if !map.layers.has(LayerId::Objects(self.kinds[PaletteTab::Objects])) {
            let editable = map.layers.iter().rfind(|layer| {
                matches!(layer.id, LayerId::Objects(_)) && map.layer(layer.id).is_editable()
            });
            self.kinds[PaletteTab::Objects] =
                editable.and_then(|layer| layer.id.code()).unwrap_or(Code::NONE);
        }
        let is_known = |gid: &Gid| {
            gid.number() == 0 || map.tiling.as_ref().is_some_and(|tiling| tiling.has_tile(*gid))
        };
        self.block.take_if(|block| !block.tiles().iter().all(is_known));
        let (chosen, ids) =
            (&mut self.kinds[PaletteTab::Tiles], || map.tile_layers().map(|(code, _)| code));
        if ids().all(|id| id != *chosen) {
            *chosen = ids()
                .rfind(|&id| map.layer(LayerId::Plane(PlaneId::Tiles(id))).is_editable())
                .or(ids().next_back())
                .unwrap_or(Code::NONE);
        }
        self.stamp.iter_mut().for_each(|stamp| stamp.aim_at(*chosen));
        self.brush_terrain.take_if(|own| own.set_on(map).is_none());
        self.unpainted.take_if(|[active, _]| !map.layers.has(*active));
        if map.tiling.as_ref().is_none_or(|tiling| !tiling.has_tile(self.tile)) {
            let first = map.tiling.as_ref().and_then(|tiling| {
                let set = tiling.own_tilesets().next()?;

                Some(set.lowest_gid()).filter(|&gid| tiling.has_tile(gid))
            });
            self.tile = first.unwrap_or_default();
        }
    }

    /// The layer has kinds, but the catalog has none of them.
    pub(super) fn lacks_a_kind(&self) -> bool {
        self.tab.has_kinds() && self.kind() == Code::NONE
    }

    pub fn joining(&self) -> Joining {
        Joining { both_ways: self.both_ways, door: self.door }
    }

    pub(super) fn kind_name<'a>(&self, catalog: &'a Catalog, kind: Code) -> &'a str {
        self.tab.list().and_then(|list| catalog.name_of(list, kind)).unwrap_or_default()
    }

    pub fn kind_in(&self, layer: PaletteTab) -> Code {
        self.kinds[layer]
    }

    pub fn kind(&self) -> Code {
        self.kind_in(self.tab)
    }

    pub fn choose(&mut self, layer: PaletteTab, kind: Code) {
        (self.tab, self.kinds[layer]) = (layer, kind);
    }

    /// Takes up a kind of the active layer to paint with: alone, or `mixing` it in with the others that
    /// are scattered.
    pub fn pick_from_palette(&mut self, kind: Code, mixing: bool) {
        let (layer, mut shown) = (self.tab, kind);
        if mixing && layer.can_scatter() {
            if self.scatter.mix_in(layer).next().is_none() && kind != self.kind() {
                self.scatter.toggle(layer, self.kind());
            }
            self.scatter.toggle(layer, kind);
            self.scatter.on = true;
            shown = self.scatter.mix_in(layer).last().map_or(kind, |(last, _)| last);
        } else {
            self.scatter.mix.retain(|(own, ..)| *own != layer);
        }
        self.choose(layer, shown);
        self.resume_painting();
    }

    /// Goes to a layer in order to paint it, unless the tool is one that works on a layer too.
    pub fn turn_to(&mut self, layer: PaletteTab) {
        if std::mem::replace(&mut self.tab, layer) != layer {
            // These were meant for the other layer: nobody expects to scatter cities next.
            (self.scatter.on, self.only_on) = (false, None);
        }
        if !matches!(self.chosen_tool, Tool::Eraser | Tool::Wand | Tool::SelectSame) {
            self.resume_painting();
        }
    }

    pub fn layer_id(&self) -> LayerId {
        self.tab.id(self.kind())
    }

    /// The one that the Layers panel and the commands on layers work on.
    pub fn active_layer(&self) -> LayerId {
        match self.unpainted {
            Some([active, painted]) if painted == self.layer_id() => active,
            _ => self.layer_id(),
        }
    }

    /// Turns the palette to a layer, or takes up the tool that works on it.
    pub fn activate(&mut self, layer: LayerId) {
        let was_of_objects = matches!(self.active_layer(), LayerId::Objects(_));
        self.unpainted = None;
        match PaletteTab::of(layer) {
            Some((tab, kind)) => {
                self.choose(tab, kind.unwrap_or(self.kind_in(tab)));
                if was_of_objects && tab != PaletteTab::Objects {
                    self.resume_painting();
                }
            }
            None => self.unpainted = Some([layer, self.layer_id()]),
        }
        if matches!(layer, LayerId::Objects(_)) && !was_of_objects {
            self.chosen_tool = Tool::Move;
        }
    }

    pub fn scatters(&self) -> bool {
        self.scatter.on && self.tab.can_scatter()
    }

    /// Structures and units are placed one by one, unless they are scattered, and a route is a line.
    pub fn offers(&self, tool: Tool) -> bool {
        match tool {
            _ if tool.paints() && self.tab == PaletteTab::Barriers => true,
            Tool::Fill if self.tab == PaletteTab::Objects => false,
            Tool::Line => !self.tab.holds_entities() || self.scatters(),
            Tool::Rectangle | Tool::Ellipse | Tool::Fill => {
                self.offers(Tool::Line) && self.tab != PaletteTab::Routes
            }
            Tool::Stamp => self.stamp.is_some(),
            _ => true,
        }
    }

    pub fn tool(&self) -> Tool {
        match self.objects.form {
            _ if self.tab != PaletteTab::Objects || !self.chosen_tool.paints() => {
                if self.offers(self.chosen_tool) { self.chosen_tool } else { Tool::Brush }
            }
            ObjectForm::Rectangle => Tool::Rectangle,
            ObjectForm::Ellipse => Tool::Ellipse,
            ObjectForm::Polygon | ObjectForm::Polyline => Tool::Line,
            _ => Tool::Brush,
        }
    }

    /// Among objects, a painting tool stands for the form that is like it.
    pub fn choose_tool(&mut self, tool: Tool) {
        if self.tab == PaletteTab::Objects && tool.paints() {
            return self.draw_objects(match tool {
                Tool::Rectangle => ObjectForm::Rectangle,
                Tool::Ellipse => ObjectForm::Ellipse,
                Tool::Line => ObjectForm::Polyline,
                _ => ObjectForm::Tile,
            });
        }
        self.chosen_tool = tool;
        if tool.paints() {
            (self.painting_tool, self.unpainted) = (tool, None);
        }
    }

    /// Whoever picks something from a palette means to paint it.
    pub fn resume_painting(&mut self) {
        (self.chosen_tool, self.unpainted) = (self.painting_tool, None);
    }

    pub fn draw_objects(&mut self, form: ObjectForm) {
        (self.tab, self.objects.form) = (PaletteTab::Objects, form);
        self.resume_painting();
    }

    /// Takes up tiles from a sheet, in rows of `columns`.
    pub fn choose_tiles(&mut self, tiles: Vec<Gid>, columns: u32) {
        self.tile = tiles.iter().copied().find(|gid| gid.number() != 0).unwrap_or(self.tile);
        (self.block, self.brush_terrain) = (TileBlock::new(tiles, columns), None);
        // The next block is more likely a house than another mix.
        self.mixes_tiles &= self.block.is_some();
        self.resume_painting();
    }

    pub fn tiles_in_hand(&self) -> Vec<Gid> {
        self.block.as_ref().map_or(vec![self.tile], |block| block.tiles().to_vec())
    }

    pub fn turn_tiles(&mut self, turn: Turn, shape: CellShape) {
        (self.tile, self.block) = (
            self.tile.turned_on(turn, shape),
            self.block.as_ref().map(|block| block.turned(turn, shape)),
        );
    }

    pub fn take_up(&mut self, stamp: Stamp) {
        self.parts.follow(&stamp.parts);
        (self.stamp, self.variants, self.chosen_tool) = (Some(stamp), Vec::new(), Tool::Stamp);
    }

    /// Each has its weight.
    pub fn take_up_variants(&mut self, variants: Vec<(Stamp, u32)>) {
        let Some((first, _)) = variants.first() else { return };
        self.take_up(first.clone());
        self.variants = variants;
        self.roll_variant();
    }

    /// Goes by the seed, which changes after each gesture.
    pub(super) fn roll_variant(&mut self) {
        let total: u64 = self.variants.iter().map(|(_, weight)| u64::from(*weight)).sum();
        let Some(mut left) = scramble(self.scatter.seed, 0).checked_rem(total) else { return };
        let rolled = self.variants.iter().find(|(_, weight)| {
            left.checked_sub((*weight).into()).map(|rest| left = rest).is_none()
        });
        if let Some(((variant, _), held)) = rolled.zip(self.stamp.as_mut()) {
            *held = variant.turned_like(held);
            held.aim_at(self.kinds[PaletteTab::Tiles]);
            self.parts.follow(&variant.parts);
        }
    }

    pub fn uses_brush_size(&self) -> bool {
        let has_width = self.offers(Tool::Rectangle);
        match self.tool() {
            // These are worked on edge by edge, or one by one.
            _ if !self.tab.has_kinds() && self.tab != PaletteTab::Height => false,
            Tool::Eraser => true,
            tool => has_width && matches!(tool, Tool::Brush | Tool::Line),
        }
    }

    /// Small brushes change by a cell, large ones by a fifth.
    pub fn resize_brush(&mut self, larger: bool) {
        let size = self.brush_size;
        let size = if larger { size + (size / 5).max(1) } else { size - (size / 6).max(1) };
        self.brush_size = size.clamp(1, MAX_SIDE);
    }

    pub fn paints_amounts(&self, catalog: &Catalog) -> bool {
        self.tab != PaletteTab::Tiles
            && matches!(self.layer_id(), LayerId::Plane(plane) if catalog.scale(plane) == Scale::Amount)
    }

    /// The chosen field's while those are painted, and otherwise the chosen material's.
    fn plane_of_amounts(&self) -> PlaneId {
        match self.tab {
            PaletteTab::Fields => PlaneId::Field(self.kind()),
            _ => PlaneId::Material(self.kind_in(PaletteTab::Materials)),
        }
    }

    fn amount_of(&self, plane: PlaneId) -> u32 {
        self.amounts.get(&plane).copied().unwrap_or(USUAL_AMOUNT)
    }

    /// Each kind keeps its own.
    pub fn amount(&self) -> u32 {
        self.amount_of(self.plane_of_amounts())
    }

    pub fn amount_mut(&mut self) -> &mut u32 {
        self.amounts.entry(self.plane_of_amounts()).or_insert(USUAL_AMOUNT)
    }

    /// Of the chosen field.
    pub fn choice_mut(&mut self) -> &mut Code {
        self.choices.entry(self.kind_in(PaletteTab::Fields)).or_insert(Code::NONE)
    }

    /// `None` while there is no pattern, or the map's wrap does not allow it.
    pub fn symmetry(&self, grid: Grid) -> Option<Symmetry> {
        let sides = [grid.size.width(), grid.size.height()].map(f64::from);
        let centre = self.centre.map_or(sides.map(|side| side / 2.0), |[x, y]| {
            [x.clamp(0.0, sides[0]), y.clamp(0.0, sides[1])]
        });
        Symmetry::new(self.pattern?, grid, centre)
    }

    /// What is done to the plane of `kind`.
    pub(super) fn paint(&self, catalog: &Catalog, plane: PlaneId, kind: Code) -> Paint {
        match (catalog.scale(plane), self.operation) {
            _ if self.tool() == Tool::Eraser => Paint::Set(0),
            _ if self.tab == PaletteTab::Tiles => Paint::Set(self.tile.0),
            (Scale::Flag, _) => Paint::Set(1),
            (Scale::Height, _) => Paint::Set(self.heights.level.into()),
            (Scale::Named(_), _) => {
                let choice = self.choices.get(&kind).unwrap_or(&Code::NONE);
                Paint::Set(if matches!(plane, PlaneId::Field(_)) { choice.0 } else { kind.0 })
            }
            (Scale::Amount, Operation::Set) => Paint::Set(self.amount_of(plane)),
            (Scale::Amount, Operation::Add) => Paint::Add(self.amount_of(plane)),
            (Scale::Amount, Operation::Subtract) => Paint::Subtract(self.amount_of(plane)),
        }
    }

    /// What the active layer paints, as a picture.
    pub fn swatch(&self, catalog: &Catalog) -> Swatch {
        match self.layer_id() {
            LayerId::Plane(plane) => {
                Swatch::Value(plane, self.paint(catalog, plane, self.kind()).over(0))
            }
            LayerId::Entities(Sort::Links) => Swatch::Fitting(self.slope.into(), 0),
            _ => self.tab.list().map_or(Swatch::Fitting(self.barrier.into(), 0), |list| {
                Swatch::of_kind(catalog, list, self.kind(), self.owner)
            }),
        }
    }
}
