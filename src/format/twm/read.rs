//! Reading a `.twm`. The index and the entities are read at once, each chunk when first needed.

use std::io::{Read, Seek};
use std::sync::Arc;

use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::blocks::BlockReader;
use super::layout::{Header, MapHeader, Slot, Squares};
use crate::format::Cause;
use crate::format::error::At;
use crate::format::records::{EntityRecords, add_entities, value_check, world_of};
use crate::grid::CellRect;
use crate::storage::{Chunk, ChunkEdge, ChunkSource, Extent, Packed, Plane, ReadError, Stored};
use crate::world::{Catalog, Entity, Map, PlaneId, World};

/// The most that the header, or one region's entities, may decompress to.
const MAX_RECORD_BYTES: usize = 256 << 20;

pub fn read<R: Read + Seek + Send + 'static>(source: R) -> Result<World, Cause> {
    let (blocks, Slot::Block(header)) = BlockReader::new(source)? else {
        return Err(Cause::Damaged("the header".into()));
    };
    let blocks = Arc::new(blocks);
    let Header { catalog, game_memory, maps } =
        read_record(&blocks, header, || "the header".into())?;
    world_of(catalog, game_memory, maps, |map, catalog| read_map(map, catalog, &blocks))
}

fn read_record<T: DeserializeOwned>(
    blocks: &BlockReader<impl Read + Seek>,
    extent: Extent,
    what: impl Fn() -> String,
) -> Result<T, Cause> {
    let bytes = blocks.read(extent, MAX_RECORD_BYTES, &what)?;
    serde_json::from_slice(&bytes).map_err(|error| Cause::invalid(what(), error))
}

fn read_map<R: Read + Seek + Send + 'static>(
    header: MapHeader,
    catalog: &Arc<Catalog>,
    blocks: &Arc<BlockReader<R>>,
) -> Result<Map, Cause> {
    let edge = ChunkEdge::new(header.chunk_edge)
        .ok_or("it is not a power of two from 16 to 256")
        .at("chunk_edge")?;
    let mut map = header.settings.into_blank_map(catalog, edge)?;
    let planes: Vec<_> = catalog.planes().collect();
    let (offset, len, checksum) = header.directory;
    let index =
        Index::read(blocks, Extent { offset, len, checksum }, Squares::pages(&map), planes.len())?;

    for (column, &plane) in planes.iter().enumerate() {
        let source =
            Arc::new(PlaneSource { blocks: blocks.clone(), catalog: catalog.clone(), plane });
        let check = value_check(catalog, plane);
        let uniform =
            |cells: &CellRect| index.uniform(cells, column).filter(|&value| check(value).is_ok());
        let chunk = |cells: &CellRect| match index.slot(cells, column) {
            Slot::Value(value) => {
                check(value).map(|()| Chunk::Uniform(value)).at(source.describe(cells))
            }
            Slot::Block(extent) => {
                Ok(Chunk::Stored(Arc::new(Stored::new(source.clone(), extent, cells.clone()))))
            }
        };
        map.set_plane(plane, Plane::build(map.size(), edge, uniform, chunk)?);
    }

    add_entities(&mut map.entities, index.read_entities(blocks, catalog)?)?;
    if (map.entities.structure_count(), map.entities.unit_count())
        != (header.structures, header.units)
    {
        return Err(Cause::Damaged("the count of structures and units".into()));
    }
    Ok(map)
}

/// Both levels of a map's index. Each page or region has a slot per plane, and then one more.
struct Index {
    pages: Squares,
    slots_each: usize,
    directory: Vec<Slot>,
    /// The slots of each page's regions, unless the page is one value per plane.
    regions: Vec<Option<Vec<Slot>>>,
}

impl Index {
    fn read(
        blocks: &BlockReader<impl Read + Seek>,
        at: Extent,
        pages: Squares,
        planes: usize,
    ) -> Result<Self, Cause> {
        let slots_each = planes + 1;
        let directory = blocks.read_slots(at, pages.count() * slots_each, || "the index".into())?;
        let regions =
            directory.chunks(slots_each).enumerate().map(|(page, slots)| match slots[planes] {
                Slot::Value(_) => Ok(None),
                Slot::Block(extent) => {
                    let what =
                        || format!("the index of the cells from {}", pages.square(page).origin());
                    blocks
                        .read_slots(extent, pages.regions(page).count() * slots_each, what)
                        .map(Some)
                }
            });
        let regions = regions.collect::<Result<_, _>>()?;
        Ok(Self { pages, slots_each, directory, regions })
    }

    /// The slot in `column` of the region that starts `cells`.
    fn slot(&self, cells: &CellRect, column: usize) -> Slot {
        let page = self.pages.index_of(cells.origin());
        match &self.regions[page] {
            Some(slots) => {
                slots[self.pages.regions(page).index_of(cells.origin()) * self.slots_each + column]
            }
            None => self.directory[page * self.slots_each + column],
        }
    }

    /// The value of `cells`, if they are a whole page that has just one.
    fn uniform(&self, cells: &CellRect, column: usize) -> Option<u32> {
        let page = self.pages.index_of(cells.origin());
        match self.slot(cells, column) {
            Slot::Value(value)
                if self.regions[page].is_none() && self.pages.square(page) == *cells =>
            {
                Some(value)
            }
            _ => None,
        }
    }

    fn read_entities(
        &self,
        blocks: &BlockReader<impl Read + Seek + Send>,
        catalog: &Catalog,
    ) -> Result<Vec<Entity>, Cause> {
        let mut extents = Vec::new();
        for (page, slots) in self.regions.iter().enumerate() {
            for (region, slots) in
                slots.iter().flat_map(|slots| slots.chunks(self.slots_each)).enumerate()
            {
                if let Some(&Slot::Block(extent)) = slots.last() {
                    extents.push((extent, self.pages.regions(page).square(region).origin()));
                }
            }
        }
        let regions = extents.into_par_iter().map(|(extent, origin)| {
            let what = || format!("the block of structures and units from {origin}");
            read_record::<EntityRecords>(blocks, extent, what)?.into_model(catalog)
        });
        Ok(regions.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }
}

struct PlaneSource<R> {
    blocks: Arc<BlockReader<R>>,
    catalog: Arc<Catalog>,
    plane: PlaneId,
}

impl<R> PlaneSource<R> {
    fn describe(&self, cells: &CellRect) -> String {
        format!("the {} chunk at {}", self.catalog.plane_name(self.plane), cells.origin())
    }
}

impl<R: Read + Seek + Send> ChunkSource for PlaneSource<R> {
    fn read_chunk(&self, extent: Extent, cells: &CellRect) -> Result<Vec<u32>, ReadError> {
        let len = cells.area() as usize;
        let read = || {
            let bytes =
                self.blocks.read(extent, Packed::max_bytes(len), || self.describe(cells))?;
            let values = Packed::values_from_bytes(&bytes, len)
                .ok_or_else(|| Cause::Damaged(self.describe(cells)))?;
            values
                .iter()
                .copied()
                .try_for_each(value_check(&self.catalog, self.plane))
                .at(self.describe(cells))?;
            Ok::<_, Cause>(values)
        };
        read().map_err(|cause| ReadError(cause.to_string().into()))
    }
}
