//! A map as a `.map` file.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::codes::{OF_STARTER_TERRAINS, USUAL_VILLAGE, VILLAGE, is_a_code};
use super::{CODE, PROJECTION};
use crate::format::{Cause, Existing, Exported, FileError, write_atomically};
use crate::grid::Cell;
use crate::storage::Meter;
use crate::world::{Catalog, Code, Entity, Map, PlaneId, Properties, Property, Role, Sort, World};

const OFF_THE_MAP: &str = "_off^_usr";

/// Why a map cannot be written, if it cannot.
pub fn obstacle(map: &Map) -> Option<&'static str> {
    let suits = map.projection.family() == PROJECTION.family() && !map.is_of_rooms();
    (!suits).then_some("Wesnoth has only painted maps of flat hexagons. Convert the layout first.")
}

fn stated_code(properties: &Properties) -> Option<&str> {
    properties.get(CODE).and_then(Property::as_text).map(str::trim)
}

/// What stands on a cell that a file can hold.
#[derive(Default)]
struct Marks<'a> {
    /// Each with a space after it.
    starts: String,
    overlay: Option<&'a str>,
}

struct Exporter<'a> {
    catalog: &'a Catalog,
    marks: FxHashMap<Cell, Marks<'a>>,
    /// How many there are of each sort that the file cannot hold.
    lost: BTreeMap<String, u64>,
    /// The terrains that have no code.
    guessed: BTreeSet<&'a str>,
}

impl<'a> Exporter<'a> {
    fn new(catalog: &'a Catalog, map: &'a Map) -> Self {
        let mut exporter = Self {
            catalog,
            marks: FxHashMap::default(),
            lost: BTreeMap::new(),
            guessed: BTreeSet::new(),
        };
        let is_a_start =
            |entity: &Entity| entity.thing(catalog).is_some_and(|kind| kind.role == Role::Start);
        let taken =
            BTreeSet::from_iter(map.entities.all(Sort::Things).map(|thing| thing.name.as_str()));
        let mut free_sides =
            (1_u64..).map(|side| side.to_string()).filter(|side| !taken.contains(side.as_str()));
        let mut entities = Vec::from_iter(map.entities.iter());
        entities
            .sort_by_key(|entity| (entity.position.cell.y, entity.position.cell.x, &entity.name));
        for entity in entities {
            let overlay = exporter.overlay_of(entity);
            if overlay.is_none() && !is_a_start(entity) {
                *exporter.lost.entry(entity.sort().plural()).or_default() += 1;
                continue;
            }
            let marks = exporter.marks.entry(entity.position.cell).or_default();
            marks.overlay = overlay.or(marks.overlay);
            if is_a_start(entity) {
                // A comma or a space in a name would start another cell or another start, and a bracket would make
                // the file look like JSON or XML.
                let name = entity
                    .name
                    .replace(|own: char| own.is_whitespace() || ",={}<>".contains(own), "_");
                marks.starts +=
                    &if name.is_empty() { free_sides.next().unwrap_or_default() } else { name };
                marks.starts.push(' ');
            }
        }
        exporter
    }

    fn overlay_of(&self, entity: &'a Entity) -> Option<&'a str> {
        let kind =
            self.catalog.structures.by_code(entity.kind).filter(|_| entity.is_structure())?;
        let stated = stated_code(&entity.properties).or(stated_code(&kind.custom.properties));
        let is_an_overlay = |code: &&str| code.starts_with('^') && is_a_code(&format!("Gg{code}"));
        stated.filter(is_an_overlay).or((kind.name == VILLAGE).then_some(USUAL_VILLAGE))
    }

    fn code_of(&mut self, terrain: Code) -> &'a str {
        let Some(kind) = self.catalog.terrains.by_code(terrain) else { return OFF_THE_MAP };
        let of_a_starter = || {
            OF_STARTER_TERRAINS.iter().find(|(name, _)| *name == kind.name).map(|(_, code)| *code)
        };
        stated_code(&kind.custom.properties)
            .filter(|code| is_a_code(code))
            .or_else(of_a_starter)
            .unwrap_or_else(|| {
                self.guessed.insert(&kind.name);
                match (kind.water, kind.passable) {
                    (true, _) => "Ww",
                    (false, true) => "Gg",
                    (false, false) => "Xu",
                }
            })
    }

    fn write(&mut self, map: &Map, out: &mut impl Write) -> Result<(), Cause> {
        // A border moves each column by one, so the odd ones that were pushed down become the even ones.
        let border = u32::from(map.projection.stagger() != PROJECTION.stagger());
        let (size, mut terrain, mut codes) =
            (map.size(), map.plane(PlaneId::Terrain).reader(), FxHashMap::default());
        let routes = self
            .catalog
            .routes
            .iter()
            .map(|route| (route.is_a_river(), map.plane(PlaneId::Route(route.code))));
        let mut routes = Vec::from_iter(
            routes
                .filter(|(_, plane)| !plane.is_blank())
                .map(|(is_a_river, plane)| (is_a_river, plane.reader())),
        );
        let meter = Meter::start(size.height().into());
        for y in 0..size.height() + 2 * border {
            for x in 0..size.width() + 2 * border {
                let inside = |at: u32, side: u32| at.saturating_sub(border).min(side - 1);
                let cell = Cell::new(inside(x, size.width()), inside(y, size.height()));
                let own = Code(terrain.get(cell)?);
                let (mut has_a_road, mut has_a_river) = (false, false);
                for (is_a_river, route) in &mut routes {
                    *if *is_a_river { &mut has_a_river } else { &mut has_a_road } |=
                        route.get(cell)? > 0;
                }
                let code = match (has_a_road, has_a_river, self.catalog.is_water(own)) {
                    (true, false, false) => "Re",
                    (true, ..) => "Ww^Bw|",
                    (false, true, false) => "Ww",
                    (false, ..) => *codes.entry(own).or_insert_with(|| self.code_of(own)),
                };
                let marks =
                    self.marks.get(&cell).filter(|_| (x, y) == (cell.x + border, cell.y + border));
                let (starts, overlay) =
                    marks.map_or(("", None), |marks| (marks.starts.as_str(), marks.overlay));
                let base =
                    if overlay.is_some() { code.split('^').next().unwrap_or(code) } else { code };
                write!(
                    out,
                    "{}{starts}{base}{}",
                    if x == 0 { "" } else { ", " },
                    overlay.unwrap_or_default()
                )?;
            }
            writeln!(out)?;
            meter.advance(1)?;
        }
        Ok(())
    }
}

pub fn export(world: &World, index: usize, path: &Path) -> Result<Exported, FileError> {
    let (catalog, map) = (&*world.catalog, world.map(index));
    if let Some(obstacle) = obstacle(map) {
        return Err(Cause::invalid(&map.name, obstacle).saving(path));
    }
    let mut exporter = Exporter::new(catalog, map);
    write_atomically(path, Existing::Replace, |out| exporter.write(map, out))?;
    let planes = map.planes(catalog).filter(|id| {
        !matches!(id, PlaneId::Terrain | PlaneId::Route(_)) && !map.plane(*id).is_blank()
    });
    let layers = planes.map(|id| {
        format!("the layer {}", map.layer_name(crate::world::LayerId::Plane(id), catalog))
    });
    let lost = Vec::from_iter(
        exporter.lost.iter().map(|(what, count)| format!("{what}: {count}")).chain(layers),
    );
    let guessed = Vec::from_iter(exporter.guessed).join(", ");
    let remarks = [
        (!lost.is_empty()).then(|| format!("A Wesnoth map cannot hold these, so they were left out:\n{}", lost.join("\n"))),
        (!guessed.is_empty()).then(|| format!("These were written as plain water, grass or wall: {guessed}. Give each a property called {CODE}, with its code.")),
    ];
    Ok(Exported { remarks: remarks.into_iter().flatten().collect(), ..Exported::default() })
}
