//! The usual ways of laying out an auto-tile sheet, and the shapes that a complete set has.

use std::collections::BTreeSet;
use std::sync::Arc;

use strum::{Display, EnumString, VariantArray};

use super::candidates::candidates;
use super::shapes::CORNER_SLOTS;
use crate::grid::CellShape;
use crate::world::{AutoTileSet, MapTileset, Matching, RimLabel, Tileset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum SheetLayout {
    #[strum(
        to_string = "corners",
        serialize = "corner",
        serialize = "corner16",
        serialize = "dual",
        serialize = "dual-grid"
    )]
    Corners,
    #[strum(to_string = "edges", serialize = "edge", serialize = "edge16")]
    Edges,
    #[strum(to_string = "blob", serialize = "blob47", serialize = "mixed")]
    Blob,
    #[strum(to_string = "3x3", serialize = "block")]
    Block,
    #[strum(to_string = "a2", serialize = "rpgmaker")]
    A2,
    #[strum(to_string = "hex-edges", serialize = "edge64")]
    HexEdges,
    #[strum(to_string = "triangles")]
    Triangles,
}

/// With 1 at the places whose bits are set.
fn of_bits(bits: u8, slots: impl IntoIterator<Item = usize>) -> RimLabel {
    let mut label = [0; 8];
    for (bit, slot) in slots.into_iter().enumerate() {
        label[slot] = bits >> bit & 1;
    }
    label
}

/// The 47 shapes of a blob, with 1 for it. A corner has it only if both edges beside that do.
pub fn blob_labels() -> impl Iterator<Item = RimLabel> {
    let all = (0..=u8::MAX).map(|bits| std::array::from_fn(|slot| bits >> slot & 1));
    all.filter(|label: &RimLabel| {
        [1, 3, 5, 7]
            .into_iter()
            .all(|slot| label[slot] <= label[slot - 1].min(label[(slot + 1) % 8]))
    })
}

/// The 16 triangles of two terrains, with 1 and 2 for those: first the eight that have the least corner.
fn triangle_labels() -> impl Iterator<Item = RimLabel> {
    [&CORNER_SLOTS[..3], &CORNER_SLOTS[1..]].into_iter().flat_map(|slots| {
        (0..8).map(|bits| {
            let [all, raised] = [7, bits].map(|bits| of_bits(bits, slots.iter().copied()));
            std::array::from_fn(|slot| all[slot] + raised[slot])
        })
    })
}

impl SheetLayout {
    /// Those that a sheet of such tiles can have.
    pub fn all_for(shape: CellShape) -> &'static [Self] {
        let (of_four_sides, of_hexagons) = Self::VARIANTS.split_at(Self::HexEdges as usize);
        if matches!(shape, CellShape::Hexagon(_)) { of_hexagons } else { of_four_sides }
    }

    /// Such as "16 corners".
    pub fn title(self) -> &'static str {
        match self {
            Self::Corners => "16 corners",
            Self::Edges => "16 edges",
            Self::Blob => "Blob of 47",
            Self::Block => "3×3 block",
            Self::A2 => "RPG Maker A2",
            Self::HexEdges => "64 hexagons",
            Self::Triangles => "16 triangles",
        }
    }

    pub fn matching(self) -> Matching {
        match self {
            Self::HexEdges => Matching::Hexagon,
            Self::Corners | Self::Block | Self::Triangles => Matching::Corner,
            Self::Edges => Matching::Edge,
            Self::Blob | Self::A2 => Matching::Mixed,
        }
    }

    /// The columns of its template, and each tile's label with 1 for the terrain. `None` is a spare place.
    /// A triangle has 1 for the background and 2 for the terrain, as 0 is the corner that it lacks.
    pub fn template(self) -> (u32, Vec<Option<RimLabel>>) {
        let corners = |all: &[u8]| {
            Vec::from_iter(all.iter().map(|&bits| (bits < 16).then(|| of_bits(bits, CORNER_SLOTS))))
        };
        match self {
            Self::Corners => (4, corners(&[4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1])),
            Self::Block => (5, corners(&[8, 12, 4, 7, 11, 10, 15, 5, 13, 14, 2, 3, 1, 0, 16])),
            Self::Edges => (
                4,
                [4, 6, 14, 12, 5, 7, 15, 13, 1, 3, 11, 9, 0, 2, 10, 8]
                    .map(|bits| Some(of_bits(bits, [0, 2, 4, 6])))
                    .into(),
            ),
            Self::HexEdges => {
                (8, (0..64).map(|bits| Some(of_bits(bits, Matching::Hexagon.slots()))).collect())
            }
            Self::Triangles => (4, triangle_labels().map(Some).collect()),
            Self::Blob => (8, blob_labels().map(Some).chain([None]).collect()),
            Self::A2 => {
                let block = [
                    [0; 8],
                    [1, 0, 1, 0, 1, 0, 1, 0],
                    [0, 0, 1, 1, 1, 0, 0, 0],
                    [0, 0, 0, 0, 1, 1, 1, 0],
                    [1, 1, 1, 0, 0, 0, 0, 0],
                    [1, 0, 0, 0, 0, 0, 1, 1],
                ];
                (2, block.map(Some).into())
            }
        }
    }
}

/// The shapes that a set lacks for the pairs of terrains that it has any tile of, each with what is in its middle.
pub fn missing_shapes(
    tileset: &Arc<Tileset>,
    set: &AutoTileSet,
    shape: CellShape,
) -> Vec<(RimLabel, u8)> {
    let listed = MapTileset { first: 1, is_borrowed: false, tileset: tileset.clone() };
    let tiles = candidates(&listed, set, tileset.transformations, shape);
    let slots = || set.matching.slots();
    let pairs = BTreeSet::from_iter(tiles.iter().flat_map(|tile| {
        slots().flat_map(move |a| slots().map(move |b| [tile.label[a], tile.label[b]]))
    }));
    let present = BTreeSet::from_iter(tiles.iter().map(|tile| (tile.label, tile.lone)));
    let background = set.usage.map(|usage| usage.background);
    if set.matching == Matching::Corner && matches!(shape, CellShape::Hexagon(_)) {
        let pairs = pairs.into_iter().filter(|[a, b]| 0 < *a && a < b);
        let complete = pairs.flat_map(|[a, b]| {
            triangle_labels().map(move |label| label.map(|own| [0, a, b][usize::from(own)]))
        });
        return BTreeSet::from_iter(complete.map(|label| (label, 0)))
            .difference(&present)
            .copied()
            .collect();
    }
    let complete: Vec<_> = match set.matching {
        Matching::Hexagon => (0..64).map(|bits| of_bits(bits, Matching::Hexagon.slots())).collect(),
        Matching::Corner => (0..16).map(|bits| of_bits(bits, CORNER_SLOTS)).collect(),
        Matching::Edge => (0..16).map(|bits| of_bits(bits, [0, 2, 4, 6])).collect(),
        Matching::Mixed => blob_labels().collect(),
    };
    let mut missing = Vec::new();
    for [a, b] in pairs.into_iter().filter(|[a, b]| a < b) {
        let of_pair = |[low, high]: [u8; 2]| {
            let labels = complete.iter().map(|label| {
                std::array::from_fn(|slot| {
                    if !set.matching.uses(slot) {
                        0
                    } else if label[slot] == 1 {
                        high
                    } else {
                        low
                    }
                })
            });
            let lacking = labels.filter_map(|label: RimLabel| {
                let is_lone = !label.contains(&high)
                    && set.matching != Matching::Corner
                    && background == Some(low);
                let is_needed = is_lone || label != [0; 8];
                (is_needed && !present.contains(&(label, if is_lone { high } else { 0 })))
                    .then_some((label, high))
            });
            Vec::from_iter(lacking)
        };
        // Unless one is the background, whichever way round the set is the more complete.
        let ways =
            [[a, b], [b, a]].into_iter().filter(|&[_, high]| high != 0 && Some(high) != background);
        missing.extend(ways.map(of_pair).min_by_key(Vec::len).unwrap_or_default());
    }
    missing.sort_unstable();
    missing.dedup_by_key(|(label, _)| *label);
    missing
}
