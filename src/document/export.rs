//! The copies of a world that can be written.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

use super::PictureOptions;
use crate::art::{self, ArtSet, TileArt};
use crate::edit::Focus;
use crate::format::GreyDepth;
use crate::format::PictureContent;
use crate::format::exits::TableFormat;
use crate::format::tiled::{self, Dialect, Surplus};
use crate::format::{self, Cause, Exported, FileError, FileType};
use crate::grid::Projection;
use crate::render::{Scene, tile_picture};
use crate::storage::Progress;
use crate::walk::DirectionTable;
use crate::world::{Catalog, Map, World};

/// A copy that is written without becoming the document's own file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Export {
    /// `map` counts for a type that holds only one.
    File {
        file_type: FileType,
        map: usize,
    },
    /// Every level, each as a Tiled map.
    AllForTiled(Dialect),
    Picture(PictureOptions),
    /// The tile layers that the map has in Tiled.
    TilePicture {
        map: usize,
        max_side: u32,
    },
    Exits(TableFormat),
    /// A grey picture.
    Heights {
        map: usize,
        depth: GreyDepth,
    },
}

/// What an export does that would have to draw a picture which cannot be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingArt {
    #[default]
    Refuse,
    DrawPlaceholders,
}

impl MissingArt {
    fn allow(self, faults: Vec<String>) -> Result<Vec<String>, Cause> {
        if faults.is_empty() || self == Self::DrawPlaceholders {
            Ok(faults)
        } else {
            Err(Cause::MissingArt(faults))
        }
    }
}

impl Export {
    pub fn extension(&self) -> &'static str {
        match self {
            Self::File { file_type, .. } => file_type.description().extension,
            Self::Picture(_) | Self::TilePicture { .. } | Self::Heights { .. } => "png",
            Self::Exits(format) => format.extension(),
            Self::AllForTiled(dialect) => dialect.extension(),
        }
    }

    /// The index of the map that it is of, unless it is of the whole world.
    pub fn map_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::Picture(PictureOptions { focus: Focus { map, .. }, .. })
            | Self::TilePicture { map, .. }
            | Self::Heights { map, .. } => Some(map),
            Self::File { file_type, map } => {
                (file_type.format().is_none() && *file_type != FileType::Zone).then_some(map)
            }
            Self::Exits(_) | Self::AllForTiled(_) => None,
        }
    }

    /// `origin` is the file that the world came from.
    pub fn write(
        self,
        world: &World,
        origin: Option<&Path>,
        path: &Path,
        missing_art: MissingArt,
    ) -> Result<Exported, FileError> {
        // A map may name its own file in a property.
        let is_its_origin = origin.is_some_and(|origin| format::is_same_file(origin, path));
        if !is_its_origin {
            format::refuse_to_replace_what_it_uses(world, path)?;
        }
        let saving = |cause: Cause| cause.saving(path);
        let faults = missing_art.allow(self.clone().catalog_faults(world)).map_err(saving)?;
        let save_picture = |map: usize, drawn: Result<DrawnPicture, Cause>| {
            let (picture, faults) = drawn.map_err(saving)?;
            let remarks = missing_art.allow(faults).map_err(saving)?;
            let map = world.map(map);
            let is_of_squares = map.projection == Projection::Overhead && map.is_of_tiles();
            let content =
                if is_of_squares { PictureContent::SquareTiles } else { PictureContent::Other };
            format::save_png(&picture, content, path)
                .map(|()| Exported { remarks, ..Exported::default() })
        };
        let mut exported = match self {
            Self::Exits(format) => {
                format.save(world, &DirectionTable::new(world), path).map(|()| Exported::default())
            }
            Self::File { file_type: FileType::Tmx | FileType::Tmj, map } if is_its_origin => {
                tiled::save(world, map, path, Surplus::Export)
            }
            Self::File { file_type, map } => (file_type.description().write)(world, map, path),
            Self::AllForTiled(_) => tiled::export_all(world, path),
            Self::Heights { map, depth } => {
                format::save_height_picture(world.map(map), depth, path)
                    .map(|()| Exported::default())
            }
            Self::TilePicture { map, max_side } => {
                let draw = |map: &Map| draw_tiles(&world.catalog, map, max_side);
                save_picture(map, tiled::tiles_as_exported(world, map, path, draw))
            }
            Self::Picture(options) => save_picture(options.focus.map, options.draw(world)),
        }?;
        exported.remarks.extend(faults);
        Ok(exported)
    }

    /// A sentence for each picture of the catalog that it needs and cannot read.
    fn catalog_faults(mut self, world: &World) -> Vec<String> {
        let catalog = &world.catalog;
        let draws = !matches!(self, Self::File { file_type, .. } if !file_type.description().has_pictures)
            && match self {
                Self::Heights { .. } => false,
                Self::AllForTiled(_) => world.levels().any(|(_, map)| !map.has_only_tiles(catalog)),
                _ => self.map_mut().is_some_and(|map| !world.map(*map).has_only_tiles(catalog)),
            };
        if !draws || art::is_all_built_in(catalog) {
            return Vec::new();
        }
        let problems = crate::analysis::art_problems(catalog, &ArtSet::shared(catalog).gallery);
        problems.into_iter().map(|problem| problem.message).collect()
    }
}

/// A picture, and a sentence for each tileset or picture that is missing from it.
type DrawnPicture = (RgbaImage, Vec<String>);

fn draw_tiles(catalog: &Arc<Catalog>, map: &Map, max_side: u32) -> Result<DrawnPicture, Cause> {
    let mut map = map.clone();
    map.tiling_mut();
    let (art, tiles) = (ArtSet::shared(catalog), TileArt::of(&map));
    Progress::announce("Drawing");
    let scene = Scene { tiles: tiles.as_ref(), tile_layers_only: true, ..Scene::new(&map, &art) };
    Ok((tile_picture(&scene, max_side)?, tiles.map(|tiles| tiles.faults).unwrap_or_default()))
}
