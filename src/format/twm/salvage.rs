//! Keeping what can still be read of a `.twm` that is damaged, or gone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::read::read_entities;
use crate::format::{Cause, FileError, Opened, Scope, art_paths, open_part};
use crate::grid::{CellRect, CellSet, Span};
use crate::storage::{Paint, Plane, Progress, ReadError};
use crate::world::{CellField, FieldValues, Map, MapKey, PlaneId, Rgb, World};

const LOST: Rgb = Rgb([255, 40, 160]);

/// The cells that have lost a value or their entities.
#[derive(Default)]
pub struct LostCells {
    /// Each rectangle once, by its rows and then its columns.
    cells: FxHashMap<MapKey, BTreeSet<[u32; 4]>>,
    /// Each in words.
    pub causes: BTreeSet<String>,
}

impl LostCells {
    fn add(&mut self, map: &Map, CellRect { x, y }: &CellRect, cause: impl std::fmt::Display) {
        self.cells.entry(map.key).or_default().insert([y.start, y.end, x.start, x.end]);
        self.causes.insert(format!("{}: {cause}", map.name));
    }

    /// Marks them in a new field, so that nobody takes them for empty land. Returns how many there are.
    pub fn mark(&self, world: &mut World) -> Result<u64, ReadError> {
        let lost = world.maps().enumerate().filter(|(_, map)| !map.is_of_rooms());
        let lost = lost.filter_map(|(index, map)| {
            Some((index, joined(self.cells.get(&map.key)?).intersection(&map.all_cells())))
        });
        let lost = Vec::from_iter(lost);
        if lost.is_empty() {
            return Ok(0);
        }
        let kind = CellField { colour: LOST, values: FieldValues::Flag };
        let field = world.catalog_mut().fields.add("Lost", kind).ok_or_else(|| {
            ReadError::lasting("the catalog has no room for a field that marks what is lost")
        })?;
        for (index, cells) in &lost {
            world.map_mut(*index).paint(PlaneId::Field(field), cells, Paint::Set(1))?;
        }
        Ok(lost.iter().map(|(_, cells)| cells.len()).sum())
    }
}

/// Neighbours are joined first, as a vast map that is mostly lost has a million of them.
fn joined(rectangles: &BTreeSet<[u32; 4]>) -> CellSet {
    let mut bands = BTreeMap::<_, Vec<std::ops::Range<u32>>>::new();
    for &[top, bottom, left, right] in rectangles {
        let runs = bands.entry((top, bottom)).or_default();
        match runs.last_mut().filter(|last| last.end == left) {
            Some(last) => last.end = right,
            None => runs.push(left..right),
        }
    }
    let rows =
        bands.iter().flat_map(|(&(top, bottom), runs)| (top..bottom).map(move |y| (y, runs)));
    rows.flat_map(|(y, runs)| runs.iter().map(move |x| Span { y, x: x.clone() })).collect()
}

/// Returns the world, with its losses marked, and each damage in words.
pub fn salvage(path: &Path) -> Result<(World, Vec<String>), FileError> {
    let Opened { mut world, registers, .. } = open_part(path, Scope::NoEntities)?;
    let Some(source) = world.source.take() else { return Ok((world, Vec::new())) };
    let unread = |error| Cause::from(error).opening(path);
    let mut losses = rebuild_planes(&mut world, |error| !error.can_retry).map_err(unread)?;
    let catalog = world.catalog.clone();
    for (map, register) in world.maps_mut().zip(&registers) {
        for district in &register.districts {
            if let Err(cause) =
                read_entities(map, &[*district], register.version, &catalog, &source)
            {
                let span = |start: u32, side: u32| {
                    start.min(side)..start.saturating_add(district.2).min(side)
                };
                let cells = CellRect {
                    x: span(district.0, map.size().width()),
                    y: span(district.1, map.size().height()),
                };
                losses.add(map, &cells, cause);
            }
        }
    }
    losses.mark(&mut world).map_err(unread)?;
    world.spell_maps_exactly();
    // Only now have the objects been read. All other paths are whole already.
    art_paths::locate_art(&mut world, path);
    Ok((world, losses.causes.into_iter().collect()))
}

/// Makes an open world do without its file or its server. What can still be had from there is read first.
pub fn drop_the_unreadable(world: &mut World) -> Result<LostCells, ReadError> {
    let copy = world.source.take().and_then(|source| source.copy().cloned());
    // Or every chunk would wait for a server that is silent.
    let original = copy.as_ref().and_then(|copy| {
        let error = copy.fill().err()?;
        copy.original()
            .is_ok_and(|original| original.is_remote())
            .then(|| copy.replace_original(Err(error)))
    });
    let losses = rebuild_planes(world, |_| true);
    if let Some((copy, original)) = copy.zip(original) {
        _ = copy.replace_original(original);
    }
    losses
}

/// A chunk that fails with an error which `is_final` becomes blank.
fn rebuild_planes(
    world: &mut World,
    is_final: fn(&ReadError) -> bool,
) -> Result<LostCells, ReadError> {
    let catalog = world.catalog.clone();
    let losses = Mutex::new(LostCells::default());
    let progress = Progress::current();
    for map in world.maps_mut() {
        for id in Vec::from_iter(map.planes(&catalog)) {
            Progress::announce(catalog.plane_name(id));
            let old = map.plane(id);
            let values = |cells: &CellRect| match old.values_in(cells) {
                Err(error) if is_final(&error) && !progress.is_cancelled() => {
                    losses.lock().unwrap_or_else(PoisonError::into_inner).add(map, cells, error);
                    Ok(vec![0; cells.area() as usize])
                }
                values => values,
            };
            let new =
                Plane::build(old.size(), old.edge(), |cells| old.uniform_over(cells), values)?;
            map.set_plane(id, new);
        }
    }
    Ok(losses.into_inner().unwrap_or_else(PoisonError::into_inner))
}
