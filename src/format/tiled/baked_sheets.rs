//! The pictures that an export draws, as files and as tilesets.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use rustc_hash::FxHashMap;

use super::companions::Companions;
use super::element::Element;
use super::marks::{BakedRole, marked};
use crate::format::Cause;
use crate::render::{SHEET_PADDING, Sheet, SheetKind};
use crate::world::{ArtSource, Gid};

/// A picture that has been put beside the map, and how it is cut.
#[derive(Clone)]
pub struct SheetFile {
    source: ArtSource,
    size: [u32; 2],
    pub tile_size: [u32; 2],
    padding: u32,
}

impl SheetFile {
    /// With no padding.
    pub fn new(
        label: &str,
        picture: &RgbaImage,
        tile_size: [u32; 2],
        companions: &mut Companions,
    ) -> Result<Self, Cause> {
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        Ok(Self {
            source: companions.add_sheet(label, png.into_inner()),
            size: picture.dimensions().into(),
            tile_size,
            padding: 0,
        })
    }

    /// `next` is the first number that is free, and is moved past this tileset. Returns its first number too.
    pub fn tileset(
        &self,
        name: &str,
        role: BakedRole,
        next: &mut u32,
    ) -> Result<(Element, u32), Cause> {
        let [columns, rows] =
            [0, 1].map(|axis| self.size[axis] / (self.tile_size[axis] + 2 * self.padding));
        let after = next.checked_add(columns * rows).filter(|&next| next <= Gid::MAX_NUMBER);
        let first = std::mem::replace(
            next,
            after.ok_or_else(|| Cause::invalid("the tilesets", "no tile numbers are left"))?,
        );
        let image = Element::new("image")
            .with("source", &self.source)
            .with("width", self.size[0])
            .with("height", self.size[1]);
        let tileset = marked("tileset", name, role)
            .with("firstgid", first)
            .with("tilewidth", self.tile_size[0])
            .with("tileheight", self.tile_size[1])
            .with_unless("spacing", 2 * self.padding, 0)
            .with_unless("margin", self.padding, 0)
            .with("tilecount", columns * rows)
            .with("columns", columns);
        Ok((tileset.holding([image]), first))
    }
}

pub struct BakedSheet {
    pub file: SheetFile,
    pub kind: SheetKind,
    /// Such as `ground-2`.
    pub name: String,
    /// From the top left of a tile to its origin.
    pub origin: [f64; 2],
}

/// The sheets of all the maps that share a baker.
#[derive(Default)]
pub struct BakedSheets {
    pub sheets: Vec<BakedSheet>,
    /// By the baker's number: the index of a tile's sheet, and its own in that.
    places: Vec<(usize, u32)>,
}

impl BakedSheets {
    pub fn new(sheets: Vec<Sheet>, companions: &mut Companions) -> Self {
        let count =
            sheets.iter().flat_map(|sheet| &sheet.tiles).max().map_or(0, |&last| last as usize);
        let (mut made, mut of_a_kind) =
            (Self { sheets: Vec::new(), places: vec![(0, 0); 1 + count] }, FxHashMap::default());
        for (index, Sheet { kind, png, size, tile_size, origin, tiles }) in
            sheets.into_iter().enumerate()
        {
            let label = <&str>::from(kind);
            let name = match *of_a_kind.entry(label).and_modify(|count| *count += 1).or_insert(1) {
                1 => label.into(),
                count => format!("{label}-{count}"),
            };
            let source = companions.add_sheet(label, png);
            let file = SheetFile { source, size, tile_size, padding: SHEET_PADDING };
            made.sheets.push(BakedSheet { file, kind, name, origin });
            for (number, local) in tiles.into_iter().zip(0..) {
                made.places[number as usize] = (index, local);
            }
        }
        made
    }

    pub fn place(&self, number: u32) -> (usize, u32) {
        self.places[number as usize]
    }
}
