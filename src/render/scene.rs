//! A map as it is to be shown.

use strum::VariantArray;

use super::wash::Coat;
use super::window::Window;
use super::{DrawList, HeatMap, Mosaic, diagram, ground, overview, routes, things, uprights, wash};
use crate::art::{ArtSet, Rgba, TileArt};
use crate::grid::{CELL_PIXELS, Grid, Unwrapped, WorldRect};
use crate::storage::{Access, Plane, ReadError};
use crate::world::{Entity, LayerId, Map, PlaneId, Sort};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub map: &'a Map,
    pub art: &'a ArtSet,
    /// Without it, the map's tile layers and objects are left out.
    pub tiles: Option<&'a TileArt>,
    /// The map's own grid, or the same array in another projection or without its wrap.
    pub grid: Grid,
    pub floor: i16,
    pub heat: Option<HeatMap>,
    /// Owners' codes, to be washed in their colours.
    pub zones: Option<&'a Plane>,
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, art: &'a ArtSet) -> Self {
        Self { map, art, tiles: None, grid: map.grid(), floor: 0, heat: None, zones: None }
    }

    /// Every sprite that shows inside `area`. The cost follows the area, whatever the map's size. A
    /// room map's go over its [`super::Diagram`].
    pub fn draw_list<A: Access>(&self, area: &WorldRect) -> Result<DrawList, A::Error> {
        if self.map.is_of_rooms() {
            return Ok(things::in_rooms(self, area));
        }
        let margin = f64::from(self.art.scenery_reach).max(2.0 * CELL_PIXELS);
        let window = Window::new(
            self.grid,
            self.grid.projection.cells_under(&area.expanded(margin)),
            [1, 1],
        );
        let cells = window.read::<A>(self)?;
        let mut list = DrawList::new(area.min, self.grid.projection);
        let extent = [area.width() as f32, area.height() as f32];
        ground::push(self, &cells, extent, &mut list);
        routes::push(self, &cells, extent, &mut list);
        wash::push(self, &cells, extent, Coat::OnTheGround, &mut list);
        uprights::push(self, &cells, area, &mut list);
        wash::push(self, &cells, extent, Coat::OverUprights, &mut list);
        Ok(list)
    }

    /// Those that are shown, and not blank.
    pub(super) fn planes_over_terrain(&self) -> impl Iterator<Item = PlaneId> {
        let heated = self.heat.map(|heat| PlaneId::Material(heat.material));
        let shown = move |&id: &PlaneId| {
            (!self.map.layer(LayerId::Plane(id)).hidden || Some(id) == heated)
                && !self.map.plane(id).is_blank()
        };
        self.art.catalog.planes().skip(1).filter(shown)
    }

    /// Has what a picture of `area` needs read in the background. `scale` is in pixels per world pixel.
    /// Waits for the index, so it is not for the window's thread.
    pub fn prefetch(&self, area: &WorldRect, scale: f64) -> Result<(), ReadError> {
        let [across, down] = overview::strides(self.grid.projection, scale);
        for (cells, _) in self.grid.copies(&self.grid.projection.cells_under(area)) {
            for id in self
                .planes_over_terrain()
                .chain([PlaneId::Terrain])
                .chain(self.map.tile_layers().map(|layer| PlaneId::Tiles(layer.id)))
            {
                self.map.plane(id).prefetch(&cells, across.min(down))?;
            }
        }
        Ok(())
    }

    /// This floor's entities that may show in `area`, once for each copy of the map.
    pub fn entities_near(&self, area: &WorldRect) -> Vec<(&'a Entity, Unwrapped)> {
        if self.map.entities.total() == self.map.entities.count(Sort::Objects) {
            return Vec::new();
        }
        let view = self.grid.projection.cells_under(&area.expanded(self.own_reach()));
        let hidden: [_; Sort::VARIANTS.len()] = std::array::from_fn(|sort| {
            self.map.layer(LayerId::Entities(Sort::VARIANTS[sort])).hidden
        });
        let shown = move |entity: &&Entity| {
            entity.position.floor == self.floor
                && !hidden[entity.sort() as usize]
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
        self.mosaic().map_or(0.0, |mosaic| mosaic.reach()).max(self.own_reach())
    }

    pub fn mosaic(&self) -> Option<Mosaic<'a>> {
        Mosaic::new(self.map, self.tiles?, self.grid)
    }

    fn own_reach(&self) -> f64 {
        if self.map.is_of_rooms() {
            return diagram::REACH;
        }
        f64::from(self.art.reach) + CELL_PIXELS * f64::from(self.art.catalog.largest_footprint())
    }

    /// Clear if the layer is hidden.
    pub(super) fn opacity(&self, layer: LayerId) -> Rgba {
        Rgba::WHITE.faded(self.map.layer(layer).shown().unwrap_or(0.0))
    }

    /// The landscape is dimmed under a heat map, so that the amounts stand out.
    pub(super) fn tint(&self, plane: PlaneId) -> Rgba {
        let light = if self.heat.is_some() { Rgba([118, 122, 134, 255]) } else { Rgba::WHITE };
        light.tinted(self.opacity(LayerId::Plane(plane)))
    }
}
