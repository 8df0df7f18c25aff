//! What on a map breaks a rule. Such things are kept, and listed here.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::unknown_tiles::unknown_tiles;
use crate::art::{self, Gallery, TileArt};
use crate::grid::UnwrappedRect;
use crate::grid::{Cell, CellRect, CellSet};
use crate::storage::Plane;
use crate::storage::{Meter, ReadError};
use crate::walk::Walking;
use crate::world::{ArtSource, Catalog, Map, Placement, PlaneId, Position, Refusal, Sort};
use crate::world::{Code, Elevations, Entity, Medium};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ProblemKind {
    Overlap,
    OffMap,
    ForbiddenTerrain,
    Slope,
    UnderWater,
    Stranded,
    Stacking,
    SuspendedWrap,
    InertBarrier,
    BrokenLink,
    ExitToNowhere,
    BrokenInterior,
    NoStart,
    Unreachable,
    OneWayTrap,
    KeyBehindDoor,
    MissingKey,
    MissingArt,
    NotImported,
    UnknownTile,
    MissingTile,
    IdleRule,
    ResizedSheet,
    Conflict,
    BrokenReference,
    BadProperty,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    /// `None` for a problem of the whole map.
    pub position: Option<Position>,
}

impl Problem {
    pub fn at(kind: ProblemKind, position: Position, message: String) -> Self {
        Self { kind, message, position: Some(position) }
    }

    pub fn general(kind: ProblemKind, message: String) -> Self {
        Self { kind, message, position: None }
    }

    /// Problems of the whole map first, then floor by floor and row by row.
    pub(super) fn order(&self) -> impl Ord + use<> {
        self.position.map(|at| (at.floor, at.cell.y, at.cell.x))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.position.map_or(Ok(()), |position| write!(f, " at {position}"))
    }
}

/// Problems of the whole map first, then row by row.
pub fn problems(catalog: &Catalog, map: &Map) -> Result<Vec<Problem>, ReadError> {
    search(catalog, map, None, |_| true)
}

/// Like [`problems`], for a map that was `older` and then had the problems `known`. It reads the ground
/// only under what has changed or was wrong.
pub fn problems_since(
    catalog: &Catalog,
    map: &Map,
    older: &Map,
    known: &[Problem],
) -> Result<Vec<Problem>, ReadError> {
    if (map.grid(), map.relief.sea_level) != (older.grid(), older.relief.sea_level) {
        return problems(catalog, map);
    }
    let ground = [PlaneId::Terrain, PlaneId::Height, PlaneId::Ramp];
    let ground = ground.into_iter().chain(catalog.routes.codes().map(PlaneId::Route));
    let repainted = ground.flat_map(|id| map.plane(id).changes_since(older.plane(id)));
    // A cell slopes to its neighbours.
    let reach = 2 * i64::from(map.has_relief());
    let widened = |range: std::ops::Range<i64>| range.start - reach..range.end + reach;
    let repainted = repainted.map(|cells| cells.unwrapped()).flat_map(|UnwrappedRect { x, y }| {
        map.grid().copies(&UnwrappedRect { x: widened(x), y: widened(y) })
    });
    let repainted = CellSet::from_iter(repainted.map(|(cells, _)| cells));
    let changed = Placement { catalog, map }
        .standing_on(&repainted, 0)
        .into_iter()
        .chain(map.entities.not_in(&older.entities));
    // A ship or a harbour that has gone may strand what it held.
    let left = older
        .entities
        .not_in(&map.entities)
        .flat_map(|gone| Placement { catalog, map }.cells_of(gone));
    let suspects: FxHashSet<Cell> = changed
        .map(|entity| entity.position.cell)
        .chain(left)
        .chain(known.iter().filter_map(|problem| Some(problem.position?.cell)))
        .collect();
    let had_all_tiles = known.iter().all(|problem| problem.kind != ProblemKind::UnknownTile);
    search(catalog, map, had_all_tiles.then_some(older), |anchor| suspects.contains(&anchor))
}

/// The ground is checked under the structures whose anchors are `suspect`, and the tiles where they
/// differ from `sound`.
fn search(
    catalog: &Catalog,
    map: &Map,
    sound: Option<&Map>,
    suspect: impl Fn(Cell) -> bool,
) -> Result<Vec<Problem>, ReadError> {
    let rules = Placement { catalog, map };
    let mut found = unknown_tiles(map, sound)?;
    found.extend(super::properties::property_problems(catalog, map));
    found.extend(super::auto_tiles::auto_tile_problems(catalog, map)?);
    if let Err(cause) = map.grid().check_wrap() {
        found.push(Problem::general(
            ProblemKind::SuspendedWrap,
            format!(
                "The {} wrap is suspended: {cause}",
                if map.projection.is_by_columns() { "horizontal" } else { "vertical" }
            ),
        ));
    }
    found.extend(
        map.tiling
            .iter()
            .flat_map(|tiling| &tiling.notes)
            .map(|note| Problem::general(ProblemKind::NotImported, note.clone())),
    );
    // Searching round every structure would take ten times as long.
    let (mut first_on, mut rivals) = (FxHashMap::default(), FxHashMap::default());
    for structure in map.entities.all(Sort::Structures) {
        for cell in rules.cells_of(structure) {
            let first = *first_on.entry((cell, structure.position.floor)).or_insert(structure);
            if first.id != structure.id {
                rivals.extend([(first.id, structure), (structure.id, first)]);
            }
        }
    }
    // By place, so that neighbours share a read.
    let (everywhere, meter) =
        (CellRect { x: 0..u32::MAX, y: 0..u32::MAX }, Meter::start(map.size().cells()));
    let share = map.size().cells() / map.entities.total().max(1);
    let mut elevations = map.elevations_by(catalog, Plane::reader_in_passing);
    let has_rules = map.entities.total() > map.entities.count(Sort::Objects);
    for entity in has_rules.then(|| map.entities.within(everywhere)).into_iter().flatten() {
        meter.advance(share)?;
        let position = entity.position;
        let refusal = if entity.is_structure() {
            match rules.refuse_space(
                entity.kind,
                position,
                Some(entity.id),
                rivals.get(&entity.id).copied().into_iter(),
            ) {
                None if suspect(position.cell) => {
                    rules.refuse_ground(entity.kind, position, Some(entity.id), &mut elevations)?
                }
                refusal => refusal,
            }
        } else if !map.size().contains(position.cell) {
            Some(Refusal::OffMap(entity.title(catalog).into()))
        } else if entity
            .barrier()
            .is_some_and(|barrier| barrier.side(position.cell, map.grid()).is_none())
        {
            let (name, to) = (
                entity.kind_name(catalog),
                entity.barrier().map(|barrier| barrier.to).unwrap_or_default(),
            );
            let message =
                format!("{name} does nothing, as {} and {to} do not share an edge", position.cell);
            found.push(Problem::at(ProblemKind::InertBarrier, position, message));
            None
        } else if map.relief.sea_level > 0
            && matches!(entity.sort(), Sort::Things | Sort::Links)
            && suspect(position.cell)
            && elevations.is_flooded(position.cell)?
        {
            Some(Refusal::UnderWater(entity.title(catalog).into()))
        } else if entity.sort() != Sort::Units {
            rules.refuse_company(entity)
        } else {
            if suspect(position.cell) {
                found.extend(stranded(rules, entity, &mut elevations)?);
            }
            // A stack is reported once, by its second unit.
            let second = rules.units_at(position).nth(1).filter(|second| second.id == entity.id);
            second.and_then(|_| rules.refuse_stack(position))
        };
        found.extend(refusal.map(|refusal| {
            let kind = match refusal {
                Refusal::Overlap(..) => ProblemKind::Overlap,
                Refusal::OffMap(_) | Refusal::NoRoom(_) => ProblemKind::OffMap,
                Refusal::ForbiddenTerrain(..) => ProblemKind::ForbiddenTerrain,
                Refusal::Slope(_) => ProblemKind::Slope,
                Refusal::UnderWater(_) => ProblemKind::UnderWater,
                _ => ProblemKind::Stacking,
            };
            Problem::at(kind, position, refusal.to_string())
        }));
    }
    found.sort_by_key(Problem::order);
    Ok(found)
}

/// A unit may be where its way of moving can take it, in a structure that garrisons, or aboard a ship.
fn stranded(
    rules: Placement,
    unit: &Entity,
    elevations: &mut Elevations,
) -> Result<Option<Problem>, ReadError> {
    let (Placement { catalog, map }, position) = (rules, unit.position);
    let (movement, terrain) =
        (catalog.movement_of(unit.kind), Code(elevations.terrain().get(position.cell)?));
    let is_under_the_sea = map.relief.sea_level > 0 && elevations.get(position.cell)?.depth > 0;
    let is_open = movement.ground_cost(catalog, terrain, is_under_the_sea).is_some();
    // Most are settled by their terrain, which is far quicker than asking about their routes.
    if is_open && movement.routes.values().all(Option::is_some) {
        return Ok(None);
    }
    let can_be_here = |movement| {
        Ok::<_, ReadError>(
            !Walking::by(catalog, map, movement)
                .open_ground(&CellRect::of(position.cell).into())?
                .is_empty(),
        )
    };
    let harbour = rules.structure_at(position).and_then(|own| catalog.structures.by_code(own.kind));
    let ship = rules
        .units_at(position)
        .map(|other| catalog.movement_of(other.kind))
        .find(|other| other.medium == Medium::Water);
    if can_be_here(movement)?
        || harbour.is_some_and(|kind| kind.garrison)
        || movement.medium == Medium::Land && ship.map_or(Ok(false), can_be_here)?
    {
        return Ok(None);
    }
    let title = unit.title(catalog);
    Ok(Some(match is_open {
        true => {
            Problem::at(ProblemKind::Stranded, position, format!("{title} cannot be in a river"))
        }
        false if is_under_the_sea && !catalog.is_water(terrain) => Problem::at(
            ProblemKind::UnderWater,
            position,
            Refusal::UnderWater(title.into()).to_string(),
        ),
        false => {
            let ground =
                catalog.terrains.by_code(terrain).map_or("an empty cell", |kind| &kind.name);
            Problem::at(ProblemKind::Stranded, position, format!("{title} cannot be on {ground}"))
        }
    }))
}

/// The kinds whose art is missing or cannot be decoded.
pub fn art_problems(catalog: &Catalog, gallery: &Gallery) -> Vec<Problem> {
    gallery
        .faults(catalog)
        .into_iter()
        .map(|(kind, fault)| missing_art(format!("The art of {kind} cannot be shown: {fault}")))
        .collect()
}

/// The tilesets and pictures that are missing or cannot be decoded.
pub fn tile_problems(art: &TileArt) -> impl Iterator<Item = Problem> {
    art.faults.iter().cloned().map(missing_art)
}

/// Like [`tile_problems`], without decoding anything.
pub fn missing_files(map: &Map) -> impl Iterator<Item = Problem> {
    art::missing_files(map).into_iter().map(missing_art)
}

pub fn underlay_problem(source: &ArtSource, fault: &str) -> Problem {
    missing_art(format!("The underlay cannot be shown: {source}: {fault}"))
}

fn missing_art(message: String) -> Problem {
    Problem::general(ProblemKind::MissingArt, message)
}
