//! A `.map` file as a world.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::codes::{OF_STARTER_TERRAINS, VILLAGE, is_a_code, terrain_for};
use super::{CODE, PROJECTION};
use crate::format::error::At;
use crate::format::file_types::WESNOTH_EXTENSION;
use crate::format::records::add_entities;
use crate::format::{Cause, has_extension, json, starter_catalog};
use crate::grid::{Cell, Grid, Size, Wrap};
use crate::storage::{ChunkEdge, Plane};
use crate::world::{
    Body, Catalog, Code, Entity, GameMemory, IdSource, Kind, Kinds, MAX_ENTITIES, Map, PlaneId,
    Property, Role, Terrain, World,
};

/// Wesnoth's own maps have about five hundred between them.
const MAX_CODES: usize = 4096;

/// A start with a greater number than this gets no owner.
const MAX_SIDES: u32 = 64;

struct Importer<'a> {
    starter: Arc<Catalog>,
    terrains: Vec<Kind<Terrain>>,
    /// By Wesnoth's code.
    codes: FxHashMap<&'a str, Code>,
    entities: Vec<Entity>,
    ids: IdSource,
}

impl<'a> Importer<'a> {
    fn new() -> Self {
        let starter = starter_catalog();
        let codes = OF_STARTER_TERRAINS
            .iter()
            .filter_map(|&(name, code)| Some((code, starter.terrains.by_name(name)?.code)));
        let (codes, terrains) = (codes.collect(), starter.terrains.iter().cloned().collect());
        Self { starter, terrains, codes, entities: Vec::new(), ids: IdSource::seeded(0) }
    }

    fn terrain(&mut self, text: &'a str) -> Result<Code, String> {
        if let Some(&known) = self.codes.get(text) {
            return Ok(known);
        }
        if self.terrains.len() == MAX_CODES {
            return Err(format!("the map has over {MAX_CODES} different codes"));
        }
        let ((name, traits), code) =
            (terrain_for(text, &self.starter), Code(self.terrains.len() as u32 + 1));
        // A code may spell the name of a starter terrain.
        let name = if self.starter.terrains.by_name(&name).is_some() {
            format!("Code {name}")
        } else {
            name
        };
        let mut kind = Kind { code, name, traits, custom: Default::default() };
        kind.custom.properties.insert(CODE.into(), Property::Text(text.into()));
        self.terrains.push(kind);
        self.codes.insert(text, code);
        Ok(code)
    }

    /// Returns its terrain, and keeps its village and its starts.
    fn cell(&mut self, text: &'a str, cell: Cell) -> Result<Code, String> {
        let mut words = text.split_whitespace();
        let code = words.next_back().ok_or("it is empty")?;
        if !is_a_code(code) {
            return Err(format!(
                "{:?} is not a terrain's code, such as Gg or Gs^Fp",
                String::from_iter(code.chars().take(40))
            ));
        }
        let start = self
            .starter
            .things
            .iter()
            .find(|kind| kind.role == Role::Start)
            .map_or(Code::NONE, |kind| kind.code);
        for name in words {
            let side = name.parse().ok().filter(|side| (1..=MAX_SIDES).contains(side)).map(Code);
            let thing =
                Entity::new(self.ids.next_id(), cell, Body::Thing { height: None }, start, side);
            self.entities.push(Entity { name: name.into(), ..thing });
        }
        let village = code.find("^V").zip(self.starter.structures.by_name(VILLAGE));
        if let Some((at, kind)) = village {
            let mut structure =
                Entity::new(self.ids.next_id(), cell, Body::Structure, kind.code, None);
            structure.properties.insert(CODE.into(), Property::Text(code[at..].into()));
            self.entities.push(structure);
        }
        if self.entities.len() as u64 > MAX_ENTITIES {
            return Err("the map has too many villages and starts".into());
        }
        self.terrain(&code[..village.map_or(code.len(), |(at, _)| at)])
    }
}

pub fn read(bytes: &[u8], path: &Path) -> Result<World, Cause> {
    if !has_extension(path, WESNOTH_EXTENSION) {
        return Err(Cause::Foreign);
    }
    let text = json::decode_text(encoding_rs::UTF_8, bytes)?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    // Old files begin with settings.
    let rows = lines.skip_while(|(_, line)| line.contains('=') && !line.contains(','));
    let (mut importer, mut cells, mut first, mut height) = (Importer::new(), Vec::new(), None, 0);
    for (number, line) in rows {
        let count = line.split(',').count();
        let (first_line, width) = *first.get_or_insert((number, count));
        if count != width {
            let fault = format!("the row is {count} wide, and line {first_line} is {width} wide");
            return Err(Cause::invalid(format!("line {number}"), fault));
        }
        Size::new(width as u64, height + 1).at(format_args!("line {number}"))?;
        for (x, cell) in (0..).zip(line.split(',')) {
            let terrain = importer.cell(cell, Cell::new(x, height as u32));
            cells.push(terrain.at(format_args!("line {number}, cell {}", x + 1))?.0 as u16);
        }
        height += 1;
    }
    let (_, width) = first.ok_or("it has no rows of cells").at("the map")?;
    let grid = Grid {
        size: Size::new(width as u64, height).at("the map")?,
        projection: PROJECTION,
        wrap: Wrap::None,
    };
    let mut map = Map::new(
        path.file_stem().unwrap_or_default().to_string_lossy(),
        grid,
        ChunkEdge::default(),
    );
    let terrain = Plane::from_fn(grid.size, map.chunk_edge(), |cell| {
        cells[grid.size.location(cell) as usize].into()
    });
    map.set_plane(PlaneId::Terrain, terrain?);
    let sides = importer.entities.iter().filter_map(|own| own.owner).max().unwrap_or_default();
    add_entities(&mut map, importer.entities)?;
    let mut catalog = Catalog {
        terrains: Kinds::new(importer.terrains).at("the map")?,
        ..Catalog::clone(&importer.starter)
    };
    catalog.ensure_owners(sides.0 as usize);
    let known = catalog.terrains.iter().filter(|kind| !kind.tinted && kind.passable);
    for kind in Vec::from_iter(known.cloned()) {
        let model = importer
            .starter
            .terrains
            .iter()
            .find(|own| own.art == kind.art)
            .map_or(Code::NONE, |own| own.code);
        for movement in catalog.movements.all_traits_mut() {
            if let Some(&cost) = movement.terrains.get(&model) {
                movement.terrains.insert(kind.code, cost);
            }
        }
    }
    // In Wesnoth a village can stand on anything.
    if let Some(village) = catalog
        .structures
        .by_name(VILLAGE)
        .map(|kind| kind.code)
        .and_then(|code| catalog.structures.traits_mut(code))
    {
        village.allowed_terrain = None;
    }
    let memory = GameMemory::classic(&catalog);
    Ok(World::new(Arc::new(catalog), memory, map))
}
