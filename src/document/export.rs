//! The copies of a world that can be written.

use std::path::Path;

use crate::art::{ArtSet, TileArt};
use crate::edit::Focus;
use crate::format::exits::TableFormat;
use crate::format::tiled::{self, Dialect};
use crate::format::{self, Cause, Existing, FileError, Format, flat};
use crate::render::{Mosaic, Scene, picture, tile_picture};
use crate::storage::Progress;
use crate::walk::DirectionTable;
use crate::world::{Map, World};

/// A copy that is written without becoming the document's own file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    World(Format),
    Picture {
        focus: Focus,
        max_side: u32,
    },
    /// The tile layers that the map has in Tiled.
    TilePicture {
        map: usize,
        max_side: u32,
    },
    Exits(TableFormat),
    Tiled {
        map: usize,
        dialect: Dialect,
    },
    Flat {
        map: usize,
    },
}

impl Export {
    pub fn extension(self) -> &'static str {
        match self {
            Self::World(format) => format.extension(),
            Self::Picture { .. } | Self::TilePicture { .. } => "png",
            Self::Exits(format) => format.extension(),
            Self::Tiled { dialect, .. } => dialect.extension(),
            Self::Flat { .. } => flat::EXTENSION,
        }
    }

    /// The index of the map that it is of, unless it is of the whole world.
    pub fn map_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::Picture { focus: Focus { map, .. }, .. }
            | Self::TilePicture { map, .. }
            | Self::Tiled { map, .. }
            | Self::Flat { map } => Some(map),
            Self::World(_) | Self::Exits(_) => None,
        }
    }

    /// `origin` is the file that the world came from. Returns what the designer should be told.
    pub fn write(
        self,
        world: &World,
        origin: Option<&Path>,
        path: &Path,
    ) -> Result<Vec<String>, FileError> {
        let drawn = match self {
            Self::World(_) => {
                return format::save(world, path, Existing::Replace).map(|()| Vec::new());
            }
            Self::Exits(format) => {
                return format.save(world, &DirectionTable::new(world), path).map(|()| Vec::new());
            }
            Self::Flat { map } => return flat::export(world, map, path),
            Self::Tiled { map, .. } => {
                origin.map_or(Ok(()), |origin| {
                    tiled::refuse_to_impoverish(world.map(map), origin, path)
                })?;
                return tiled::export(world, map, path);
            }
            Self::TilePicture { map, max_side } => {
                tiled::tiles_as_exported(world, map, path, |map| tiles(map, true, max_side))
            }
            // Such a map needs none of the catalog's art, which takes long to draw.
            Self::Picture { focus, max_side }
                if world.map(focus.map).has_only_tiles(&world.catalog) =>
            {
                tiles(world.map(focus.map), false, max_side)
            }
            Self::Picture { focus: Focus { map, floor }, max_side } => {
                let (art, map) = (ArtSet::shared(&world.catalog), world.map(map));
                let tiles = map.tiling.as_deref().map(TileArt::load);
                Progress::announce("Drawing");
                let drawn = picture(
                    &Scene { floor, tiles: tiles.as_ref(), ..Scene::new(map, &art) },
                    max_side,
                );
                drawn
                    .map(|drawn| (drawn, tiles.map(|tiles| tiles.faults).unwrap_or_default()))
                    .map_err(Cause::from)
            }
        };
        let (drawn, faults) = drawn.map_err(|cause| cause.saving(path))?;
        format::save_png(&drawn, path).map(|()| faults)
    }
}

/// With what is missing from it.
fn tiles(
    map: &Map,
    tile_layers_only: bool,
    max_side: u32,
) -> Result<(image::RgbaImage, Vec<String>), Cause> {
    let mut map = map.clone();
    let art = TileArt::load(map.tiling_mut());
    let mut mosaic = Mosaic::new(&map, &art, map.grid()).expect("it has just been given a tiling");
    mosaic.tile_layers_only = tile_layers_only;
    Progress::announce("Drawing");
    Ok((tile_picture(&mosaic, max_side)?, art.faults))
}
