//! What a foreign file says about something and the model has no place for.

use std::sync::Arc;

use super::{ArtSource, FileUse, FileVisitor, NamesFiles};

/// Only the module of that format looks inside. Most things have none, which costs one pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extra(Option<Arc<ExtraContents>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct ExtraContents {
    text: String,
    /// Kept apart from the text, so that they follow the world to another folder.
    files: Vec<ArtSource>,
}

impl Extra {
    /// `files` are the paths that the text refers to.
    pub fn new(text: String, files: Vec<ArtSource>) -> Self {
        Self((!text.is_empty()).then(|| ExtraContents { text, files }.into()))
    }

    /// True of most things.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// In the words of the format that it came from.
    pub fn text(&self) -> &str {
        self.0.as_ref().map_or("", |contents| &contents.text)
    }

    /// The paths that the text refers to.
    pub(crate) fn files(&self) -> &[ArtSource] {
        self.0.as_ref().map_or(&[], |contents| &contents.files)
    }
}

impl NamesFiles for Extra {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        if let Some(contents) = self.0.as_mut().filter(|contents| !contents.files.is_empty()) {
            for file in &mut Arc::make_mut(contents).files {
                visit(file, FileUse::Mentioned);
            }
        }
    }
}
