//! The commands and their options. Scripts rely on these names: add to them, but do not rename.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use strum::VariantArray;

use crate::analysis::{BalanceOptions, HomeBase};
use crate::auto_tile::SheetLayout;
use crate::format::GreyDepth;
use crate::generate::{Climate, Fairness, Preset};
use crate::grid::{Projection, Size, Wrap};
use crate::render::MAX_PICTURE_SIDE;
use crate::storage::ChunkEdge;

/// A map editor for strategy games, roguelikes and MUDs. With no command, it opens its window.
#[derive(Parser)]
#[command(
    name = "tilewright",
    version,
    override_usage = "tilewright [FILE|URL]\n       tilewright <COMMAND>"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Create a world, blank or from a picture
    New(New),
    /// Create a world from a seed
    Generate(Generate),
    /// Save a world or another program's map in another format or projection
    Convert(Convert),
    /// Set cells of one layer, and save the file in place
    Paint(Paint),
    /// Draw a map as a PNG
    Render(Render),
    /// Show a map's size, projection and counts
    Info(Info),
    /// Show what is on one cell, and its neighbours
    Cell(Cell),
    /// Work out what a map costs a game in RAM
    Ram(Ram),
    /// List a world's problems, or one map's, and exit with 1 if it has any
    Check(Info),
    /// Compare what each player has within reach, and how far it is to the others
    Balance(Balance),
    /// Show or export the direction table: the room that each exit of each room leads to
    Exits(Exits),
    /// Merge two versions of a .json world into OURS, as git's merge driver, and exit with 1 on a conflict
    Merge(Merge),
    /// Save what can still be read of a damaged .twm as a new world, and list what is lost
    Salvage(Salvage),
    /// A world to open in the editor
    #[command(external_subcommand)]
    Open(Vec<OsString>),
}

fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Display + FromStr<Err = strum::ParseError> + Clone + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(T::to_string))
        .try_map(|word| word.parse::<T>())
}

#[derive(Args)]
pub struct MapChoice {
    /// Which of the world's maps [default: the first]
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
}

#[derive(Args)]
pub struct NewWorld {
    /// The .twm or .json file to write
    pub out: PathBuf,
    /// Width and height in cells, each from 1 to 65536
    #[arg(long, value_name = "WxH")]
    pub size: Size,
    /// [default: overhead, or angled for isometric tiles]
    #[arg(long, value_parser = one_of::<Projection>(), ignore_case = true)]
    pub projection: Option<Projection>,
    #[arg(long, default_value_t, value_parser = one_of::<Wrap>(), ignore_case = true)]
    pub wrap: Wrap,
    /// Take the kinds from a saved catalog, or from another world
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct New {
    #[command(flatten)]
    pub world: NewWorld,
    /// The terrain to fill the map with [default: the catalog's first]
    #[arg(long, value_name = "NAME", conflicts_with = "from_image")]
    pub terrain: Option<String>,
    /// Make a map of rooms instead of a painted one
    #[arg(long, conflicts_with_all = ["terrain", "from_image"])]
    pub rooms: bool,
    /// Take the terrain from a picture's colours
    #[arg(long, value_name = "PICTURE")]
    pub from_image: Option<PathBuf>,
    /// A JSON file that gives each colour's terrain, such as {"#3070a0": "Deep water"}
    #[arg(long, value_name = "FILE", requires = "from_image")]
    pub legend: Option<PathBuf>,
    /// Make a map for your own tiles: a sheet, a folder of pictures, a .tsx or a .tsj
    #[arg(long, value_name = "FILE", conflicts_with_all = ["terrain", "from_image", "rooms"])]
    pub tileset: Option<PathBuf>,
    /// Take the heights from a grey picture, and the terrain from those unless another option gives it
    #[arg(long, value_name = "PICTURE", conflicts_with = "rooms")]
    pub heightmap: Option<PathBuf>,
    /// The level that white stands for, up to 255 [default: 32, or what an exported picture states]
    #[arg(long, value_name = "N", requires = "heightmap")]
    pub max_height: Option<u8>,
    /// All that is lower is under water
    #[arg(long, value_name = "N", requires = "heightmap")]
    pub sea_level: Option<u8>,
    /// The size of a sheet's tiles in pixels [default: a guess]
    #[arg(long, value_name = "WxH", requires = "tileset")]
    pub tile_size: Option<Size>,
    /// How a sheet is laid out for auto-tiling: corners, edges, blob, 3x3, a2, hex-edges, triangles, or none for plain tiles [default: auto]
    #[arg(long, value_name = "LAYOUT", requires = "tileset", value_parser = auto_tiling)]
    pub autotile: Option<AutoTiling>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AutoTiling {
    Any,
    Off,
    Layout(SheetLayout),
}

fn auto_tiling(text: &str) -> Result<AutoTiling, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "auto" => Ok(AutoTiling::Any),
        "none" => Ok(AutoTiling::Off),
        name => name.parse().map(AutoTiling::Layout).or(Err(
            "it must be auto, corners, edges, blob, 3x3, a2, hex-edges, triangles or none",
        )),
    }
}

fn chunk_edge(text: &str) -> Result<ChunkEdge, &'static str> {
    text.trim().parse().ok().and_then(ChunkEdge::new).ok_or("it must be 16, 32, 64, 128 or 256")
}

fn grey_depth(text: &str) -> Result<GreyDepth, &'static str> {
    match text.trim() {
        "8" => Ok(GreyDepth::Bits8),
        "16" => Ok(GreyDepth::Bits16),
        _ => Err("it must be 8 or 16"),
    }
}

fn percent() -> impl TypedValueParser<Value = u8> {
    value_parser!(u8).range(0..=100)
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub world: NewWorld,
    /// The same seed always gives the same map
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// Make a fair map for this many players, with starts, cities, roads and deposits
    #[arg(long, value_name = "2-8", value_parser = value_parser!(u8).range(2..=8), conflicts_with_all = ["structures", "units"])]
    pub players: Option<u8>,
    /// Whether the players' lands differ or are exact copies [default: natural]
    #[arg(long, requires = "players", value_parser = one_of::<Fairness>(), ignore_case = true)]
    pub fairness: Option<Fairness>,
    /// The sort of land. It sets the options below that are not given
    #[arg(long, value_parser = one_of::<Preset>(), ignore_case = true)]
    pub preset: Option<Preset>,
    /// [default: planet, or one with --players or --preset]
    #[arg(long, value_parser = one_of::<Climate>(), ignore_case = true)]
    pub climate: Option<Climate>,
    /// Place exactly this many structures
    #[arg(long, value_name = "N", default_value_t)]
    pub structures: u64,
    /// Place exactly this many units
    #[arg(long, value_name = "N", default_value_t)]
    pub units: u64,
    /// The percentage of cells that are land [default: 45]
    #[arg(long, value_name = "0-100", value_parser = percent())]
    pub land: Option<u8>,
    /// From islets to continents [default: 70]
    #[arg(long, value_name = "0-100", value_parser = percent())]
    pub landmass: Option<u8>,
    /// From no hills and mountains to many [default: 50]
    #[arg(long, value_name = "0-100", value_parser = percent())]
    pub mountains: Option<u8>,
    /// From an ice age to the tropics [default: 50]
    #[arg(long, value_name = "0-100", value_parser = percent())]
    pub warmth: Option<u8>,
    /// From desert to rain forest [default: 50]
    #[arg(long, value_name = "0-100", value_parser = percent())]
    pub moisture: Option<u8>,
    /// From no deposits to many [default: 50]
    #[arg(long, value_name = "0-100", value_parser = percent())]
    pub richness: Option<u8>,
    /// From a flat map to high mountains [default: 0]
    #[arg(long, value_name = "0-100", value_parser = percent())]
    pub relief: Option<u8>,
    /// From no rivers to many [default: 0]
    #[arg(long, value_name = "0-100", value_parser = percent())]
    pub rivers: Option<u8>,
}

#[derive(Args)]
pub struct Balance {
    pub file: PathBuf,
    /// Count the materials within this cost of travel
    #[arg(long, value_name = "N", default_value_t = BalanceOptions::default().reach)]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(BalanceOptions::MAX_REACH)))]
    pub reach: u32,
    /// One of the catalog's ways of moving [default: the first that goes on land]
    #[arg(long, value_name = "NAME")]
    pub movement: Option<String>,
    /// What to measure from, for an owner that has both
    #[arg(long, default_value_t, value_parser = one_of::<HomeBase>(), ignore_case = true)]
    pub from: HomeBase,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub map: MapChoice,
}

#[derive(Args)]
pub struct Convert {
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The file to write: a .twm or .json world, a .tmx or .tmj for Tiled, a CircleMUD .wld, a Wesnoth .map, or a flat .bin
    pub out: PathBuf,
    /// For Tiled, write every map. The first gets OUT, and the others add their names to that
    #[arg(long, conflicts_with = "map")]
    pub all_maps: bool,
    /// Store every map in chunks of this side: 16, 32, 64, 128 or 256
    #[arg(long, value_name = "N", value_parser = chunk_edge)]
    pub chunk: Option<ChunkEdge>,
    /// Switch the map to this projection, changing no cell
    #[arg(long, value_parser = one_of::<Projection>(), ignore_case = true)]
    pub projection: Option<Projection>,
    /// Draw placeholders for pictures that cannot be read, instead of failing
    #[arg(long)]
    pub allow_missing_art: bool,
    #[command(flatten)]
    pub map: MapChoice,
}

fn cell(text: &str) -> Result<crate::grid::Cell, &'static str> {
    let numbers =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    numbers
        .map(|(x, y)| crate::grid::Cell::new(x, y))
        .ok_or("it must be a column and a row, such as 3,4")
}

#[derive(Args)]
pub struct Paint {
    /// A world or a Tiled map
    pub file: PathBuf,
    /// Such as Terrain, Ore or a tile layer. One that the catalog has and the map lacks is added
    #[arg(long, value_name = "NAME")]
    pub layer: String,
    /// As `cell` prints it: a kind's name, a number, true or false, or a tile's gid
    #[arg(long)]
    pub value: String,
    #[arg(value_name = "X,Y", required = true, value_parser = cell)]
    pub cells: Vec<crate::grid::Cell>,
    #[command(flatten)]
    pub map: MapChoice,
}

#[derive(Args)]
pub struct Merge {
    /// The version that both started from
    pub base: PathBuf,
    /// Replaced by the result
    pub ours: PathBuf,
    pub theirs: PathBuf,
}

#[derive(Args)]
pub struct Salvage {
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The .twm or .json file to write, which must not exist
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Render {
    pub file: PathBuf,
    /// The .png file to write
    pub out: PathBuf,
    /// Draw it in this projection instead of its own
    #[arg(long, value_parser = one_of::<Projection>(), ignore_case = true)]
    pub projection: Option<Projection>,
    /// Shrink the picture until its longer side fits [default: 4096, or 16384 with --tile-layers-only]
    #[arg(long, value_name = "PIXELS")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_PICTURE_SIDE)))]
    pub max_size: Option<u32>,
    /// Draw only the tile layers, as Tiled has them, at the size of their tiles
    #[arg(long)]
    pub tile_layers_only: bool,
    /// Write the heights in grey, a pixel for each cell, with 8 or 16 bits
    #[arg(long, value_name = "BITS", value_parser = grey_depth, conflicts_with_all = ["tile_layers_only", "cells", "max_size"])]
    pub heights: Option<GreyDepth>,
    /// Leave out the names of places, and the symbols of what is too small to make out
    #[arg(long)]
    pub no_markers: bool,
    /// Leave out the player starts
    #[arg(long)]
    pub no_starts: bool,
    /// Draw the washes that show the fields in the editor
    #[arg(long)]
    pub fields: bool,
    /// Draw the lines between cells
    #[arg(long)]
    pub grid: bool,
    /// Leave out a layer. May be given several times
    #[arg(long, value_name = "NAME", conflicts_with = "tile_layers_only")]
    pub hide_layer: Vec<String>,
    /// Draw only the part round the cells from one corner to the other
    #[arg(long, value_name = "X,Y", num_args = 2, value_parser = cell, conflicts_with = "tile_layers_only")]
    pub cells: Option<Vec<crate::grid::Cell>>,
    /// How large to draw the art, before --max-size
    #[arg(
        long,
        value_name = "PERCENT",
        default_value_t = 100,
        conflicts_with = "tile_layers_only"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(crate::document::PictureOptions::MAX_PERCENT)))]
    pub scale: u32,
    /// Which floor of a room map
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    pub floor: i16,
    /// Draw placeholders for pictures that cannot be read, instead of failing
    #[arg(long)]
    pub allow_missing_art: bool,
    #[command(flatten)]
    pub map: MapChoice,
}

#[derive(Args)]
pub struct Info {
    pub file: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub map: MapChoice,
}

#[derive(Args)]
pub struct Exits {
    pub file: PathBuf,
    /// Print JSON
    #[arg(long, conflicts_with_all = ["csv", "out"])]
    pub json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "out")]
    pub csv: bool,
    /// Write a .json or .csv file instead
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Only the rooms of this map [default: those of every map]
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Cell {
    pub file: PathBuf,
    pub x: i64,
    pub y: i64,
    /// Which floor of a room map
    #[arg(long, value_name = "N", default_value_t)]
    pub floor: i16,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub map: MapChoice,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("subject").args(["file", "size", "rooms"]).required(true).multiple(true))]
pub struct Ram {
    /// A world, for its size, cell layout, structures and units
    pub file: Option<PathBuf>,
    /// Use this size instead of the map's
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Use this many bytes a cell [default: FILE's layout, or the classic cell of 48]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub cell_bytes: Option<u32>,
    /// A direction table with this many rows [default: the map's rooms]
    #[arg(long, value_name = "N")]
    pub rooms: Option<u64>,
    /// The direction table's columns [default: FILE's, or 10]
    #[arg(long, value_name = "N")]
    pub directions: Option<u64>,
    /// The size of each of the direction table's entries [default: FILE's, or 4]
    #[arg(long, value_name = "N")]
    pub entry_bytes: Option<u64>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub map: MapChoice,
}
