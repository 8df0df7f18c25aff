//! Adding, changing, ordering and deleting a map's layers, and painting on them.

use super::{Draft, EditError};
use crate::grid::{Cell, CellSet};
use crate::storage::{Paint, Plane};
use crate::world::{
    Code, Field, FieldSource, Gid, IdSource, Image, Layer, LayerId, LayerPlace, Map, PlaneId,
    Refusal,
};

impl Draft {
    /// Adds a layer that holds what `like` holds. One that has a code gets a new one.
    pub fn add_layer(&mut self, like: LayerId, ids: &mut IdSource) -> Result<LayerId, EditError> {
        let catalog = self.world.catalog.clone();
        if !self.map().allows(like) {
            return Err(Refusal::NoSuchLayer(like.name(&catalog).into()).into());
        }
        if like.code().is_none() {
            self.change_layer(like, |_| ());
            return Ok(like);
        }
        let known = Vec::from_iter(self.map().tile_planes());
        let name = if like.is_tiles() { "Tiles" } else { like.name(&catalog) }.into();
        // Where houses are sorted in depth, characters should be too.
        let upright = matches!(like, LayerId::Objects(_))
            && self.map().layers.iter().any(|layer| layer.upright);
        let id =
            self.map_mut().add_layer(&catalog, Layer { name, upright, ..Layer::new(like) }, ids)?;
        self.add_fields_for_tile_layers(&known);
        Ok(id)
    }

    pub fn add_tile_layer(&mut self, ids: &mut IdSource) -> Result<LayerId, EditError> {
        self.add_layer(LayerId::Plane(PlaneId::Tiles(Code::NONE)), ids)
    }

    /// Puts a layer in a new group, which takes its place.
    pub fn group_layer(&mut self, id: LayerId, ids: &mut IdSource) -> Result<LayerId, EditError> {
        let group = self.add_layer(LayerId::Group(Code::NONE), ids)?;
        if self.map().layers.has(id) {
            self.move_layer(group, LayerPlace::Above(id))?;
            self.move_layer(id, LayerPlace::Inside(group))?;
        }
        Ok(group)
    }

    /// Changes how a layer is named or shown. It is added first if painting would add it.
    pub fn change_layer(&mut self, id: LayerId, change: impl FnOnce(&mut Layer)) {
        let catalog = self.world.catalog.clone();
        let old = self.map().layer_name(id, &catalog).to_owned();
        let is_known_by_it =
            self.map().has_rules() && self.map().layer_called(&old, &catalog) == Some(id);
        self.map_mut().change_layer(&catalog, id, |layer| {
            let depth = layer.depth;
            change(layer);
            (layer.id, layer.depth) = (id, depth);
            layer.upright &= id.can_be_upright();
            layer.is_collision &= id.can_block();
            if !id.is_tiles() {
                (layer.rules, layer.holds_pins) = Default::default();
            }
        });
        if is_known_by_it {
            let new = self.map().layer_name(id, &catalog).to_owned();
            self.map_mut().follow_layer_rename(&old, &new);
        }
    }

    pub fn move_layer(&mut self, id: LayerId, place: LayerPlace) -> Result<(), EditError> {
        if self.map_mut().layers.move_to(id, place) {
            Ok(())
        } else {
            Err(Refusal::Invalid("A group cannot go inside itself, or that deep".into()).into())
        }
    }

    /// Gives each of the map's tile layers but the `known` ones a field in the game's cell, as a new kind gets.
    pub(super) fn add_fields_for_tile_layers(&mut self, known: &[PlaneId]) {
        let layers =
            self.map().tile_layers().filter(|(code, _)| !known.contains(&PlaneId::Tiles(*code)));
        let fields = layers.map(|(code, layer)| Field {
            name: layer.name.to_lowercase(),
            ..Field::for_plane(self.catalog(), PlaneId::Tiles(code))
        });
        for field in Vec::from_iter(fields) {
            // A layer of another map may have the same code.
            if let Some(fields) = self.world.game_memory_mut().fields_mut()
                && fields.iter().all(|own| own.source != field.source)
            {
                fields.push(field);
            }
        }
    }

    /// With all that is in it. Fails if any of that is locked.
    pub fn delete_layer(&mut self, id: LayerId) -> Result<(), EditError> {
        let (map, catalog) = (self.map(), self.catalog());
        let branch = map.layers.index_of(id).map_or(0..0, |index| map.layers.branch(index));
        if let Some(locked) = map.layers[branch].iter().find(|layer| map.layer(layer.id).locked) {
            return Err(Refusal::Locked(locked.title(catalog).into()).into());
        }
        let gone = self.map_mut().remove_layer(id);
        self.delete(&Vec::from_iter(self.map().entities_in(&gone).map(|entity| entity.id)));
        let in_use = Vec::from_iter(self.world.maps().flat_map(Map::tile_planes));
        if let Some(fields) = self.world.game_memory_mut().fields_mut() {
            fields.retain(|field| match field.source {
                FieldSource::Plane(plane @ PlaneId::Tiles(_)) => {
                    in_use.contains(&plane) || !gone.contains(&LayerId::Plane(plane))
                }
                _ => true,
            });
        }
        Ok(())
    }

    /// What a brush does. It goes `step` of `steps` of the way from the values in `before`, for a soft rim.
    pub fn brush(
        &mut self,
        plane: PlaneId,
        cells: &CellSet,
        paint: Paint,
        before: &Plane,
        [step, steps]: [i64; 2],
    ) -> Result<(), EditError> {
        self.rules().refuse_layer(LayerId::Plane(plane)).map_or(Ok(()), Err)?;
        let painted = self.map_mut().plane_mut(plane);
        if steps == 1 {
            painted.paint(cells, paint)?;
            if plane.is_optional() {
                self.add_optional_fields();
            }
            return Ok(());
        }
        Ok(painted.paint_from(cells, before, |before, cell, _| {
            let old = before.get(cell)?;
            Ok((i64::from(old) + (i64::from(paint.over(old)) - i64::from(old)) * step / steps)
                as u32)
        })?)
    }

    /// What a brush does whose value differs from cell to cell.
    pub fn brush_with(
        &mut self,
        plane: PlaneId,
        cells: &CellSet,
        value: impl Fn(Cell, u32) -> u32 + Sync,
    ) -> Result<(), EditError> {
        self.rules().refuse_layer(LayerId::Plane(plane)).map_or(Ok(()), Err)?;
        let before = self.map().plane(plane).clone();
        Ok(self
            .map_mut()
            .plane_mut(plane)
            .paint_from(cells, &before, |_, cell, old| Ok(value(cell, old)))?)
    }

    /// Only when a map first has such a plane, so that a field which the designer removes stays away.
    pub(super) fn add_optional_fields(&mut self) {
        let (catalog, map) = (self.world.catalog.clone(), self.map());
        let is_new = |&id: &PlaneId| {
            id.is_optional() && !map.plane(id).is_blank() && !map.layers.has(LayerId::Plane(id))
        };
        let new = Vec::from_iter(catalog.planes().filter(is_new));
        if !new.is_empty() {
            self.world.game_memory_mut().layout.hold_optional(&catalog, new.into_iter());
        }
    }

    pub fn add_image_layer(
        &mut self,
        name: &str,
        image: Image,
        ids: &mut IdSource,
    ) -> Result<LayerId, EditError> {
        let id = self.add_layer(LayerId::Image(Code::NONE), ids)?;
        self.change_layer(id, |layer| (layer.name, layer.image) = (name.into(), Some(image)));
        Ok(id)
    }

    /// Gives cells a value. Fails if the layer is locked, or the value means nothing in it.
    pub fn paint(&mut self, plane: PlaneId, cells: &CellSet, value: u32) -> Result<(), EditError> {
        let (map, catalog, layer) = (self.map(), self.catalog(), LayerId::Plane(plane));
        let name = map.layer_name(layer, catalog);
        let is_known = match plane {
            PlaneId::Tiles(_) => {
                value == 0 || map.tiling.as_ref().is_some_and(|tiling| tiling.has_tile(Gid(value)))
            }
            _ => catalog.scale(plane).allows(value),
        };
        self.rules().refuse_named_layer(layer).map_or(Ok(()), Err)?;
        if !is_known {
            let noun = if layer.is_tiles() { "tile" } else { "value" };
            return Err(
                Refusal::Invalid(format!("{value} is not a {noun} of the {name} layer")).into()
            );
        }
        self.map_mut().paint(plane, cells, Paint::Set(value))?;
        self.add_optional_fields();
        Ok(())
    }
}
