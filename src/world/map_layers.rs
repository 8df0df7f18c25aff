//! Which layers a map has, and adding and removing them with what they hold.

use std::sync::Arc;
use strum::VariantArray;

use rustc_hash::FxHashMap;

use super::kinds::{position_by_name, unused_name};
use super::{
    Catalog, Code, Entity, FieldSource, IdSource, Layer, LayerId, LayerState, Layers, MAX_LAYERS,
    Map, PlaneId, Refusal, Sort, World,
};
use crate::grid::Projection;

impl Map {
    /// Whether a map of this type can hold such things.
    pub(crate) fn allows(&self, id: LayerId) -> bool {
        match id {
            LayerId::Entities(sort) => sort.description().map_types.contains(&self.map_type),
            LayerId::Underlay => true,
            _ => !self.is_of_rooms(),
        }
    }

    /// With what its groups add. A layer that painting would add is as it would start. Any other that
    /// the map lacks counts as hidden, so nothing is drawn from it or put in it.
    pub fn layer(&self, id: LayerId) -> LayerState {
        let group =
            matches!(id, LayerId::Plane(PlaneId::Material(_))).then_some(LayerId::Materials);
        match self.layers.look(id).or_else(|| self.layers.look(group?)) {
            Some(look) => look.state,
            None => {
                let hidden = id.code().is_some() || !self.allows(id);
                LayerState { hidden, ..LayerState::default() }
            }
        }
    }

    /// How far a layer is drawn from its cells in a projection, in world pixels.
    pub(crate) fn layer_shift(&self, id: LayerId, shown: Projection) -> [f64; 2] {
        let offset @ [x, y] = self.layers.look(id).map_or([0.0; 2], |look| look.offset);
        let Some(tiling) = self.tiling.as_ref().filter(|_| offset != [0.0; 2]) else {
            return offset;
        };
        let [across, down] = tiling.axes(shown);
        [0, 1].map(|axis| x * across[axis] + y * down[axis])
    }

    /// What the designer knows a layer as.
    pub fn layer_name<'a>(&'a self, id: LayerId, catalog: &'a Catalog) -> &'a str {
        self.layers.find(id).map_or_else(|| id.name(catalog), |layer| layer.title(catalog))
    }

    /// One of its own from the top, or else one that the catalog would add. Letter case counts only
    /// between two names that differ in nothing else.
    pub fn layer_called(&self, name: &str, catalog: &Catalog) -> Option<LayerId> {
        let own = self.layers.iter().map(|layer| (layer.id, layer.title(catalog)));
        let mut named = Vec::from_iter(own);
        // A group often has the name of a layer in it.
        named.sort_by_key(|(id, _)| !matches!(id, LayerId::Plane(_)));
        let standard = LayerId::standard(catalog).filter(|&id| self.allows(id));
        named.extend(standard.map(|id| (id, id.name(catalog))));
        position_by_name(named.iter().map(|(_, name)| *name), name).map(|at| named[at].0)
    }

    /// From the bottom.
    pub fn tile_layers(&self) -> impl DoubleEndedIterator<Item = (Code, &Layer)> {
        self.layers.iter().filter_map(|layer| match layer.id {
            LayerId::Plane(PlaneId::Tiles(code)) => Some((code, layer)),
            _ => None,
        })
    }

    /// From the bottom.
    pub fn tile_planes(&self) -> impl DoubleEndedIterator<Item = PlaneId> {
        self.tile_layers().map(|(code, _)| PlaneId::Tiles(code))
    }

    /// False for an optional plane that it has no use for.
    pub(crate) fn shows_values_of(&self, plane: PlaneId) -> bool {
        !plane.is_optional()
            || plane.is_of_relief() && self.has_relief()
            || !self.plane(plane).is_blank()
    }

    /// Whether anything is in a layer that has no code.
    pub fn holds(&self, id: LayerId) -> bool {
        match id {
            LayerId::Plane(plane) => !self.plane(plane).is_blank(),
            LayerId::Entities(sort) => self.entities.count(sort) > 0,
            LayerId::Underlay => self.underlay.is_some(),
            _ => false,
        }
    }

    /// Its layers, and one more for each thing that has been put on it without one.
    pub(crate) fn layers_in_use(&self, catalog: &Catalog) -> Layers {
        self.with_layers_for_its_contents(self.layers.clone(), catalog)
    }

    /// Like [`Self::layers_in_use`], were `layers` its own.
    pub(crate) fn with_layers_for_its_contents(
        &self,
        mut layers: Layers,
        catalog: &Catalog,
    ) -> Layers {
        for id in LayerId::standard(catalog).filter(|&id| self.holds(id)) {
            if !layers.has(id) {
                layers.add(Layer::new(id), catalog);
            }
        }
        layers
    }

    /// Those that a new map of its type starts with.
    pub(crate) fn starting_layers(&self, catalog: &Catalog) -> Layers {
        let materials =
            catalog.materials.codes().map(|code| LayerId::Plane(PlaneId::Material(code)));
        let group = (!catalog.materials.is_empty()).then_some(LayerId::Materials);
        let sorts = Sort::VARIANTS.iter().filter(|sort| sort.description().is_in_a_new_map);
        let sorts = sorts.copied().map(LayerId::Entities);
        let ids = [LayerId::TERRAIN].into_iter().chain(group).chain(materials).chain(sorts);
        let layers = ids.filter(|&id| self.allows(id)).map(|id| {
            let is_in_the_group = matches!(id, LayerId::Plane(PlaneId::Material(_)));
            Layer { depth: is_in_the_group.into(), ..Layer::new(id) }
        });
        Vec::from_iter(layers).into()
    }

    /// Changes a layer, which is added first if painting would add it.
    pub fn change_layer(
        &mut self,
        catalog: &Catalog,
        id: LayerId,
        change: impl FnOnce(&mut Layer),
    ) {
        if id.code().is_none() && self.allows(id) {
            self.layers.add(Layer::new(id), catalog);
        }
        self.layers.change(id, change);
    }

    /// Adds a tile, object or image layer or a group, like `model` but with a code of its own, and with
    /// a number after its name if that is taken.
    pub(crate) fn add_layer(
        &mut self,
        catalog: &Catalog,
        model: Layer,
        ids: &mut IdSource,
    ) -> Result<LayerId, Refusal> {
        if self.layers.iter().filter(|layer| layer.id.code().is_some()).count() >= MAX_LAYERS {
            return Err(Refusal::TilingFull);
        }
        let is_taken = |name: &str| self.layers.iter().any(|layer| layer.title(catalog) == name);
        let name = unused_name(&model.name, is_taken);
        let code = std::iter::repeat_with(|| ids.next_layer_code())
            .find(|&code| !self.layers.has_code(code))
            .unwrap_or_default();
        let id = model.id.with_code(code);
        let mut number = 0;
        // A group may hold only our own layers, and the map then needs no tiling.
        if !id.is_group() || self.tiling.is_some() {
            number = self.unused_layer_number();
            self.tiling_mut().next_layer_number = number.saturating_add(1);
        }
        self.layers.add(Layer { id, name, number, ..model }, catalog);
        Ok(id)
    }

    pub(crate) fn unused_layer_number(&self) -> u32 {
        let after = self.layers.iter().map(|layer| layer.number.saturating_add(1));
        after.chain(self.tiling.as_ref().map(|tiling| tiling.next_layer_number)).max().unwrap_or(1)
    }

    /// Removes a layer and its cells, and the same of all that is in it if it is a group. Returns them.
    /// Its entities are left for the caller, as other maps may refer to them.
    pub(crate) fn remove_layer(&mut self, id: LayerId) -> Vec<LayerId> {
        let next = self.unused_layer_number();
        if let Some(tiling) = &mut self.tiling {
            Arc::make_mut(tiling).next_layer_number = next;
        }
        let gone = Vec::from_iter(self.layers.remove(id).into_iter().map(|layer| layer.id));
        for &id in &gone {
            match id {
                LayerId::Plane(plane) => self.remove_plane(plane),
                LayerId::Underlay => self.underlay = None,
                _ => {}
            }
        }
        gone
    }

    /// The entities of some layers.
    pub(crate) fn entities_in(&self, layers: &[LayerId]) -> impl Iterator<Item = &Entity> {
        self.entities.iter().filter(|entity| layers.contains(&LayerId::of(entity)))
    }
}

impl World {
    /// Gives some layers of a map other codes. The game's fields follow, unless another map has the old one.
    pub(crate) fn recode_layers(&mut self, index: usize, codes: &FxHashMap<Code, Code>) {
        if codes.is_empty() {
            return;
        }
        let new = |code| codes.get(&code).copied().unwrap_or(code);
        let new_plane = |plane| match plane {
            PlaneId::Tiles(code) => PlaneId::Tiles(new(code)),
            other => other,
        };
        let map = self.map_mut(index);
        map.rename_planes(new_plane);
        map.layers.edit(|layers| {
            for layer in layers {
                layer.id = layer.id.with_code(new(layer.id.code().unwrap_or_default()));
            }
        });
        let moved = Vec::from_iter(codes.keys().copied().map(LayerId::Objects));
        for id in Vec::from_iter(map.entities_in(&moved).map(|entity| entity.id)) {
            map.entities.update(id, |entity| {
                if let Some(object) = entity.object_mut() {
                    object.layer = new(object.layer);
                }
            });
        }
        let others = self.maps().enumerate().filter(|(other, _)| *other != index);
        let shared = Vec::from_iter(others.flat_map(|(_, map)| map.tile_planes()));
        for field in self.game_memory_mut().fields_mut().into_iter().flatten() {
            if let FieldSource::Plane(plane) = &mut field.source
                && !shared.contains(plane)
            {
                *plane = new_plane(*plane);
            }
        }
    }
}
