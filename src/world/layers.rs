//! A map's tree of layers.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Catalog, Code, Layer, LayerId, LayerState, PlaneId, PlaneRole, Rgb};
use crate::storage::arc_bytes;

/// Of those that have a code.
pub const MAX_LAYERS: usize = 4096;

/// Groups within groups.
pub const MAX_DEPTH: usize = 48;

/// How a layer is shown, with what its groups add.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerLook {
    pub state: LayerState,
    /// In the map's pixels.
    pub offset: [f64; 2],
    /// Red, green, blue and alpha, each from 0 to 1. The opacity is apart from this.
    pub tint: [f64; 4],
}

impl Default for LayerLook {
    fn default() -> Self {
        Self { state: LayerState::default(), offset: [0.0; 2], tint: [1.0; 4] }
    }
}

impl LayerLook {
    fn inside(self, layer: &Layer) -> Self {
        let state = LayerState {
            hidden: self.state.hidden || layer.state.hidden,
            locked: self.state.locked || layer.state.locked,
            opacity: self.state.opacity * layer.state.opacity,
        };
        Self {
            state,
            offset: [0, 1].map(|axis| self.offset[axis] + layer.offset[axis]),
            tint: [0, 1, 2, 3].map(|at| self.tint[at] * f64::from(layer.tint.0[at]) / 255.0),
        }
    }

    /// From 0 to 1, of its opacity and its tint together.
    pub(crate) fn alpha(&self) -> f64 {
        self.state.opacity * self.tint[3]
    }

    /// Its tint without its alpha.
    pub(crate) fn colour(&self) -> Rgb {
        Rgb([0, 1, 2].map(|channel| (255.0 * self.tint[channel] + 0.5) as u8))
    }
}

/// Where a layer is put, by another layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerPlace {
    Above(LayerId),
    Below(LayerId),
    /// At the top of this group.
    Inside(LayerId),
}

/// From the bottom. A group comes just before what is in it. Cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Layers(Arc<Tree>);

#[derive(Debug, Default)]
struct Tree {
    layers: Vec<Layer>,
    looks: Vec<LayerLook>,
    indices: FxHashMap<LayerId, usize>,
}

impl PartialEq for Layers {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.layers == other.0.layers
    }
}

impl std::ops::Deref for Layers {
    type Target = [Layer];

    fn deref(&self) -> &[Layer] {
        &self.0.layers
    }
}

/// A layer that is deeper than the groups before it allow is moved out.
impl From<Vec<Layer>> for Layers {
    fn from(mut layers: Vec<Layer>) -> Self {
        let mut groups = Vec::<LayerLook>::new();
        let mut looks = Vec::with_capacity(layers.len());
        for layer in &mut layers {
            layer.depth = layer.depth.min(groups.len());
            groups.truncate(layer.depth);
            let look = groups.last().copied().unwrap_or_default().inside(layer);
            looks.push(look);
            if layer.id.is_group() {
                groups.push(look);
            }
        }
        let indices = layers.iter().enumerate().map(|(index, layer)| (layer.id, index)).collect();
        Self(Arc::new(Tree { layers, looks, indices }))
    }
}

impl Layers {
    /// Heap bytes that would be freed if these went and `other` stayed.
    pub(super) fn bytes_not_in(&self, other: Option<&Self>) -> u64 {
        if other.is_some_and(|other| Arc::ptr_eq(&self.0, &other.0)) {
            return 0;
        }
        let Tree { layers, looks, indices } = &*self.0;
        let lists = layers.capacity() * size_of::<Layer>() + size_of_val(&looks[..]);
        arc_bytes::<Tree>() + (lists + indices.capacity() * size_of::<(LayerId, usize)>()) as u64
    }

    pub(crate) fn index_of(&self, id: LayerId) -> Option<usize> {
        self.0.indices.get(&id).copied()
    }

    /// `None` if the map does not have it.
    pub fn find(&self, id: LayerId) -> Option<&Layer> {
        self.index_of(id).map(|index| &self[index])
    }

    /// Whether the map has it.
    pub fn has(&self, id: LayerId) -> bool {
        self.index_of(id).is_some()
    }

    pub(crate) fn has_code(&self, code: Code) -> bool {
        let kinds = [LayerId::Objects, LayerId::Image, LayerId::Group];
        self.has(LayerId::Plane(PlaneId::Tiles(code))) || kinds.iter().any(|id| self.has(id(code)))
    }

    /// How it is shown, with what its groups add.
    pub fn look(&self, id: LayerId) -> Option<LayerLook> {
        self.index_of(id).map(|index| self.0.looks[index])
    }

    /// From the bottom.
    pub fn with_looks(&self) -> impl DoubleEndedIterator<Item = (&Layer, LayerLook)> + Clone {
        self.iter().zip(self.0.looks.iter().copied())
    }

    /// The layer at `index` and all that is in it.
    pub fn branch(&self, index: usize) -> Range<usize> {
        let inside = self[index + 1..].iter().take_while(|inner| inner.depth > self[index].depth);
        index..index + 1 + inside.count()
    }

    /// The group that each layer is in, in their order.
    pub(crate) fn groups(&self) -> impl Iterator<Item = Option<LayerId>> {
        self.iter().scan(Vec::new(), |groups, layer| {
            groups.truncate(layer.depth);
            let group = groups.last().copied();
            groups.push(layer.id);
            Some(group)
        })
    }

    /// Any change at all, after which the tree is mended.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Layer>) -> T) -> T {
        let mut layers = self.to_vec();
        let outcome = change(&mut layers);
        *self = layers.into();
        outcome
    }

    /// Does nothing if there is no such layer.
    pub fn change(&mut self, id: LayerId, change: impl FnOnce(&mut Layer)) {
        if let Some(index) = self.index_of(id) {
            self.edit(|layers| change(&mut layers[index]));
        }
    }

    /// Removes it with all that is in it, and returns those.
    pub fn remove(&mut self, id: LayerId) -> Vec<Layer> {
        let Some(branch) = self.index_of(id).map(|index| self.branch(index)) else {
            return Vec::new();
        };
        self.edit(|layers| layers.drain(branch).collect())
    }

    /// The index and the depth of a layer that is put there.
    fn slot(&self, place: LayerPlace) -> Option<(usize, usize)> {
        let (LayerPlace::Above(other) | LayerPlace::Below(other) | LayerPlace::Inside(other)) =
            place;
        let index = self.index_of(other)?;
        let (branch, depth) = (self.branch(index), self[index].depth);
        match place {
            LayerPlace::Above(_) => Some((branch.end, depth)),
            LayerPlace::Below(_) => Some((index, depth)),
            LayerPlace::Inside(_) => other.is_group().then_some((branch.end, depth + 1)),
        }
    }

    /// Moves a layer with all that is in it. Returns false if it cannot go there, as into itself.
    pub fn move_to(&mut self, id: LayerId, place: LayerPlace) -> bool {
        let mut rest = self.clone();
        let mut moved = rest.remove(id);
        let (Some(from), Some((index, depth))) =
            (moved.first().map(|layer| layer.depth), rest.slot(place))
        else {
            return false;
        };
        for layer in &mut moved {
            layer.depth = layer.depth - from + depth;
        }
        if moved.iter().any(|layer| layer.depth > MAX_DEPTH) {
            return false;
        }
        rest.edit(|layers| _ = layers.splice(index..index, moved));
        *self = rest;
        true
    }

    /// Where one step up or down leads: past a layer, or into or out of a group.
    pub fn next_place(&self, id: LayerId, upward: bool) -> Option<LayerPlace> {
        let index = self.index_of(id)?;
        let depth = self[index].depth;
        if !upward {
            let below = self[..index].iter().rfind(|other| other.depth <= depth)?;
            let enters = below.depth == depth && below.id.is_group();
            return Some(if enters { LayerPlace::Inside } else { LayerPlace::Below }(below.id));
        }
        let next = self.branch(index).end;
        match self.get(next).filter(|above| above.depth == depth) {
            Some(_) if self.branch(next).len() > 1 => Some(LayerPlace::Below(self[next + 1].id)),
            Some(above) if above.id.is_group() => Some(LayerPlace::Inside(above.id)),
            Some(above) => Some(LayerPlace::Above(above.id)),
            None => Some(LayerPlace::Above(self[..index].iter().rfind(|g| g.depth < depth)?.id)),
        }
    }

    /// Puts a new layer where such a layer usually is. Does nothing if it is there already.
    pub fn add(&mut self, mut layer: Layer, catalog: &Catalog) {
        if self.has(layer.id) {
            return;
        }
        let own = rank(layer.id, catalog);
        let group =
            self.index_of(LayerId::Materials).filter(|_| own.0 == PlaneRole::RANK_OF_MATERIALS);
        let (range, depth) = match group {
            Some(group) => (group + 1..self.branch(group).end, self[group].depth + 1),
            None => (0..self.len(), 0),
        };
        let lower = range
            .clone()
            .rfind(|&index| self[index].depth == depth && rank(self[index].id, catalog) <= own);
        let index = lower.map_or(range.start, |lower| self.branch(lower).end);
        layer.depth = depth;
        self.edit(|layers| layers.insert(index, layer));
    }
}

/// Orders layers as they start, from the bottom.
fn rank(id: LayerId, catalog: &Catalog) -> (u8, usize) {
    match id {
        LayerId::Plane(plane) => {
            let (role, code) = plane.role();
            let among_its_role = role.planes(catalog).position(|own| own == plane);
            ((role.description().rank)(catalog, code), among_its_role.unwrap_or(0))
        }
        LayerId::Objects(_) | LayerId::Image(_) | LayerId::Group(_) => {
            (PlaneRole::RANK_OF_TILES, 0)
        }
        LayerId::Materials => (PlaneRole::RANK_OF_MATERIALS, 0),
        LayerId::Entities(sort) => (u8::MAX - 1, sort as usize),
        LayerId::Underlay => (u8::MAX, 0),
    }
}
