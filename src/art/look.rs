//! What a catalog asks to have drawn, and the pictures that it refers to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use image::RgbaImage;
use rayon::prelude::*;

use super::own_picture::OwnPicture;
use super::{Fitting, builtin, files};
use crate::world::{
    Art, ArtRef, ArtSource, Catalog, Material, StructureKind, Terrain, ThingKind, UnitKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum ArtRole {
    Ground {
        water: bool,
        crisp: bool,
    },
    Deposit,
    Structure {
        footprint: u32,
    },
    /// Anything else that stands on one cell.
    Unit,
}

impl ArtRole {
    /// The folder of `assets/art` that a reference names, if it has drawings for this role.
    pub fn drawings(self, art: &ArtRef) -> Option<&str> {
        let view = if matches!(self, Self::Ground { .. }) { "ground" } else { "square" };
        let ArtSource::Builtin(name) = &art.source else { return None };
        builtin::has(name, view).then_some(name)
    }
}

/// Kinds with the same look share their sprites.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Look {
    pub art: Art,
    pub role: ArtRole,
    /// Drawn without colour, to be tinted.
    pub grey: bool,
}

impl Look {
    pub fn terrain(kind: &Terrain) -> Self {
        Self {
            art: kind.art.clone(),
            role: ArtRole::Ground { water: kind.water, crisp: kind.crisp },
            grey: kind.tinted,
        }
    }

    pub fn material(kind: &Material) -> Self {
        Self { art: kind.art.clone(), role: ArtRole::Deposit, grey: kind.tinted }
    }

    pub fn structure(kind: &StructureKind) -> Self {
        Self {
            art: kind.art.clone(),
            role: ArtRole::Structure { footprint: kind.footprint },
            grey: false,
        }
    }

    pub fn unit(kind: &UnitKind) -> Self {
        Self { art: kind.art.clone(), role: ArtRole::Unit, grey: false }
    }

    pub fn thing(kind: &ThingKind) -> Self {
        Self { art: kind.art.clone(), role: ArtRole::Unit, grey: false }
    }

    pub fn fitting(fitting: Fitting) -> Self {
        Self {
            art: Art::builtin(&format!("fittings/{}", <&str>::from(fitting))),
            role: ArtRole::Unit,
            grey: false,
        }
    }

    /// With the name of the kind that has each.
    pub fn all(catalog: &Catalog) -> impl Iterator<Item = (&String, Self)> {
        (catalog.terrains.iter().map(|kind| (&kind.name, Self::terrain(kind))))
            .chain(catalog.materials.iter().map(|kind| (&kind.name, Self::material(kind))))
            .chain(catalog.structures.iter().map(|kind| (&kind.name, Self::structure(kind))))
            .chain(catalog.units.iter().map(|kind| (&kind.name, Self::unit(kind))))
            .chain(catalog.things.iter().map(|kind| (&kind.name, Self::thing(kind))))
    }
}

pub(super) enum FoundArt<'a> {
    /// A folder of `assets/art`.
    Drawings(&'a str),
    Picture(OwnPicture),
}

/// Each picture that some looks refer to, read once.
pub(super) struct Sheets(BTreeMap<ArtSource, Result<Arc<RgbaImage>, String>>);

impl Sheets {
    pub fn sources<'a>(looks: impl Iterator<Item = &'a Look>) -> BTreeSet<&'a ArtSource> {
        looks.flat_map(|look| look.art.references()).map(|art| &art.source).collect()
    }

    pub fn read(sources: BTreeSet<&ArtSource>) -> Self {
        let read = |source: &ArtSource| (source.clone(), files::sheet(source).map(Arc::new));
        Self(sources.into_par_iter().map(read).collect())
    }

    pub fn find<'a>(&self, art: &'a ArtRef, role: ArtRole) -> Result<FoundArt<'a>, String> {
        if let Some(folder) = role.drawings(art) {
            return Ok(FoundArt::Drawings(folder));
        }
        let sheet = self.0[&art.source].as_ref().map_err(Clone::clone)?;
        let (columns, rows) = sheet.dimensions();
        let [x, y, width, height] = art.part.unwrap_or([0, 0, columns, rows]);
        if width.min(height) == 0
            || x.saturating_add(width) > columns
            || y.saturating_add(height) > rows
        {
            return Err(format!("that tile is outside the picture, which is {columns}×{rows}"));
        }
        Ok(FoundArt::Picture(OwnPicture { sheet: sheet.clone(), part: [x, y, width, height] }))
    }

    /// Why a look is drawn as a placeholder, if it is.
    pub fn fault(&self, look: &Look) -> Option<String> {
        look.art
            .references()
            .find_map(|art| Some(format!("{art}: {}", self.find(art, look.role).err()?)))
    }
}

/// True if all of a catalog's art is our own drawings, so that nothing can be wrong with it.
pub fn is_all_built_in(catalog: &Catalog) -> bool {
    Look::all(catalog)
        .all(|(_, look)| look.art.references().all(|art| look.role.drawings(art).is_some()))
}
