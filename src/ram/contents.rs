//! What a map holds, as far as memory goes: each source's largest value and how many cells use it.

use crate::grid::Size;
use crate::storage::Statistics;
use crate::world::{
    Catalog, CellLayout, Field, FieldSource, FieldWidth, GameMemory, LayerId, LayoutChoice, Map,
    Packing, PlaneId, Sort,
};

use super::Load;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    pub load: Load,
    /// A room map has no cell array.
    pub has_cells: bool,
    planes: Vec<(PlaneId, String, Statistics)>,
    largest_structure_code: u32,
}

/// A field that is too narrow for what it must hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overflow {
    pub field: String,
    pub bits: u16,
    pub needed: u16,
}

fn bits_for(value: u64) -> u16 {
    (u64::BITS - value.leading_zeros()) as u16
}

impl Contents {
    /// Cheap enough for every frame: planes keep their totals.
    pub fn of(catalog: &Catalog, map: &Map) -> Self {
        let planes = map
            .planes(catalog)
            .map(|id| {
                (
                    id,
                    map.layer_name(LayerId::Plane(id), catalog).to_lowercase(),
                    map.plane(id).statistics(),
                )
            })
            .collect();
        let load = Load {
            size: map.size(),
            structures: map.entities.count(Sort::Structures),
            units: map.entities.count(Sort::Units),
            rooms: map.entities.count(Sort::Rooms),
            exits: map.entities.exit_count(),
        };
        let largest_structure_code =
            catalog.structures.iter().map(|kind| kind.code.0).max().unwrap_or(0);
        Self { load, has_cells: !map.is_of_rooms(), planes, largest_structure_code }
    }

    /// Each of the map's planes, with its name in lower case.
    pub fn planes(&self) -> impl Iterator<Item = (PlaneId, &str)> {
        self.planes.iter().map(|(id, name, _)| (*id, name.as_str()))
    }

    fn statistics(&self, plane: PlaneId) -> Statistics {
        self.planes
            .iter()
            .find(|(id, ..)| *id == plane)
            .map(|(.., found)| *found)
            .unwrap_or_default()
    }

    /// The largest value that a field must hold. A reference is an index plus one, with 0 for none.
    fn largest(&self, source: FieldSource, load: Load) -> u64 {
        match source {
            FieldSource::Plane(id) => self.statistics(id).max.into(),
            FieldSource::StructureKind if load.structures > 0 => self.largest_structure_code.into(),
            FieldSource::Structure => load.structures,
            FieldSource::Units => load.units,
            FieldSource::StructureKind | FieldSource::Padding => 0,
        }
    }

    /// How many cells of a map of `size` would hold a value, at this map's density.
    pub(super) fn cells_with_value(&self, plane: PlaneId, size: Size) -> u64 {
        let scaled = u128::from(self.statistics(plane).nonzero) * u128::from(size.cells());
        (scaled / u128::from(self.load.size.cells())) as u64
    }

    /// The game's layout, or the one fitted to these contents and to `load`'s counts.
    pub fn layout(&self, game: &GameMemory, load: Load) -> CellLayout {
        if let LayoutChoice::Fixed(layout) = &game.layout {
            return layout.clone();
        }
        let planes =
            self.planes.iter().map(|(id, name, _)| (name.as_str(), FieldSource::Plane(*id)));
        let fields = planes
            .chain([("structure", FieldSource::Structure), ("units", FieldSource::Units)])
            .filter_map(|(name, source)| {
                let least = u16::from(source == FieldSource::Plane(PlaneId::Terrain));
                let bits = bits_for(self.largest(source, load)).max(least);
                (bits > 0).then(|| Field::new(name, source, FieldWidth::Bits(bits)))
            });
        CellLayout { packing: Packing::Bits, fields: fields.collect() }
    }

    /// The planes that are painted but have no field in `layout`.
    pub fn left_out_of(&self, layout: &CellLayout) -> Vec<PlaneId> {
        let held = |id| layout.fields.iter().any(|field| field.source == FieldSource::Plane(id));
        self.painted_planes().filter(|&id| !held(id)).collect()
    }

    /// Those that hold anything.
    pub fn painted_planes(&self) -> impl Iterator<Item = PlaneId> {
        self.planes.iter().filter(|(.., statistics)| statistics.nonzero > 0).map(|(id, ..)| *id)
    }

    pub fn overflows(&self, game: &GameMemory, load: Load) -> Vec<Overflow> {
        let fields = self.layout(game, load).fields.into_iter().map(|field| Overflow {
            bits: game.bits(field.width),
            needed: bits_for(self.largest(field.source, load)),
            field: field.name,
        });
        fields.filter(|field| field.needed > field.bits).collect()
    }
}
