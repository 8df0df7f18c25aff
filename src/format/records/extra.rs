//! What a Tiled file says and the model has no place for, as our files hold it.

use serde::{Deserialize, Serialize};

use super::spelt::Spelt;
use crate::format::error::At;
use crate::format::{Cause, tiled};
use crate::world::{ArtSource, Extra};

/// The rest of one of Tiled's elements, which is written back on export.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(rename = "Extra"))]
pub struct ExtraRecord {
    xml: String,
    /// In the XML, each path is an index into these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    files: Vec<Spelt<ArtSource>>,
}

impl ExtraRecord {
    pub fn of(extra: &Extra) -> Option<Self> {
        let files = || extra.files().iter().cloned().map(Spelt).collect();
        (!extra.is_empty()).then(|| Self { xml: extra.text().into(), files: files() })
    }

    pub fn model(record: Option<Self>) -> Result<Extra, Cause> {
        let Some(Self { xml, files }) = record else { return Ok(Extra::default()) };
        let extra = Extra::new(xml, files.into_iter().map(|file| file.0).collect());
        tiled::check_extra(&extra).at("extra.xml").map(|()| extra)
    }
}
