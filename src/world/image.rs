//! The picture of a tileset, of one tile, or of an image layer.

use std::sync::Arc;

use super::{ArtSource, Extra, FileVisitor, NamesFiles, Rgb};

/// Where the pixels of an [`Image`] are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImageSource {
    File(ArtSource),
    /// The bytes of a picture file that the map holds itself.
    Embedded(Arc<[u8]>),
    /// A sheet in RPG Maker's A2 layout with tiles of this size. Each of its blocks is read as all the tiles that
    /// can be put together from its quarters.
    A2(ArtSource, [u32; 2]),
}

impl ImageSource {
    /// How many tiles across and down a block of an A2 sheet has in its file, and once it is read.
    pub const A2_BLOCK: [[u32; 2]; 2] = [[2, 3], [8, 6]];

    /// The size of its picture, given that of its file's.
    pub fn size_from(&self, file: [u32; 2]) -> [u32; 2] {
        let Self::A2(_, tile) = self else { return file };
        let [packed, read] = Self::A2_BLOCK;
        [0, 1].map(|axis| {
            (file[axis] / packed[axis] / tile[axis].max(1) * tile[axis]).saturating_mul(read[axis])
        })
    }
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
            ImageSource::File(file) | ImageSource::A2(file, _) => Some(file),
            ImageSource::Embedded(_) => None,
        }
    }
}

impl NamesFiles for Image {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        if let ImageSource::File(file) | ImageSource::A2(file, _) = &mut self.source {
            file.visit_files(visit);
        }
        self.extra.visit_files(visit);
    }
}
