//! What Tiled has no notion of, as layers and tilesets: the picture of the terrain, and every value and
//! entity in a form that a game can read. [`super::restore`] is the way back.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::companions::Companions;
use super::element::Element;
use super::export::LayerWriter;
use super::flattened;
use super::marks::{
    BakedRole, CHECKSUM_OF_PROPERTIES, MARK, PREFIX, anchor, checksum, checksum_of,
};
use crate::art::ArtSet;
use crate::format::records::{
    CatalogRecord, EntityRecords, GameMemoryRecord, MapSettings, plane_key,
};
use crate::format::{Cause, VERSION, art_paths};
use crate::grid::{Projection, Unwrapped, Wrap};
use crate::render::{
    BakedLayer, DEFAULT_PICTURE_SIDE, Scene, Sheet, Stratum, TileBaker, picture, picture_area,
};
use crate::storage::{Meter, Progress};
use crate::world::{
    Catalog, Code, Entity, Gid, Layer, LayerId, Map, NamesFiles, PlaneId, Tiling, World,
};

#[derive(Default)]
pub struct Baked {
    pub tilesets: Vec<Element>,
    /// Each with the index of the map's layer that it goes in the place of.
    pub layers: Vec<(usize, Element)>,
}

/// Gives the map's element our catalog and settings. `world` has the one map.
pub fn describe(world: &World, path: &Path, root: &mut Element) {
    let map = world.map(0);
    let mut bare = map.emptied(map.grid());
    bare.tiling = None;
    // Tiled's own layers say all but where they lie among ours.
    bare.layers.edit(|layers| {
        for layer in layers.iter_mut().filter(|layer| layer.id.code().is_some()) {
            *layer = Layer { depth: layer.depth, number: layer.number, ..Layer::new(layer.id) };
        }
    });
    let mut world = World::new(world.catalog.clone(), (*world.game_memory).clone(), bare);
    world.relocate_art(art_paths::as_written_for_tiled(path));
    let catalog = &world.catalog;
    let mut record = json!(MapSettings::of(world.map(0), catalog));
    record["version"] = VERSION.into();
    record["catalog"] = json!(CatalogRecord::of(catalog));
    record["game_memory"] = json!(GameMemoryRecord::of(&world.game_memory, catalog));
    if !map.properties.is_empty() {
        record[CHECKSUM_OF_PROPERTIES] = checksum_of(&map.properties).into();
    }
    // The map's own attributes say these.
    for key in ["width", "height", "projection"] {
        record[key] = Value::Null;
    }
    flattened::add(root, PREFIX, &record);
}

fn marked(tag: &str, name: &str, role: BakedRole) -> Element {
    let mut element = Element::new(tag).with("name", name);
    element.add_property(MARK, "string", <&str>::from(role));
    element
}

/// Hands out tiles' numbers.
struct SheetList<'a, 'b> {
    companions: &'a mut Companions<'b>,
    tilesets: Vec<Element>,
    next: u32,
}

/// Where one of the baker's tiles has ended up.
#[derive(Clone, Copy, Default)]
struct NumberedTile {
    gid: u32,
    local: u32,
    size: [u32; 2],
}

impl SheetList<'_, '_> {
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
            .with("source", self.companions.add_sheet(png.into_inner()))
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

    /// `terrains` names the tiles that stand for one. The result is by the baker's numbers.
    fn add_sheets(
        &mut self,
        sheets: Vec<Sheet>,
        terrains: &FxHashMap<u32, &str>,
        writer: &LayerWriter,
    ) -> Result<Vec<NumberedTile>, Cause> {
        let mut numbered = vec![
            NumberedTile::default();
            1 + sheets.iter().map(|sheet| sheet.tiles.len()).sum::<usize>()
        ];
        let [cell_width, cell_height] =
            writer.tiling.cell_pixels(writer.map.projection).map(|side| side as i32);
        for (index, Sheet { picture, tile_size, corner, for_entities, tiles }) in
            sheets.into_iter().enumerate()
        {
            let is_centred = for_entities && writer.map.projection == Projection::Angled;
            let x = corner[0] + if is_centred { tile_size[0] as i32 } else { cell_width } / 2;
            let y = corner[1] + tile_size[1] as i32 - cell_height / 2;
            let offset =
                ((x, y) != (0, 0)).then(|| Element::new("tileoffset").with("x", x).with("y", y));
            let named = tiles.iter().enumerate().filter_map(|(id, number)| {
                let mut tile = Element::new("tile").with("id", id);
                tile.add_property("terrain", "string", terrains.get(number)?);
                Some(tile)
            });
            let tileset =
                marked("tileset", &format!("Tilewright {}", index + 1), BakedRole::Picture)
                    .holding(offset)
                    .holding(named);
            let first = self.add(tileset, &picture, tile_size)?;
            tiles.into_iter().zip(0..).for_each(|(number, local)| {
                numbered[number as usize] =
                    NumberedTile { gid: first + local, local, size: tile_size }
            });
        }
        Ok(numbered)
    }
}

pub fn bake(
    catalog: &std::sync::Arc<Catalog>,
    writer: &LayerWriter,
    companions: &mut Companions,
) -> Result<Baked, Cause> {
    let (map, art) = (writer.map, ArtSet::shared(catalog));
    let mut list = SheetList {
        companions,
        tilesets: Vec::new(),
        next: writer.tiling.unused_gid(map.largest_tile()?),
    };
    // They are clear, not hidden, as some loaders leave hidden layers out.
    let digits =
        list.add(marked("tileset", "Values", BakedRole::Values), &RgbaImage::new(32, 32), [2, 2])?;
    let mut scene = Scene::new(map, &art);
    scene.grid.wrap = if map.projection == Projection::Angled { Wrap::None } else { map.wrap };
    Progress::announce("Drawing tiles");
    let mut baked = if map.is_of_rooms() {
        diagram(&scene, writer, &mut list, digits)?
    } else {
        landscape(&scene, writer, &mut list)?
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
        let mut layer = marked("layer", &name, BakedRole::Values);
        flattened::add(&mut layer, "", &json!({ "plane": plane_key(id, catalog), "shift": shift }));
        writer.tile_layer(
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
    let values = values.collect::<Result<Vec<_>, _>>()?;
    baked.layers.extend(values.into_iter().map(|layer| (usize::MAX, layer)));
    Ok(Baked { tilesets: list.tilesets, ..baked })
}

fn own_entities<'a>(writer: &LayerWriter<'a>) -> impl Iterator<Item = &'a Entity> {
    writer.map.entities.iter().filter(|entity| entity.object().is_none())
}

/// The index of the layer of the map that stands for a stratum. Several routes or fields share one.
fn place_of(stratum: Stratum, map: &Map, catalog: &Catalog) -> usize {
    let is_of_it = |layer: &Layer| match (stratum, layer.id) {
        (Stratum::Route { is_road }, LayerId::Plane(PlaneId::Route(code))) => {
            catalog.routes.by_code(code).is_some_and(|route| route.is_a_river() != is_road)
        }
        (Stratum::Wash, LayerId::Plane(PlaneId::Field(_))) => true,
        (Stratum::Ground, id) => id == LayerId::TERRAIN,
        _ => false,
    };
    match stratum {
        Stratum::Scenery | Stratum::Entities | Stratum::Glaze => {
            map.layers.iter().rposition(Layer::stands).unwrap_or(map.layers.len())
        }
        _ => map.layers.iter().position(is_of_it).unwrap_or(0),
    }
}

fn landscape(scene: &Scene, writer: &LayerWriter, list: &mut SheetList) -> Result<Baked, Cause> {
    let (map, catalog) = (writer.map, &scene.art.catalog);
    let scale = Tiling::new(map.projection, writer.tiling.tile_size).scale().map(f64::recip);
    let mut baker = TileBaker::new(*scene, scale);
    let terrains =
        FxHashMap::from_iter(catalog.terrains.codes().map(|code| (code.0, baker.terrain(code.0))));
    let layers = baker.layers()?;
    let mut standing =
        Vec::from_iter(own_entities(writer).map(|entity| (baker.entity(entity), entity)));
    standing.sort_by(|((_, a), first), ((_, b), second)| {
        let turn = |entity: &Entity| (entity.sort(), entity.unit().map(|unit| unit.order));
        a.total_cmp(b).then(turn(first).cmp(&turn(second)))
    });
    let names = terrains
        .iter()
        .map(|(&code, &number)| (number, catalog.terrains.name_of(Code(code))))
        .collect();
    let numbered = list.add_sheets(
        baker.sheets((writer.tiling.tile_size[1] as i32 / 2).max(1)),
        &names,
        writer,
    )?;

    Progress::announce("Writing tiles");
    let meter = Meter::start(map.size().cells() * (layers.len() as u64 + 1));
    let of_terrain = |code| terrains.get(&code).map_or(0, |&number| numbered[number as usize].gid);
    let mut baked = Baked::default();
    let terrain = marked("layer", "Terrain", BakedRole::Terrain);
    let terrain = writer.tile_layer(terrain, map.plane(PlaneId::Terrain), of_terrain, &meter)?;
    baked.layers.push((place_of(Stratum::Ground, map, catalog), terrain));
    let pictures = layers.into_par_iter().map(|BakedLayer { name, stratum, tiles }| {
        let mut layer = marked("layer", &name, BakedRole::Picture).with("locked", 1);
        layer.add_property(
            "checksum",
            "string",
            checksum(&tiles, |number| numbered[number as usize].local)?,
        );
        Ok((
            stratum,
            writer.tile_layer(layer, &tiles, |number| numbered[number as usize].gid, &meter)?,
        ))
    });
    for (stratum, layer) in pictures.collect::<Result<Vec<_>, Cause>>()? {
        baked.layers.push((place_of(stratum, map, catalog), layer));
    }
    let objects = standing
        .into_par_iter()
        .map(|((number, _), entity)| object(entity, numbered[number as usize], catalog, writer));
    baked.layers.push((place_of(Stratum::Entities, map, catalog), entity_layer(objects.collect())));
    Ok(baked)
}

/// A room map is one picture of its ground floor, under a clear object for each entity.
fn diagram(
    scene: &Scene,
    writer: &LayerWriter,
    list: &mut SheetList,
    clear: u32,
) -> Result<Baked, Cause> {
    let (projection, tiling) = (writer.map.projection, writer.tiling);
    let (drawn, area) =
        (picture(scene, DEFAULT_PICTURE_SIDE)?, picture_area(writer.map, projection, 0));
    let gid = list.add(
        marked("tileset", "Diagram", BakedRole::Picture),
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
    let objects = own_entities(writer).map(|entity| {
        object(
            entity,
            NumberedTile { gid: clear, local: 0, size: tiling.tile_size },
            &scene.art.catalog,
            writer,
        )
    });
    let diagram = marked("objectgroup", "Diagram", BakedRole::Picture).with("locked", 1);
    let layers = vec![(0, diagram.holding([whole])), (0, entity_layer(objects.collect()))];
    Ok(Baked { layers, ..Baked::default() })
}

fn entity_layer(objects: Vec<Element>) -> Element {
    marked("objectgroup", "Entities", BakedRole::Entities)
        .with("draworder", "index")
        .holding(objects)
}

/// Its properties are its record in our JSON format.
fn object(
    entity: &Entity,
    NumberedTile { gid, size, .. }: NumberedTile,
    catalog: &Catalog,
    writer: &LayerWriter,
) -> Element {
    let LayerWriter { map, tiling, .. } = writer;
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
    let mut entity = entity.clone();
    entity.visit_files(&mut |file, _| writer.relocate(file));
    let mut record =
        json!(EntityRecords::of(&[&entity], catalog))[entity.sort().plural()][0].take();
    if !entity.name.is_empty() && flattened::is_plain(&entity.name) {
        object.set("name", &entity.name);
        record["name"] = Value::Null;
    }
    flattened::add(&mut object, "", &record);
    object
}
