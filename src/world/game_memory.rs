//! How the designer's game holds a map in RAM. Saved with the world; `ram` does the sums.

use strum::{Display, EnumString, VariantArray};

use super::{Catalog, PlaneId, Scale};

/// What a field of the game's cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldSource {
    Plane(PlaneId),
    /// The code of the kind of structure on the cell.
    StructureKind,
    /// Refers to the structure on the cell.
    Structure,
    /// Refers to the cell's list of units.
    Units,
    Padding,
}

impl FieldSource {
    pub(crate) fn is_reference(self) -> bool {
        matches!(self, Self::Structure | Self::Units)
    }
}

/// How much room a field of the game's cell takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldWidth {
    Bits(u16),
    /// As wide as the game's [`References`].
    Reference,
}

/// One member of the game's cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub source: FieldSource,
    pub width: FieldWidth,
}

impl Field {
    /// `name` is what the C header calls it.
    pub fn new(name: &str, source: FieldSource, width: FieldWidth) -> Self {
        Self { name: name.into(), source, width }
    }

    /// A byte for a flag or a choice, and four for an amount.
    pub(crate) fn for_plane(catalog: &Catalog, plane: PlaneId) -> Self {
        let bits = if catalog.scale(plane) == Scale::Amount { 32 } else { 8 };
        Self::new(
            &catalog.plane_name(plane).to_lowercase(),
            FieldSource::Plane(plane),
            FieldWidth::Bits(bits),
        )
    }

    /// Padding may be long; a value is at most one machine word.
    pub(crate) fn max_bits(source: FieldSource) -> u16 {
        if source == FieldSource::Padding { 8192 } else { 64 }
    }
}

/// How the fields of the game's cell lie in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Packing {
    /// A C struct: each field in the smallest integer that holds it, aligned to its size.
    Struct,
    /// Fields and cells follow each other with no gaps.
    Bits,
}

/// The game's cell, field by field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellLayout {
    pub packing: Packing,
    pub fields: Vec<Field>,
}

impl CellLayout {
    pub(crate) fn one_byte() -> Self {
        Self { packing: Packing::Struct, fields: vec![terrain_byte()] }
    }

    /// Terrain, structure kind and up to four amounts, padded to 20 bytes.
    pub(crate) fn twenty_bytes(catalog: &Catalog) -> Self {
        let mut fields = vec![
            terrain_byte(),
            structure_byte(),
            Field::new("reserved", FieldSource::Padding, FieldWidth::Bits(16)),
        ];
        fields.extend(four_amounts(catalog));
        Self { packing: Packing::Struct, fields }
    }

    /// The classic strategy cell: 32 bytes with 32-bit pointers, 48 with 64-bit ones. Routes are in the
    /// padding after the terrain. Further routes and materials, and the designer's own fields, follow it.
    pub fn classic(catalog: &Catalog) -> Self {
        let mut fields =
            vec![terrain_byte(), Field::new("units", FieldSource::Units, FieldWidth::Reference)];
        fields.extend(four_amounts(catalog));
        fields.extend([
            structure_byte(),
            Field::new("structure", FieldSource::Structure, FieldWidth::Reference),
        ]);
        let own = catalog.materials.codes().skip(4).map(PlaneId::Material);
        let own = own.chain(catalog.fields.codes().map(PlaneId::Field));
        let mut layout = Self { packing: Packing::Struct, fields };
        for plane in catalog.routes.codes().map(PlaneId::Route).chain(own) {
            layout.add(Field::for_plane(catalog, plane));
        }
        layout
    }

    /// At the end, unless there is a byte of padding for it: for a route after the terrain, and for an optional
    /// plane, such as the heights, after the kind of structure.
    pub fn add(&mut self, field: Field) {
        let first_byte = |field: &Field| match field.source {
            FieldSource::Plane(PlaneId::Route(_)) => Some(terrain_byte()),
            FieldSource::Plane(plane) if plane.is_optional() => Some(structure_byte()),
            _ => None,
        };
        let in_padding = first_byte(&field).and_then(|first| {
            let start = self.fields.iter().position(|own| *own == first)?;
            let is_alike = |own: &&Field| {
                own.width == FieldWidth::Bits(8) && first_byte(own).as_ref() == Some(&first)
            };
            let used = 1 + self.fields[start + 1..].iter().take_while(is_alike).count();
            let next = self.fields.get_mut(start + used)?;
            if let (FieldSource::Padding, FieldWidth::Bits(bits @ 8..)) = (next.source, next.width)
                && first == structure_byte()
            {
                next.width = FieldWidth::Bits(bits - 8);
                self.fields.retain(|own| own.width != FieldWidth::Bits(0));
                return Some(start + used);
            }
            let is_padded = self.packing == Packing::Struct
                && self.fields.get(start + used)?.width == FieldWidth::Reference;
            (is_padded && used < 4).then_some(start + used)
        });
        self.fields.insert(in_padding.unwrap_or(self.fields.len()), field);
    }
}

impl LayoutChoice {
    /// Adds fields for those of `planes` that are optional. A cell of one byte has no room for them.
    pub(crate) fn hold_optional(
        &mut self,
        catalog: &Catalog,
        planes: impl Iterator<Item = PlaneId>,
    ) {
        let Self::Fixed(layout) = self else { return };
        for plane in planes.filter(|plane| plane.is_optional()) {
            let is_held = layout.fields.iter().any(|own| own.source == FieldSource::Plane(plane));
            if !is_held && *layout != CellLayout::one_byte() {
                layout.add(Field::for_plane(catalog, plane));
            }
        }
    }
}

fn terrain_byte() -> Field {
    Field::new("terrain", FieldSource::Plane(PlaneId::Terrain), FieldWidth::Bits(8))
}

fn structure_byte() -> Field {
    Field::new("structure kind", FieldSource::StructureKind, FieldWidth::Bits(8))
}

fn four_amounts(catalog: &Catalog) -> impl Iterator<Item = Field> {
    (0..4).map(|index| match catalog.materials.get(index) {
        Some(material) => Field::for_plane(catalog, PlaneId::Material(material.code)),
        None => Field::new("spare", FieldSource::Padding, FieldWidth::Bits(32)),
    })
}

/// Whether the designer sets the game's cell, or the map does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LayoutChoice {
    Fixed(CellLayout),
    /// The fewest bits that hold what is painted, worked out anew as the map changes.
    Fitted,
}

/// How many bits a pointer has in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum PointerWidth {
    Bits32 = 32,
    Bits64 = 64,
}

/// How a cell refers to a structure or a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum References {
    Pointers,
    /// 16 bits each.
    Indices,
}

/// How the designer's game holds a map in RAM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameMemory {
    pub layout: LayoutChoice,
    pub pointers: PointerWidth,
    pub references: References,
    pub structure_bytes: u32,
    pub unit_bytes: u32,
    pub budget_bytes: u64,
    /// The side of a chunk, and how many are cached, if the game pages the map.
    pub chunk_edge: u16,
    pub chunks_cached: u32,
    /// The columns of the direction table, and the size of each entry.
    pub directions: u32,
    pub entry_bytes: u32,
}

impl GameMemory {
    /// What the direction table has as Tilewright exports it.
    pub const DIRECTIONS: u32 = 10;
    /// The size of an entry of the direction table as Tilewright exports it.
    pub const ENTRY_BYTES: u32 = 4;

    /// With [`CellLayout::classic`] and 64-bit pointers.
    pub fn classic(catalog: &Catalog) -> Self {
        Self {
            layout: LayoutChoice::Fixed(CellLayout::classic(catalog)),
            pointers: PointerWidth::Bits64,
            references: References::Pointers,
            structure_bytes: 48,
            unit_bytes: 48,
            budget_bytes: 64_000_000,
            chunk_edge: 32,
            chunks_cached: 64,
            directions: Self::DIRECTIONS,
            entry_bytes: Self::ENTRY_BYTES,
        }
    }

    /// The fields of a fixed layout. A fitted one follows the map by itself.
    pub(crate) fn fields_mut(&mut self) -> Option<&mut Vec<Field>> {
        match &mut self.layout {
            LayoutChoice::Fixed(layout) => Some(&mut layout.fields),
            LayoutChoice::Fitted => None,
        }
    }

    /// A fitted layout needs none.
    pub(crate) fn add_field(&mut self, field: Field) {
        if let LayoutChoice::Fixed(layout) = &mut self.layout {
            layout.add(field);
        }
    }

    /// Gives the cell a field for each optional plane that a map has painted.
    pub(crate) fn add_optional_fields(&mut self, catalog: &Catalog, map: &super::Map) {
        let planes = catalog.planes();
        self.layout.hold_optional(catalog, planes.filter(|&plane| !map.plane(plane).is_blank()));
    }

    /// How many a field of this width takes in this game.
    pub fn bits(&self, width: FieldWidth) -> u16 {
        match (width, self.references) {
            (FieldWidth::Bits(bits), _) => bits,
            (FieldWidth::Reference, References::Pointers) => self.pointers as u16,
            (FieldWidth::Reference, References::Indices) => 16,
        }
    }
}
