//! Reading a `.twm`: the header and the directories at once, and all else when it is first needed.

use std::sync::Arc;

use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::Register;
use super::districts::Square;
use super::index::{Parser, pages};
use super::layout::stored_planes;
use super::layout::{District, Header, MapHeader, PREAMBLE_BYTES, Preamble, Slot, unpacked};
use crate::format::error::At;
use crate::format::records::{
    AnyTilingRecord, EntityRecords, ObjectRecord, TilingRecord, WorldParts, add_entities,
    check_entity_count,
};
use crate::format::{Cause, Counts, Opened, Origin, Scope, version_1};
use crate::grid::{Cell, CellSet};
use crate::storage::{Area, ChunkEdge, Extent, Page, Plane, Shelf, Source};
use crate::world::MAX_HEIGHT;
use crate::world::{Catalog, Map, Placement, PlaneId, Scale, Tilesets};

/// `start` is the first bytes of the file.
pub fn read(source: Arc<Source>, start: &[u8], scope: Scope) -> Result<Opened, Cause> {
    let found = source.size();
    let preamble = start
        .first_chunk::<PREAMBLE_BYTES>()
        .ok_or_else(|| Cause::CutOff(format!("after {found} bytes")))?;
    let Preamble { version, file_len, header } = Preamble::from_bytes(preamble)?;
    if found < file_len {
        return Err(Cause::CutOff(format!("after {found} of its {file_len} bytes")));
    }
    if found > file_len {
        return Err(Cause::invalid(
            format!("byte {file_len}"),
            "something was added past the end of the world",
        ));
    }
    let Slot::Block(header) = header else { return Err(Cause::Damaged("the header".into())) };
    let header = source.block(header, || "the header".into())?;
    match version {
        1 => read_world::<version_1::TilingRecord>(
            record(&header, "the header")?,
            version,
            source,
            scope,
        ),
        _ => read_world::<TilingRecord>(record(&header, "the header")?, version, source, scope),
    }
}

fn read_world<T: AnyTilingRecord>(
    Header { catalog, game_memory, tilesets, conflicts, maps }: Header<T>,
    version: u32,
    source: Arc<Source>,
    scope: Scope,
) -> Result<Opened, Cause> {
    // Or one block could be listed, and so unpacked, a million times.
    if maps.iter().map(MapHeader::bytes).sum::<u64>() > source.size() {
        return Err(Cause::invalid("the header", "it lists more blocks than the file holds"));
    }

    let counts = maps.iter().map(MapHeader::counts).collect();
    let registers = maps
        .iter()
        .map(|map| Register { districts: map.districts.clone(), gazetteer: map.gazetteer, version })
        .collect();
    let parts = WorldParts { catalog, game_memory, tilesets, conflicts };
    let mut world = parts.into_world(maps, |map, catalog, tilesets| {
        read_map(map, version, (catalog, tilesets), &source, scope)
    })?;

    world.source = Some(source);
    Ok(Opened { counts, registers, ..Opened::new(world, Origin::Ours { version }) })
}

pub(super) fn record<T: DeserializeOwned>(compressed: &[u8], what: &str) -> Result<T, Cause> {
    let bytes = unpacked(compressed).ok_or_else(|| Cause::Damaged(what.into()))?;
    serde_json::from_slice(&bytes).at(what)
}

fn read_map<T: AnyTilingRecord>(
    header: MapHeader<T>,
    version: u32,
    (catalog, tilesets): (&Catalog, &mut Tilesets),
    source: &Arc<Source>,
    scope: Scope,
) -> Result<Map, Cause> {
    let counts = header.counts();
    check_entity_count(counts.total())?;
    let MapHeader { settings, heights, territory, chunk_edge, directory, mut districts, .. } =
        header;
    let edge = ChunkEdge::new(chunk_edge)
        .ok_or("it is not a power of two from 16 to 256")
        .at("chunk_edge")?;
    let mut map = settings.into_blank_map(catalog, tilesets, edge)?;

    let (directory, what) = (directory.into(), "a map's directory");
    let stored = stored_planes(&map, catalog, heights, territory);
    let shelves = stored.iter().map(|&plane| shelf(catalog, plane, source)).collect();
    let planes =
        read_planes(&source.block(directory, || what.into())?, directory, &map, shelves, source);
    for (id, plane) in
        stored.into_iter().zip(planes.ok_or_else(|| source.damaged(what, directory))?)
    {
        map.set_plane(id, plane);
    }

    let near = match scope {
        Scope::Everything => None,
        Scope::NoEntities => Some(Vec::new()),
        Scope::EntitiesAt(cell) => Some(
            Placement { catalog, map: &map }
                .anchors_near(&CellSet::from_iter(map.size().contains(cell).then_some(cell))),
        ),
    };
    if let Some(near) = &near {
        districts.retain(|&District(x, y, side, _)| {
            near.iter()
                .any(|cells| cells.intersects(&Square { corner: Cell::new(x, y), side }.cells()))
        });
    }
    read_entities(&mut map, &districts, version, catalog, source)?;
    if near.is_none() && Counts::of(&map) != counts {
        return Err(Cause::Damaged("the count of entities".into()));
    }
    Ok(map)
}

fn shelf(catalog: &Catalog, plane: PlaneId, source: &Arc<Source>) -> Arc<Shelf> {
    let allowed = match catalog.scale(plane) {
        Scale::Amount => None,
        Scale::Height => Some(vec![true; usize::from(MAX_HEIGHT) + 1]),
        Scale::Flag => Some(vec![true; 2]),
        Scale::Named(names) => {
            let mut allowed =
                vec![false; names.iter().map(|(code, _)| code.0 as usize).max().unwrap_or(0) + 1];
            names
                .iter()
                .map(|(code, _)| code.0)
                .chain([0])
                .for_each(|value| allowed[value as usize] = true);
            Some(allowed)
        }
    };
    Arc::new(Shelf {
        source: source.clone(),
        plane_name: catalog.plane_name(plane).into(),
        allowed,
    })
}

/// `None` if the directory is not what it should be.
fn read_planes(
    directory: &[u8],
    at: Extent,
    map: &Map,
    shelves: Arc<[Arc<Shelf>]>,
    source: &Arc<Source>,
) -> Option<Vec<Plane>> {
    let (root, bytes) = (Area::root(map.size(), map.chunk_edge()), unpacked(directory)?);
    let (mut parser, mut indexed) =
        (Parser { bytes: &bytes, offset: at.offset, pages: &[] }, Vec::new());
    for area in pages(&root) {
        let [Slot::Block(extent), Slot::Block(whole)] = [parser.slot()?, parser.slot()?] else {
            continue;
        };
        if whole.offset > extent.offset || whole.end() != extent.end() {
            return None;
        }
        let (cells, plane_count, shelves) = (area.cells.clone(), shelves.len(), shelves.clone());
        let parse = move |compressed: &[u8]| {
            let bytes = unpacked(compressed)?;
            let (are_mixed, bytes) = bytes.split_at_checked(shelves.len())?;
            let mut parser = Parser { bytes, offset: extent.offset, pages: &[] };
            let children = |(plane, shelf): (usize, _)| {
                if are_mixed[plane] == 0 {
                    Some(None)
                } else {
                    parser.children(&area, shelf, plane).map(Some)
                }
            };
            let planes: Option<_> = shelves.iter().enumerate().map(children).collect();
            planes.filter(|_| parser.bytes.is_empty())
        };
        indexed.push((
            (cells.y.start, cells.x.start),
            Page::new(source.clone(), [extent, whole], plane_count, cells, Box::new(parse)),
        ));
    }
    parser.pages = &indexed;
    let roots = shelves.iter().enumerate().map(|(plane, shelf)| parser.node(&root, shelf, plane));
    let planes: Option<_> =
        roots.map(|node| Some(Plane::with_root(map.size(), map.chunk_edge(), node?))).collect();
    planes.filter(|_| parser.bytes.is_empty())
}

pub(super) fn read_entities(
    map: &mut Map,
    districts: &[District],
    version: u32,
    catalog: &Catalog,
    source: &Source,
) -> Result<(), Cause> {
    let what = |at: usize| {
        format!("the block of entities from {}", Cell::new(districts[at].0, districts[at].1))
    };
    let (extents, mut blocks) =
        (Vec::from_iter(districts.iter().map(|district| district.3.into())), Vec::new());
    source.blocks(&extents, what, |at, bytes| blocks.push((at, bytes.to_vec())))?;
    let parsed = blocks.into_par_iter().map(|(at, bytes)| match version {
        1 => {
            record::<EntityRecords<version_1::ObjectRecord>>(&bytes, &what(at))?.into_model(catalog)
        }
        _ => record::<EntityRecords<ObjectRecord>>(&bytes, &what(at))?.into_model(catalog),
    });
    add_entities(map, parsed.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}
