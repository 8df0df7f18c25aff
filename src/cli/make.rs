//! The commands that write a file: `new`, `generate`, `convert`, `salvage` and `render`.

use std::path::Path;
use std::sync::Arc;

use super::arguments::{Convert, Generate, New, NewWorld, Render, Salvage};
use super::{Failure, reading, require_floor, usage_error};
use crate::analysis::{missing_files, problems};
use crate::document::{Export, size_warning};
use crate::edit::Focus;
use crate::format::tiled::Dialect;
use crate::format::{self, Cause, Existing, FileError, Format, flat};
use crate::generate::{Ground, Lay, Legend, Population, Recipe, Tracing, main_colours, new_world};
use crate::grid::Grid;
use crate::render::{DEFAULT_PICTURE_SIDE, MAX_PICTURE_SIDE};
use crate::storage::Progress;
use crate::world::{Catalog, World};

/// How many of a map's problems `convert` spells out.
const PROBLEMS_SHOWN: usize = 10;

fn require_world_extension(path: &Path) -> Result<Format, Failure> {
    Format::of(path)
        .ok_or_else(|| usage_error(format!("{} must end in .twm or .json", path.display())))
}

impl NewWorld {
    fn make(self, ground: impl FnOnce(&Catalog) -> Result<Ground, Failure>) -> Result<(), Failure> {
        let Self { out, size, projection, wrap, catalog, force } = self;
        require_world_extension(&out)?;
        let grid = Grid { size, projection, wrap }.check_wrap().map_err(|cause| {
            format!("{cause}; try --size {}x{}", size.width(), size.height() + 1)
        })?;
        // Said now, and not after minutes of work.
        if !force && out.exists() {
            return Err(format!("{}; add --force to replace it", Cause::Exists.saving(&out)).into());
        }
        let catalog = catalog
            .map_or_else(|| Ok(format::starter_catalog()), |path| format::open_catalog(&path))?;
        let world = new_world(catalog.clone(), grid, &ground(&catalog)?)?;
        let existing = if force { Existing::Replace } else { Existing::Refuse };
        Ok(save(&world, &out, existing)?)
    }
}

pub fn new(New { world, terrain, rooms, from_image, legend }: New) -> Result<(), Failure> {
    let lay = Lay::suited_to(world.wrap);
    world.make(|catalog| {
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

pub fn generate(arguments: Generate) -> Result<(), Failure> {
    let Generate { world, seed, structures, units, land, landmass, warmth, moisture, richness } =
        arguments;
    let recipe = Recipe { seed, land, landmass, warmth, moisture, richness };
    world.make(|_| Ok(Ground::Generated(recipe, Population { structures, units })))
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
            eprintln!(
                "Guessed this legend. To correct it, save it to a file and pass --legend FILE."
            );
            eprintln!("{}", format::legend::text(&guessed, catalog));
            guessed
        }
    };
    Ok(Tracing { picture, legend, lay })
}

pub fn convert(Convert { input, out, chunk, projection, map }: Convert) -> Result<(), Failure> {
    let (dialect, is_flat) = (Dialect::of(&out), format::has_extension(&out, flat::EXTENSION));
    if dialect.is_none() && !is_flat && Format::of(&out).is_none() {
        return Err(usage_error(format!(
            "{} must end in .twm, .json, .tmx, .tmj or .bin",
            out.display()
        )));
    }
    let (mut world, index) = map.open(&input)?;
    if let Some(edge) = chunk {
        Progress::announce("Cutting new chunks");
        world.maps_mut().try_for_each(|map| map.rechunk(edge)).map_err(reading(&input))?;
    }
    if let Some(projection) = projection {
        world.map_mut(index).projection = world.map(index).own_kind_of(projection);
    }
    Progress::announce("Looking for problems");
    let mut found = problems(&world.catalog, world.map(index)).map_err(reading(&input))?;
    found.extend(world.map(index).tiling.iter().flat_map(|tiling| missing_files(tiling)));
    let export = dialect
        .map(|dialect| Export::Tiled { map: index, dialect })
        .or(is_flat.then_some(Export::Flat { map: index }));
    let written = match export {
        Some(export) => export.write(&world, Some(&input), &out),
        None => save(&world, &out, Existing::Replace).map(|()| Vec::new()),
    };
    tell(written.map_err(naming_the_unread(&input))?);
    for problem in found.iter().take(PROBLEMS_SHOWN) {
        eprintln!("Kept, but a problem: {problem}");
    }
    if let more @ 1.. = found.len().saturating_sub(PROBLEMS_SHOWN) {
        eprintln!("... and {more} more");
    }
    // The program is about to end, which frees many entities far sooner.
    std::mem::forget(world);
    Ok(())
}

pub fn salvage(Salvage { input, out }: Salvage) -> Result<(), Failure> {
    require_world_extension(&out)?;
    let (world, losses) = format::twm::salvage(&input)?;
    save(&world, &out, Existing::Refuse)?;
    tell(losses);
    Ok(())
}

pub fn render(
    Render { file, out, projection, max_size, tile_layers_only, floor, map }: Render,
) -> Result<(), Failure> {
    if !format::has_extension(&out, "png") {
        return Err(usage_error(format!("{} must end in .png", out.display())));
    }
    let (mut world, map) = map.open(&file)?;
    require_floor(world.map(map), floor)?;
    if let Some(projection) = projection {
        world.map_mut(map).projection = world.map(map).own_kind_of(projection);
    }
    let export = if tile_layers_only {
        Export::TilePicture { map, max_side: max_size.unwrap_or(MAX_PICTURE_SIDE) }
    } else {
        Export::Picture {
            focus: Focus { map, floor },
            max_side: max_size.unwrap_or(DEFAULT_PICTURE_SIDE),
        }
    };
    export.write(&world, Some(&file), &out).map(tell).map_err(naming_the_unread(&file))
}

fn tell(remarks: Vec<String>) {
    super::progress::clear();
    remarks.iter().for_each(|remark| eprintln!("{remark}"));
}

/// A chunk that cannot be read while writing is the fault of the file that it comes from.
fn naming_the_unread(input: &Path) -> impl Fn(FileError) -> Failure {
    move |error| match error.cause {
        Cause::Read(unread) if !Progress::current().is_cancelled() => reading(input)(unread).into(),
        _ => error.into(),
    }
}

fn save(world: &World, out: &Path, existing: Existing) -> Result<(), FileError> {
    if let Some(warning) = Format::of(out).and_then(|format| size_warning(world, format)) {
        super::progress::clear();
        eprintln!("{warning} Ctrl+C stops it.");
    }
    format::save(world, out, existing)
}
