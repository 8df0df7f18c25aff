//! The commands that describe a whole map or world: `info` and `check`.

use serde_json::{Value, json};

use super::arguments::Info;
use super::{Failure, reading, report};
use crate::analysis::{Audit, art_problems, tile_problems, underlay_problem};
use crate::art::{self, ArtSet, TileArt};
use crate::format;
use crate::format::{Opened, Scope};
use crate::ram::grouped;
use crate::world::Sort;

pub fn info(Info { file, json, map }: Info) -> Result<(), Failure> {
    let (Opened { world, counts, .. }, index) = map.open_part(&file, Scope::NoEntities)?;
    let (map, counts) = (world.map(index), counts[index]);
    let names: Vec<_> = world.levels().map(|(_, map)| map.name.as_str()).collect();

    let (tile_layers, tilesets) = (
        map.tile_layers().count(),
        map.tiling.as_ref().map_or(0, |tiling| tiling.own_tilesets().count()),
    );
    let tiles: u64 = map.tile_planes().map(|plane| map.plane(plane).statistics().nonzero).sum();
    let mut result = json!({
        "width": map.size().width(),
        "height": map.size().height(),
        "projection": map.projection.to_string(),
        "wrap": map.wrap.to_string(),
        "maps": names,
        "chunk": map.chunk_edge().cells(),
        "type": map.map_type.to_string(),
        "tile_layers": tile_layers, "tilesets": tilesets, "tiles": tiles,
        "stagger": map.projection.stagger().map(|stagger| stagger.to_string()),
    });
    let mut lines = vec![
        ("size", map.size().to_string()),
        ("projection", map.projection.to_string()),
        ("wrap", map.wrap.to_string()),
        ("maps", names.join(", ")),
    ];
    let keys = Vec::from_iter(format::SORTS_IN_FILES.iter().map(|&sort| (sort, sort.plural())));
    for (sort, key) in &keys {
        result[key] = counts[*sort].into();
        if counts[*sort] > 0 || matches!(sort, Sort::Structures | Sort::Units) {
            lines.push((key, grouped(counts[*sort])));
        }
    }
    if map.tiling.is_some() {
        lines.extend([
            ("tile layers", tile_layers.to_string()),
            ("tilesets", tilesets.to_string()),
            ("tiles", grouped(tiles)),
        ]);
    }
    report::print(json, &result, &lines)
}

pub fn check(Info { file, json, map: choice }: Info) -> Result<(), Failure> {
    let (world, chosen) = choice.open(&file)?;
    world.check().map_err(reading(&file))?;
    // Drawing the art takes longer than all the rest.
    let art = (!art::is_all_built_in(&world.catalog))
        .then(|| art_problems(&world.catalog, &ArtSet::shared(&world.catalog).gallery));
    let mut found = Vec::from_iter(art.into_iter().flatten().map(|problem| (chosen, problem)));
    found.extend(world.maps().enumerate().filter_map(|(index, map)| {
        let source = map.underlay.as_ref()?;
        Some((index, underlay_problem(source, &art::sheet(source).err()?)))
    }));
    for (index, map) in world.maps().enumerate() {
        let art = TileArt::of(map);
        found.extend(art.iter().flat_map(tile_problems).map(|problem| (index, problem)));
    }
    found.extend(Audit::of(&world).map_err(reading(&file))?.problems);
    found.retain(|&(map, _)| choice.map.is_none() || map == chosen);

    let listed = found.iter().map(|(map, problem)| {
        json!({
            "kind": problem.kind.to_string(),
            "message": problem.message,
            "map": world.map(*map).name,
            "x": problem.position.map(|at| at.cell.x),
            "y": problem.position.map(|at| at.cell.y),
            "floor": problem.position.map(|at| at.floor),
        })
    });
    let on = |map| {
        if world.has_several_levels() {
            format!("{}: ", world.map(map).name)
        } else {
            String::new()
        }
    };
    let mut lines = Vec::from_iter(
        found.iter().map(|(map, problem)| (problem.kind.into(), format!("{}{problem}", on(*map)))),
    );
    lines.extend(found.is_empty().then(|| ("problems", "none".into())));
    report::print(json, &json!({ "problems": listed.collect::<Value>() }), &lines)?;
    match found.len() as u64 {
        0 => Ok(()),
        1 => Err(format!("{} has 1 problem", file.display()).into()),
        many => Err(format!("{} has {} problems", file.display(), grouped(many)).into()),
    }
}
