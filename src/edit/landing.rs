//! Putting down an entity that broke a rule where it came from. An old problem never blocks an edit.

use std::mem::discriminant;

use rustc_hash::FxHashSet;

use crate::grid::CellSet;
use crate::storage::ReadError;
use crate::world::{Catalog, Entity, EntityId, Map, Placement, Refusal};

/// An entity on its way from one place to another.
pub(super) struct Landing<'a> {
    /// The map as it was, and the entity on it.
    pub source: Placement<'a>,
    pub original: &'a Entity,
    /// Those that have come along with it, and have landed already.
    pub companions: &'a FxHashSet<EntityId>,
}

impl Landing<'_> {
    /// Like [`Map::place`], but only a new problem is refused.
    pub fn put(
        &self,
        mut entity: Entity,
        map: &mut Map,
        catalog: &Catalog,
    ) -> Result<Option<Refusal>, ReadError> {
        if let Some(refusal) = map.admit(catalog, &mut entity)?
            && !self.had_before(&refusal, &entity, Placement { catalog, map })?
        {
            return Ok(Some(refusal));
        }
        map.entities.insert(entity);
        Ok(None)
    }

    /// Whether `refusal`, of `entity` on `target`, is only of a problem that it had before.
    pub fn had_before(
        &self,
        refusal: &Refusal,
        entity: &Entity,
        target: Placement,
    ) -> Result<bool, ReadError> {
        let Self { source, original, companions } = *self;
        let meets_nothing_new = || {
            let old = FxHashSet::from_iter(rivals(source, original));
            rivals(target, entity).all(|id| companions.contains(&id) || old.contains(&id))
        };
        let is_like = |old: Option<Refusal>| {
            old.is_some_and(|old| discriminant(&old) == discriminant(refusal))
        };
        Ok(match refusal {
            Refusal::Overlap(..) => {
                rivals(source, original).next().is_some() && meets_nothing_new()
            }
            Refusal::NeverStack | Refusal::NoGarrison => {
                is_like(source.refuse_stack(original.position)) && meets_nothing_new()
            }
            Refusal::NoRoom(_) => is_like(source.refuse_company(original)),
            Refusal::OffMap(_) => sticks_out(source, original) && meets_nothing_new(),
            Refusal::ForbiddenTerrain(..) | Refusal::Slope(_) | Refusal::UnderWater(_) => {
                let mut ground = source.map.elevations(source.catalog);
                is_like(source.refuse_ground(
                    original.kind,
                    original.position,
                    None,
                    &mut ground,
                )?)
            }
            _ => false,
        })
    }
}

pub(super) fn sticks_out(rules: Placement, entity: &Entity) -> bool {
    rules.cells_of(entity).count() < entity.steps(rules.catalog, rules.map.grid()).count()
}

/// The others of its sort that are on any of its cells.
fn rivals<'a>(rules: Placement<'a>, entity: &'a Entity) -> impl Iterator<Item = EntityId> {
    let cells = CellSet::from_iter(rules.cells_of(entity));
    let sort = entity.sort();
    let standing = rules.standing_on(&cells, entity.position.floor).into_iter();
    standing
        .filter(move |other| other.sort() == sort && other.id != entity.id)
        .map(|other| other.id)
}
