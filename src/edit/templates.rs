//! Making templates from objects, and parting objects from them.

use std::sync::Arc;

use super::adopt_tiles::own_tileset;
use super::{Draft, EditError};
use crate::world::{ArtSource, EntityId, LooseObject, ObjectData, Properties, Shape, Tileset};

impl Draft {
    /// Makes all of an object but its place the template in `file`, and the object an instance of that.
    /// A template that the map has under that name is replaced, and its instances follow.
    pub fn make_template(&mut self, id: EntityId, file: &ArtSource) -> Result<(), EditError> {
        self.check_editable(&[id])?;
        let map = self.map();
        let Some(whole) = map
            .entities
            .get(id)
            .and_then(|entity| Some(map.tiling.as_ref()?.instance(entity)?.detached()))
        else {
            return Ok(());
        };
        let Some(data) = whole.object().map(|object| object.data.clone()) else { return Ok(()) };
        // A reference means something only on this map, so it stays with the object.
        let (own, shared): (Vec<_>, Vec<_>) =
            whole.properties.into_iter().partition(|(_, value)| !value.references().is_empty());
        let template = LooseObject {
            name: whole.name,
            at: None,
            properties: Properties::from_iter(shared),
            data: ObjectData { number: 0, ..data.clone() },
        };
        let tileset = template.data.tile().and_then(|gid| {
            let tiling = map.tiling.as_ref()?;
            let (set, number) = tiling.find_tile(gid)?;
            Some((tiling.tilesets[set].tileset.clone(), gid.renumbered(number + 1)))
        });
        let (home, mut portable) = (self.focus, template);
        if let Some((_, gid)) = tileset {
            portable.data.shape = Some(Shape::Tile(gid));
        }
        let users = self.world.maps().enumerate().filter(|(index, map)| {
            *index == home.map
                || map.tiling.as_ref().is_some_and(|tiling| tiling.templates.contains_key(file))
        });
        for index in Vec::from_iter(users.map(|(index, _)| index)) {
            self.focus.map = index;
            self.add_template(file, portable.clone(), tileset.as_ref().map(|(own, _)| own))?;
        }
        self.focus = home;
        self.map_mut().entities.update(id, |entity| {
            (entity.name, entity.properties) = (String::new(), Properties::from_iter(own));
            if let Some(object) = entity.object_mut() {
                object.has_blank_name = false;
                object.data = ObjectData {
                    number: data.number,
                    template: Some(file.clone()),
                    ..ObjectData::default()
                };
            }
        });
        Ok(())
    }

    /// If it shows a tile, that is numbered as if `tileset` were the only one.
    pub fn add_template(
        &mut self,
        file: &ArtSource,
        mut template: LooseObject,
        tileset: Option<&Arc<Tileset>>,
    ) -> Result<(), EditError> {
        if let Some((gid, tileset)) = template.data.tile().zip(tileset) {
            let own = own_tileset(&mut self.world, tileset);
            let listed = self
                .map()
                .tiling
                .as_ref()
                .and_then(|tiling| Some(tiling.tilesets[tiling.position_of(own.id)?].first));
            let first = match listed {
                Some(first) => first,
                None => self.map_mut().list_tileset(own)??,
            };
            template.data.shape =
                Some(Shape::Tile(gid.renumbered(first + gid.number().saturating_sub(1))));
        }
        let map = self.map_mut();
        let tiling = map.tiling_mut();
        tiling.templates.insert(file.clone(), template);
        let name = file.file_name();
        tiling.notes.retain(|note| !(note.starts_with("The template ") && note.contains(&name)));
        // Its instances may have grown.
        for entity in map.entities.clone().all(crate::world::Sort::Objects) {
            map.make_room_for(entity);
        }
        Ok(())
    }

    /// Gives objects all that their templates give them as their own.
    pub fn detach_objects(&mut self, objects: &[EntityId]) -> Result<(), EditError> {
        self.check_editable(objects)?;
        let before = self.map().clone();
        let instances = objects
            .iter()
            .filter_map(|&id| before.tiling.as_ref()?.instance(before.entities.get(id)?));
        for instance in instances.filter(|instance| instance.object.data.template.is_some()) {
            self.map_mut().entities.insert(instance.detached());
        }
        Ok(())
    }

    /// Drops all that objects override of their templates.
    pub fn reset_objects(&mut self, objects: &[EntityId]) -> Result<(), EditError> {
        self.change_entities(objects, |entity| {
            let Some(object) = entity.object_mut().filter(|own| own.data.template.is_some()) else {
                return;
            };
            let ObjectData { number, template, extra, .. } = std::mem::take(&mut object.data);
            (object.data, object.has_blank_name) =
                (ObjectData { number, template, extra, ..ObjectData::default() }, false);
            (entity.name, entity.properties) = Default::default();
        })
    }
}
