//! Tiles, as Tiled numbers them, and the sets that they come from.

use std::sync::Arc;

use super::Element;
use crate::grid::{Lattice, Turn};

/// A tile's number among all the tilesets of a map, with its flips in the top four bits. 0 is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gid(pub u32);

impl Gid {
    pub const MAX_NUMBER: u32 = (1 << 28) - 1;
    const HORIZONTAL: u32 = 1 << 31;
    const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;

    pub fn number(self) -> u32 {
        self.0 & Self::MAX_NUMBER
    }

    /// Another tile with the same flips.
    pub fn renumbered(self, number: u32) -> Self {
        Self(self.0 & !Self::MAX_NUMBER | number)
    }

    /// Whether its picture is transposed, and then mirrored left to right, and top to bottom.
    pub fn flips(self) -> [bool; 3] {
        [Self::DIAGONAL, Self::HORIZONTAL, Self::VERTICAL].map(|bit| self.0 & bit != 0)
    }

    /// The same tile, turned as a square cell is.
    pub fn turned(self, turn: Turn) -> Self {
        let [transposed, across, down] = self.flips();
        let sign = |flipped| if flipped { -1 } else { 1 };
        // Where the picture's top edge and its left edge point.
        let edges = [Lattice::new(sign(across), 0), Lattice::new(0, sign(down))];
        let [top, left] =
            if transposed { [edges[1], edges[0]] } else { edges }.map(|edge| turn.apply(edge));
        let bits = [
            (top.u == 0, Self::DIAGONAL),
            (top.u + left.u < 0, Self::HORIZONTAL),
            (top.v + left.v < 0, Self::VERTICAL),
        ];
        if self.number() == 0 {
            self
        } else {
            Self(self.number() | bits.iter().filter(|(on, _)| *on).map(|(_, bit)| bit).sum::<u32>())
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tileset {
    /// The number of its first tile.
    pub first: u32,
    /// Only a template uses it, so it is none of the map's own.
    pub is_borrowed: bool,
    /// With a `source` if it has a file of its own. If that was not found, it has nothing else.
    pub element: Arc<Element>,
}

impl Tileset {
    pub fn name(&self) -> &str {
        let file = || self.element.get("source")?.rsplit('/').next();
        self.element.get("name").or_else(file).unwrap_or_default()
    }

    pub fn is_missing(&self) -> bool {
        self.element.get("source").is_some() && self.element.get("tilewidth").is_none()
    }

    /// How many numbers it takes up, as far as that can be told without its picture.
    pub fn span(&self) -> u32 {
        let element = &*self.element;
        let listed = element
            .all("tile")
            .filter_map(|tile| tile.number::<u32>("id"))
            .max()
            .map_or(0, |last| last.saturating_add(1));
        let cut = element.child("image").map_or(0.0, |image| {
            let count = |side: &str, tile: &str| {
                let spacing = element.length("spacing");
                ((image.length(side) - element.length("margin") + spacing)
                    / (element.length(tile) + spacing).max(1.0))
                .floor()
                .max(0.0)
            };
            count("width", "tilewidth") * count("height", "tileheight")
        });
        listed.max(cut as u32).max(element.number("tilecount").unwrap_or(0)).min(Gid::MAX_NUMBER)
    }

    /// The same tiles from the same pictures, wherever either is embedded.
    pub fn is_like(&self, other: &Self) -> bool {
        let pictures = |set: &Self| {
            let images = set
                .element
                .all("image")
                .chain(set.element.all("tile").flat_map(|tile| tile.all("image")));
            Vec::from_iter(images.map(|image| image.get("source").map(String::from)))
        };
        let cut = |set: &Self| {
            ["tilewidth", "tileheight", "margin", "spacing"].map(|name| set.element.length(name))
        };
        self.name() == other.name() && cut(self) == cut(other) && pictures(self) == pictures(other)
    }
}
