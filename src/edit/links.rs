//! Making links, and changing one together with the one that leads back.

use super::{Draft, EditError};
use crate::world::{
    Body, Destination, Entity, EntityId, IdSource, Link, Refusal, Slope, Sort, Spot,
};

impl Draft {
    /// Fails if either cell has a link already, or is on a room map and holds no room.
    pub fn link(
        &mut self,
        [from, to]: [Spot; 2],
        slope: Slope,
        both_ways: bool,
        ids: &mut IdSource,
    ) -> Result<(), EditError> {
        if from == to {
            return Err(Refusal::LinkToItself.into());
        }
        let far = self.world.map(to.map);
        if far.is_of_rooms() && far.entities.first_at(to.position, Sort::Rooms).is_none() {
            return Err(Refusal::NoRoom("The end of the link".into()).into());
        }
        self.put_link(from, to, slope, ids)?;
        if both_ways { self.put_link(to, from, slope.reversed(), ids) } else { Ok(()) }
    }

    fn put_link(
        &mut self,
        from: Spot,
        to: Spot,
        slope: Slope,
        ids: &mut IdSource,
    ) -> Result<(), EditError> {
        let (link, catalog) =
            (Link { to: self.world.destination(to), slope }, self.world.catalog.clone());
        let map = self.world.map_mut(from.map);
        let entity =
            Entity::plain(map.entities.unused_id(ids), from.position, Body::Link(link.into()));
        map.place(&catalog, entity)?.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    /// Gives a link of this map another destination and slope, and puts or removes the one back.
    pub fn change_link(
        &mut self,
        id: EntityId,
        to: Destination,
        slope: Slope,
        both_ways: bool,
        ids: &mut IdSource,
    ) -> Result<(), EditError> {
        let (before, near) = (self.world.clone(), self.focus.map);
        let Some(entity) = before.map(near).entities.get(id) else { return Ok(()) };
        let (here, far) = (Spot::of((near, entity)), before.spot(&to));
        if far == Some(here) {
            return Err(Refusal::LinkToItself.into());
        }
        let old_back = before
            .link_back(near, entity)
            .and_then(|(map, back)| self.world.map_mut(map).entities.remove(back.id));
        self.map_mut()
            .entities
            .update(id, |entity| entity.body = Body::Link(Link { to, slope }.into()));
        let Some(far) = far.filter(|_| both_ways) else { return Ok(()) };
        // The old one keeps its id, its name and its properties.
        let Some(old_back) = old_back else {
            return self.put_link(far, here, slope.reversed(), ids);
        };
        let body =
            Body::Link(Link { to: before.destination(here), slope: slope.reversed() }.into());
        let back = Entity { position: far.position, body, ..Entity::clone(&old_back) };
        self.world
            .map_mut(far.map)
            .place(&before.catalog, back)?
            .map_or(Ok(()), |refusal| Err(refusal.into()))
    }
}
