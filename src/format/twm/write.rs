//! Writing a `.twm`.

use std::collections::BTreeMap;
use std::io::{self, Seek, Write};

use rayon::prelude::*;

use super::blocks::{BlockWriter, compress};
use super::layout::{Header, MapHeader, Slot, Squares};
use crate::format::Cause;
use crate::format::records::{CatalogRecord, EntityRecords, GameMemoryRecord, MapSettings};
use crate::storage::{Extent, Plane, Values};
use crate::world::{Catalog, Entity, Map, World};

/// The entities of one page, by region.
type PageEntities<'a> = BTreeMap<usize, Vec<&'a Entity>>;

/// What a slot will stand for, before it has a place in the file.
enum Content {
    Value(u32),
    Compressed(Vec<u8>),
}

pub fn write(world: &World, out: impl Write + Seek) -> Result<(), Cause> {
    let catalog = &world.catalog;
    let mut blocks = BlockWriter::new(out)?;
    let maps =
        world.maps().map(|map| write_map(map, catalog, &mut blocks)).collect::<Result<_, _>>()?;
    let game_memory = GameMemoryRecord::of(&world.game_memory, catalog);
    let header = blocks.append(&compressed_json(&Header {
        catalog: CatalogRecord::of(catalog),
        game_memory,
        maps,
    })?)?;
    Ok(blocks.finish(header)?)
}

fn compressed_json(record: &impl serde::Serialize) -> io::Result<Vec<u8>> {
    compress(&serde_json::to_vec(record)?)
}

fn write_map(
    map: &Map,
    catalog: &Catalog,
    blocks: &mut BlockWriter<impl Write + Seek>,
) -> Result<MapHeader, Cause> {
    let pages = Squares::pages(map);
    let planes: Vec<&Plane> = catalog.planes().map(|id| map.plane(id)).collect();
    let mut entities = BTreeMap::<usize, PageEntities>::new();
    for entity in map.entities.iter() {
        let page = pages.index_of(entity.position.cell);
        let region = pages.regions(page).index_of(entity.position.cell);
        entities.entry(page).or_default().entry(region).or_default().push(entity);
    }

    let mut directory = Vec::new();
    for page in 0..pages.count() {
        let cells = pages.square(page);
        let uniform: Option<Vec<_>> =
            planes.iter().map(|plane| plane.uniform_over(&cells).map(Slot::Value)).collect();
        match (uniform, entities.remove(&page)) {
            (Some(values), None) => directory.extend(values.into_iter().chain([Slot::EMPTY])),
            (_, entities) => {
                let slots = write_regions(
                    &pages.regions(page),
                    &planes,
                    &entities.unwrap_or_default(),
                    catalog,
                    blocks,
                )?;
                directory.extend(planes.iter().map(|_| Slot::EMPTY));
                directory.push(Slot::Block(blocks.append_slots(&slots)?));
            }
        }
    }
    let Extent { offset, len, checksum } = blocks.append_slots(&directory)?;
    Ok(MapHeader {
        settings: MapSettings::of(map, catalog),
        chunk_edge: map.chunk_edge().cells(),
        structures: map.entities.structure_count(),
        units: map.entities.unit_count(),
        directory: (offset, len, checksum),
    })
}

/// Compresses a page's regions on all cores, then writes each one's blocks side by side.
fn write_regions(
    regions: &Squares,
    planes: &[&Plane],
    entities: &PageEntities,
    catalog: &Catalog,
    blocks: &mut BlockWriter<impl Write + Seek>,
) -> Result<Vec<Slot>, Cause> {
    let region_contents = |region| -> Result<Vec<Content>, Cause> {
        let mut contents = Vec::new();
        for plane in planes {
            contents.push(match plane.chunk(regions.square(region).origin())? {
                Values::Uniform(value) => Content::Value(value),
                Values::Packed(packed) => Content::Compressed(compress(&packed.to_bytes())?),
            });
        }
        contents.push(match entities.get(&region) {
            Some(entities) => {
                Content::Compressed(compressed_json(&EntityRecords::of(entities, catalog))?)
            }
            None => Content::Value(0),
        });
        Ok(contents)
    };
    let contents =
        (0..regions.count()).into_par_iter().map(region_contents).collect::<Result<Vec<_>, _>>()?;
    let slots = contents.into_iter().flatten().map(|content| match content {
        Content::Value(value) => Ok(Slot::Value(value)),
        Content::Compressed(bytes) => Ok(Slot::Block(blocks.append(&bytes)?)),
    });
    slots.collect()
}
