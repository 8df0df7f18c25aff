//! Every problem of a world, kept current at a cost that follows what has changed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::reach::way_problems;
use super::undecided::undecided;
use super::{Problem, problems, problems_since};
use crate::storage::ReadError;
use crate::world::World;

/// What one map breaks by itself.
struct MapFindings {
    problems: Vec<Problem>,
    /// The ground under every structure has been looked at.
    is_complete: bool,
}

pub struct Audit {
    world: World,
    maps: Vec<Arc<MapFindings>>,
    /// Each with the index of its map: by map, those of the whole map first, then by place.
    pub problems: Vec<(usize, Problem)>,
    pub is_complete: bool,
}

impl Audit {
    pub fn of(world: &World) -> Result<Self, ReadError> {
        Self::since(world, None, true)
    }

    /// Looks again at no more of each map than has changed since `last`. Unless `thorough`, it reads
    /// no more than that in any case, and leaves reach unchecked.
    pub fn since(world: &World, last: Option<&Self>, thorough: bool) -> Result<Self, ReadError> {
        let catalog = &world.catalog;
        let last = last.filter(|last| {
            let old = &last.world.catalog;
            (&old.structures, &old.units, &old.movements)
                == (&catalog.structures, &catalog.units, &catalog.movements)
                && (&old.terrains, &old.routes) == (&catalog.terrains, &catalog.routes)
        });
        let known = FxHashMap::from_iter(last.into_iter().flat_map(|last| {
            last.world.maps().zip(&last.maps).map(|(map, findings)| (map.key, (map, findings)))
        }));
        let has_same_names = last.is_some_and(|last| last.world.catalog == *catalog);
        let maps = world.maps().map(|map| {
            let known = known.get(&map.key).filter(|(old, findings)| {
                old.grid() == map.grid() && (findings.is_complete || !thorough)
            });
            let (problems, is_complete) = match known {
                Some(&(old, findings)) if has_same_names && std::ptr::eq(old, map) => {
                    return Ok(findings.clone());
                }
                Some((old, findings)) => {
                    (problems_since(catalog, map, old, &findings.problems)?, findings.is_complete)
                }
                None if thorough => (problems(catalog, map)?, true),
                None => (problems_since(catalog, map, map, &[])?, false),
            };
            Ok(Arc::new(MapFindings { problems, is_complete }))
        });
        let maps: Vec<_> = maps.collect::<Result<_, ReadError>>()?;
        let mut problems = way_problems(world, thorough)?;
        // An entrance that is blocked is met from both sides.
        let order =
            |(map, problem): &(usize, Problem)| (*map, problem.order(), problem.message.clone());
        problems.sort_by_cached_key(order);
        problems.dedup();
        problems.extend(undecided(world));
        problems
            .extend(super::properties::class_problems(&catalog.types).map(|problem| (0, problem)));
        for (index, findings) in maps.iter().enumerate() {
            problems.extend(findings.problems.iter().map(|problem| (index, problem.clone())));
        }
        // A stamp is only a piece of a level.
        problems.retain(|(map, problem)| {
            world.map(*map).stamp.is_none() || problem.kind == super::ProblemKind::Conflict
        });
        problems.sort_by_key(|(map, problem)| (*map, problem.order()));
        let is_complete = thorough && maps.iter().all(|findings| findings.is_complete);
        Ok(Self { world: world.clone(), maps, problems, is_complete })
    }

    /// The world that it is about, which its indices of maps refer to.
    pub fn world(&self) -> &World {
        &self.world
    }
}
