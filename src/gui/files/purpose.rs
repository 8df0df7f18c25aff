//! Why a file is being chosen, and what the dialog therefore asks.

use std::path::PathBuf;
use strum::VariantArray;

use crate::art::PICTURE_EXTENSIONS;
use crate::document::Export;
use crate::format::tiled::PROJECT_EXTENSION;
use crate::format::{FileType, Format, TILESET_EXTENSIONS};
use crate::gui::FileQuestion;
use crate::gui::dialogs::{ArtTarget, AutoTileTemplate};
use crate::world::{LayerId, TilesetId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs,
    Export(Export),
    /// To make a new map from.
    Picture,
    /// For the New Map dialog if that is open, and otherwise for the shown map.
    Heights,
    Underlay,
    /// For the New Map dialog if that is open, and otherwise for the shown map.
    Tileset,
    TilesetFolder,
    /// Another picture for a tileset.
    Sheet(TilesetId),
    /// For the tile of a collection with this number, or for a new one.
    TilePicture(TilesetId, Option<u32>),
    /// For this layer, or for a new one.
    ImageLayer(Option<LayerId>),
    Template,
    Classes,
    OpenStamps,
    SaveStamps,
    Art(ArtTarget),
    OpenLegend,
    SaveLegend,
    OpenCatalog,
    SaveCatalog,
    AutoTileTemplate(AutoTileTemplate),
}

impl Purpose {
    pub(super) fn question(&self, folder: Option<PathBuf>, stem: &str) -> FileQuestion {
        let filter =
            |name, extensions: &[&str]| (name, extensions.iter().map(|&own| own.into()).collect());
        let of_type = |file_type: FileType| {
            filter(file_type.description().name, &[file_type.description().extension])
        };
        let all_files = filter("All files", &["*"]);
        let pictures = vec![filter("Pictures", PICTURE_EXTENSIONS), all_files.clone()];
        let (title, filters) = match self {
            Self::Open => {
                let types = FileType::VARIANTS
                    .iter()
                    .map(|own| own.description())
                    .filter(|own| own.can_be_opened);
                // Some systems' filters mind letter case.
                let extensions =
                    types.flat_map(|own| [own.extension.into(), own.extension.to_uppercase()]);
                // Freeciv's scenarios are gzipped.
                let extensions = extensions.chain(["gz".into()]);
                ("Open a map", vec![("Worlds and maps", extensions.collect()), all_files])
            }
            Self::SaveAs => {
                ("Save the map as", vec![of_type(FileType::Binary), of_type(FileType::Json)])
            }
            Self::Export(Export::File { file_type, .. }) => {
                ("Export the map", vec![of_type(*file_type)])
            }
            Self::Export(Export::Picture(_) | Export::TilePicture { .. }) => {
                ("Export PNG", vec![filter("PNG picture", &["png"])])
            }
            Self::Export(Export::Heights { .. }) => {
                ("Export the heights", vec![filter("PNG picture", &["png"])])
            }
            Self::Export(Export::AllForTiled(dialect)) => {
                ("Export all the maps", vec![filter("Tiled map", &[dialect.extension()])])
            }
            Self::Export(Export::Exits(format)) => {
                ("Export the exits", vec![filter("Table", &[format.extension()])])
            }
            Self::Picture
            | Self::Heights
            | Self::Underlay
            | Self::Sheet(_)
            | Self::TilePicture(..)
            | Self::ImageLayer(_) => ("Choose a picture", pictures),
            Self::Tileset => (
                "Choose a sheet or a tileset",
                vec![
                    filter(
                        "Sheets and tilesets",
                        &[PICTURE_EXTENSIONS, TILESET_EXTENSIONS].concat(),
                    ),
                    all_files,
                ],
            ),
            Self::TilesetFolder => ("Choose a folder of pictures", Vec::new()),
            Self::Template => {
                ("Open a template", vec![filter("Tiled's templates", &["tx", "tj"]), all_files])
            }
            Self::Classes => (
                "Choose a Tiled project",
                vec![
                    filter("Projects and object types", &[PROJECT_EXTENSION, "xml", "json"]),
                    all_files,
                ],
            ),
            Self::OpenStamps => (
                "Import stamps",
                vec![filter("Stamps and worlds", &["json", "twm", "JSON", "TWM"])],
            ),
            Self::SaveStamps => ("Share the stamps as", vec![filter("Stamps", &["json"])]),
            Self::Art(_) => ("Choose a picture or a sheet", pictures),
            Self::OpenLegend => ("Open a legend", vec![filter("Legend", &["json"])]),
            Self::SaveLegend => ("Save the legend as", vec![filter("Legend", &["json"])]),
            Self::OpenCatalog => (
                "Choose a catalog or a world",
                vec![filter("Catalogs and worlds", &["twm", "json", "TWM", "JSON"])],
            ),
            Self::AutoTileTemplate(_) => {
                ("Save the template as", vec![filter("PNG picture", &["png"])])
            }
            Self::SaveCatalog => ("Save the catalog as", vec![filter("Catalog", &["json"])]),
        };
        let stem = match self {
            Self::SaveLegend => "legend",
            Self::SaveStamps => &format!("{stem}-stamps"),
            Self::SaveCatalog => "catalog",
            Self::AutoTileTemplate(template) => &format!("template-{}", template.layout),
            Self::Export(Export::Exits(_)) => &format!("{stem}-exits"),
            Self::Export(Export::Heights { .. }) => &format!("{stem}-heights"),
            _ => stem,
        };
        let save_as = self.extensions().first().map(|extension| format!("{stem}.{extension}"));
        FileQuestion {
            title,
            filters,
            folder,
            save_as,
            is_for_a_folder: *self == Self::TilesetFolder,
        }
    }

    /// What a file written for this purpose may end in; the first is the default.
    pub(super) fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::SaveAs => vec![Format::Binary.extension(), Format::Json.extension()],
            Self::Export(export) => vec![export.extension()],
            Self::SaveLegend | Self::SaveCatalog | Self::SaveStamps => vec!["json"],
            Self::AutoTileTemplate(_) => vec!["png"],
            _ => Vec::new(),
        }
    }
}
