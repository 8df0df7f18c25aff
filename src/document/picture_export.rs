//! What a PNG of a map shows.

use image::RgbaImage;

use crate::art::{ArtSet, TileArt};
use crate::edit::Focus;
use crate::format::Cause;
use crate::grid::CellRect;
use crate::render::{
    DEFAULT_PICTURE_SIDE, Framing, Scene, add_grid, add_markers, picture_area, picture_within,
    tile_picture_area, tile_picture_within,
};
use crate::storage::Progress;
use crate::world::{LayerId, Map, PlaneId, Role, Sort, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PictureOptions {
    pub focus: Focus,
    /// Only the part of the picture that is round these.
    pub cells: Option<CellRect>,
    /// Of the size at which the art was made.
    pub percent: u32,
    /// The picture is shrunk until its longer side is within this.
    pub max_side: u32,
    /// The symbols and names of places.
    pub has_markers: bool,
    pub has_starts: bool,
    pub has_grid: bool,
    /// The washes that show the fields in the editor.
    pub has_fields: bool,
    /// They are left out, as are the layers that the map hides.
    pub hidden: Vec<LayerId>,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            focus: Focus::default(),
            cells: None,
            percent: 100,
            max_side: DEFAULT_PICTURE_SIDE,
            has_markers: true,
            has_starts: true,
            has_grid: false,
            has_fields: false,
            hidden: Vec::new(),
        }
    }
}

impl PictureOptions {
    pub const MAX_PERCENT: u32 = 800;

    /// The map without what is to be left out.
    fn shown(&self, world: &World) -> Map {
        let (own, catalog) = (world.map(self.focus.map), &world.catalog);
        let mut map = own.clone();
        map.layers = own.layers_in_use(catalog);
        map.layers.edit(|layers| {
            for layer in layers {
                let is_a_field = matches!(layer.id, LayerId::Plane(PlaneId::Field(_)));
                layer.state.hidden |=
                    self.hidden.contains(&layer.id) || is_a_field && !self.has_fields;
            }
        });
        let starts = own
            .entities
            .all(Sort::Things)
            .filter(|thing| thing.thing(catalog).is_some_and(|kind| kind.role == Role::Start));
        for start in starts.filter(|_| !self.has_starts) {
            map.entities.remove(start.id);
        }
        map
    }

    /// The picture, and a sentence for each tileset or picture that is missing from it.
    pub(super) fn draw(&self, world: &World) -> Result<(RgbaImage, Vec<String>), Cause> {
        let (mut map, floor) = (self.shown(world), self.focus.floor);
        // Such a map is framed as Tiled frames it.
        let is_of_tiles = world.map(self.focus.map).has_only_tiles(&world.catalog);
        if is_of_tiles {
            map.tiling_mut();
        }
        let (art, tiles) = (ArtSet::shared(&world.catalog), TileArt::of(&map));
        let scene = Scene {
            floor,
            tiles: tiles.as_ref(),
            has_grid: self.has_grid,
            ..Scene::new(&map, &art)
        };
        let area = match &self.cells {
            Some(cells) => {
                let (mut area, step) = (
                    map.projection.area_of(&cells.unwrapped()),
                    scene.surface().map_or(0.0, |surface| surface.step),
                );
                let heights = map.plane(PlaneId::Height).tally(&cells.clone().into())?;
                let [lowest, highest] =
                    [heights.keys().next(), heights.keys().last()].map(|height| {
                        step * f64::from(
                            height.copied().unwrap_or(0).max(map.relief.sea_level.into()),
                        )
                    });
                (area.min.y, area.max.y) = (area.min.y - highest, area.max.y - lowest);
                area
            }
            None if is_of_tiles => tile_picture_area(&scene)?,
            None => picture_area(&map, map.projection, floor),
        };
        let framing =
            Framing { area, zoom: f64::from(self.percent) / 100.0, max_side: self.max_side };
        Progress::announce("Drawing");
        let mut drawn = if is_of_tiles {
            tile_picture_within(&scene, framing)?
        } else {
            picture_within(&scene, framing)?
        };
        if self.has_grid && scene.surface().is_none() {
            add_grid(&mut drawn, map.projection, &area);
        }
        if self.has_markers {
            add_markers(&mut drawn, &scene, &area);
        }
        Ok((drawn, tiles.map(|tiles| tiles.faults).unwrap_or_default()))
    }
}
