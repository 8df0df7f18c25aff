//! The tiles that have been drawn for an export, as one map's tilesets and layers.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::baked_objects::{ObjectTile, ObjectWriter};
use super::baked_sheets::{BakedSheet, BakedSheets};
use super::element::Element;
use super::export::LayerWriter;
use super::flattened;
use super::marks::{ANCHOR, BakedRole, checksum, marked};
use crate::format::Cause;
use crate::grid::Projection;
use crate::render::BakedRelief;
use crate::render::{AutoTileLayer, BakedFigure, BakedLayer, BakedLevel, BakedMap, SheetKind};
use crate::storage::{Meter, Progress};
use crate::world::{Catalog, Code, Layer, LayerId, Map, PlaneId, Rgb, TileRef, Tiling};

pub fn place_of_what_stands(map: &Map) -> usize {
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
pub struct Tiles<'a> {
    sheets: &'a BakedSheets,
    writer: &'a LayerWriter<'a>,
    /// Of each sheet, or 0 if this map has no tile of it.
    firsts: Vec<u32>,
    /// World pixels for each of the map's.
    scale: [f64; 2],
}

impl<'a> Tiles<'a> {
    /// Adds a tileset for each sheet that the map uses.
    pub fn new(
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

    pub fn gid(&self, number: u32) -> u32 {
        let (sheet, local) = self.sheets.place(number);
        if number == 0 { 0 } else { self.firsts[sheet] + local }
    }

    pub fn of_a_figure(&self, figure: &BakedFigure) -> ObjectTile {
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
    pub fn layers(
        &self,
        drawn: &BakedMap,
        catalog: &Catalog,
    ) -> Result<Vec<(usize, Element)>, Cause> {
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
                BakedLevel::Triangles(number, half) => {
                    let name = if number == 0 {
                        "Ground".into()
                    } else {
                        format!("Blends and shores {number}")
                    };
                    (
                        format!("{name}, {} half", ["first", "second"][half as usize]),
                        place_of(LayerId::TERRAIN),
                    )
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
            let is_an_overlay = matches!(level, BakedLevel::Plane(plane) if plane.is_an_overlay());
            let layer = marked("layer", &name, BakedRole::Picture)
                .with("locked", 1)
                .with_some("visible", is_an_overlay.then_some(0));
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
