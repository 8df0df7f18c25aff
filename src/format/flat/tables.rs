//! The entity tables, and which of their rows each cell refers to.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::format::records::{FlatRow, SORTS_IN_FILES, flat_columns, flat_row};
use crate::grid::Cell;
use crate::world::{Catalog, Code, FieldSource, GameMemory, LayerId, Map, Placement, Sort};

/// Every column has 32 bits, and only these have a sign.
pub const SIGNED: [&str; 4] = ["height", "to_floor", "pixel_x", "pixel_y"];

pub struct Table {
    pub sort: Sort,
    pub columns: Vec<&'static str>,
    /// The RAM panel's size for such a record, if that is enough for the columns.
    pub stride: usize,
    pub count: usize,
    bytes: Vec<u8>,
}

pub struct Tables {
    pub tables: Vec<Table>,
    texts: Texts,
    /// By row and column: the index plus one of the structure there, and its kind.
    structures: BTreeMap<(u32, u32), (u32, Code)>,
    top_units: BTreeMap<(u32, u32), u32>,
}

/// Each ends in a zero byte, and the first is empty.
struct Texts {
    bytes: Vec<u8>,
    offsets: FxHashMap<String, u32>,
}

impl Texts {
    fn offset(&mut self, text: &str) -> u32 {
        *self.offsets.entry(text.into()).or_insert_with(|| {
            let offset = self.bytes.len() as u32;
            self.bytes.extend(text.bytes().filter(|&byte| byte != 0).chain([0]));
            offset
        })
    }
}

impl Tables {
    pub fn new(catalog: &Catalog, game: &GameMemory, map: &Map) -> Self {
        let texts = Texts { bytes: vec![0], offsets: FxHashMap::from_iter([(String::new(), 0)]) };
        let mut all = Self {
            tables: Vec::new(),
            texts,
            structures: BTreeMap::new(),
            top_units: BTreeMap::new(),
        };
        for &sort in SORTS_IN_FILES.iter().filter(|&&sort| map.allows(LayerId::Entities(sort))) {
            let least = match sort {
                Sort::Structures => game.structure_bytes,
                Sort::Units => game.unit_bytes,
                _ => 0,
            };
            let mut entities = Vec::from_iter(map.entities.all(sort));
            entities.sort_by_key(|entity| {
                (
                    entity.position.cell.y,
                    entity.position.cell.x,
                    std::cmp::Reverse(entity.unit().map(|unit| unit.order)),
                    entity.id,
                )
            });
            let (columns, mut bytes) =
                ([&["x", "y", "name"], flat_columns(sort)].concat(), Vec::new());
            let stride = (4 * columns.len()).max((least as usize).next_multiple_of(4));
            for (entity, number) in entities.iter().zip(1_u32..) {
                let next = entities
                    .get(number as usize)
                    .filter(|next| next.position == entity.position)
                    .map_or(0, |_| number + 1);
                let start = [
                    entity.position.cell.x,
                    entity.position.cell.y,
                    all.texts.offset(&entity.name),
                ];
                let rest = flat_row(FlatRow {
                    entity,
                    map,
                    next,
                    text: &mut |text| all.texts.offset(text),
                });
                bytes.extend(start.into_iter().chain(rest).flat_map(u32::to_le_bytes));
                bytes.resize(stride * number as usize, 0);
                for Cell { x, y } in (Placement { catalog, map })
                    .cells_of(entity)
                    .filter(|&cell| map.size().contains(cell))
                {
                    match sort {
                        Sort::Structures => {
                            _ = all.structures.entry((y, x)).or_insert((number, entity.kind))
                        }
                        Sort::Units => _ = all.top_units.entry((y, x)).or_insert(number),
                        _ => {}
                    }
                }
            }
            all.tables.push(Table { sort, columns, stride, count: entities.len(), bytes });
        }
        all
    }

    /// The cells in these rows for which a field of this source is not 0.
    pub fn references(
        &self,
        source: FieldSource,
        rows: Range<u32>,
    ) -> Box<dyn Iterator<Item = (Cell, u32)> + '_> {
        let keys = (rows.start, 0)..(rows.end, 0);
        match source {
            FieldSource::Structure => Box::new(
                self.structures
                    .range(keys)
                    .map(|(&(y, x), &(number, _))| (Cell::new(x, y), number)),
            ),
            FieldSource::StructureKind => Box::new(
                self.structures.range(keys).map(|(&(y, x), &(_, kind))| (Cell::new(x, y), kind.0)),
            ),
            FieldSource::Units => Box::new(
                self.top_units.range(keys).map(|(&(y, x), &number)| (Cell::new(x, y), number)),
            ),
            FieldSource::Plane(_) | FieldSource::Padding => Box::new(std::iter::empty()),
        }
    }

    /// Each table in turn, and then the texts.
    pub fn bytes(&self) -> Vec<u8> {
        Vec::from_iter(
            self.tables.iter().map(|table| &table.bytes[..]).chain([&self.texts.bytes[..]]),
        )
        .concat()
    }

    pub fn text_bytes(&self) -> usize {
        self.texts.bytes.len()
    }
}
