//! The sections of a `.sav` as a world.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::kinds;
use super::sections::{Row, Sections, Table};
use crate::format::error::At;
use crate::format::records::add_entities;
use crate::format::{Cause, Opened, Origin, starter_catalog};
use crate::grid::{Cell, CellSet, Grid, Projection, Size, Wrap};
use crate::storage::{ChunkEdge, Paint, Plane};
use crate::world::{
    Body, Catalog, Code, Entity, GameMemory, IdSource, Map, Owner, PlaneId, Property, Refusal, Rgb,
    Role, Unit, World,
};

/// Freeciv's own limit is a quarter of this.
const MAX_CELLS: u64 = 8 << 20;
const MAX_EXTRAS: usize = 256;
/// Of kinds of unit, and of owners.
const MAX_KINDS: usize = 2048;

struct Importer<'a> {
    file: &'a Sections<'a>,
    /// The map's size in the file.
    native: Size,
    /// Each two rows of the file are one here.
    is_interleaved: bool,
    catalog: Catalog,
    map: Map,
    entities: Vec<Entity>,
    ids: IdSource,
    left_out: Vec<String>,
}

fn line(number: usize) -> String {
    format!("line {number}")
}

pub(super) fn import(file: &Sections, file_name: &str) -> Result<Opened, Cause> {
    let mut importer = Importer::new(file, file_name)?;
    importer.read_terrain()?;
    importer.read_extras()?;
    let owners = importer.read_players()?;
    importer.read_territory(&owners)?;
    importer.read_starts()?;
    let Importer { mut catalog, mut map, entities, mut left_out, .. } = importer;
    catalog.ensure_owners(2);
    add_entities(&mut map, entities)?;
    for key in ["description", "authors"] {
        map.properties.extend(
            file.text("scenario", key)
                .filter(|text| !text.is_empty())
                .map(|text| (key.into(), Property::Text(text.into()))),
        );
    }
    if !owners.is_empty() {
        left_out.push("the players' research, money and treaties, their cities' buildings, and their units' orders".into());
    }
    if file.text("script", "code").is_some_and(|code| !code.trim().is_empty()) {
        left_out.push("the script".into());
    }
    left_out.push("the rules and the game's settings".into());
    let mut memory = GameMemory::classic(&catalog);
    memory.add_optional_fields(&catalog, &map);
    let remarks = left_out.into_iter().map(|what| format!("Left out: {what}.")).collect();
    Ok(Opened {
        remarks,
        ..Opened::new(World::new(Arc::new(catalog), memory, map), Origin::Imported)
    })
}

impl<'a> Importer<'a> {
    fn new(file: &'a Sections, file_name: &str) -> Result<Self, Cause> {
        let first = file
            .text("map", "t0000")
            .ok_or("it has no map; Freeciv makes one when the game starts")
            .at("[map]")?;
        let settings = file.table("settings", "set");
        let setting = |name: &str| {
            settings.rows.iter().find(|row| {
                settings.get(row, "name").is_some_and(|own| own.eq_ignore_ascii_case(name))
            })
        };
        let side = |name, found: usize| {
            setting(name)
                .map_or(Ok(found as u64), |row| settings.number(row, "value").map(u64::from))
        };
        let rows = (0..).take_while(|y| file.get("map", &format!("t{y:04}")).is_some()).count();
        let native = Size::new(side("xsize", first.chars().count())?, side("ysize", rows)?)
            .at("[settings]")?;
        if native.cells() > MAX_CELLS {
            return Err(Cause::invalid(
                "[settings]",
                format!("{native} is more than 8,388,608 cells"),
            ));
        }
        let flags = ["topology", "wrap"]
            .map(|name| {
                setting(name).and_then(|row| settings.get(row, "value")).unwrap_or_default()
            })
            .join("|");
        let has = |flag: &str| flags.split('|').any(|own| own.trim().eq_ignore_ascii_case(flag));
        let is_interleaved = has("ISO") && has("HEX");
        let projection = match (has("ISO"), has("HEX")) {
            (false, false) => "overhead",
            (true, false) => "layered",
            (false, true) => "hex-pointy",
            (true, true) => "hex-flat",
        };
        let size = if is_interleaved {
            Size::new(2 * u64::from(native.width()), native.height().div_ceil(2).into())
                .at("[settings]")?
        } else {
            native
        };
        let grid = Grid {
            size,
            projection: projection.parse::<Projection>().at("[settings]")?,
            wrap: Wrap::along(has("WRAPX"), has("WRAPY")),
        };
        let name = file
            .text("scenario", "name")
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(file_name.into());
        Ok(Self {
            file,
            native,
            is_interleaved,
            catalog: kinds::catalog(&starter_catalog()),
            map: Map::new(name.trim(), grid, ChunkEdge::default()),
            entities: Vec::new(),
            ids: IdSource::seeded(0),
            left_out: Vec::new(),
        })
    }

    fn cell(&self, x: u32, y: u32) -> Cell {
        if self.is_interleaved { Cell::new(2 * x + y % 2, y / 2) } else { Cell::new(x, y) }
    }

    /// The number that `value` gives for each item of the rows `prefix0000` and on. A row may be absent unless it `is_needed`.
    fn read_rows<T>(
        &self,
        prefix: &str,
        is_needed: bool,
        items: impl Fn(&str) -> Vec<T>,
        mut value: impl FnMut(T) -> Result<u32, String>,
    ) -> Result<Vec<u32>, Cause> {
        let mut values = vec![0; self.map.size().cells() as usize];
        for y in 0..self.native.height() {
            let key = format!("{prefix}{y:04}");
            let Some(entry) = self.file.get("map", &key) else {
                if is_needed {
                    return Err(Cause::invalid("[map]", format!("the row {key} is missing")));
                }
                continue;
            };
            let (items, width) =
                (items(entry.list().first().map_or("", |text| text)), self.native.width());
            if items.len() != width as usize {
                return Err(Cause::invalid(
                    line(entry.line),
                    format!("the row is {} wide, but the map is {width} wide", items.len()),
                ));
            }
            for (x, item) in (0..).zip(items) {
                values[self.map.size().location(self.cell(x, y)) as usize] =
                    value(item).at(format_args!("line {}, cell {}", entry.line, x + 1))?;
            }
        }
        Ok(values)
    }

    fn set_plane(&mut self, id: PlaneId, values: &[u32]) -> Result<(), Cause> {
        let size = self.map.size();
        self.map.set_plane(
            id,
            Plane::from_fn(size, self.map.chunk_edge(), |cell| {
                values[size.location(cell) as usize]
            })?,
        );
        Ok(())
    }

    fn read_terrain(&mut self) -> Result<(), Cause> {
        let (table, mut catalog, mut codes) =
            (self.file.table("savefile", "terrident"), self.catalog.clone(), BTreeMap::new());
        let names = BTreeMap::from_iter(table.rows.iter().filter_map(|row| {
            Some((table.get(row, "identifier")?.chars().next()?, table.get(row, "name")?))
        }));
        let terrain = self.read_rows(
            "t",
            true,
            |text| text.chars().collect(),
            |letter| {
                if let Some(&known) = codes.get(&letter) {
                    return Ok(known);
                }
                let name = names
                    .get(&letter)
                    .copied()
                    .or_else(|| kinds::usual_terrain(letter))
                    .ok_or_else(|| format!("no terrain has the letter {letter:?}"))?;
                let code = kinds::terrain(name, &mut catalog)
                    .filter(|_| codes.len() < MAX_KINDS)
                    .ok_or(Refusal::CatalogFull.to_string())?;
                Ok(*codes.entry(letter).or_insert(code.0))
            },
        )?;
        self.catalog = catalog;
        self.set_plane(PlaneId::Terrain, &terrain)
    }

    /// Each hexadecimal digit of a layer holds four extras.
    fn read_extras(&mut self) -> Result<(), Cause> {
        let Some(entry) = self.file.get("savefile", "extras_vector") else {
            self.left_out.push("any rivers, roads and resources, which this version of the format keeps in another way".into());
            return Ok(());
        };
        let (names, mut unknown) = (entry.list(), Vec::new());
        if names.len() > MAX_EXTRAS {
            return Err(Cause::invalid(
                line(entry.line),
                format!("it lists more than {MAX_EXTRAS} extras"),
            ));
        }
        for (layer, names) in names
            .chunks(4)
            .enumerate()
            .filter(|(layer, _)| self.file.get("map", &format!("e{layer:02}_0000")).is_some())
        {
            let digit = |letter: char| {
                letter.to_digit(16).ok_or_else(|| format!("{letter:?} is not a hexadecimal digit"))
            };
            let digits = self.read_rows(
                &format!("e{layer:02}_"),
                false,
                |text| text.chars().collect(),
                digit,
            )?;
            for (bit, name) in names.iter().enumerate() {
                let cells = self
                    .map
                    .size()
                    .rect()
                    .cells()
                    .zip(&digits)
                    .filter(|(_, digit)| *digit >> bit & 1 == 1);
                let cells = CellSet::from_iter(cells.map(|(cell, _)| cell));
                if cells.is_empty() {
                    continue;
                }
                match kinds::route(name, &self.catalog)
                    .map(PlaneId::Route)
                    .map_or_else(|| self.add_material(name, &cells), |plane| Ok(Some(plane)))?
                {
                    Some(plane) => self.map.paint(plane, &cells, Paint::Set(1))?,
                    None => unknown.push(format!("{name} ({})", cells.len())),
                }
            }
        }
        if !unknown.is_empty() {
            self.left_out.push(format!("these extras, on so many cells: {}", unknown.join(", ")));
        }
        Ok(())
    }

    /// It is generated in the terrains that it is on. `None` for an extra that is no resource.
    fn add_material(&mut self, name: &str, cells: &CellSet) -> Result<Option<PlaneId>, Cause> {
        let Some(mut material) = kinds::material(name) else { return Ok(None) };
        material.found_in = self
            .map
            .plane(PlaneId::Terrain)
            .tally(cells)?
            .into_keys()
            .filter(|&code| code > 0)
            .map(Code)
            .collect();
        Ok(self.catalog.materials.add(name, material).map(PlaneId::Material))
    }

    fn place(
        &mut self,
        (table, row): (&Table, &Row),
        body: Body,
        kind: Code,
        owner: Option<Code>,
    ) -> Result<Entity, Cause> {
        let native = Cell::new(table.number(row, "x")?, table.number(row, "y")?);
        if !self.native.contains(native) {
            return Err(Cause::invalid(
                line(row.line),
                format!("{native} is outside the map, which is {}", self.native),
            ));
        }
        Ok(Entity::new(self.ids.next_id(), self.cell(native.x, native.y), body, kind, owner))
    }

    /// With a colour of ours, unless it has one. `None` if there are too many.
    fn add_owner(&mut self, name: &str, colour: Option<Rgb>) -> Option<Code> {
        (self.catalog.owners.len() < MAX_KINDS).then_some(())?;
        let colour = colour.unwrap_or_else(|| Owner::usual_colour(self.catalog.owners.len()));
        if name.trim().is_empty() {
            self.catalog.add_owner()
        } else {
            self.catalog.owners.add(name.trim(), Owner { colour })
        }
    }

    /// Returns the owner for each player's number.
    fn read_players(&mut self) -> Result<BTreeMap<usize, Code>, Cause> {
        let (file, mut owners, mut stacks) =
            (self.file, BTreeMap::new(), rustc_hash::FxHashMap::<Cell, u32>::default());
        for (number, section) in (0..MAX_KINDS)
            .map(|number| (number, format!("player{number}")))
            .filter(|(_, section)| file.has(section))
        {
            let channel = |name| file.text(&section, name)?.parse().ok();
            let colour = channel("color.r")
                .zip(channel("color.g"))
                .zip(channel("color.b"))
                .map(|((red, green), blue)| Rgb([red, green, blue]));
            let owner = self.add_owner(&file.text(&section, "nation").unwrap_or_default(), colour);
            owners.extend(owner.map(|owner| (number, owner)));
            let (cities, units) = (file.table(&section, "c"), file.table(&section, "u"));
            for row in &cities.rows {
                let size = cities.number(row, "size").unwrap_or(1);
                let mut city = self.place(
                    (&cities, row),
                    Body::Structure,
                    kinds::city(size, &self.catalog),
                    owner,
                )?;
                city.name = cities.get(row, "name").unwrap_or_default().into();
                city.properties.insert("size".into(), Property::Integer(size.into()));
                self.entities.push(city);
            }
            for row in &units.rows {
                let name = units
                    .get(row, "type_by_name")
                    .filter(|name| !name.trim().is_empty())
                    .unwrap_or("Infantry");
                let kind = kinds::unit(name, &mut self.catalog)
                    .filter(|_| self.catalog.units.len() <= MAX_KINDS);
                let mut unit = self.place(
                    (&units, row),
                    Body::Unit(Unit::default()),
                    kind.ok_or(Refusal::CatalogFull).at(line(row.line))?,
                    owner,
                )?;
                let order =
                    stacks.entry(unit.position.cell).and_modify(|below| *below += 1).or_default();
                unit.body = Body::Unit(Unit { order: *order, count: 1, ..Unit::default() });
                for column in ["hp", "veteran"] {
                    unit.properties.extend(
                        units
                            .number(row, column)
                            .ok()
                            .map(|value| (column.into(), Property::Integer(value.into()))),
                    );
                }
                self.entities.push(unit);
            }
        }
        self.catalog.unused_qualities = [true; 4];
        Ok(owners)
    }

    fn read_territory(&mut self, owners: &BTreeMap<usize, Code>) -> Result<(), Cause> {
        let items = |text: &str| {
            Vec::from_iter(
                text.trim_end_matches(',').split(',').map(|item| item.trim().parse::<usize>().ok()),
            )
        };
        let territory = self.read_rows("owner", false, items, |player| {
            Ok(player.and_then(|own| owners.get(&own)).map_or(0, |code| code.0))
        })?;
        self.set_plane(PlaneId::Territory, &territory)
    }

    /// A start is the first of its nations', or else a new owner's.
    fn read_starts(&mut self) -> Result<(), Cause> {
        let table = self.file.table("map", "startpos");
        let start =
            self.catalog.things_for(Role::Start).next().map_or(Code::NONE, |(code, _)| code);
        for row in &table.rows {
            let is_excluding =
                table.get(row, "exclude").is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
            let nations = table.get(row, "nations").unwrap_or_default();
            let first = nations.split('#').next().filter(|_| !is_excluding).unwrap_or_default();
            let owner = self
                .catalog
                .owners
                .by_name(first)
                .map(|known| known.code)
                .or_else(|| self.add_owner(first, None));
            let mut thing =
                self.place((&table, row), Body::Thing { height: None }, start, owner)?;
            if nations.contains('#') || is_excluding {
                let key = if is_excluding { "not for" } else { "nations" };
                thing.properties.insert(key.into(), Property::Text(nations.replace('#', ", ")));
            }
            thing.name = first.into();
            self.entities.push(thing);
        }
        Ok(())
    }
}
