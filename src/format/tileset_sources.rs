//! A tileset from a sheet, a folder of pictures, an Aseprite file, or one of Tiled's tileset files.

use std::path::Path;

use image::RgbaImage;
use rayon::prelude::*;

use super::{Cause, FileError, art_source, has_extension, open_picture, sheets, tiled};
use crate::art::{self, AutoTileGuess, CutSheet, PICTURE_EXTENSIONS, SheetGuess, aseprite};
use crate::auto_tile::SheetLayout;
use crate::grid::{CellShape, Projection};
use crate::world::Tiling;
use crate::world::{
    AnimationFrame, AutoTileTarget, Image, ImageSource, Slicing, Tile, Tileset, unused_name,
};

/// The extensions of Tiled's tileset files.
pub const TILESET_EXTENSIONS: &[&str] = &["tsx", "tsj"];
const MAX_PICTURES: usize = 100_000;

/// A tileset, with what can be told of the maps that it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenedTileset {
    /// Its paths are absolute.
    pub tileset: Tileset,
    /// Angled if its tiles are isometric, and otherwise overhead.
    pub projection: Projection,
    /// The size of a cell, if its file says.
    pub stated_cell: Option<[u32; 2]>,
    /// Its slicing is a guess, which the designer should check.
    pub is_guessed: bool,
    /// Its slicing is stated, or the edges of its tiles can be seen.
    pub is_evident: bool,
    /// It is more likely a sheet of tiles than a picture of a map.
    pub is_likely: bool,
    /// The auto-tile layout that its picture has been recognised as.
    pub layout: Option<SheetLayout>,
}

impl OpenedTileset {
    /// In pixels, on a map with this projection.
    pub fn cell(&self, projection: Projection) -> [u32; 2] {
        let shape = projection.cell_shape();
        let [width, height] =
            self.stated_cell.unwrap_or(self.tileset.slicing.tile).map(|side| side.max(1));
        match shape {
            _ if self.stated_cell.is_some() && shape == self.projection.cell_shape() => {
                [width, height]
            }
            CellShape::Square if shape == self.projection.cell_shape() => [width, height],
            CellShape::Square => [width; 2],
            CellShape::Diamond => [width, width.div_ceil(2)],
            CellShape::Hexagon(_) if shape == self.projection.cell_shape() => {
                Tiling::for_auto_tiles(
                    shape,
                    [width, height],
                    self.layout == Some(SheetLayout::Triangles),
                )
                .tile_size
            }
            // What is taller than a hexagon stands on it.
            CellShape::Hexagon(_) => {
                [width, height.min(Tiling::of_width(projection, width).tile_size[1])]
            }
        }
    }

    /// Cuts its sheet anew, and looks again at whether the tiles are diamonds and how low they reach.
    pub fn slice(&mut self, picture: &RgbaImage, slicing: Slicing) {
        let offset = art::diamond_offset(picture, slicing);
        (self.tileset.slicing, self.tileset.offset) = (slicing, [0.0, offset.unwrap_or(0).into()]);
        self.projection = if offset.is_some() { Projection::Angled } else { Projection::Overhead };
    }

    /// Labels its tiles, if its sheet fits `layout`, or with `None` any. It may be cut anew for that.
    pub fn recognise(
        &mut self,
        picture: &RgbaImage,
        layout: Option<SheetLayout>,
        may_cut_anew: bool,
    ) {
        let slicing = self.tileset.slicing;
        let of_hexagons = AutoTileGuess::of_hexagons(picture, layout)
            .filter(|own| may_cut_anew || own.slicing == slicing);
        let guess = match may_cut_anew {
            _ if of_hexagons.is_some()
                || layout
                    .is_some_and(|own| !SheetLayout::all_for(CellShape::Square).contains(&own)) =>
            {
                of_hexagons
            }
            true => AutoTileGuess::of(picture, slicing, layout),
            false => CutSheet::new(picture, slicing).guess(None, layout),
        };
        self.label(picture, guess);
    }

    /// Gives its tiles the labels of a guess, or with `None` takes them away.
    pub fn label(&mut self, picture: &RgbaImage, guess: Option<AutoTileGuess>) {
        self.layout = guess.as_ref().map(|guess| guess.layout);
        if let Some(sheet) = &mut self.tileset.sheet
            && let Some(file) = sheet.file().cloned()
        {
            sheet.source = match &guess {
                Some(guess) if guess.layout == SheetLayout::A2 => {
                    ImageSource::A2(file, guess.slicing.tile)
                }
                _ => ImageSource::File(file),
            };
            sheet.size = Some(sheet.source.size_from(picture.dimensions().into()));
        }
        self.tileset.auto_tile_sets.clear();
        let Some(AutoTileGuess { slicing, shape, overhang, sets, .. }) = guess else { return };
        (self.tileset.slicing, self.tileset.offset, self.tileset.auto_tile_sets) =
            (slicing, [0.0, overhang.into()], sets);
        self.projection = shape.projection();
        (self.is_evident, self.is_likely) = (true, true);
    }

    /// Leaves its sets to the terrain brush.
    pub fn stop_drawing(&mut self) {
        for set in &mut self.tileset.auto_tile_sets {
            set.usage = None;
        }
    }

    /// Has its sets draw terrain, as a new map has no ground for a route to lie on.
    pub fn draw_terrain_only(&mut self) {
        for usage in self.tileset.auto_tile_sets.iter_mut().filter_map(|set| set.usage.as_mut()) {
            usage.target = AutoTileTarget::Terrain;
        }
    }

    fn plain(tileset: Tileset) -> Self {
        let tileset = Tileset { id: tileset.derived_id(), ..tileset };
        Self {
            tileset,
            projection: Projection::Overhead,
            stated_cell: None,
            is_guessed: false,
            is_evident: true,
            is_likely: true,
            layout: None,
        }
    }
}

/// Whether a file's name says that it is a picture.
pub fn is_a_picture(path: &Path) -> bool {
    PICTURE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// Whether a file's name says that it is one of Tiled's tilesets.
pub fn is_a_tileset_file(path: &Path) -> bool {
    TILESET_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// `path` is a picture, a folder of them, or a `.tsx` or `.tsj`.
pub fn open_tileset(path: &Path) -> Result<OpenedTileset, FileError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if path.is_dir() {
        return collection(path, name).map_err(|cause| cause.opening(path));
    }
    if is_a_tileset_file(path) || has_extension(path, "json") {
        return of_tiled(path).map_err(|cause| cause.opening(path));
    }
    let picture = open_picture(path)?;
    let sheet = Some(Image::new(art_source(path), picture.dimensions().into()));
    let mut opened = OpenedTileset::plain(Tileset { name, sheet, ..Tileset::default() });
    let sprite = aseprite::is_aseprite(path).then(|| aseprite::read(path).ok()).flatten();
    let grid = sprite.as_ref().map(|sprite| sprite.grid).filter(|grid| !grid.contains(&0));
    if let Some(sprite) = sprite.filter(|sprite| sprite.milliseconds.len() > 1) {
        opened.slice(&picture, Slicing::plain(sprite.frame_size));
        animate(&mut opened.tileset, sprite);
        return Ok(opened);
    }
    let guess = SheetGuess::of(&picture);
    opened
        .slice(&picture, grid.filter(|_| !guess.is_evident).map_or(guess.slicing, Slicing::plain));
    let is_likely = guess.is_evident
        || aseprite::is_aseprite(path)
        || picture.pixels().any(|pixel| pixel[3] == 0);
    let mut opened =
        OpenedTileset { is_guessed: true, is_evident: guess.is_evident, is_likely, ..opened };
    opened.recognise(&picture, None, true);
    Ok(opened)
}

/// The first frame of each tag plays the tag. With no tags, the very first plays them all.
fn animate(tileset: &mut Tileset, sprite: aseprite::Sprite) {
    let all = (String::new(), 0..=sprite.milliseconds.len() as u16 - 1);
    for (class, range) in if sprite.tags.is_empty() { vec![all] } else { sprite.tags } {
        let frames = range.clone().filter_map(|frame| {
            Some(AnimationFrame {
                tile: frame.into(),
                milliseconds: *sprite.milliseconds.get(usize::from(frame))?,
            })
        });
        tileset.change_tile((*range.start()).into(), |tile| {
            (tile.class, tile.animation) = (class, frames.collect())
        });
    }
}

fn of_tiled(path: &Path) -> Result<OpenedTileset, Cause> {
    let (mut tileset, grid) = tiled::read_tileset(path)?;
    for image in tileset
        .sheet
        .iter_mut()
        .chain(tileset.tiles.values_mut().filter_map(|tile| tile.image.as_mut()))
    {
        image.size = image.size.or_else(|| sheets::size_of(image));
    }
    let picture = tileset.sheet.as_ref().and_then(|sheet| art::keyed_picture(sheet).ok());
    let has_diamonds = picture
        .as_ref()
        .is_some_and(|picture| art::diamond_offset(picture, tileset.slicing).is_some());
    let seen = if has_diamonds { Projection::Angled } else { Projection::Overhead };
    let (projection, is_used) = (grid.map_or(seen, |(own, _)| own), tileset.draws_a_map());
    if let Some(set) =
        tileset.auto_tile_sets.first_mut().filter(|set| !is_used && !set.labels.is_empty())
    {
        let (picture, shape) = (&picture.unwrap_or_default(), projection.cell_shape());
        set.usage = Some(CutSheet::usage_for(picture, tileset.slicing, tileset.offset, set, shape));
        // A terrain of the catalog needs a name of its own.
        for index in 0..set.terrains.len() {
            let name = Some(set.terrains[index].name.trim())
                .filter(|name| !name.is_empty())
                .unwrap_or("Terrain");
            set.terrains[index].name = unused_name(name, |name| {
                set.terrains[..index].iter().any(|own| own.name.eq_ignore_ascii_case(name))
            });
        }
    }
    Ok(OpenedTileset {
        projection,
        stated_cell: grid.map(|(_, cell)| cell),
        ..OpenedTileset::plain(tileset)
    })
}

/// In the order of their names, with numbers by their value.
fn collection(folder: &Path, name: String) -> Result<OpenedTileset, Cause> {
    let entries = std::fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>, Cause>>()?;
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let mut files = Vec::from_iter(
        entries.into_iter().filter(|path| is_a_picture(path) && !is_hidden(path) && path.is_file()),
    );
    if !(1..=MAX_PICTURES).contains(&files.len()) {
        return Err(Cause::invalid(
            "the folder",
            format!("it has {} pictures, and a tileset takes from 1 to 100,000", files.len()),
        ));
    }
    files.sort_by_cached_key(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let words = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (words.to_owned(), stem[words.len()..].parse::<u64>().ok(), path.clone())
    });
    let images = files.par_iter().map(|path| {
        let image = Image { size: None, ..Image::new(art_source(path), [0; 2]) };
        // One that cannot be read is kept, and is listed as a problem.
        let size =
            sheets::size_of(&image).or_else(|| Some(art::decode(path).ok()?.dimensions().into()));
        Image { size, ..image }
    });
    let images: Vec<_> = images.collect();
    let mut sizes = Vec::from_iter(images.iter().filter_map(|image| image.size));
    sizes.sort_unstable();
    let usual = sizes
        .chunk_by(|a, b| a == b)
        .max_by_key(|alike| alike.len())
        .map_or([32; 2], |alike| alike[0]);
    let largest = [0, 1].map(|axis| sizes.iter().map(|size| size[axis]).max().unwrap_or(1));
    let sample = images
        .iter()
        .find(|image| image.size == Some(usual))
        .and_then(|image| art::tile_picture(&image.source).ok());
    let offset = sample.and_then(|picture| art::diamond_offset(&picture, Slicing::plain(usual)));
    let tiles =
        (0..).zip(images.into_iter().map(|image| Tile { image: Some(image), ..Tile::default() }));
    let tileset = Tileset {
        name,
        tiles: tiles.collect(),
        slicing: Slicing::plain(largest),
        offset: [0.0, offset.unwrap_or(0).into()],
        ..Tileset::default()
    };
    let (projection, cell) = match offset {
        Some(_) => (Projection::Angled, [usual[0], usual[0].div_ceil(2)]),
        None => (Projection::Overhead, [usual[0].min(usual[1]); 2]),
    };
    Ok(OpenedTileset { projection, stated_cell: Some(cell), ..OpenedTileset::plain(tileset) })
}
