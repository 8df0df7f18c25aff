//! A catalog in a file of its own, to start new worlds from.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::records::CatalogRecord;
use super::replacing::refuse_to_replace_a_world;
use super::{Cause, Existing, FileError, VERSION, art_paths, json, write_atomically};
use crate::world::{Catalog, NamesFiles, Tileset};

const FORMAT_NAME: &str = "tilewright-catalog";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CatalogFile {
    format: String,
    version: u32,
    catalog: CatalogRecord,
}

/// The catalog that new worlds start with.
pub fn starter_catalog() -> Arc<Catalog> {
    static STARTER: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
        let record: CatalogRecord = json::parse(include_str!("../../assets/catalog.json"))
            .expect("the built-in catalog is well formed");
        Arc::new(record.into_model().expect("the built-in catalog is consistent"))
    });
    STARTER.clone()
}

/// Reads a catalog file, or takes the catalog of a world.
pub fn open_catalog(path: &Path) -> Result<Arc<Catalog>, FileError> {
    Ok(open_catalog_with_looks(path)?.0)
}

/// Like [`open_catalog`], with those of a world's tilesets that draw its kinds.
pub fn open_catalog_with_looks(
    path: &Path,
) -> Result<(Arc<Catalog>, Vec<Arc<Tileset>>), FileError> {
    let read = || -> Result<_, Cause> {
        match super::read(File::open(path)?) {
            Err(Cause::Foreign) => {
                let bytes = std::fs::read(path)?;
                let text = json::decode(&bytes)?;
                json::version_of(&text, FORMAT_NAME)?;
                Ok((json::parse_whole::<CatalogFile>(&text)?.catalog.into_model()?, Vec::new()))
            }
            world => world.map(|world| {
                let looks = world
                    .tilesets()
                    .iter()
                    .filter(|own| own.draws_a_map())
                    .map(|own| Tileset::clone(own));
                (Catalog::clone(&world.catalog), looks.collect())
            }),
        }
    };
    let ((mut catalog, mut looks), locate) =
        (read().map_err(|cause| cause.opening(path))?, art_paths::as_read_from(path));
    catalog.visit_files(&mut |file, _| locate(file));
    looks.visit_files(&mut |file, _| locate(file));
    Ok((Arc::new(catalog), looks.into_iter().map(Arc::new).collect()))
}

/// Writes a catalog as a file of its own, for other worlds to start from.
pub fn save_catalog(catalog: &Catalog, path: &Path) -> Result<(), FileError> {
    refuse_to_replace_a_world(path)?;
    let (mut catalog, locate) = (catalog.clone(), art_paths::as_written_to(path));
    catalog.visit_files(&mut |file, _| locate(file));
    let file = CatalogFile {
        format: FORMAT_NAME.into(),
        version: VERSION,
        catalog: CatalogRecord::of(&catalog),
    };
    write_atomically(path, Existing::Replace, |out| {
        serde_json::to_writer_pretty(&mut *out, &file).map_err(std::io::Error::from)?;
        Ok(writeln!(out)?)
    })
}
