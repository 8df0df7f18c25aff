//! A file names its art by relative paths, so that a project's folder can move. In memory the paths
//! are absolute, so that saving somewhere else keeps them pointing at the same pictures.

use std::path::{Path, PathBuf};

use path_clean::PathClean;

use crate::world::ArtSource;

/// With links followed, as the system does before it reads `..`.
pub(super) fn folder_of(file: &Path) -> PathBuf {
    let file = dunce::canonicalize(file)
        .or_else(|_| std::path::absolute(file))
        .unwrap_or_else(|_| file.into());
    let folder = file.parent().unwrap_or(&file);
    dunce::canonicalize(folder).unwrap_or_else(|_| folder.into())
}

/// A picture that the designer has chosen.
pub fn art_source(picture: &Path) -> ArtSource {
    ArtSource::File(
        folder_of(&picture.with_file_name(".tilewright"))
            .join(picture.file_name().unwrap_or_default()),
    )
}

/// The `//server/share` that a Windows path starts with.
fn share_of(path: &Path) -> Option<String> {
    let text = ArtSource::File(path.into()).to_string().to_lowercase();
    Some(Vec::from_iter(text.strip_prefix("//")?.split('/').take(2)).join("/"))
}

/// On Windows a mere look at such a path connects to the machine that it names, and offers it the user's
/// credentials. So only the share that the file itself is on is allowed.
pub(super) fn is_on_another_machine(path: &Path, folder: &Path) -> bool {
    share_of(path).is_some_and(|share| Some(share) != share_of(folder))
}

pub(super) fn as_read_from(file: &Path) -> impl Fn(&mut ArtSource) + use<> {
    let folder = folder_of(file);
    move |source| match source {
        ArtSource::File(path) if is_on_another_machine(path, &folder) => {
            *source = ArtSource::Url(format!("file:{source}"))
        }
        // Whole already, though only Windows knows it.
        ArtSource::File(path)
            if matches!(path.as_os_str().as_encoded_bytes(), [_, b':', b'/', ..]) => {}
        ArtSource::File(path) => *path = folder.join(&path).clean(),
        ArtSource::Builtin(_) | ArtSource::Url(_) => {}
    }
}

/// A world from a server must not name files on this machine.
pub(super) fn as_served_from(url: &str) -> impl Fn(&mut ArtSource) + use<> {
    let folder = super::folder_and_name(url).0.to_owned();
    move |source| {
        if let ArtSource::File(_) = source {
            *source = ArtSource::Url(format!("{folder}/{source}"));
        }
    }
}

/// A picture on another drive has no relative path, and keeps its absolute one.
pub(super) fn as_written_to(file: &Path) -> impl Fn(&mut ArtSource) + use<> {
    let folder = folder_of(file);
    move |source| {
        if let ArtSource::File(path) = source
            && path.components().next() == folder.components().next()
            && let Some(relative) = pathdiff::diff_paths(&path, &folder)
        {
            *path = relative;
        }
    }
}
