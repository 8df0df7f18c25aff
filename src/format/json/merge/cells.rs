//! Merging the planes of one map.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::{BASE, MergeSide, OURS, THEIRS, evident};
use crate::format::Cause;
use crate::format::error::At;
use crate::format::records::{plane_key, plane_with_key, value_check};
use crate::grid::{Cell, CellRect};
use crate::storage::{Plane, ReadError};
use crate::world::{Catalog, CellConflict, LayerId, Map, PlaneId, Scale};

/// With more than this in a map, their version of it is kept whole instead.
const MAX_CONFLICTS: usize = 100_000;
/// Up to this many in a plane are decided one by one, and more by squares of this side.
const MAX_SINGLE_CONFLICTS: usize = 50;
const SQUARE: u32 = 32;

/// A cell, with its value in the base, ours and theirs.
type Disputed = (Cell, [u32; 3]);

pub fn differ(a: &Plane, b: &Plane) -> Result<bool, ReadError> {
    if (a.size(), a.statistics()) != (b.size(), b.statistics()) {
        return Ok(true);
    }
    let (height, band) = (a.size().height(), a.edge().cells());
    for top in (0..height).step_by(band as usize).filter(|_| !a.is_blank()) {
        if a.rows(top..height.min(top + band))? != b.rows(top..height.min(top + band))? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// One side's version of a plane of the result.
#[derive(Clone, Copy)]
struct PlaneVersion<'a> {
    plane: &'a Plane,
    /// The codes that are others in the result.
    codes: Option<&'a BTreeMap<u32, u32>>,
}

impl PlaneVersion<'_> {
    fn recoded(self, value: u32) -> u32 {
        self.codes.and_then(|codes| codes.get(&value)).copied().unwrap_or(value)
    }

    fn values(self, cells: &CellRect) -> Result<Vec<u32>, ReadError> {
        Ok(self.plane.values_in(cells)?.into_iter().map(|value| self.recoded(value)).collect())
    }
}

impl<'a> MergeSide<'a> {
    /// `None` if its catalog lacks the kind.
    fn plane_with_key(self, key: &str) -> Option<PlaneId> {
        plane_with_key(key, &self.world.catalog).ok()
    }

    fn undecided(self, key: &str) -> impl Iterator<Item = &'a (Cell, [u32; 2])> {
        let id = self.plane_with_key(key);
        self.map
            .conflicts
            .iter()
            .filter(move |own| Some(own.plane) == id)
            .flat_map(|own| &own.cells)
    }
}

/// Gives `map` its planes and their conflicts, with a sentence for each that is new. If there are too
/// many, it returns those planes as they would be with their values instead.
pub fn merge(
    map: &mut Map,
    catalog: &Catalog,
    sides: [MergeSide; 3],
    sentences: &mut Vec<String>,
) -> Result<Option<Vec<(PlaneId, Plane)>>, Cause> {
    refuse_lost_work(map, catalog, sides)?;
    let (mut conflicts, mut own_sentences, mut all_theirs) = (Vec::new(), Vec::new(), Vec::new());
    let (blank, mut count) = (map.plane(PlaneId::Terrain).clone(), 0);
    for id in Vec::from_iter(map.planes(catalog)) {
        let key = plane_key(id, catalog);
        let own = sides.map(|side| {
            Some(PlaneVersion {
                plane: side.map.plane(side.plane_with_key(&key)?),
                codes: side.codes.get(&key),
            })
        });
        // A branch that deleted a kind which is kept has changed none of its cells.
        let base = own[BASE].unwrap_or(PlaneVersion { plane: &blank, codes: None });
        let versions = own.map(|version| version.unwrap_or(base));
        let undecided = FxHashSet::from_iter(sides[BASE].undecided(&key).map(|(cell, _)| *cell));
        let (plane, disputed) = merged_plane(&blank, versions, &undecided, OURS)?;
        if catalog.scale(id) != Scale::Amount && !plane.is_blank() {
            plane
                .tally(&map.all_cells())?
                .into_keys()
                .try_for_each(value_check(catalog, id))
                .at(&key)?;
        }
        map.set_plane(id, plane);
        count += disputed.len();
        if !disputed.is_empty() {
            all_theirs.push((id, versions, undecided));
        }
        let place = format!(
            "maps[{}].{}",
            map.name,
            map.layer_name(LayerId::Plane(id), catalog).to_lowercase()
        );
        let mut cells = still_undecided(sides, &key, versions);
        for &(cell, [base, ours, theirs]) in disputed.iter().take_while(|_| count <= MAX_CONFLICTS)
        {
            own_sentences.push(format!(
                "{place}, cell {cell}: {base} became {ours} in ours, and {theirs} in theirs"
            ));
            cells.insert((cell.y, cell.x), [ours, theirs]);
        }
        conflicts.extend(grouped(id, cells));
    }
    if count > MAX_CONFLICTS {
        let planes = all_theirs.into_iter().map(|(id, versions, undecided)| {
            Ok((id, merged_plane(&blank, versions, &undecided, THEIRS)?.0))
        });
        return planes.collect::<Result<_, Cause>>().map(Some);
    }
    map.conflicts = Arc::new(conflicts);
    sentences.append(&mut own_sentences);
    Ok(None)
}

/// Fails if a branch has painted a kind that the result lacks.
fn refuse_lost_work(map: &Map, catalog: &Catalog, sides: [MergeSide; 3]) -> Result<(), Cause> {
    for side in &sides[OURS..] {
        for id in side.world.catalog.planes().filter(|&id| !side.map.plane(id).is_blank()) {
            let key = plane_key(id, &side.world.catalog);
            let Err(reason) = plane_with_key(&key, catalog) else { continue };
            let base = sides[BASE]
                .plane_with_key(&key)
                .filter(|_| !std::ptr::eq(sides[BASE].map, side.map));
            if base
                .map_or(Ok(true), |base| differ(sides[BASE].map.plane(base), side.map.plane(id)))?
            {
                return Err(Cause::invalid(&map.name, reason));
            }
        }
    }
    Ok(())
}

/// Where the branches conflict it has the value of `winner`. It lists a few more of those cells than
/// can be kept, in order.
fn merged_plane(
    blank: &Plane,
    versions: [PlaneVersion; 3],
    undecided: &FxHashSet<Cell>,
    winner: usize,
) -> Result<(Plane, Vec<Disputed>), ReadError> {
    let disputed = Mutex::new(Vec::new());
    let uniform = |cells: &CellRect| {
        let [base, ours, theirs] =
            versions.map(|own| Some(own.recoded(own.plane.uniform_over(cells)?)));
        evident([base?, ours?, theirs?]).filter(|_| undecided.is_empty() || ours == theirs)
    };
    let values = |cells: &CellRect| {
        let [base, ours, theirs] = versions.map(|own| own.values(cells));
        let (base, ours, theirs, mut found) = (base?, ours?, theirs?, Vec::new());
        let merged = Vec::from_iter(cells.cells().enumerate().map(|(at, cell)| {
            let three = [base[at], ours[at], theirs[at]];
            let is_sure = |_: &u32| three[OURS] == three[THEIRS] || !undecided.contains(&cell);
            evident(three).filter(is_sure).unwrap_or_else(|| {
                found.push((cell, three));
                three[winner]
            })
        }));
        let mut disputed = disputed.lock().unwrap_or_else(PoisonError::into_inner);
        if disputed.len() <= MAX_CONFLICTS {
            disputed.append(&mut found);
        }
        Ok(merged)
    };
    let plane = Plane::build(blank.size(), blank.edge(), uniform, values)?;
    let mut disputed = disputed.into_inner().unwrap_or_else(PoisonError::into_inner);
    disputed.sort_unstable_by_key(|(cell, _): &Disputed| (cell.y, cell.x));
    Ok((plane, disputed))
}

/// The cells of earlier merges that neither branch has decided since, by row and column.
fn still_undecided(
    sides: [MergeSide; 3],
    key: &str,
    versions: [PlaneVersion; 3],
) -> BTreeMap<(u32, u32), [u32; 2]> {
    let cells = sides.map(|side| FxHashSet::from_iter(side.undecided(key).map(|(cell, _)| *cell)));
    let mut open = BTreeMap::new();
    for branch in [THEIRS, OURS] {
        for (cell, values) in sides[branch].undecided(key) {
            if evident(cells.each_ref().map(|own| own.contains(cell))) == Some(true) {
                open.insert((cell.y, cell.x), values.map(|value| versions[branch].recoded(value)));
            }
        }
    }
    open
}

fn grouped(
    plane: PlaneId,
    cells: BTreeMap<(u32, u32), [u32; 2]>,
) -> impl Iterator<Item = CellConflict> {
    let side = if cells.len() <= MAX_SINGLE_CONFLICTS { 1 } else { SQUARE };
    let mut squares = BTreeMap::<_, Vec<_>>::new();
    for ((y, x), values) in cells {
        squares.entry((y / side, x / side)).or_default().push((Cell::new(x, y), values));
    }
    squares.into_values().map(move |cells| CellConflict { plane, cells })
}
