//! A map as it is to be shown.

use super::window::Window;
use super::{DrawList, HeatMap, ground, uprights};
use crate::art::{ArtSet, Rgba};
use crate::grid::{CELL_PIXELS, Grid, Unwrapped, WorldRect};
use crate::storage::Access;
use crate::world::{Entity, Map};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub map: &'a Map,
    pub art: &'a ArtSet,
    /// The map's own grid, or the same array in another projection or without its wrap.
    pub grid: Grid,
    pub heat: Option<HeatMap>,
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, art: &'a ArtSet) -> Self {
        Self { map, art, grid: map.grid(), heat: None }
    }

    /// Everything that shows inside `area`. The cost follows the area, whatever the map's size.
    pub fn draw_list<A: Access>(&self, area: &WorldRect) -> Result<DrawList, A::Error> {
        let margin = f64::from(self.art.scenery_reach).max(CELL_PIXELS);
        let window = Window::new(
            self.grid,
            self.grid.projection.cells_under(&area.expanded(margin)),
            [1, 1],
        );
        let cells = window.read::<A>(self)?;
        let mut list = DrawList::new(area.min, self.grid.projection);
        let extent = [area.width() as f32, area.height() as f32];
        ground::push(self, &cells, extent, &mut list);
        uprights::push(self, &cells, area, &mut list);
        if let Some(heat) = self.heat {
            heat.push(self, &cells, extent, &mut list);
        }
        Ok(list)
    }

    /// The ground floor's entities that may show in `area`, once for each copy of the map.
    pub fn entities_near(&self, area: &WorldRect) -> Vec<(&'a Entity, Unwrapped)> {
        let view = self.grid.projection.cells_under(&area.expanded(self.reach()));
        let copies = self.grid.copies(&view).flat_map(|(seen, shift)| {
            let on_ground =
                self.map.entities.within(seen).filter(|entity| entity.position.floor == 0);
            on_ground.map(move |entity| (entity, entity.position.cell.shifted(shift)))
        });
        copies.collect()
    }

    /// How far, in world pixels, a change to one cell can show.
    pub fn reach(&self) -> f64 {
        f64::from(self.art.reach) + CELL_PIXELS * f64::from(self.art.catalog.largest_footprint())
    }

    /// The landscape is dimmed under a heat map, so that the amounts stand out.
    pub(super) fn landscape_tint(&self) -> Rgba {
        if self.heat.is_some() { Rgba([118, 122, 134, 255]) } else { Rgba::WHITE }
    }
}
