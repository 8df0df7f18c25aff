//! The picture of a tileset, of one tile, or of an image layer.

use std::sync::Arc;

use super::{ArtSource, Extra, FileVisitor, NamesFiles, Rgb};

/// Where the pixels of an [`Image`] are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImageSource {
    File(ArtSource),
    /// The bytes of a picture file that the map holds itself.
    Embedded(Arc<[u8]>),
}

/// The picture of a tileset, of one tile, or of an image layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub source: ImageSource,
    /// In pixels, as it was last seen. `None` if the file did not say.
    pub size: Option<[u32; 2]>,
    /// Pixels of this colour are clear.
    pub transparent: Option<Rgb>,
    pub extra: Extra,
}

impl Image {
    /// A file of this width and height, with no colour made clear.
    pub fn new(file: ArtSource, size: [u32; 2]) -> Self {
        let source = ImageSource::File(file);
        Self { source, size: Some(size), transparent: None, extra: Extra::default() }
    }

    /// `None` if it is embedded.
    pub fn file(&self) -> Option<&ArtSource> {
        match &self.source {
            ImageSource::File(file) => Some(file),
            ImageSource::Embedded(_) => None,
        }
    }
}

impl NamesFiles for Image {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        if let ImageSource::File(file) = &mut self.source {
            file.visit_files(visit);
        }
        self.extra.visit_files(visit);
    }
}
