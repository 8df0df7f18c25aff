//! Reading what can still be read of a damaged `.twm`.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::read::read_entities;
use crate::format::{Cause, FileError, Opened, Scope, art_paths, open_part};
use crate::grid::{CellRect, CellSet, Span};
use crate::storage::{Paint, Plane, Progress, ReadError};
use crate::world::{CellField, FieldValues, Map, PlaneId, Rgb, World};

const LOST: Rgb = Rgb([255, 40, 160]);

/// Returns the world, and each damage in words. The cells that have lost a value or their entities are
/// marked in a new field, so that nobody takes them for empty land.
pub fn salvage(path: &Path) -> Result<(World, Vec<String>), FileError> {
    let Opened { mut world, registers, .. } = open_part(path, Scope::NoEntities)?;
    let (Some(source), catalog) = (world.source.take(), world.catalog.clone()) else {
        return Ok((world, Vec::new()));
    };
    let (mut losses, mut field) = (BTreeSet::new(), None);
    for (index, register) in registers.iter().enumerate() {
        let (map, mut lost) = (world.map_mut(index), Vec::new());
        for id in Vec::from_iter(map.planes(&catalog)) {
            let plane = what_is_left(map.plane(id), &mut lost)
                .map_err(|error| Cause::from(error).opening(path))?;
            map.set_plane(id, plane);
        }
        for district in &register.districts {
            if let Err(cause) = read_entities(map, &[*district], &catalog, &source) {
                let span = |start: u32, side: u32| {
                    start.min(side)..start.saturating_add(district.2).min(side)
                };
                lost.push((
                    CellRect {
                        x: span(district.0, map.size().width()),
                        y: span(district.1, map.size().height()),
                    },
                    cause.to_string(),
                ));
            }
        }
        losses.extend(lost.iter().map(|(_, cause)| format!("{}: {cause}", map.name)));
        if !lost.is_empty() && !map.is_of_rooms() {
            field = field.or_else(|| {
                world
                    .catalog_mut()
                    .fields
                    .add("Lost", CellField { colour: LOST, values: FieldValues::Flag })
            });
            field
                .map_or(Ok(()), |field| mark(world.map_mut(index), PlaneId::Field(field), lost))
                .map_err(|error| Cause::from(error).opening(path))?;
        }
    }
    world.spell_maps_exactly();
    // Only now have the objects been read. All other paths are whole already.
    world.relocate_art(art_paths::as_read_from(path));
    Ok((world, losses.into_iter().collect()))
}

fn what_is_left(plane: &Plane, lost: &mut Vec<(CellRect, String)>) -> Result<Plane, ReadError> {
    let (lost, progress) = (Mutex::new(lost), Progress::current());
    let values = |cells: &CellRect| {
        plane.values_in(cells).or_else(|error| {
            if error.can_retry || progress.is_cancelled() {
                return Err(error);
            }
            lost.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((cells.clone(), error.to_string()));
            Ok(vec![0; cells.area() as usize])
        })
    };
    Plane::build(plane.size(), plane.edge(), |cells| plane.uniform_over(cells), values)
}

fn mark(map: &mut Map, plane: PlaneId, lost: Vec<(CellRect, String)>) -> Result<(), ReadError> {
    let cells: CellSet = lost
        .into_iter()
        .flat_map(|(CellRect { x, y }, _)| y.map(move |y| Span { y, x: x.clone() }))
        .collect();
    map.paint(plane, &cells, Paint::Set(1))
}
