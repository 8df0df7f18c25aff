//! Writing a `.twm`. Chunks are compressed already, so most of it is copying.

use std::io::{self, Seek, Write};

use rayon::prelude::*;

use super::districts;
use super::gazetteer::Gazetteer;
use super::index::{Listing, PAGE_LEVEL, Section, pages};
use super::layout::stored_planes;
use super::layout::{District, Header, MapHeader, PREAMBLE_BYTES, Preamble, Slot, packed};
use crate::format::records::{EntityRecords, MapSettings, SORTS_IN_FILES, WorldParts};
use crate::format::{Cause, VERSION};
use crate::storage::{Area, Blocking, Extent, Meter, Node, Page, Plane, ReadError};
use crate::world::PlaneId;
use crate::world::{Catalog, Map, Sort, World};

/// Pages are put together on all cores, about this many cells at a time.
const CELLS_AT_ONCE: u64 = 1 << 23;

struct Blocks<W> {
    out: W,
    offset: u64,
}

impl<W: Write> Blocks<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.offset += bytes.len() as u64;
        self.out.write_all(bytes)
    }

    fn append(&mut self, compressed: &[u8]) -> io::Result<Extent> {
        let extent = Extent::of(compressed, self.offset);
        self.write(compressed).map(|()| extent)
    }

    /// Returns where its index is, and where all of it is.
    fn append_section(
        &mut self,
        Section { bytes, index, whole }: Section,
    ) -> io::Result<[Extent; 2]> {
        let placed =
            [index, whole].map(|extent| Extent { offset: self.offset + extent.offset, ..extent });
        self.write(&bytes).map(|()| placed)
    }
}

/// Writes a world as a `.twm`. Paths in it are written as the world has them.
pub fn write(world: &World, out: impl Write + Seek + Send) -> Result<(), Cause> {
    let (catalog, mut blocks) = (&world.catalog, Blocks { out, offset: 0 });
    blocks.write(&[0; PREAMBLE_BYTES])?;
    let maps =
        world.maps().map(|map| write_map(map, catalog, &mut blocks)).collect::<Result<_, _>>()?;
    let WorldParts { catalog, game_memory, tilesets, conflicts } = WorldParts::of(world);
    let header = Header { catalog, game_memory, tilesets, conflicts, maps };
    let header = blocks.append(&compressed_json(&header)?)?;
    blocks.out.rewind()?;
    Ok(blocks.out.write_all(
        &Preamble { version: VERSION, file_len: blocks.offset, header: Slot::Block(header) }
            .to_bytes(),
    )?)
}

fn compressed_json(record: &impl serde::Serialize) -> Result<Vec<u8>, Cause> {
    Ok(packed(&serde_json::to_vec(record).map_err(io::Error::from)?)?)
}

fn write_map(
    map: &Map,
    catalog: &Catalog,
    blocks: &mut Blocks<impl Write + Send>,
) -> Result<MapHeader, Cause> {
    let heights = map.planes(catalog).any(|id| id.is_of_relief() && !map.plane(id).is_blank());
    let territory = !map.plane(PlaneId::Territory).is_blank();
    let planes = Vec::from_iter(
        stored_planes(map, catalog, heights, territory).into_iter().map(|id| map.plane(id)),
    );
    let root = Area::root(map.size(), map.chunk_edge());
    let meter = Meter::start(root.cells.area());
    let compress_entities = || {
        let mut divided = districts::divide(map.entities.iter().collect(), map.size());
        // Row by row, so that one request takes the four that meet at a corner.
        divided.sort_by_key(|(square, _)| (square.corner.y, square.corner.x));
        divided
            .into_par_iter()
            .map(|(square, entities)| {
                Ok((square, compressed_json(&EntityRecords::of(&entities, catalog))?))
            })
            .collect::<Result<Vec<_>, Cause>>()
    };
    let (page_slots, entities) =
        rayon::join(|| write_pages(&planes, &root, &meter, blocks), compress_entities);
    let page_slots = page_slots?;
    let mut districts = Vec::new();
    for (square, bytes) in entities? {
        districts.push(District(
            square.corner.x,
            square.corner.y,
            square.side,
            blocks.append(&bytes)?.into(),
        ));
    }

    let mut directory = Listing::default();
    for plane in planes {
        directory
            .add(plane.descend::<Blocking>(root.cells.origin(), root.level)?.0, root.clone())?;
    }
    let directory = directory
        .into_section(page_slots.into_iter().flatten().flat_map(Slot::to_bytes).collect())?;
    let counts = SORTS_IN_FILES.iter().map(|&sort| (sort, map.entities.count(sort)));
    let counts =
        counts.filter(|&(sort, count)| count > 0 || matches!(sort, Sort::Structures | Sort::Units));
    Ok(MapHeader {
        settings: MapSettings::of(map, catalog),
        heights,
        territory,
        chunk_edge: map.chunk_edge().cells(),
        counts: counts.map(|(sort, count)| (sort.plural(), count.into())).collect(),
        directory: blocks.append_section(directory)?[0].into(),
        districts,
        gazetteer: Gazetteer::of(map, catalog)
            .map(|names| Ok::<_, Cause>(blocks.append(&compressed_json(&names)?)?))
            .transpose()?
            .map(Into::into),
    })
}

/// Each batch is written while the next is put together.
fn write_pages(
    planes: &[&Plane],
    root: &Area,
    meter: &Meter,
    blocks: &mut Blocks<impl Write + Send>,
) -> Result<Vec<[Slot; 2]>, Cause> {
    let pages = pages(root);
    let at_once = pages.first().map_or(1, |page| CELLS_AT_ONCE / page.cells.area()).max(2) as usize;
    let (mut slots, mut ready) = (Vec::new(), Vec::new());
    for batch in pages.chunks(at_once).chain([&[][..]]) {
        let write = |section: Option<Section>| {
            section.map_or(Ok([Slot::EMPTY; 2]), |section| {
                Ok(blocks.append_section(section)?.map(Slot::Block))
            })
        };
        let (written, next) = rayon::join(
            || ready.into_iter().map(write).collect::<io::Result<Vec<_>>>(),
            || {
                batch
                    .par_iter()
                    .map(|page| {
                        meter.advance(page.cells.area()).and_then(|()| page_section(planes, page))
                    })
                    .collect::<Result<Vec<_>, _>>()
            },
        );
        slots.extend(written?);
        ready = next?;
    }
    Ok(slots)
}

/// `None` if each plane has one value all over the page.
fn page_section(planes: &[&Plane], page: &Area) -> Result<Option<Section>, ReadError> {
    let nodes = planes
        .iter()
        .map(|plane| Ok(plane.descend::<Blocking>(page.cells.origin(), PAGE_LEVEL)?.0));
    let nodes = nodes.collect::<Result<Vec<_>, ReadError>>()?;
    if nodes.iter().all(|node| node.uniform_value().is_some()) {
        return Ok(None);
    }
    if let Some(unchanged) = Page::unchanged_under(&nodes) {
        let (bytes, [index, whole]) = unchanged.stored()?;
        return Ok(Some(Section {
            bytes,
            index: Extent { offset: index.offset - whole.offset, ..index },
            whole: Extent { offset: 0, ..whole },
        }));
    }
    let (mut listing, is_mixed) =
        (Listing::default(), |node: &&Node| node.uniform_value().is_none());
    nodes.iter().copied().filter(is_mixed).try_for_each(|node| listing.add_children(node, page))?;
    listing.into_section(nodes.iter().map(|node| u8::from(is_mixed(node))).collect()).map(Some)
}
