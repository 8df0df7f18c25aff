//! What Tiled has no notion of, as layers and tilesets: the picture of the terrain, and every value and
//! entity in a form that a game can read. [`super::restore`] is the way back.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::baked_layers::{Tiles, place_of_what_stands};
use super::baked_objects::{ObjectTile, ObjectWriter};
use super::baked_sheets::{BakedSheets, SheetFile};
use super::cell_values::{self, DistinctCells, MAX_DISTINCT_CELLS};
use super::companions::Companions;
use super::element::Element;
use super::export::LayerWriter;
use super::marks::{
    BakedRole, CHECKSUM_OF_PROPERTIES, PREFIX, checksum_of, is_reserved_on_a_map, marked,
};
use super::streamed::Streams;
use super::{Notes, flattened};
use crate::art::{ArtSet, TileArt};
use crate::format::records::{CatalogRecord, GameMemoryRecord, MapSettings};
use crate::format::{Cause, VERSION, art_paths};
use crate::grid::{Projection, Unwrapped, Wrap};
use crate::ram::grouped;
use crate::render::BakedRelief;
use crate::render::{
    BakedLevel, BakedMap, DEFAULT_PICTURE_SIDE, Scene, SheetWriter, TileBaker, picture,
    picture_area,
};
use crate::storage::Progress;
use crate::world::{Catalog, Entity, Layer, LayerId, Map, PlaneId, Role, Tiling, World};

#[derive(Default)]
pub struct Baked {
    pub tilesets: Vec<Element>,
    /// Each with the index of the map's layer that it goes in the place of.
    pub layers: Vec<(usize, Element)>,
}

/// Gives the map's element our catalog and settings. `world` has the one map.
pub fn describe(world: &World, path: &Path, root: &mut Element) {
    let map = world.map(0);
    let mut bare = map.emptied(map.grid());
    bare.tiling = None;
    // Tiled's own layers say all but where they lie among ours.
    bare.layers.edit(|layers| {
        for layer in layers.iter_mut().filter(|layer| layer.id.code().is_some()) {
            *layer = Layer {
                depth: layer.depth,
                number: layer.number,
                holds_pins: layer.holds_pins,
                ..Layer::new(layer.id)
            };
        }
    });
    let mut world = World::new(world.catalog.clone(), (*world.game_memory).clone(), bare);
    world.relocate_art(art_paths::as_written_for_tiled(path));
    let catalog = &world.catalog;
    let mut record = json!(MapSettings::of(world.map(0), catalog));
    record["version"] = VERSION.into();
    // A game cannot know what the usual ones are.
    if map.has_relief() {
        record["sea_level"] = map.relief.sea_level.into();
        record["max_climb"] = map.relief.max_climb.into();
    }
    record["catalog"] = json!(CatalogRecord::of(catalog));
    record["game_memory"] = json!(GameMemoryRecord::of(&world.game_memory, catalog));
    if !map.properties.is_empty() {
        let mut plain = map.properties.clone();
        plain.retain(|name, _| !is_reserved_on_a_map(name));
        root.child_mut("properties")
            .children
            .retain(|own| !own.get("name").is_some_and(is_reserved_on_a_map));
        record[CHECKSUM_OF_PROPERTIES] = checksum_of(&plain).into();
    }
    // The map's own attributes say these.
    for key in ["width", "height", "projection", "hexagon"] {
        record[key] = Value::Null;
    }
    flattened::add(root, PREFIX, &record);
}

/// What has been drawn for one map.
struct BakedArt {
    drawn: BakedMap,
    /// An index into [`Baking::sheets`].
    sheets: usize,
    /// `None` if it has too many, or none.
    cells: Option<DistinctCells>,
}

/// The art of all the maps of an export. Those whose cells are alike share their sheets.
pub struct Baking {
    catalog: Arc<Catalog>,
    /// `None` for a map that gets none of our layers.
    maps: Vec<Option<BakedArt>>,
    sheets: Vec<BakedSheets>,
    clear_tiles: Option<SheetFile>,
}

fn scene_of<'a>(map: &'a Map, art: &'a ArtSet) -> Scene<'a> {
    let mut scene = Scene::new(map, art);
    scene.grid.wrap = if map.projection == Projection::Angled { Wrap::None } else { map.wrap };
    scene
}

/// The map with all that its export must have a picture for. Hidden entities become hidden objects.
fn as_drawn(map: &Map, catalog: &Catalog) -> Map {
    let mut drawn = map.clone();
    drawn.layers.edit(|layers| {
        for layer in layers.iter_mut().filter(|layer| matches!(layer.id, LayerId::Entities(_))) {
            layer.state.hidden = false;
        }
    });
    // Among the designer's own tiles, our signs for these are only for the editor.
    let is_a_sign = |entity: &&Entity| {
        entity.link().is_some()
            || entity.thing(catalog).is_some_and(|kind| kind.role == Role::Start)
    };
    for sign in map.entities.iter().filter(is_a_sign).filter(|_| {
        map.tiling.is_some() && (map.plane(PlaneId::Terrain).is_blank() || map.is_auto_tiled())
    }) {
        drawn.entities.remove(sign.id);
    }
    drawn
}

fn note_on_relief(name: &str, relief: BakedRelief) -> Option<String> {
    match relief {
        BakedRelief::Shaded(Some(reason)) => Some(format!(
            "{name} is drawn flat and shaded, as {reason}. Its layers still hold every height."
        )),
        BakedRelief::Lifted { has_blends: false } => Some(format!(
            "The terrains of {name} meet at straight edges, as blending them on its slopes would need too many tiles."
        )),
        BakedRelief::Flat | BakedRelief::Shaded(None) | BakedRelief::Lifted { .. } => None,
    }
}

impl Baking {
    /// `maps` has `None` in the place of a plain one.
    pub fn of(
        catalog: &Arc<Catalog>,
        maps: &[Option<&Map>],
        companions: &mut Companions,
        notes: &mut Notes,
    ) -> Result<Self, Cause> {
        // Its own, so that the sprites are freed before the maps are written.
        let art = ArtSet::new(catalog);
        let mut baking = Self {
            catalog: catalog.clone(),
            maps: Vec::new(),
            sheets: Vec::new(),
            clear_tiles: None,
        };
        let (mut bakers, mut clear_count) = (Vec::<((Projection, [u32; 2]), TileBaker)>::new(), 0);
        Progress::announce("Drawing tiles");
        for map in maps {
            let Some(map) = map.filter(|map| !map.is_of_rooms()) else {
                baking.maps.push(None);
                continue;
            };
            let tile_size =
                map.tiling.as_deref().unwrap_or(&Tiling::usual(map.projection)).tile_size;
            let cell = Tiling::new(map.projection, tile_size).cell_pixels(map.projection);
            let kind = match map.projection.hexagon() {
                Some(_) => (map.projection, tile_size),
                None => (map.projection.cell_shape().projection(), cell.map(|side| side as u32)),
            };
            let sheets = bakers.iter().position(|(own, _)| *own == kind).unwrap_or_else(|| {
                bakers.push((kind, TileBaker::default()));
                bakers.len() - 1
            });
            let shown = as_drawn(map, catalog);
            let tiles = (shown.is_auto_tiled() || shown.has_relief())
                .then(|| TileArt::of(&shown))
                .flatten();
            let scene = Scene { tiles: tiles.as_ref(), ..scene_of(&shown, &art) };
            let drawn = bakers[sheets].1.bake(&scene)?;
            if drawn.layers.iter().any(|layer| layer.level == BakedLevel::Scenery) {
                notes.insert(format!("{} is too large for its trees and peaks to be objects, so they are the tile layer Scenery.", map.name));
            }
            notes.extend(note_on_relief(&map.name, drawn.relief));
            let cells = DistinctCells::of(map, catalog)?;
            if cells.is_none() {
                notes.insert(format!(
                    "{} has over {} different cells, so it has no layer Cells. The other layers hold every value.",
                    map.name, grouped(MAX_DISTINCT_CELLS as u64)
                ));
            }
            clear_count = clear_count.max(cells.as_ref().map_or(1, DistinctCells::count));
            baking.maps.push(Some(BakedArt {
                drawn,
                sheets,
                cells: cells.filter(|cells| cells.count() > 0),
            }));
        }
        for ((projection, tile_size), baker) in bakers {
            let sheets =
                SheetWriter { gallery: &art.gallery, projection, tile_size }.sheets(&baker)?;
            baking.sheets.push(BakedSheets::new(sheets, companions));
        }
        if clear_count > 0 {
            baking.clear_tiles = Some(cell_values::clear_tiles(clear_count, companions)?);
        }
        Ok(baking)
    }

    /// Whether the export of the map with this index shows its relief.
    pub fn is_lifted(&self, index: usize) -> bool {
        self.maps[index]
            .as_ref()
            .is_some_and(|art| matches!(art.drawn.relief, BakedRelief::Lifted { .. }))
    }

    /// Our layers and tilesets for the map with this index. Its objects get ids from `next_object`.
    pub fn elements<'a>(
        &'a self,
        index: usize,
        objects: &'a ObjectWriter<'a>,
        next_object: &mut u64,
        streams: &mut Streams<'a>,
        companions: &mut Companions,
    ) -> Result<Baked, Cause> {
        let ObjectWriter { writer, catalog, .. } = *objects;
        let (map, mut baked) = (writer.map, Baked::default());
        let mut next = writer.tiling.unused_gid(map.largest_tile()?);
        let (mut figures, mut object_tiles) = (&[][..], FxHashMap::default());
        if let Some(BakedArt { drawn, sheets, cells }) = &self.maps[index] {
            let mut value_layers = Vec::new();
            if let Some(sheet) = &self.clear_tiles {
                let bytes = cell_values::bytes_of(map, catalog);
                if !bytes.is_empty() {
                    let (tileset, first) = sheet.tileset("Values", BakedRole::Values, &mut next)?;
                    baked.tilesets.push(tileset);
                    value_layers = cell_values::byte_layers(bytes, first, catalog, writer)?;
                }
                if let Some(cells) = cells {
                    let [tileset, layer] =
                        cell_values::cells(cells, catalog, writer, sheet, &mut next)?;
                    baked.tilesets.push(tileset);
                    value_layers.push(layer);
                }
            }
            let tiles =
                Tiles::new(&self.sheets[*sheets], drawn, objects, &mut next, &mut baked.tilesets)?;
            baked.layers = tiles.layers(drawn, catalog)?;
            baked.layers.extend(value_layers.into_iter().map(|layer| (usize::MAX, layer)));
            figures = &drawn.figures;
            for figure in figures {
                object_tiles.entry(figure.tile).or_insert_with(|| tiles.of_a_figure(figure));
            }
        } else {
            baked.layers.push((
                0,
                self.diagram(writer, next_object, &mut next, &mut baked.tilesets, companions)?,
            ));
        }

        // Those that do not show come first, and units from the bottom of their stack.
        let shown = FxHashSet::from_iter(figures.iter().filter_map(|figure| figure.entity));
        let mut unseen = Vec::from_iter(
            map.entities
                .iter()
                .filter(|entity| entity.object().is_none() && !shown.contains(&entity.id)),
        );
        unseen.sort_by_key(|entity| (entity.sort(), entity.unit().map(|unit| unit.order)));
        let (count, first_id) = (unseen.len() + figures.len(), *next_object);
        *next_object += count as u64;
        let [_, scale] = Tiling::new(map.projection, writer.tiling.tile_size).scale();
        let stream = streams.add(count, move |index| {
            let object = match index.checked_sub(unseen.len()).map(|index| figures[index]) {
                None => objects.entity(unseen[index], None),
                Some(figure) => {
                    let tile = ObjectTile {
                        lift: (f64::from(figure.lift) / scale).round(),
                        ..object_tiles[&figure.tile]
                    };
                    match figure.entity.and_then(|id| map.entities.get(id)) {
                        Some(entity) => objects.entity(entity, Some(tile)),
                        None => objects.scenery(figure.cell, tile),
                    }
                }
            };
            object.with("id", first_id + index as u64)
        });
        if stream.is_some() {
            let layer =
                marked("objectgroup", "Entities", BakedRole::Entities).with("draworder", "index");
            baked.layers.push((place_of_what_stands(map), layer.holding(stream)));
        }
        Ok(baked)
    }

    /// A room map is one picture of its ground floor.
    fn diagram(
        &self,
        writer: &LayerWriter,
        next_object: &mut u64,
        next: &mut u32,
        tilesets: &mut Vec<Element>,
        companions: &mut Companions,
    ) -> Result<Element, Cause> {
        let (projection, tiling) = (writer.map.projection, writer.tiling);
        let drawn =
            picture(&scene_of(writer.map, &ArtSet::shared(&self.catalog)), DEFAULT_PICTURE_SIDE)?;
        let file = SheetFile::new("diagram", &drawn, drawn.dimensions().into(), companions)?;
        let (tileset, gid) = file.tileset("Diagram", BakedRole::Picture, next)?;
        tilesets.push(tileset);
        let (area, first) = (
            picture_area(writer.map, projection, 0),
            projection.array_to_world(Unwrapped::default()),
        );
        let [across, down] = Tiling::new(projection, tiling.tile_size).scale();
        let foot = if projection == Projection::Angled { area.centre().x } else { area.min.x };
        let [x, y] = tiling.in_object_units(
            projection,
            [(foot - first.x) / across, (area.max.y - first.y) / down],
        );
        let [left, top] = tiling.centre_of(projection, Default::default());
        let whole = Element::new("object")
            .with("id", std::mem::replace(next_object, *next_object + 1))
            .with("gid", gid)
            .at([left + x, top + y])
            .with("width", area.width() / across)
            .with("height", area.height() / down);
        Ok(marked("objectgroup", "Diagram", BakedRole::Picture).with("locked", 1).holding([whole]))
    }
}
