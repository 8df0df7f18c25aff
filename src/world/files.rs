//! Finding every path in a part of the model, to list or to change them.

use super::ArtSource;

/// Why a path is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileUse {
    /// The world needs the file.
    Needed,
    /// Another program's setting names it, such as the target of Tiled's own export.
    Mentioned,
}

/// Is shown each path, and may change it.
pub type FileVisitor<'a> = dyn FnMut(&mut ArtSource, FileUse) + 'a;

/// A part of the model that can name files.
pub trait NamesFiles {
    /// Shows `visit` each path that it has.
    fn visit_files(&mut self, visit: &mut FileVisitor);
}

impl NamesFiles for ArtSource {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        visit(self, FileUse::Needed);
    }
}

impl<T: NamesFiles> NamesFiles for Option<T> {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        if let Some(inner) = self {
            inner.visit_files(visit);
        }
    }
}

impl<T: NamesFiles> NamesFiles for Vec<T> {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        for item in self {
            item.visit_files(visit);
        }
    }
}

impl NamesFiles for super::Properties {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        for (_, item) in self.iter_mut() {
            item.visit_files(visit);
        }
    }
}
