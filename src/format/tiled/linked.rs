//! The tilesets and templates that a map keeps in files of their own.

use std::path::Path;
use std::sync::Arc;

use path_clean::PathClean;

use super::{Notes, parse};
use crate::format::error::At;
use crate::format::{Cause, art_paths};
use crate::world::{ArtSource, Element, Gid, Tileset, Tiling, file_source};

const MAX_BYTES: u64 = 256 << 20;

pub struct Links<'a> {
    /// The map's, which all paths are made to start from.
    pub folder: &'a Path,
    pub notes: &'a mut Notes,
}

impl Links<'_> {
    /// `None` if there is no such file.
    fn read(&mut self, source: &str, tag: &str) -> Result<Option<Element>, Cause> {
        let ArtSource::File(source) = file_source(source) else { return Ok(None) };
        if art_paths::is_on_another_machine(&source, self.folder) {
            return Ok(None);
        }
        let (path, place) = (self.folder.join(&source), format!("the {tag} {}", source.display()));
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
        root.relocate(&|inner| {
            if let ArtSource::File(path) = inner
                && !path.has_root()
            {
                *path = source.with_file_name("").join(&path).clean();
            }
        });
        Ok(Some(root))
    }

    /// One that is missing or cannot be read stays as a reference, so that its tiles survive.
    pub fn tileset(&mut self, mut element: Element) -> Result<Tileset, Cause> {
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
        Ok(Tileset { first, is_borrowed: false, element: Arc::new(element) })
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
        source: &str,
        tiling: &mut Tiling,
        largest: u32,
    ) -> Result<(), Cause> {
        let found = self.noting(source, "template").and_then(|mut template| {
            Some((template.take_children(|child| child.tag == "object").pop()?, template))
        });
        let Some((mut object, template)) = found else {
            self.notes.insert(format!("The template {source} was not found. Its objects are kept, without what it gives them."));
            return Ok(());
        };
        if let (Some(gid), Some(reference)) =
            (object.number("gid").map(Gid), template.child("tileset"))
        {
            let file = |element: &Element| {
                element.get("source").map(|path| Path::new(&file_source(path).to_string()).clean())
            };
            let known = tiling
                .tilesets
                .iter()
                .find(|set| file(&set.element).is_some_and(|own| Some(own) == file(reference)));
            let first = match known {
                Some(set) => set.first,
                None => {
                    let first = tiling.unused_gid(largest).min(Gid::MAX_NUMBER);
                    tiling.tilesets.push(Tileset {
                        first,
                        is_borrowed: true,
                        ..self.tileset(reference.clone())?
                    });
                    first
                }
            };
            let number = gid.number().saturating_sub(reference.number("firstgid").unwrap_or(1));
            object.set("gid", gid.renumbered((first + number).min(Gid::MAX_NUMBER)).0);
        }
        tiling.templates.insert(source.into(), object);
        Ok(())
    }
}
