//! The tilesets and templates that a map keeps in files of their own.

use std::path::Path;

use path_clean::PathClean;

use super::element::Element;
use super::{Notes, objects, parse, tilesets};
use crate::format::error::At;
use crate::format::{Cause, art_paths};
use crate::grid::Projection;
use crate::world::{ArtSource, Gid, LooseObject, MapTileset, Shape, Tileset, Tilesets, Tiling};

const MAX_BYTES: u64 = 256 << 20;

pub struct Links<'a> {
    /// The map's, which all paths are made to start from.
    pub folder: &'a Path,
    pub notes: &'a mut Notes,
    /// Those read so far, which keeps their ids apart.
    pub tilesets: Tilesets,
}

impl Links<'_> {
    /// `None` if there is no such file.
    fn read(&mut self, source: &str, tag: &str) -> Result<Option<Element>, Cause> {
        let ArtSource::File(source) = ArtSource::from_path(source) else { return Ok(None) };
        if art_paths::is_on_another_machine(&source, self.folder) {
            return Ok(None);
        }
        let (path, place) = (
            art_paths::as_tiled_finds(self.folder, &source),
            format!("the {tag} {}", source.display()),
        );
        // Reading a pipe or a device might never end.
        let Some(file) = path.metadata().ok().filter(|file| file.is_file()) else {
            return Ok(None);
        };
        (file.len() <= MAX_BYTES).then_some(()).ok_or("it is larger than 256 MiB").at(&place)?;
        let parsed =
            std::fs::read(path).map_err(Cause::from).and_then(|bytes| parse(&bytes, self.notes));
        let mut root = match parsed {
            Ok(root) if root.tag == tag => root,
            Ok(_) | Err(Cause::Foreign) => {
                return Err(Cause::invalid(place, format!("it is not a Tiled {tag}")));
            }
            Err(cause) => return Err(Cause::invalid(place, cause)),
        };
        root.relocate(&mut |inner| {
            if let ArtSource::File(path) = inner
                && !path.has_root()
            {
                *path = source.with_file_name("").join(&path).clean();
            }
        });
        Ok(Some(root))
    }

    /// One that is missing or cannot be read stays as a reference, so that its tiles survive.
    pub fn tileset(&mut self, mut element: Element) -> Result<MapTileset, Cause> {
        let first = element
            .take("firstgid")
            .and_then(|first| first.trim().parse().ok())
            .filter(|first| (1..=Gid::MAX_NUMBER).contains(first));
        let place = format!(
            "the tileset {:?}",
            element.get("name").or(element.get("source")).unwrap_or_default()
        );
        let first = first.ok_or("its firstgid is missing, or not a tile's number").at(place)?;
        if let Some(source) = element.get("source").map(String::from)
            && let Some(own) = self.noting(&source, "tileset")
        {
            element = own.with("source", source);
        }
        let tileset = self.tilesets.add(tilesets::tileset(element));
        Ok(MapTileset { first, is_borrowed: false, tileset })
    }

    fn noting(&mut self, source: &str, tag: &str) -> Option<Element> {
        self.read(source, tag).unwrap_or_else(|cause| {
            self.notes.insert(format!("Could not read {cause}"));
            None
        })
    }

    /// Adds it to `tiling`, with its tileset if the map lacks that. No tile up to `largest` is free.
    pub fn add_template(
        &mut self,
        file: ArtSource,
        tiling: &mut Tiling,
        largest: u32,
    ) -> Result<(), Cause> {
        let found = self.noting(&file.to_string(), "template").and_then(|mut template| {
            Some((objects::loose(template.take_child("object")?), template))
        });
        let Some((mut object, template)) = found else {
            self.notes.insert(format!(
                "The template {file} was not found. Its objects are kept, without what it gives them."
            ));
            return Ok(());
        };
        if let (Some(gid), Some(reference)) = (object.data.tile(), template.child("tileset")) {
            let first = self.first_of(reference, tiling, largest)?;
            let number = gid.number().saturating_sub(reference.number("firstgid").unwrap_or(1));
            let gid = gid.renumbered((first + number).min(Gid::MAX_NUMBER));
            object.data.shape = Some(Shape::Tile(gid));
        }
        tiling.templates.insert(file, object);
        Ok(())
    }

    /// Of the tileset that a template refers to, which the map borrows if it lacks it.
    fn first_of(
        &mut self,
        reference: &Element,
        tiling: &mut Tiling,
        largest: u32,
    ) -> Result<u32, Cause> {
        let cleaned = |file: &ArtSource| Path::new(&file.to_string()).clean();
        let wanted = reference.get("source").map(|path| cleaned(&ArtSource::from_path(path)));
        let is_it = |set: &&MapTileset| set.tileset.file.as_ref().map(cleaned) == wanted;
        if let Some(known) = tiling.tilesets.iter().find(is_it).filter(|_| wanted.is_some()) {
            return Ok(known.first);
        }
        let first = tiling.unused_gid(largest).min(Gid::MAX_NUMBER);
        let listed = self.tileset(reference.clone())?;
        tiling.tilesets.push(MapTileset { first, is_borrowed: true, ..listed });
        Ok(first)
    }
}

/// The projection and the size of the cells that a tileset says it is for.
type TilesetGrid = (Projection, [u32; 2]);

/// Its paths are absolute.
fn read_alone(path: &Path, tag: &str) -> Result<Element, Cause> {
    let mut root = parse(&std::fs::read(path)?, &mut Notes::new())?;
    if root.tag != tag {
        return Err(Cause::invalid("the file", format!("it is not a Tiled {tag}")));
    }
    root.relocate(&mut art_paths::as_read_by_tiled(path));
    Ok(root)
}

/// A `.tsx` or a `.tsj`, whose paths are made absolute.
pub(in crate::format) fn read_tileset(
    path: &Path,
) -> Result<(Tileset, Option<TilesetGrid>), Cause> {
    let root = read_alone(path, "tileset")?;
    let grid = root.child("grid").and_then(|grid| {
        let projection = if grid.get("orientation") == Some("isometric") {
            Projection::Angled
        } else {
            Projection::Overhead
        };
        // Tiled gives a collection a grid of one pixel.
        Some((projection, [grid.number("width")?, grid.number("height")?]))
            .filter(|(_, cell)| *cell > [1, 1])
    });
    Ok((tilesets::tileset(root.with("source", art_paths::art_source(path))), grid))
}

/// A `.tx` or a `.tj`. If it shows a tile, that is numbered as if its tileset were the only one.
pub fn read_template(path: &Path) -> Result<(LooseObject, Option<Tileset>), Cause> {
    let mut root = read_alone(path, "template")?;
    let mut object =
        objects::loose(root.take_child("object").ok_or("it has no object").at("the template")?);
    let Some((gid, reference)) = object.data.tile().zip(root.child("tileset")) else {
        return Ok((object, None));
    };
    let number = gid.number().saturating_sub(reference.number("firstgid").unwrap_or(1));
    object.data.shape = Some(Shape::Tile(gid.renumbered(number + 1)));
    let Some(ArtSource::File(file)) = reference.get("source").map(ArtSource::from_path) else {
        return Err(Cause::invalid("the template", "its tileset is not a file on this machine"));
    };
    let (tileset, _) = read_tileset(&file)
        .map_err(|cause| Cause::invalid(format!("the tileset {}", file.display()), cause))?;
    Ok((object, Some(tileset)))
}
