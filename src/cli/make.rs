//! The commands that write a file: `new`, `generate`, `convert`, `salvage` and `render`.

use std::path::Path;
use std::sync::Arc;
use strum::VariantArray;

use super::arguments::{AutoTiling, Convert, Generate, New, NewWorld, Render, Salvage};
use super::report::tell;
use super::{Failure, reading, require_floor, usage_error};
use crate::analysis::{missing_files, problems};
use crate::document::{Export, MissingArt, PictureOptions, size_warning};
use crate::edit::Focus;
use crate::format::{self, Cause, Existing, FileError, FileType, Format, Opened, Origin, Scope};
use crate::generate::Heightmap;
use crate::generate::{
    Climate, Ground, Lay, Legend, Players, Population, Preset, Recipe, TileLevel, Tracing,
    main_colours, new_world,
};
use crate::grid::{CellSet, Grid, Size};
use crate::render::{DEFAULT_PICTURE_SIDE, MAX_PICTURE_SIDE};
use crate::storage::Progress;
use crate::world::{Catalog, Slicing, World};

/// How many of a map's problems `convert` spells out.
const PROBLEMS_SHOWN: usize = 10;

fn require_world_extension(path: &Path) -> Result<Format, Failure> {
    Format::of(path)
        .ok_or_else(|| usage_error(format!("{} must end in .twm or .json", path.display())))
}

impl NewWorld {
    /// `usual` is the catalog unless one is named.
    fn make(
        self,
        usual: Arc<Catalog>,
        heightmap: Option<Heightmap>,
        ground: impl FnOnce(&Catalog) -> Result<Ground, Failure>,
    ) -> Result<(), Failure> {
        let Self { out, size, projection, wrap, catalog, force } = self;
        require_world_extension(&out)?;
        let grid = Grid { size, projection: projection.unwrap_or_default(), wrap };
        let grid = grid.check_wrap().map_err(|cause| {
            let [columns, rows] = cause.missing_lines();
            format!("{cause}; try --size {}x{}", size.width() + columns, size.height() + rows)
        })?;
        // Said now, and not after minutes of work.
        if !force && out.exists() {
            return Err(format!("{}; add --force to replace it", Cause::Exists.saving(&out)).into());
        }
        let (catalog, looks) = catalog
            .map_or(Ok((usual, Vec::new())), |path| format::open_catalog_with_looks(&path))?;
        let mut world = new_world(catalog.clone(), grid, &ground(&catalog)?)?;
        if let Some(heightmap) = heightmap {
            let mut map = world.map(0).clone();
            heightmap.apply(&mut map, &world.catalog)?;
            map.layers = map.layers_in_use(&world.catalog);
            world.game_memory_mut().add_optional_fields(&catalog, &map);
            *world.map_mut(0) = map;
        }
        world.draw_with(&looks);
        let existing = if force { Existing::Replace } else { Existing::Refuse };
        Ok(save(&world, &out, existing)?)
    }
}

fn new_for_tiles(
    mut world: NewWorld,
    path: &Path,
    tile_size: Option<Size>,
    autotile: Option<AutoTiling>,
    heightmap: Option<Heightmap>,
) -> Result<(), Failure> {
    let mut opened = format::open_tileset(path)?;
    let layout = if let Some(AutoTiling::Layout(layout)) = autotile { Some(layout) } else { None };
    if !opened.is_guessed && tile_size.is_some() {
        return Err(usage_error(format!(
            "--tile-size is for a plain sheet, and {} has its own",
            path.display()
        )));
    }
    if opened.is_guessed && (tile_size.is_some() || layout.is_some()) {
        let picture = format::open_picture(path)?;
        if let Some(size) = tile_size {
            opened.slice(&picture, Slicing::plain([size.width(), size.height()]));
        }
        opened.recognise(&picture, layout, tile_size.is_none());
    }
    let [width, height] = opened.tileset.slicing.tile;
    if opened.is_guessed && tile_size.is_none() {
        tell(format!(
            "Guessed that the tiles are {width}×{height}. To correct that, pass --tile-size WxH."
        ));
    }
    match (autotile, opened.layout) {
        (Some(AutoTiling::Off), Some(_)) => opened.label(&format::open_picture(path)?, None),
        (Some(AutoTiling::Off), None) => opened.stop_drawing(),
        (_, Some(layout)) => tell(format!(
            "Recognised an auto-tile sheet: {}. For plain tiles, pass --autotile none.",
            layout.title()
        )),
        (Some(_), None) if !opened.tileset.draws_a_map() => {
            let wanted = layout
                .map_or("any auto-tile layout".into(), |layout| format!("the layout {layout}"));
            return Err(format!("{} does not fit {wanted} with tiles of {width}×{height}. Check --tile-size, or label it by hand in the editor.", path.display()).into());
        }
        (None, None) if opened.is_guessed => {
            tell("It fits no auto-tile layout, so its tiles are plain ones.")
        }
        _ => {}
    }
    opened.draw_terrain_only();
    if opened.tileset.span() == 0 {
        return Err(format!("{} has no room for a whole tile", path.display()).into());
    }
    if let Some(warning) = opened.tileset.leftover_warning() {
        tell(warning);
    }
    let cell = opened.cell(*world.projection.get_or_insert(opened.projection));
    world.make(Arc::default(), heightmap, |_| {
        Ok(Ground::Tiles(TileLevel {
            tilesets: vec![opened.tileset.into()],
            cell,
            is_filled: true,
        }))
    })
}

pub fn new(arguments: New) -> Result<(), Failure> {
    let New {
        world,
        terrain,
        rooms,
        from_image,
        legend,
        tileset,
        tile_size,
        autotile,
        heightmap,
        max_height,
        sea_level,
    } = arguments;
    let heightmap =
        heightmap.map(|path| format::open_height_picture(&path)).transpose()?.map(|picture| {
            if picture.had_colour {
                tell(Heightmap::WORD_ON_COLOUR);
            }
            let usual = Heightmap::new(picture);
            Heightmap {
                range: [0, max_height.unwrap_or(usual.range[1])],
                sea_level: sea_level.unwrap_or(0),
                suggests_terrain: terrain.is_none() && from_image.is_none() && tileset.is_none(),
                ..usual
            }
        });
    if let Some(path) = tileset {
        return new_for_tiles(world, &path, tile_size, autotile, heightmap);
    }
    let lay = Lay::suited_to(world.wrap);
    world.make(format::starter_catalog(), heightmap, |catalog| {
        Ok(match (from_image, terrain) {
            _ if rooms => Ground::Rooms,
            (Some(picture), _) => {
                Ground::Traced(tracing(&picture, legend.as_deref(), lay, catalog)?)
            }
            (None, Some(name)) => {
                Ground::Uniform(catalog.terrain_or_none(&name).map_err(usage_error)?)
            }
            (None, None) => Ground::Uniform(catalog.terrains.first_code()),
        })
    })
}

pub fn generate(given: Generate) -> Result<(), Failure> {
    let players =
        given.players.map(|count| Players { count, fairness: given.fairness.unwrap_or_default() });
    let mut usual = Recipe { seed: given.seed, players, ..Recipe::default() };
    if let Some(preset) = given.preset.or(players.map(|_| Preset::default())) {
        usual = Recipe { climate: Climate::One, ..preset.applied_to(usual) };
    }
    let recipe = Recipe {
        land: given.land.unwrap_or(usual.land),
        landmass: given.landmass.unwrap_or(usual.landmass),
        mountains: given.mountains.unwrap_or(usual.mountains),
        warmth: given.warmth.unwrap_or(usual.warmth),
        moisture: given.moisture.unwrap_or(usual.moisture),
        richness: given.richness.unwrap_or(usual.richness),
        relief: given.relief.unwrap_or(usual.relief),
        rivers: given.rivers.unwrap_or(usual.rivers),
        climate: given.climate.unwrap_or(usual.climate),
        ..usual
    };
    let population = Population { structures: given.structures, units: given.units };
    given.world.make(format::starter_catalog(), None, |_| Ok(Ground::Generated(recipe, population)))
}

fn tracing(
    picture: &Path,
    legend: Option<&Path>,
    lay: Lay,
    catalog: &Catalog,
) -> Result<Tracing, Failure> {
    let picture = Arc::new(format::open_picture(picture)?);
    let legend = match legend {
        Some(path) => format::legend::open(path, catalog)?,
        None => {
            let guessed = Legend::guess(&main_colours(&picture), catalog);
            tell("Guessed this legend. To correct it, save it to a file and pass --legend FILE.");
            tell(format::legend::text(&guessed, catalog));
            guessed
        }
    };
    Ok(Tracing { picture, legend, lay })
}

pub fn convert(arguments: Convert) -> Result<(), Failure> {
    let Convert { input, out, all_maps, chunk, projection, allow_missing_art, map } = arguments;
    let is_written = |own: &FileType| !matches!(own, FileType::TiledWorld | FileType::Freeciv);
    let Some(file_type) = FileType::of(&out).filter(is_written) else {
        let endings = Vec::from_iter(
            FileType::VARIANTS
                .iter()
                .copied()
                .filter(is_written)
                .map(|own| format!(".{}", own.description().extension)),
        );
        return Err(usage_error(format!(
            "{} must end in one of {}",
            out.display(),
            endings.join(", ")
        )));
    };
    let (Opened { mut world, origin, remarks, .. }, index) =
        map.open_part(&input, Scope::Everything)?;
    // A Tiled map may end in `.json`, and stays one when it is saved in place.
    let is_saved_in_place = origin == Origin::Tiled && format::is_same_file(&input, &out);
    let file_type =
        if is_saved_in_place && file_type == FileType::Json { FileType::Tmj } else { file_type };
    if let Some(edge) = chunk {
        Progress::announce("Cutting new chunks");
        world.maps_mut().try_for_each(|map| map.rechunk(edge)).map_err(reading(&input))?;
    }
    if let Some(projection) = projection {
        world.map_mut(index).projection = world.map(index).own_kind_of(projection);
    }
    Progress::announce("Looking for problems");
    let mut found = problems(&world.catalog, world.map(index)).map_err(reading(&input))?;
    found.extend(missing_files(world.map(index)));
    let export = match format::tiled::Dialect::of(&out) {
        Some(dialect) if all_maps => Export::AllForTiled(dialect),
        None if all_maps => return Err(usage_error("--all-maps is for a .tmx or a .tmj")),
        _ => Export::File { file_type, map: index },
    };
    warn_of_size(&world, &out);
    write(export, &world, [&input, &out], allow_missing_art)?;
    remarks.into_iter().for_each(tell);
    for problem in found.iter().take(PROBLEMS_SHOWN) {
        tell(format!("Kept, but a problem: {problem}"));
    }
    if let more @ 1.. = found.len().saturating_sub(PROBLEMS_SHOWN) {
        tell(format!("... and {more} more"));
    }
    // The program is about to end, which frees many entities far sooner.
    std::mem::forget(world);
    Ok(())
}

pub fn salvage(Salvage { input, out }: Salvage) -> Result<(), Failure> {
    require_world_extension(&out)?;
    let (world, losses) = format::twm::salvage(&input)?;
    save(&world, &out, Existing::Refuse)?;
    losses.into_iter().for_each(tell);
    Ok(())
}

pub fn render(arguments: Render) -> Result<(), Failure> {
    let Render {
        file,
        out,
        projection,
        max_size,
        tile_layers_only,
        heights,
        no_markers,
        no_starts,
        fields,
        grid,
        hide_layer,
        cells,
        scale,
        floor,
        allow_missing_art,
        map,
    } = arguments;
    if !format::has_extension(&out, "png") {
        return Err(usage_error(format!("{} must end in .png", out.display())));
    }
    let (mut world, map) = map.open(&file)?;
    require_floor(world.map(map), floor)?;
    if let Some(projection) = projection {
        world.map_mut(map).projection = world.map(map).own_kind_of(projection);
    }
    let export = if let Some(depth) = heights {
        Export::Heights { map, depth }
    } else if tile_layers_only {
        Export::TilePicture { map, max_side: max_size.unwrap_or(MAX_PICTURE_SIDE) }
    } else {
        let (own, catalog) = (world.map(map), &world.catalog);
        let hidden = hide_layer.iter().map(|name| {
            own.layer_called(name, catalog).ok_or_else(|| {
                let names = Vec::from_iter(own.layers.iter().map(|layer| layer.title(catalog)));
                usage_error(format!(
                    "{} has no layer called {name:?}; it has: {}",
                    own.name,
                    names.join(", ")
                ))
            })
        });
        if let Some(outside) = cells.iter().flatten().find(|&&cell| !own.size().contains(cell)) {
            return Err(usage_error(format!(
                "{outside} is outside the map, which is {}",
                own.size()
            )));
        }
        Export::Picture(PictureOptions {
            focus: Focus { map, floor },
            cells: cells.and_then(|corners| CellSet::from_iter(corners).bounds()),
            percent: scale,
            max_side: max_size.unwrap_or(DEFAULT_PICTURE_SIDE),
            has_markers: !no_markers,
            has_starts: !no_starts,
            has_grid: grid,
            has_fields: fields,
            hidden: hidden.collect::<Result<_, _>>()?,
        })
    };
    write(export, &world, [&file, &out], allow_missing_art)
}

fn write(
    export: Export,
    world: &World,
    [input, out]: [&Path; 2],
    allow_missing_art: bool,
) -> Result<(), Failure> {
    let missing_art =
        if allow_missing_art { MissingArt::DrawPlaceholders } else { MissingArt::Refuse };
    let error = match export.write(world, Some(input), out, missing_art) {
        Ok(exported) => {
            exported.remarks.into_iter().for_each(tell);
            return Ok(());
        }
        Err(error) => error,
    };
    Err(match error.cause {
        // A chunk that cannot be read while writing is the fault of the file that it comes from.
        Cause::Read(unread) if !Progress::current().is_cancelled() => reading(input)(unread).into(),
        Cause::MissingArt(_) => {
            format!("{error}\nAdd --allow-missing-art to write it anyway.").into()
        }
        _ => error.into(),
    })
}

fn warn_of_size(world: &World, out: &Path) {
    if let Some(warning) = Format::of(out).and_then(|format| size_warning(world, format)) {
        tell(format!("{warning} Ctrl+C stops it."));
    }
}

fn save(world: &World, out: &Path, existing: Existing) -> Result<(), FileError> {
    format::refuse_to_replace_what_it_uses(world, out)?;
    warn_of_size(world, out);
    format::save(world, out, existing)
}
