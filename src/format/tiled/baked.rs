//! What Tiled has no notion of, as layers and tilesets: the picture of the terrain, and every value and
//! entity in a form that a game can read. [`super::restore`] is the way back.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::beside::Beside;
use super::export::Press;
use super::flattened;
use crate::art::ArtSet;
use crate::format::records::{
    CatalogRecord, EntityRecords, GameMemoryRecord, MapSettings, plane_key,
};
use crate::format::{Cause, VERSION, art_paths};
use crate::grid::{Projection, Unwrapped, Wrap};
use crate::render::{
    BakedLayer, Bakery, DEFAULT_PICTURE_SIDE, Scene, Sheet, Stratum, picture, picture_area,
};
use crate::storage::{Meter, Plane, Progress, ReadError};
use crate::world::{Catalog, Code, Element, Entity, Gid, LayerId, PlaneId, Tiling, World};

/// The property that marks a layer or a tileset as ours, and the start of the map's properties.
pub const MARK: &str = "tilewright";
pub const PREFIX: &str = "tilewright.";

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Purpose {
    Terrain,
    /// Only to be looked at.
    Picture,
    /// One byte of each cell's value in a plane.
    Values,
    Entities,
}

#[derive(Default)]
pub struct Baked {
    pub tilesets: Vec<Element>,
    /// The layers that go below the map's own, and above them.
    pub below: Vec<Element>,
    pub above: Vec<Element>,
}

/// Gives the map's element our catalog and settings.
pub fn describe(world: &World, map: usize, path: &Path, root: &mut Element) -> Result<(), Cause> {
    let mut bare = world.map(map).emptied(world.map(map).grid());
    bare.tiling = None;
    let mut world = World::new(world.catalog.clone(), (*world.game_memory).clone(), bare);
    world.relocate_art(art_paths::as_written_to(path));
    let catalog = &world.catalog;
    let mut record = json!(MapSettings::of(world.map(0), catalog));
    record["version"] = VERSION.into();
    record["catalog"] = json!(CatalogRecord::of(catalog));
    record["game_memory"] = json!(GameMemoryRecord::of(&world.game_memory, catalog));
    // The map's own attributes say these.
    ["width", "height", "projection"].into_iter().for_each(|key| record[key] = Value::Null);
    flattened::add(root, PREFIX, &record);
    Ok(())
}

/// From the centre of a cell to where a tile object on it stands, in the units of objects.
pub fn anchor(tiling: &Tiling, projection: Projection) -> [f64; 2] {
    let [width, height] = tiling.cell_pixels(projection);
    [if projection == Projection::Angled { height / 2.0 } else { -width / 2.0 }, height / 2.0]
}

/// Tells whether a layer has been painted on. `local` gives a tile's number in its set, which Tiled keeps.
pub fn checksum(plane: &Plane, local: impl Fn(u32) -> u32) -> Result<String, ReadError> {
    let (mut sum, height, edge) =
        (crc32fast::Hasher::new(), plane.size().height(), plane.edge().cells());
    for top in (0..height).step_by(edge as usize) {
        let words = plane
            .rows(top..height.min(top + edge))?
            .into_iter()
            .map(|value| if value == 0 { [0; 4] } else { (local(value) + 1).to_le_bytes() });
        sum.update(Vec::from_iter(words).as_flattened());
    }
    Ok(format!("{:08x}", sum.finalize()))
}

fn marked(tag: &str, name: &str, purpose: Purpose) -> Element {
    let mut element = Element::new(tag).with("name", name);
    element.add_property(MARK, "string", <&str>::from(purpose));
    element
}

/// Hands out tiles' numbers.
struct Shelf<'a, 'b> {
    beside: &'a mut Beside<'b>,
    tilesets: Vec<Element>,
    next: u32,
}

/// Where one of the bakery's tiles has ended up.
#[derive(Clone, Copy, Default)]
struct Shelved {
    gid: u32,
    local: u32,
    size: [u32; 2],
}

impl Shelf<'_, '_> {
    /// Returns the number of its first tile.
    fn add(
        &mut self,
        tileset: Element,
        picture: &RgbaImage,
        [width, height]: [u32; 2],
    ) -> Result<u32, Cause> {
        let (first, columns, mut png) =
            (self.next, picture.width() / width, Cursor::new(Vec::new()));
        let count = columns * (picture.height() / height);
        self.next = first
            .checked_add(count)
            .filter(|&next| next <= Gid::MAX_NUMBER)
            .ok_or_else(|| Cause::invalid("the tilesets", "no tile numbers are left"))?;
        picture.write_to(&mut png, ImageFormat::Png)?;
        let image = Element::new("image")
            .with("source", self.beside.add_sheet(png.into_inner()))
            .with("width", picture.width())
            .with("height", picture.height());
        let mut tileset = tileset
            .with("firstgid", first)
            .with("tilewidth", width)
            .with("tileheight", height)
            .with("tilecount", count)
            .with("columns", columns);
        tileset
            .children
            .insert(tileset.children.iter().take_while(|child| child.tag != "tile").count(), image);
        self.tilesets.push(tileset);
        Ok(first)
    }

    /// `terrains` names the tiles that stand for one. The result is by the bakery's numbers.
    fn add_sheets(
        &mut self,
        sheets: Vec<Sheet>,
        terrains: &FxHashMap<u32, &str>,
        press: &Press,
    ) -> Result<Vec<Shelved>, Cause> {
        let mut shelved = vec![
            Shelved::default();
            1 + sheets.iter().map(|sheet| sheet.tiles.len()).sum::<usize>()
        ];
        let [cell_width, cell_height] =
            press.tiling.cell_pixels(press.map.projection).map(|side| side as i32);
        for (index, Sheet { picture, tile_size, corner, for_entities, tiles }) in
            sheets.into_iter().enumerate()
        {
            let is_centred = for_entities && press.map.projection == Projection::Angled;
            let x = corner[0] + if is_centred { tile_size[0] as i32 } else { cell_width } / 2;
            let y = corner[1] + tile_size[1] as i32 - cell_height / 2;
            let offset =
                ((x, y) != (0, 0)).then(|| Element::new("tileoffset").with("x", x).with("y", y));
            let named = tiles.iter().enumerate().filter_map(|(id, number)| {
                let mut tile = Element::new("tile").with("id", id);
                tile.add_property("terrain", "string", terrains.get(number)?);
                Some(tile)
            });
            let tileset = marked("tileset", &format!("Tilewright {}", index + 1), Purpose::Picture)
                .holding(offset)
                .holding(named);
            let first = self.add(tileset, &picture, tile_size)?;
            tiles.into_iter().zip(0..).for_each(|(number, local)| {
                shelved[number as usize] = Shelved { gid: first + local, local, size: tile_size }
            });
        }
        Ok(shelved)
    }
}

pub fn bake(
    catalog: &std::sync::Arc<Catalog>,
    press: &Press,
    beside: &mut Beside,
) -> Result<Baked, Cause> {
    let (map, art) = (press.map, ArtSet::shared(catalog));
    let mut shelf =
        Shelf { beside, tilesets: Vec::new(), next: press.tiling.unused_gid(map.largest_tile()?) };
    // They are clear, not hidden, as some loaders leave hidden layers out.
    let digits =
        shelf.add(marked("tileset", "Values", Purpose::Values), &RgbaImage::new(32, 32), [2, 2])?;
    let mut scene = Scene::new(map, &art);
    scene.grid.wrap = if map.projection == Projection::Angled { Wrap::None } else { map.wrap };
    Progress::announce("Drawing tiles");
    let mut baked = if map.is_of_rooms() {
        diagram(&scene, press, &mut shelf, digits)?
    } else {
        landscape(&scene, press, &mut shelf)?
    };

    let planes = catalog.planes().skip(1).flat_map(|id| {
        (0..32)
            .step_by(8)
            .filter(move |shift| map.plane(id).statistics().max >> shift > 0)
            .map(move |shift| (id, shift))
    });
    let planes = Vec::from_iter(planes);
    let meter = Meter::start(map.size().cells() * planes.len() as u64);
    let values = planes.into_par_iter().map(|(id, shift)| {
        let name = if shift == 0 {
            catalog.plane_name(id).into()
        } else {
            format!("{} × {}", catalog.plane_name(id), 1_u32 << shift)
        };
        let mut layer = marked("layer", &name, Purpose::Values);
        flattened::add(&mut layer, "", &json!({ "plane": plane_key(id, catalog), "shift": shift }));
        press.tile_layer(
            layer,
            map.plane(id),
            |value| {
                Some(value >> shift & 255)
                    .filter(|&digit| digit > 0)
                    .map_or(0, |digit| digits + digit)
            },
            &meter,
        )
    });
    baked.above.extend(values.collect::<Result<Vec<_>, _>>()?);
    Ok(Baked { tilesets: shelf.tilesets, ..baked })
}

fn own_entities<'a>(press: &Press<'a>) -> impl Iterator<Item = &'a Entity> {
    press.map.entities.iter().filter(|entity| entity.object().is_none())
}

fn landscape(scene: &Scene, press: &Press, shelf: &mut Shelf) -> Result<Baked, Cause> {
    let (map, catalog) = (press.map, &scene.art.catalog);
    let scale = Tiling::new(map.projection, press.tiling.tile_size).scale().map(f64::recip);
    let mut bakery = Bakery::new(*scene, scale);
    let terrains =
        FxHashMap::from_iter(catalog.terrains.codes().map(|code| (code.0, bakery.terrain(code.0))));
    let layers = bakery.layers()?;
    let mut standing =
        Vec::from_iter(own_entities(press).map(|entity| (bakery.entity(entity), entity)));
    standing.sort_by(|((_, a), first), ((_, b), second)| {
        let turn = |entity: &Entity| (entity.sort(), entity.unit().map(|unit| unit.order));
        a.total_cmp(b).then(turn(first).cmp(&turn(second)))
    });
    let names = terrains
        .iter()
        .map(|(&code, &number)| (number, catalog.terrains.name_of(Code(code))))
        .collect();
    let shelved = shelf.add_sheets(
        bakery.sheets((press.tiling.tile_size[1] as i32 / 2).max(1)),
        &names,
        press,
    )?;

    Progress::announce("Writing tiles");
    let meter = Meter::start(map.size().cells() * (layers.len() as u64 + 1));
    let of_terrain = |code| terrains.get(&code).map_or(0, |&number| shelved[number as usize].gid);
    let mut baked = Baked::default();
    baked.below.push(press.tile_layer(
        marked("layer", "Terrain", Purpose::Terrain),
        map.plane(PlaneId::Terrain),
        of_terrain,
        &meter,
    )?);
    let pictures = layers.into_par_iter().map(|BakedLayer { name, stratum, tiles }| {
        let mut layer = marked("layer", &name, Purpose::Picture).with("locked", 1);
        layer.add_property(
            "checksum",
            "string",
            checksum(&tiles, |number| shelved[number as usize].local)?,
        );
        Ok((
            stratum,
            press.tile_layer(layer, &tiles, |number| shelved[number as usize].gid, &meter)?,
        ))
    });
    for (stratum, layer) in pictures.collect::<Result<Vec<_>, Cause>>()? {
        if stratum == Stratum::Scenery { &mut baked.above } else { &mut baked.below }.push(layer);
    }
    let objects = standing
        .into_par_iter()
        .map(|((number, _), entity)| object(entity, shelved[number as usize], catalog, press));
    baked.above.push(entity_layer(objects.collect()));
    Ok(baked)
}

/// A room map is one picture of its ground floor, under a clear object for each entity.
fn diagram(scene: &Scene, press: &Press, shelf: &mut Shelf, clear: u32) -> Result<Baked, Cause> {
    let (projection, tiling) = (press.map.projection, press.tiling);
    let (drawn, area) =
        (picture(scene, DEFAULT_PICTURE_SIDE)?, picture_area(press.map, projection, 0));
    let gid = shelf.add(
        marked("tileset", "Diagram", Purpose::Picture),
        &drawn,
        drawn.dimensions().into(),
    )?;
    let ([across, down], first) = (
        Tiling::new(projection, tiling.tile_size).scale(),
        projection.array_to_world(Unwrapped::default()),
    );
    let foot = if projection == Projection::Angled { area.centre().x } else { area.min.x };
    let [x, y] = tiling
        .in_object_units(projection, [(foot - first.x) / across, (area.max.y - first.y) / down]);
    let [left, top] = tiling.centre_of(projection, Default::default());
    let whole = Element::new("object")
        .with("gid", gid)
        .at([left + x, top + y])
        .with("width", area.width() / across)
        .with("height", area.height() / down);
    let objects = own_entities(press).map(|entity| {
        object(
            entity,
            Shelved { gid: clear, local: 0, size: tiling.tile_size },
            &scene.art.catalog,
            press,
        )
    });
    let below =
        vec![marked("objectgroup", "Diagram", Purpose::Picture).with("locked", 1).holding([whole])];
    Ok(Baked { below, above: vec![entity_layer(objects.collect())], ..Baked::default() })
}

fn entity_layer(objects: Vec<Element>) -> Element {
    marked("objectgroup", "Entities", Purpose::Entities).with("draworder", "index").holding(objects)
}

/// Its properties are its record in our JSON format.
fn object(
    entity: &Entity,
    Shelved { gid, size, .. }: Shelved,
    catalog: &Catalog,
    Press { map, tiling, .. }: &Press,
) -> Element {
    let (centre, anchor) =
        (tiling.centre_of(map.projection, entity.position.cell), anchor(tiling, map.projection));
    let mut object = Element::new("object")
        .with("type", entity.sort().noun())
        .with("gid", gid)
        .at([centre[0] + anchor[0], centre[1] + anchor[1]])
        .with("width", size[0])
        .with("height", size[1]);
    if map.layer(LayerId::of(entity)).hidden {
        object.set("visible", 0);
    }
    let mut record = json!(EntityRecords::of(&[entity], catalog))
        [format!("{}s", entity.sort().noun())][0]
        .take();
    if !entity.name.is_empty() && flattened::is_plain(&entity.name) {
        object.set("name", &entity.name);
        record["name"] = Value::Null;
    }
    flattened::add(&mut object, "", &record);
    object
}
