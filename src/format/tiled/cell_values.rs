//! What each cell of an export holds, as layers of clear tiles that a game reads.

use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::baked_sheets::SheetFile;
use super::companions::Companions;
use super::element::Element;
use super::export::LayerWriter;
use super::flattened;
use super::marks::{BakedRole, checksum, marked};
use crate::format::Cause;
use crate::format::records::plane_key;
use crate::storage::{Meter, Packed, Plane, ReadError};
use crate::world::{Catalog, Code, FieldValues, Map, PlaneId};

/// A map whose cells differ in more ways than this gets no `Cells` layer.
pub const MAX_DISTINCT_CELLS: usize = 100_000;
/// The side of a clear tile, and how many are in a row of their picture.
const TILE: u32 = 2;
const COLUMNS: u32 = 256;

/// The different cells of a map.
pub struct DistinctCells {
    planes: Vec<PlaneId>,
    /// For each, its value in each plane.
    values: Vec<Vec<u32>>,
    /// For each cell, 1 more than its index in `values`, or 0 if it holds nothing.
    numbers: Plane,
}

impl DistinctCells {
    /// `None` if there are too many.
    pub fn of(map: &Map, catalog: &Catalog) -> Result<Option<Self>, ReadError> {
        let planes = Vec::from_iter(catalog.planes().filter(|&plane| !map.plane(plane).is_blank()));
        let (size, edge) = (map.size(), map.chunk_edge());
        let (mut known, mut chunks) =
            (FxHashMap::from_iter([(vec![0; planes.len()], 0)]), FxHashMap::default());
        for cells in size.rect().squares(edge.cells()) {
            let values = planes
                .iter()
                .map(|&plane| map.plane(plane).values_in(&cells))
                .collect::<Result<Vec<_>, _>>()?;
            let mut cell = Vec::new();
            let numbers = Vec::from_iter((0..cells.area() as usize).map(|index| {
                cell.clear();
                cell.extend(values.iter().map(|plane| plane[index]));
                known.get(&cell).copied().unwrap_or_else(|| {
                    known.insert(cell.clone(), known.len() as u32);
                    known.len() as u32 - 1
                })
            }));
            if known.len() > MAX_DISTINCT_CELLS {
                return Ok(None);
            }
            chunks.insert(cells.origin(), Packed::new(&numbers));
        }
        let numbers =
            Plane::build(size, edge, |_| None, |cells| Ok(chunks[&cells.origin()].to_vec()))?;
        let mut values = Vec::from_iter(known);
        values.sort_unstable_by_key(|(_, number)| *number);
        Ok(Some(Self {
            planes,
            numbers,
            values: values.into_iter().skip(1).map(|(cell, _)| cell).collect(),
        }))
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// The properties of a cell's tile. What is 0 is left out.
    fn record(&self, values: &[u32], catalog: &Catalog, sea_level: u8) -> Vec<(String, Value)> {
        let height = self
            .planes
            .iter()
            .position(|&plane| plane == PlaneId::Height)
            .map_or(0, |at| values[at]);
        let (mut record, mut is_passable) = (Vec::new(), height >= sea_level.into());
        for (&plane, &value) in self.planes.iter().zip(values).filter(|(_, value)| **value != 0) {
            let shown = match plane {
                PlaneId::Terrain => {
                    is_passable &=
                        catalog.terrains.by_code(Code(value)).is_none_or(|kind| kind.passable);
                    json!(catalog.terrains.name_of(Code(value)))
                }
                PlaneId::Route(code) => {
                    is_passable |=
                        catalog.routes.by_code(code).is_some_and(|route| !route.is_a_river());
                    json!(true)
                }
                PlaneId::Field(code) => {
                    match catalog.fields.by_code(code).map(|field| &field.values) {
                        Some(FieldValues::Flag) => json!(true),
                        Some(FieldValues::Choice(choices)) => json!(choices.name_of(Code(value))),
                        Some(FieldValues::Number) | None => number(value),
                    }
                }
                PlaneId::Ramp | PlaneId::Region(_) => json!(true),
                PlaneId::Territory => json!(catalog.owners.name_of(Code(value))),
                PlaneId::Material(_) | PlaneId::Height | PlaneId::Tiles(_) => number(value),
            };
            // pytmx gives every tile a property "height" of its own.
            let key =
                if plane == PlaneId::Height { "level".into() } else { plane_key(plane, catalog) };
            record.push((key, shown));
        }
        record.push(("passable".into(), is_passable.into()));
        record
    }
}

/// Tiled's `int` has 31 bits and a sign.
fn number(value: u32) -> Value {
    i32::try_from(value).map_or_else(|_| f64::from(value).into(), Value::from)
}

/// One picture of clear tiles serves all the maps of an export. They are clear, and their layers not hidden,
/// as some loaders leave hidden layers out.
pub fn clear_tiles(count: usize, companions: &mut Companions) -> Result<SheetFile, Cause> {
    let rows = (count as u32).div_ceil(COLUMNS).max(1);
    SheetFile::new("values", &RgbaImage::new(TILE * COLUMNS, TILE * rows), [TILE; 2], companions)
}

/// The tileset and the layer whose tiles' properties say all that a cell holds.
pub fn cells(
    cells: &DistinctCells,
    catalog: &Catalog,
    writer: &LayerWriter,
    sheet: &SheetFile,
    next: &mut u32,
) -> Result<[Element; 2], Cause> {
    let (tileset, first) = sheet.tileset("Cells", BakedRole::Cells, next)?;
    let tiles = cells.values.iter().enumerate().map(|(id, values)| {
        let mut tile = Element::new("tile").with("id", id);
        flattened::add(
            &mut tile,
            "",
            &Value::from_iter(cells.record(values, catalog, writer.map.relief.sea_level)),
        );
        tile
    });
    let mut layer = marked("layer", "Cells", BakedRole::Cells).with("locked", 1);
    layer.add_property("checksum", "string", checksum(&cells.numbers, |number| number - 1)?);
    let gid = |number| if number == 0 { 0 } else { first + number - 1 };
    let layer =
        writer.tile_layer(layer, &cells.numbers, gid, &Meter::start(writer.map.size().cells()))?;
    Ok([tileset.holding(tiles), layer])
}

/// Each plane but the terrain, with the shift of each byte that its values need.
pub fn bytes_of(map: &Map, catalog: &Catalog) -> Vec<(PlaneId, u32)> {
    let bytes = catalog.planes().skip(1).flat_map(|id| [0, 8, 16, 24].map(|shift| (id, shift)));
    bytes.filter(|&(id, shift)| map.plane(id).statistics().max >> shift > 0).collect()
}

/// A layer for each of `bytes`. `first` is the number of the tile for 0.
pub fn byte_layers(
    bytes: Vec<(PlaneId, u32)>,
    first: u32,
    catalog: &Catalog,
    writer: &LayerWriter,
) -> Result<Vec<Element>, Cause> {
    let meter = Meter::start(writer.map.size().cells() * bytes.len() as u64);
    let layers = bytes.into_par_iter().map(|(id, shift)| {
        let name = catalog.plane_name(id);
        let name = if shift == 0 { name.into() } else { format!("{name} × {}", 1_u32 << shift) };
        let mut layer = marked("layer", &name, BakedRole::Values);
        flattened::add(&mut layer, "", &json!({ "plane": plane_key(id, catalog), "shift": shift }));
        let gid = |value: u32| match value >> shift & 255 {
            0 => 0,
            byte => first + byte,
        };
        writer.tile_layer(layer, writer.map.plane(id), gid, &meter)
    });
    layers.collect()
}
