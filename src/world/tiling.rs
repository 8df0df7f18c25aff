//! A map's tilesets, its tree of tile, object and image layers, and all else that Tiled says about it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{ArtSource, Code, Element, Gid, LayerState, Tileset};
use crate::grid::{CellShape, Projection};

pub const MAX_TILE_SIDE: u32 = 16_384;
pub const MAX_TILE_LAYERS: usize = 4096;
/// Elements within elements, groups of layers among them.
pub const MAX_DEPTH: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
pub enum LayerSort {
    #[strum(serialize = "layer")]
    Tiles,
    #[strum(serialize = "objectgroup")]
    Objects,
    #[strum(serialize = "imagelayer")]
    Image,
    #[strum(serialize = "group")]
    Group,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileLayer {
    /// Tiled's own, which is not 0 and which no other layer of the map has.
    pub id: Code,
    pub sort: LayerSort,
    /// How many groups it is in.
    pub depth: usize,
    /// Without its id, and without its tiles, objects or layers.
    pub element: Element,
}

impl TileLayer {
    pub fn name(&self) -> &str {
        self.element.get("name").unwrap_or_default()
    }

    fn opacity(&self) -> f64 {
        self.element.number("opacity").unwrap_or(1.0_f64).clamp(0.0, 1.0)
    }

    /// Its own, whatever its groups are.
    pub fn state(&self) -> LayerState {
        let (hidden, locked) = (
            self.element.flag("visible") == Some(false),
            self.element.flag("locked") == Some(true),
        );
        LayerState { hidden, locked, opacity: (100.0 * self.opacity()).round() as u8 }
    }

    pub fn set_state(&mut self, state: LayerState) {
        let old = self.state();
        let changes = [
            ("visible", state.hidden != old.hidden, state.hidden.then_some(0.0)),
            ("locked", state.locked != old.locked, state.locked.then_some(1.0)),
            (
                "opacity",
                state.opacity != old.opacity,
                (state.opacity < 100).then(|| f64::from(state.opacity) / 100.0),
            ),
        ];
        for (name, _, value) in changes.into_iter().filter(|(_, has_changed, _)| *has_changed) {
            match value {
                Some(value) => self.element.set(name, format!("{value}")),
                None => _ = self.element.take(name),
            }
        }
    }
}

/// A layer with what its groups add.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub layer: &'a TileLayer,
    pub hidden: bool,
    pub locked: bool,
    /// In the map's pixels.
    pub offset: [f64; 2],
    /// Red, green and blue, and the opacity, each from 0 to 1.
    pub tint: [f64; 4],
}

/// `#AARRGGBB` or `#RRGGBB`, with or without the sign, as red, green, blue and alpha.
pub fn tiled_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    matches!(digits.len(), 6 | 8).then_some([
        red,
        green,
        blue,
        if digits.len() == 6 { 255 } else { alpha },
    ])
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tiling {
    /// A cell's width and height in Tiled's pixels, in the projection that its tiles were made for.
    pub tile_size: [u32; 2],
    pub made_for: Projection,
    /// Tiled's coordinates of the first cell, which only an infinite map has. Both are even.
    pub origin: [i32; 2],
    /// The map's element, without its grid, its tilesets and its layers.
    pub head: Element,
    /// By their first numbers.
    pub tilesets: Vec<Tileset>,
    /// From the bottom. A group comes just before what is in it.
    pub layers: Vec<TileLayer>,
    /// The object of each template that was found, by its path, with its tile numbered as the map's are.
    pub templates: BTreeMap<String, Element>,
    /// How many pixels from the centre of its cell any object shows.
    pub object_reach: f64,
    /// What the import could not find or carry.
    pub notes: Vec<String>,
}

impl Tiling {
    /// With no tiles yet.
    pub fn new(made_for: Projection, tile_size: [u32; 2]) -> Self {
        let (tilesets, layers, templates, notes) = Default::default();
        Self {
            tile_size,
            made_for,
            origin: [0; 2],
            head: Element::new("map"),
            tilesets,
            layers,
            templates,
            object_reach: 0.0,
            notes,
        }
    }

    /// With cells as large as ours are at 100% zoom.
    pub fn usual(projection: Projection) -> Self {
        Self::new(
            projection,
            if projection.cell_shape() == CellShape::Square { [64, 64] } else { [128, 64] },
        )
    }

    pub fn is_infinite(&self) -> bool {
        self.head.flag("infinite") == Some(true)
    }

    pub fn layer(&self, id: Code) -> Option<&TileLayer> {
        self.layers.iter().find(|layer| layer.id == id)
    }

    pub fn layer_mut(&mut self, id: Code) -> Option<&mut TileLayer> {
        self.layers.iter_mut().find(|layer| layer.id == id)
    }

    pub fn layers_of(&self, sort: LayerSort) -> impl DoubleEndedIterator<Item = &TileLayer> {
        self.layers.iter().filter(move |layer| layer.sort == sort)
    }

    /// The layer at `index` and all that is in it.
    pub fn branch(&self, index: usize) -> Range<usize> {
        index
            ..index
                + 1
                + self.layers[index + 1..]
                    .iter()
                    .take_while(|inner| inner.depth > self.layers[index].depth)
                    .count()
    }

    /// From the bottom.
    pub fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        self.layers.iter().scan(Vec::<Placed>::new(), |groups, layer| {
            groups.truncate(layer.depth);
            let (state, element, outer) = (layer.state(), &layer.element, groups.last());
            let own = element.get("tintcolor").and_then(tiled_colour).unwrap_or([255; 4]);
            let placed = Placed {
                layer,
                hidden: state.hidden || outer.is_some_and(|outer| outer.hidden),
                locked: state.locked || outer.is_some_and(|outer| outer.locked),
                offset: [0, 1].map(|axis| {
                    element.length(["offsetx", "offsety"][axis])
                        + outer.map_or(0.0, |outer| outer.offset[axis])
                }),
                tint: std::array::from_fn(|channel| {
                    f64::from(own[channel]) / 255.0
                        * outer.map_or(1.0, |outer| outer.tint[channel])
                        * if channel == 3 { layer.opacity() } else { 1.0 }
                }),
            };
            groups.push(placed);
            Some(placed)
        })
    }

    pub fn unused_layer_id(&self) -> Code {
        let next = self.layers.iter().map(|layer| layer.id.0.saturating_add(1)).max().unwrap_or(1);
        Code(next.max(self.head.number("nextlayerid").unwrap_or(1)))
    }

    /// Adds an empty layer at the top, with a number after its name if that is taken.
    pub fn add_layer(&mut self, sort: LayerSort, name: &str) -> Code {
        let name = super::kinds::unused_name(name, |name| {
            self.layers.iter().any(|layer| layer.name() == name)
        });
        let id = self.unused_layer_id();
        self.head.set("nextlayerid", id.0.saturating_add(1));
        self.layers.push(TileLayer {
            id,
            sort,
            depth: 0,
            element: Element::new(sort.into()).with("name", name),
        });
        id
    }

    /// Moves a layer, with all that is in it, one row up or down the list: past a layer, or into or out of a group.
    pub fn restack(&mut self, id: Code, upward: bool) {
        let Some(at) = self.layers.iter().position(|layer| layer.id == id) else { return };
        let (own, depth) = (self.branch(at), self.layers[at].depth);
        let mut moved = Vec::from_iter(self.layers.drain(own));
        let is_group = |index: usize| usize::from(self.layers[index].sort == LayerSort::Group);
        let (to, new_depth) = if upward {
            match self.layers.get(at).filter(|next| next.depth == depth) {
                Some(_) => (at + 1, depth + is_group(at)),
                None => (at, depth.saturating_sub(1)),
            }
        } else {
            match self.layers[..at].iter().rposition(|earlier| earlier.depth <= depth) {
                Some(group) if self.layers[group].depth < depth => (group, depth - 1),
                Some(below) if is_group(below) == 1 => (at, depth + 1),
                below => (below.unwrap_or(at), depth),
            }
        };
        let fits = moved.iter().all(|layer| layer.depth + new_depth - depth <= MAX_DEPTH);
        let (to, new_depth) = if fits { (to, new_depth) } else { (at, depth) };
        moved.iter_mut().for_each(|layer| layer.depth = layer.depth + new_depth - depth);
        self.layers.splice(to..to, moved);
    }

    /// The index of a tile's set, and its number there.
    pub fn find_tile(&self, gid: Gid) -> Option<(usize, u32)> {
        let set = self.tilesets.partition_point(|set| set.first <= gid.number()).checked_sub(1)?;
        Some((set, gid.number() - self.tilesets[set].first))
    }

    /// Such as "Desert 12, flipped".
    pub fn describe(&self, gid: Gid) -> String {
        let flipped = if gid.flips() == [false; 3] { "" } else { ", flipped" };
        match self.find_tile(gid) {
            _ if gid.number() == 0 => "none".into(),
            Some((set, number)) => format!("{} {number}{flipped}", self.tilesets[set].name()),
            None => format!("{}{flipped}", gid.number()),
        }
    }

    pub fn own_tilesets(&self) -> impl Iterator<Item = &Tileset> {
        self.tilesets.iter().filter(|set| !set.is_borrowed)
    }

    /// The first number after all its tilesets, and after `largest`, which may be of one that is missing.
    pub fn unused_gid(&self, largest: u32) -> u32 {
        self.tilesets
            .last()
            .map_or(1, |last| last.first.saturating_add(last.span().max(1)))
            .max(largest.saturating_add(1))
    }

    pub(super) fn relocate(&mut self, relocate: &impl Fn(&mut ArtSource)) {
        self.head.relocate(relocate);
        self.layers.iter_mut().for_each(|layer| layer.element.relocate(relocate));
        self.tilesets
            .iter_mut()
            .for_each(|set| std::sync::Arc::make_mut(&mut set.element).relocate(relocate));
        let templates =
            std::mem::take(&mut self.templates).into_iter().map(|(path, mut object)| {
                let mut source = super::file_source(&path);
                relocate(&mut source);
                object.relocate(relocate);
                (source.to_string(), object)
            });
        self.templates = templates.collect();
    }
}
