//! The size of one cell under a layout, and the layouts on offer.

use strum::VariantArray;

use crate::world::{Catalog, CellLayout, FieldSource, GameMemory, LayoutChoice, Packing};

/// Where a field is in a C struct, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub offset: u64,
    pub bytes: u64,
    alignment: u64,
}

impl Slot {
    /// One for each field.
    pub fn in_a_struct(layout: &CellLayout, game: &GameMemory) -> Vec<Self> {
        Vec::from_iter(layout.fields.iter().scan(0_u64, |end, field| {
            let (bytes, alignment) =
                match (field.source, u64::from(game.bits(field.width)).div_ceil(8)) {
                    (FieldSource::Padding, bytes) => (bytes, 1),
                    (_, bytes) => (bytes.next_power_of_two(), bytes.next_power_of_two()),
                };
            let offset = end.next_multiple_of(alignment);
            *end = offset + bytes;
            Some(Self { offset, bytes, alignment })
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSize {
    /// As a C compiler lays the fields out, in order, with padding.
    pub struct_bytes: u64,
    pub packed_bits: u64,
    pub packing: Packing,
}

impl CellSize {
    pub fn of(layout: &CellLayout, game: &GameMemory) -> Self {
        let slots = Slot::in_a_struct(layout, game);
        let (end, strictest) = (
            slots.last().map_or(0, |last| last.offset + last.bytes),
            slots.iter().map(|slot| slot.alignment).max(),
        );
        Self {
            struct_bytes: end.next_multiple_of(strictest.unwrap_or(1)),
            packed_bits: layout.fields.iter().map(|field| u64::from(game.bits(field.width))).sum(),
            packing: layout.packing,
        }
    }

    pub fn whole_bytes(bytes: u32) -> Self {
        Self {
            struct_bytes: bytes.into(),
            packed_bits: 8 * u64::from(bytes),
            packing: Packing::Struct,
        }
    }

    /// What a cell takes under the chosen packing.
    pub fn bits(self) -> u64 {
        match self.packing {
            Packing::Struct => 8 * self.struct_bytes,
            Packing::Bits => self.packed_bits,
        }
    }

    pub fn array_bytes(self, cells: u64) -> u64 {
        u64::try_from((u128::from(cells) * u128::from(self.bits())).div_ceil(8)).unwrap_or(u64::MAX)
    }

    /// "48 bytes" or "37 bits".
    pub fn describe(self) -> String {
        match (self.packing, self.bits()) {
            (Packing::Struct, _) => super::Bytes(self.struct_bytes).exact(),
            (Packing::Bits, 1) => "1 bit".into(),
            (Packing::Bits, bits) => format!("{bits} bits"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Preset {
    OneByte,
    TwentyBytes,
    Classic,
    Fitted,
}

impl Preset {
    pub fn label(self) -> &'static str {
        match self {
            Self::OneByte => "One byte a tile",
            Self::TwentyBytes => "20 bytes a cell",
            Self::Classic => "Classic strategy cell",
            Self::Fitted => "This map, packed",
        }
    }

    pub fn layout(self, catalog: &Catalog) -> LayoutChoice {
        match self {
            Self::OneByte => LayoutChoice::Fixed(CellLayout::one_byte()),
            Self::TwentyBytes => LayoutChoice::Fixed(CellLayout::twenty_bytes(catalog)),
            Self::Classic => LayoutChoice::Fixed(CellLayout::classic(catalog)),
            Self::Fitted => LayoutChoice::Fitted,
        }
    }

    /// The fields that optional planes have added make no difference.
    pub fn matching(layout: &LayoutChoice, catalog: &Catalog) -> Option<Self> {
        let fields = if let LayoutChoice::Fixed(own) = layout { &own.fields[..] } else { &[] };
        let planes = fields.iter().filter_map(|field| {
            if let FieldSource::Plane(plane) = field.source { Some(plane) } else { None }
        });
        Self::VARIANTS.iter().copied().find(|preset| {
            let mut own = preset.layout(catalog);
            own.hold_optional(catalog, planes.clone());
            own == *layout
        })
    }
}
