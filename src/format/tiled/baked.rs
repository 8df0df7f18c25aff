//! What Tiled has no notion of, as layers and tilesets: the picture of the terrain, and every value and
//! entity in a form that a game can read. [`super::restore`] is the way back.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::baked_objects::{ObjectTile, ObjectWriter};
use super::baked_sheets::{BakedSheet, BakedSheets, SheetFile};
use super::cell_values::{self, DistinctCells, MAX_DISTINCT_CELLS};
use super::companions::Companions;
use super::element::Element;
use super::export::LayerWriter;
use super::marks::{
    ANCHOR, BakedRole, CHECKSUM_OF_PROPERTIES, PREFIX, checksum, checksum_of, is_reserved_on_a_map,
    marked,
};
use super::streamed::Streams;
use super::{Notes, flattened};
use crate::art::{ArtSet, TileArt};
use crate::format::records::{CatalogRecord, GameMemoryRecord, MapSettings};
use crate::format::{Cause, VERSION, art_paths};
use crate::grid::{CellShape, Projection, Unwrapped, Wrap};
use crate::ram::grouped;
use crate::render::BakedRelief;
use crate::render::{
    AutoTileLayer, BakedFigure, BakedLayer, BakedLevel, BakedMap, DEFAULT_PICTURE_SIDE, Scene,
    SheetKind, SheetWriter, TileBaker, picture, picture_area,
};
use crate::storage::{Meter, Progress};
use crate::world::{
    Catalog, Code, Entity, Layer, LayerId, Map, PlaneId, Rgb, Role, TileRef, Tiling, World,
};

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
    for key in ["width", "height", "projection"] {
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
        let (mut bakers, mut clear_count) = (Vec::<((CellShape, [u32; 2]), TileBaker)>::new(), 0);
        Progress::announce("Drawing tiles");
        for map in maps {
            let Some(map) = map.filter(|map| !map.is_of_rooms()) else {
                baking.maps.push(None);
                continue;
            };
            let cell = map
                .tiling
                .as_deref()
                .unwrap_or(&Tiling::usual(map.projection))
                .cell_pixels(map.projection)
                .map(|side| side as u32);
            let kind = (map.projection.cell_shape(), cell);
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
        for ((shape, cell), baker) in bakers {
            let sheets = SheetWriter { gallery: &art.gallery, shape, cell }.sheets(&baker)?;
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

fn place_of_what_stands(map: &Map) -> usize {
    map.layers.iter().rposition(Layer::stands).unwrap_or(map.layers.len())
}

/// That of the topmost layer of cells that lies flat.
fn place_of_the_ground(map: &Map) -> usize {
    map.layers
        .iter()
        .rposition(|layer| matches!(layer.id, LayerId::Plane(_)) && !layer.stands())
        .unwrap_or(0)
}

/// The baker's tiles, as one map numbers them.
struct Tiles<'a> {
    sheets: &'a BakedSheets,
    writer: &'a LayerWriter<'a>,
    /// Of each sheet, or 0 if this map has no tile of it.
    firsts: Vec<u32>,
    /// World pixels for each of the map's.
    scale: [f64; 2],
}

impl<'a> Tiles<'a> {
    /// Adds a tileset for each sheet that the map uses.
    fn new(
        sheets: &'a BakedSheets,
        drawn: &BakedMap,
        objects: &ObjectWriter<'a>,
        next: &mut u32,
        tilesets: &mut Vec<Element>,
    ) -> Result<Self, Cause> {
        let (writer, map) = (objects.writer, objects.writer.map);
        let scale = Tiling::new(map.projection, writer.tiling.tile_size).scale();
        let mut tiles = Self { sheets, writer, firsts: vec![0; sheets.sheets.len()], scale };
        // By sheet, the tiles that have properties.
        let mut described = BTreeMap::<usize, BTreeMap<u32, Value>>::new();
        let mut describe = |number: u32, record: Option<Value>| {
            let (sheet, local) = sheets.place(number);
            described.entry(sheet).or_default().extend(record.map(|record| (local, record)));
        };
        for (&code, &number) in &drawn.terrains {
            describe(
                number,
                Some(json!({ "terrain": objects.catalog.terrains.name_of(Code(code)) })),
            );
        }
        let mut seen = FxHashSet::default();
        for figure in drawn
            .figures
            .iter()
            .filter(|figure| seen.insert((figure.tile, figure.entity.is_some())))
        {
            let [x, y] = tiles.of_a_figure(figure).anchor;
            describe(figure.tile, figure.entity.map(|_| json!({ ANCHOR[0]: x, ANCHOR[1]: y })));
        }
        for layer in &drawn.layers {
            for number in layer
                .tiles
                .tally(&map.all_cells())?
                .into_keys()
                .filter(|number| *number != 0 && !drawn.own_tiles.contains_key(number))
            {
                describe(number, None);
            }
        }
        for (index, records) in described {
            let BakedSheet { file, kind, name, origin } = &sheets.sheets[index];
            let (mut tileset, first) = file.tileset(name, BakedRole::Picture, next)?;
            if *kind == SheetKind::Scenery {
                // Tiled stands a tile on the bottom left corner of its cell.
                let [width, height] = writer.tiling.cell_pixels(map.projection);
                let offset = [
                    width / 2.0 - origin[0],
                    f64::from(file.tile_size[1]) - origin[1] - height / 2.0,
                ];
                tileset.children.insert(1, Element::new("tileoffset").at(offset.map(f64::round)));
            }
            tilesets.push(tileset.holding(records.into_iter().map(|(id, record)| {
                let mut tile = Element::new("tile").with("id", id);
                flattened::add(&mut tile, "", &record);
                tile
            })));
            tiles.firsts[index] = first;
        }
        Ok(tiles)
    }

    fn gid(&self, number: u32) -> u32 {
        let (sheet, local) = self.sheets.place(number);
        if number == 0 { 0 } else { self.firsts[sheet] + local }
    }

    fn of_a_figure(&self, figure: &BakedFigure) -> ObjectTile {
        let (BakedSheet { file, origin, .. }, projection) =
            (&self.sheets.sheets[self.sheets.place(figure.tile).0], self.writer.map.projection);
        let [x, y] = [0, 1].map(|axis| (f64::from(figure.origin[axis]) / self.scale[axis]).round());
        // Tiled anchors a tile object at its bottom left, but at its bottom centre on an isometric map.
        let anchor = [
            if projection == Projection::Angled { x } else { x - origin[0] },
            y + f64::from(file.tile_size[1]) - origin[1],
        ];
        ObjectTile {
            gid: self.gid(figure.tile),
            size: file.tile_size,
            anchor: self.writer.tiling.in_object_units(projection, anchor),
            lift: 0.0,
        }
    }

    /// The terrain and the pictures, each with the index of the map's layer that it stands for.
    fn layers(&self, drawn: &BakedMap, catalog: &Catalog) -> Result<Vec<(usize, Element)>, Cause> {
        let (writer, map) = (self.writer, self.writer.map);
        Progress::announce("Writing tiles");
        let meter = Meter::start(map.size().cells() * (drawn.layers.len() as u64 + 1));
        let place_of =
            |id: LayerId| map.layers.iter().position(|layer| layer.id == id).unwrap_or(0);
        let with_offset = |layer: Element, offset: [f64; 2]| {
            layer.with_number("offsetx", offset[0], 0.0).with_number("offsety", offset[1], 0.0)
        };
        let pictures = drawn.layers.par_iter().map(|BakedLayer { level, offset, tiles }| {
            let (name, place) = match *level {
                BakedLevel::Ground(0) => ("Ground".into(), place_of(LayerId::TERRAIN)),
                BakedLevel::Ground(number) => {
                    (format!("Blends and shores {number}"), place_of(LayerId::TERRAIN))
                }
                BakedLevel::Rim => ("Rim".into(), place_of(LayerId::TERRAIN)),
                BakedLevel::AutoTiles(index) => {
                    (drawn.auto_layers[index].name.clone(), place_of(drawn.auto_layers[index].of))
                }
                BakedLevel::Details => ("Details".into(), place_of(LayerId::TERRAIN)),
                BakedLevel::Plane(plane) => (
                    format!("{} picture", catalog.plane_name(plane)),
                    place_of(LayerId::Plane(plane)),
                ),
                BakedLevel::Shading => ("Shading".into(), place_of_the_ground(map)),
                BakedLevel::Relief(level) => (format!("Level {level}"), place_of(LayerId::TERRAIN)),
                BakedLevel::Standing(_, code, level) => {
                    let id = LayerId::Plane(PlaneId::Tiles(code));
                    (format!("{} at level {level}", map.layer_name(id, catalog)), place_of(id))
                }
                BakedLevel::Scenery => ("Scenery".into(), place_of_what_stands(map)),
            };
            // A wash is for the editor.
            let is_a_wash = matches!(level, BakedLevel::Plane(PlaneId::Field(_)));
            let layer = marked("layer", &name, BakedRole::Picture)
                .with("locked", 1)
                .with_some("visible", is_a_wash.then_some(0));
            let mut layer = match *level {
                BakedLevel::AutoTiles(index) => {
                    let AutoTileLayer { of, offset, .. } = drawn.auto_layers[index];
                    let look = map.layers.look(of).unwrap_or_default();
                    let tint = Some(look.colour()).filter(|tint| *tint != Rgb::WHITE);
                    with_offset(layer, [0, 1].map(|axis| offset[axis] + look.offset[axis]))
                        .with_number("opacity", look.alpha(), 1.0)
                        .with_some("tintcolor", tint)
                }
                BakedLevel::Relief(level) => {
                    with_offset(layer, [0.0, -f64::from(level) * f64::from(map.height_step())])
                }
                BakedLevel::Standing(_, code, level) => {
                    let [x, y] = map
                        .layers
                        .look(LayerId::Plane(PlaneId::Tiles(code)))
                        .unwrap_or_default()
                        .offset;
                    with_offset(layer, [x, y - f64::from(level) * f64::from(map.height_step())])
                }
                _ => with_offset(
                    layer,
                    [0, 1].map(|axis| f64::from(offset[axis]) / self.scale[axis]),
                ),
            };
            let own = |number| drawn.own_tiles.get(&number).copied();
            let local = |number| match own(number).and_then(|gid| TileRef::of(gid, writer.tiling)) {
                Some(own) => own.tile.0,
                None => self.sheets.place(number).1,
            };
            layer.add_property("checksum", "string", checksum(tiles, local)?);
            Ok((
                place,
                writer.tile_layer(
                    layer,
                    tiles,
                    |number| own(number).map_or_else(|| self.gid(number), |gid| gid.0),
                    &meter,
                )?,
            ))
        });
        let mut layers = pictures.collect::<Result<Vec<_>, Cause>>()?;
        if !drawn.terrains.is_empty() {
            let of_terrain = |code| drawn.terrains.get(&code).map_or(0, |&number| self.gid(number));
            let is_hidden = map.layer(LayerId::TERRAIN).hidden
                || matches!(drawn.relief, BakedRelief::Lifted { .. });
            let layer = marked("layer", "Terrain", BakedRole::Terrain)
                .with_some("opacity", is_hidden.then_some(0));
            let layer = with_offset(
                layer,
                map.layers.look(LayerId::TERRAIN).map_or([0.0; 2], |look| look.offset),
            );
            layers.insert(
                0,
                (
                    place_of(LayerId::TERRAIN),
                    writer.tile_layer(layer, map.plane(PlaneId::Terrain), of_terrain, &meter)?,
                ),
            );
        }
        Ok(layers)
    }
}
