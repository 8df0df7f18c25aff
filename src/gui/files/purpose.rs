//! Why a file is being chosen, and what the dialog therefore asks.

use std::path::PathBuf;

use crate::document::Export;
use crate::format::Format;
use crate::format::exits::TableFormat;
use crate::format::tiled::Dialect;
use crate::gui::FileQuestion;
use crate::gui::dialogs::ArtTarget;

pub(super) const PICTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "webp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs,
    Export(Export),
    /// To make a new map from.
    Picture,
    Underlay,
    Tileset,
    Art(ArtTarget),
    OpenLegend,
    SaveLegend,
    OpenCatalog,
    SaveCatalog,
}

impl Purpose {
    pub(super) fn question(self, folder: Option<PathBuf>, stem: &str) -> FileQuestion {
        const WORLDS: &[&str] = &["twm", "json", "TWM", "JSON"];
        const PICTURES: &[(&str, &[&str])] =
            &[("Pictures", PICTURE_EXTENSIONS), ("All files", &["*"])];
        let (title, filters): (_, &[(_, &[_])]) = match self {
            Self::Open => (
                "Open a map",
                &[
                    (
                        "Worlds and Tiled maps",
                        &["twm", "json", "tmx", "tmj", "TWM", "JSON", "TMX", "TMJ"],
                    ),
                    ("All files", &["*"]),
                ],
            ),
            Self::SaveAs => {
                ("Save the map as", &[("Binary world", &["twm"]), ("JSON world", &["json"])])
            }
            Self::Export(Export::World(Format::Json)) => {
                ("Export JSON", &[("JSON world", &["json"])])
            }
            Self::Export(Export::World(Format::Binary)) => {
                ("Export binary", &[("Binary world", &["twm"])])
            }
            Self::Export(Export::Tiled { dialect: Dialect::Xml, .. }) => {
                ("Export for Tiled", &[("Tiled map", &["tmx"])])
            }
            Self::Export(Export::Tiled { dialect: Dialect::Json, .. }) => {
                ("Export for Tiled", &[("Tiled JSON map", &["tmj"])])
            }
            Self::Export(Export::Flat { .. }) => {
                ("Export a flat array", &[("Cell array", &["bin"])])
            }
            Self::Export(Export::Picture { .. } | Export::TilePicture { .. }) => {
                ("Export PNG", &[("PNG picture", &["png"])])
            }
            Self::Export(Export::Exits(TableFormat::Json)) => {
                ("Export the exits", &[("JSON table", &["json"])])
            }
            Self::Export(Export::Exits(TableFormat::Csv)) => {
                ("Export the exits", &[("CSV table", &["csv"])])
            }
            Self::Picture | Self::Underlay | Self::Tileset => ("Choose a picture", PICTURES),
            Self::Art(_) => ("Choose a picture or a sheet", PICTURES),
            Self::OpenLegend => ("Open a legend", &[("Legend", &["json"])]),
            Self::SaveLegend => ("Save the legend as", &[("Legend", &["json"])]),
            Self::OpenCatalog => {
                ("Choose a catalog or a world", &[("Catalogs and worlds", WORLDS)])
            }
            Self::SaveCatalog => ("Save the catalog as", &[("Catalog", &["json"])]),
        };
        let stem = match self {
            Self::SaveLegend => "legend",
            Self::SaveCatalog => "catalog",
            Self::Export(Export::Exits(_)) => &format!("{stem}-exits"),
            _ => stem,
        };
        let save_as = self.extensions().first().map(|extension| format!("{stem}.{extension}"));
        FileQuestion { title, filters, folder, save_as }
    }

    /// What a file written for this purpose may end in; the first is the default.
    pub(super) fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::SaveAs => vec![Format::Binary.extension(), Format::Json.extension()],
            Self::Export(export) => vec![export.extension()],
            Self::SaveLegend | Self::SaveCatalog => vec!["json"],
            _ => Vec::new(),
        }
    }
}
