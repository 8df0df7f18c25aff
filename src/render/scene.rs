//! A map as it is to be shown: flat layers in their order, and one band of all that stands, sorted in depth.

use enum_map::EnumMap;
use std::sync::Arc;

use super::cell_window::Cells;
use super::objects::{ObjectQuad, PlacedObject};
use super::wash::Wash;
use super::{
    DrawList, HeatMap, ShownLayer, Stratum, TileLayerRenderer, diagram, ground, overview, routes,
    things, uprights, wash,
};
use super::{ReliefView, Surface};
use crate::art::{ArtSet, Rgba, TileArt};
use crate::auto_tile::{AutoTiler, RuleBook};
use crate::grid::CellSet;
use crate::grid::{CELL_PIXELS, CellWindow, Grid, Unwrapped, WorldRect};
use crate::storage::{Access, Plane, ReadError};
use crate::world::{Entity, Layer, LayerId, Layers, Map, PlaneId, Sort};

/// A layer of our own art is drawn at most this many world pixels from its cells.
const MAX_SHIFT: f64 = 512.0;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub map: &'a Map,
    pub art: &'a ArtSet,
    /// Without it, the map's tile layers and objects are left out.
    pub tiles: Option<&'a TileArt>,
    /// All else is left out.
    pub tile_layers_only: bool,
    /// The map's own grid, or the same array in another projection or without its wrap.
    pub grid: Grid,
    pub floor: i16,
    pub heat: Option<HeatMap>,
    /// Owners' codes, to be washed in their colours.
    pub zones: Option<&'a Plane>,
    /// Milliseconds into the tiles' animations. `None` shows their first frames.
    pub time: Option<u64>,
    pub view: ReliefView,
    /// The rest counts only where there is a [`Surface`], as a hill must be able to hide it.
    pub has_grid: bool,
    /// The cells that a walker has never seen, and those that it only remembers.
    pub fog: Option<&'a [CellSet; 2]>,
    /// How many world pixels a pixel on screen covers.
    pub pixel: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListUse {
    Drawing,
    /// It notes what stands, and how each tile lies.
    Draping,
    /// It notes what stands, and has no tiles.
    Baking,
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, art: &'a ArtSet) -> Self {
        Self {
            map,
            art,
            tiles: None,
            tile_layers_only: false,
            grid: map.grid(),
            floor: 0,
            heat: None,
            zones: None,
            time: None,
            view: ReliefView::default(),
            has_grid: false,
            fog: None,
            pixel: 1.0,
        }
    }

    /// Every sprite that shows inside `area` of the view. The cost follows the area, whatever the map's size. A
    /// room map's go over its [`super::Diagram`].
    pub fn draw_list<A: Access>(&self, area: &WorldRect) -> Result<DrawList, A::Error> {
        match self.surface() {
            Some(surface) => self.draped_list::<A>(&surface, area, None),
            None => self.flat_list::<A>(area, ListUse::Drawing),
        }
    }

    /// `None` if the map is drawn flat and unturned.
    pub fn surface(&self) -> Option<Surface> {
        Surface::of(self.map, &self.art.catalog, self.grid, self.view)
            .filter(|_| !self.tile_layers_only)
    }

    /// The water that flooded terrain is drawn as. The designer's own tiles get a wash instead.
    pub(super) fn flood_terrain(&self) -> Option<u32> {
        let is_flooded = self.map.relief.sea_level > 0
            && !self.map.layer(LayerId::Plane(PlaneId::Height)).hidden;
        let shallowest = || self.art.catalog.shallowest_water().map(|code| code.0);
        (is_flooded && self.auto_tiler().is_none()).then(shallowest)?
    }

    /// As if all the ground were at level 0, and the view not turned.
    pub(super) fn flat_list<A: Access>(
        &self,
        area: &WorldRect,
        list_use: ListUse,
    ) -> Result<DrawList, A::Error> {
        if self.map.is_of_rooms() {
            return Ok(things::in_rooms(self, area));
        }
        let (origin, slack) = (area.min, self.largest_shift());
        let area = &area.expanded(slack);
        let margin =
            f64::from((self.art.scenery_reach + super::scenery::MAX_MOVE).max(routes::REACH));
        let window = || {
            CellWindow::new(
                self.grid,
                self.grid.projection.cells_under(&area.expanded(margin)),
                [1, 1],
            )
        };
        let cells = self.has_own_art().then(|| window().read::<A>(self)).transpose();
        // An export deals with tiles by itself.
        let (layers, tiles) =
            (self.layers(), self.tile_layers().filter(|_| list_use != ListUse::Baking));
        let tiles = tiles
            .map(|tiles| TileLayerRenderer { is_draped: list_use == ListUse::Draping, ..tiles });
        let (rules, tiler) = (self.rules(), self.auto_tiler());
        // All planes are asked for before any miss is reported.
        let on_cells = Vec::from_iter(self.shown(&layers).map(|shown| match tiles {
            Some(tiles) if shown.layer.id.is_tiles() => {
                tiles.tiles::<A>(&shown, rules.as_ref(), area)
            }
            Some(tiles)
                if let Some(tiler) = tiler.as_ref().filter(|tiler| tiler.draws(shown.layer.id)) =>
            {
                tiles.auto_tiles::<A>(tiler, &shown, area)
            }
            _ => Ok(Vec::new()),
        }));
        let (cells, objects) = (cells?, self.objects_near(area));

        let mut list = DrawList::new(area.min, self.grid.projection);
        list.standing = (list_use != ListUse::Drawing).then(Vec::new);
        let extent = [area.width() as f32, area.height() as f32];
        let band = self.shown(&layers).filter(|shown| is_in_the_band(shown.layer)).last();
        let mut standing_tiles = Vec::new();
        for (shown, on_cells) in self.shown(&layers).zip(on_cells) {
            let id = shown.layer.id;
            match (id, &cells) {
                _ if id.is_tiles() && shown.layer.stands() => standing_tiles.extend(on_cells?),
                _ if id.is_tiles() => list.push_tiles(on_cells?.into_iter().map(|(_, quad)| quad)),
                (LayerId::Plane(plane), Some(cells)) => {
                    self.push_flat(plane, cells, extent, &mut list);
                    list.push_tiles(on_cells?.into_iter().map(|(_, quad)| quad));
                }
                (LayerId::Entities(_), _) => standing_tiles.extend(on_cells?),
                _ => {
                    self.push_pictures(&shown, &objects, area, &mut list, Some(&mut standing_tiles))
                }
            }
            if band.is_some_and(|band| band.layer.id == id) {
                self.push_band(
                    cells.as_ref(),
                    std::mem::take(&mut standing_tiles),
                    area,
                    &mut list,
                );
                list.end_the_band();
            }
        }
        if band.is_none() {
            self.push_band(cells.as_ref(), Vec::new(), area, &mut list);
            list.end_the_band();
        }
        if slack > 0.0 {
            list.move_origin(origin);
        }
        Ok(list)
    }

    /// Whether anything but tiles, objects and image layers may show.
    pub(super) fn has_own_art(&self) -> bool {
        !self.tile_layers_only
            && (self.zones.is_some() || !self.map.has_only_tiles(&self.art.catalog))
    }

    /// With those that a gesture under way is about to add.
    pub(super) fn layers(&self) -> Layers {
        self.map.layers_in_use(&self.art.catalog)
    }

    pub(super) fn shown<'l>(
        &self,
        layers: &'l Layers,
    ) -> impl Iterator<Item = ShownLayer<'l>> + use<'l> {
        let only_tiles = self.tile_layers_only;
        let shown = layers.with_looks().filter(move |(layer, look)| {
            !look.state.hidden && (layer.id.is_tiles() || !only_tiles)
        });
        shown.map(|(layer, look)| ShownLayer { layer, look })
    }

    pub(super) fn objects_near(&self, area: &WorldRect) -> Vec<PlacedObject<'a>> {
        let tiles = self.tile_layers().filter(|_| !self.tile_layers_only);
        tiles.map(|tiles| tiles.objects_near(area)).unwrap_or_default()
    }

    /// What one of the catalog's planes lays on the ground.
    fn push_flat(&self, plane: PlaneId, cells: &Cells, extent: [f32; 2], list: &mut DrawList) {
        let first = list.quads.len();
        match plane {
            PlaneId::Terrain => ground::push(self, cells, extent, list),
            PlaneId::Route(_)
                if self.auto_tiler().is_some_and(|tiler| tiler.draws(LayerId::Plane(plane))) => {}
            PlaneId::Route(code) => routes::push(self, code, cells, extent, list),
            PlaneId::Field(_) => {
                if let Some(wash) = Wash::of_field(self, plane, cells) {
                    list.stratum = Stratum::Plane(plane);
                    wash::push_on_the_ground(self, wash, cells, extent, list);
                }
            }
            PlaneId::Territory | PlaneId::Region(_) => {
                list.stratum = Stratum::Plane(plane);
                super::borders::push(self, plane, 1.0, cells, extent, list);
            }
            PlaneId::Material(_) | PlaneId::Height | PlaneId::Ramp | PlaneId::Tiles(_) => {}
        }
        list.shift_sprites(first, self.shift(LayerId::Plane(plane)));
    }

    /// What an object layer or an image layer shows. The tiles of an upright one go to `standing`, if given.
    pub(super) fn push_pictures(
        &self,
        shown: &ShownLayer,
        objects: &[PlacedObject<'a>],
        area: &WorldRect,
        list: &mut DrawList,
        standing: Option<&mut uprights::StandingTiles>,
    ) {
        let Some(tiles) = self.tile_layers() else { return };
        let mut standing = standing.filter(|_| shown.layer.stands());
        if matches!(shown.layer.id, LayerId::Image(_)) {
            list.push_tiles(tiles.images(shown, area));
        }
        for quad in tiles.object_quads(shown, objects, area) {
            match (quad, &mut standing) {
                (ObjectQuad::Tile(quad), Some(standing)) => {
                    let bottom =
                        quad.corner[1] + quad.axes[0][1].max(0.0) + quad.axes[1][1].max(0.0);
                    standing.push((bottom, quad));
                }
                (ObjectQuad::Tile(quad), None) => list.push_tiles([quad]),
                (ObjectQuad::Text(text), _) => list.push_text(text),
            }
        }
    }

    fn push_band(
        &self,
        cells: Option<&Cells>,
        mut tiles: uprights::StandingTiles,
        area: &WorldRect,
        list: &mut DrawList,
    ) {
        let Some(cells) = cells else {
            tiles.sort_by(|a, b| a.0.total_cmp(&b.0));
            return list.push_tiles(tiles.into_iter().map(|(_, quad)| quad));
        };
        let extent = [area.width() as f32, area.height() as f32];
        if let Some(owners) = &cells.zones {
            list.stratum = Stratum::Wash;
            wash::push_on_the_ground(self, (Wash::Owners, owners), cells, extent, list);
        }
        uprights::push(self, cells, &tiles, area, list);
        wash::push_over_uprights(self, cells, extent, list);
    }

    /// Those that are shown, and not blank.
    pub(super) fn planes_over_terrain(&self) -> impl Iterator<Item = PlaneId> {
        let heated = self.heat.map(|heat| PlaneId::Material(heat.material));
        let shown = move |&id: &PlaneId| {
            (!self.map.layer(LayerId::Plane(id)).hidden || Some(id) == heated)
                && !self.map.plane(id).is_blank()
        };
        self.art.catalog.planes().skip(1).filter(|id| !id.is_of_relief()).filter(shown)
    }

    /// Has what a picture of `area` needs read in the background. `scale` is in pixels per world pixel.
    /// Waits for the index, so it is not for the window's thread.
    pub fn prefetch(&self, area: &WorldRect, scale: f64) -> Result<(), ReadError> {
        let area = &self.ground_under(area);
        let [across, down] = overview::strides(self.grid.projection, scale);
        for (cells, _) in self.grid.copies(&self.grid.projection.cells_under(area)) {
            for id in self
                .planes_over_terrain()
                .chain([PlaneId::Terrain, PlaneId::Height, PlaneId::Ramp])
                .chain(self.map.tile_planes())
            {
                self.map.plane(id).prefetch(&cells, across.min(down))?;
            }
        }
        Ok(())
    }

    /// Where all the ground that can show in `area` of the view lies on the flat map.
    pub fn ground_under(&self, area: &WorldRect) -> WorldRect {
        self.surface().map_or(*area, |surface| surface.ground_under(area))
    }

    /// This floor's entities that may show in `area`, once for each copy of the map.
    pub fn entities_near(&self, area: &WorldRect) -> Vec<(&'a Entity, Unwrapped)> {
        if self.map.entities.total() == self.map.entities.count(Sort::Objects) {
            return Vec::new();
        }
        let view = self.grid.projection.cells_under(&area.expanded(self.own_reach()));
        let hidden = EnumMap::from_fn(|sort| self.map.layer(LayerId::Entities(sort)).hidden);
        let shown = move |entity: &&Entity| {
            entity.position.floor == self.floor
                && !hidden[entity.sort()]
                && entity.object().is_none()
        };
        let copies = self.grid.copies(&view).flat_map(|(seen, shift)| {
            let on_this_floor = self.map.entities.within(seen).filter(shown);
            on_this_floor.map(move |entity| (entity, entity.position.cell.shifted(shift)))
        });
        copies.collect()
    }

    /// How far, in world pixels, a change to one cell can show.
    pub fn reach(&self) -> f64 {
        let steps = self
            .auto_tiler()
            .map_or(0, |tiler| tiler.reach() + (tiler.tile_reach() / CELL_PIXELS) as u32)
            .max(self.rules().map_or(0, |rules| rules.reach()));
        self.standing_reach() + f64::from(steps) * self.grid.projection.longest_diagonal()
    }

    /// How far, in world pixels, anything is drawn from its cell.
    pub(super) fn standing_reach(&self) -> f64 {
        self.tile_layers()
            .map_or(0.0, |tiles| tiles.reach())
            .max(self.own_reach() + self.largest_shift())
    }

    /// `None` unless some of the map is drawn from auto-tile sets.
    pub fn auto_tiler(&self) -> Option<Arc<AutoTiler>> {
        self.tiles?.auto_tiler(&self.art.catalog)
    }

    pub(super) fn rules(&self) -> Option<RuleBook<'a>> {
        self.map.has_rules().then(|| RuleBook::new(self.map, &self.art.catalog, self.grid))
    }

    pub fn tile_layers(&self) -> Option<TileLayerRenderer<'a>> {
        TileLayerRenderer::new(self.map, self.tiles?, self.grid)
            .map(|tiles| TileLayerRenderer { time: self.time, ..tiles })
    }

    fn own_reach(&self) -> f64 {
        if self.map.is_of_rooms() {
            return diagram::REACH;
        }
        f64::from(self.art.reach) + CELL_PIXELS * f64::from(self.art.catalog.largest_footprint())
    }

    /// A layer's tint and its opacity together. Clear if it is hidden.
    pub(super) fn opacity(&self, layer: LayerId) -> Rgba {
        let Some(look) = self.map.layers.look(layer).filter(|look| !look.state.hidden) else {
            return Rgba::WHITE.faded(self.map.layer(layer).shown().unwrap_or(0.0));
        };

        Rgba::from(look.colour()).faded(look.alpha() as f32)
    }

    /// How far a layer of our own art is moved, in world pixels.
    pub(super) fn shift(&self, layer: LayerId) -> [f32; 2] {
        self.map
            .layer_shift(layer, self.grid.projection)
            .map(|length| length.clamp(-MAX_SHIFT, MAX_SHIFT) as f32)
    }

    fn largest_shift(&self) -> f64 {
        let moved = self
            .map
            .layers
            .with_looks()
            .filter(|(layer, look)| look.offset != [0.0; 2] && layer.id.code().is_none());
        moved
            .flat_map(|(layer, _)| self.shift(layer.id))
            .fold(0.0, |far, length| f64::from(length.abs()).max(far))
    }

    /// The landscape is dimmed under a heat map, so that the amounts stand out.
    pub(super) fn tint(&self, plane: PlaneId) -> Rgba {
        let light = if self.heat.is_some() { Rgba([118, 122, 134, 255]) } else { Rgba::WHITE };
        light.tinted(self.opacity(LayerId::Plane(plane)))
    }
}

/// The band is drawn in the place of the topmost of these. The terrain has trees, which roads and fields lie under.
fn is_in_the_band(layer: &Layer) -> bool {
    layer.stands()
        || matches!(layer.id, LayerId::Plane(id) if !id.is_of_relief()) && !layer.id.is_tiles()
}
