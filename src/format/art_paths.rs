//! A file names its art by relative paths, so that a project's folder can move. In memory the paths
//! are absolute, so that saving somewhere else keeps them pointing at the same pictures.

use std::path::{Component, Path, PathBuf};

use path_clean::PathClean;

use super::address;
use super::paths::{canonical, without_verbatim_prefix};
use crate::world::{ArtSource, World};

/// With links followed, as the system does before it reads `..`.
pub(super) fn folder_of(file: &Path) -> PathBuf {
    let file =
        canonical(file).or_else(|_| std::path::absolute(file)).unwrap_or_else(|_| file.into());
    let folder = file.parent().unwrap_or(&file);
    canonical(folder).unwrap_or_else(|_| folder.into())
}

/// A picture that the designer has chosen.
pub fn art_source(picture: &Path) -> ArtSource {
    let followed = in_its_real_folder(picture);
    // A share is trusted by its drive letter, and not by its own name.
    let is_mapped = share_of(&followed).is_some() && share_of(picture).is_none();
    ArtSource::File(if is_mapped && picture.is_absolute() { picture.into() } else { followed })
}

fn in_its_real_folder(file: &Path) -> PathBuf {
    folder_of(&file.with_file_name(".tilewright")).join(file.file_name().unwrap_or_default())
}

/// The `//server/share` that a Windows path starts with. A device counts as one.
fn share_of(path: &Path) -> Option<String> {
    let text = ArtSource::File(without_verbatim_prefix(path)).to_string().to_lowercase();
    Some(Vec::from_iter(text.strip_prefix("//")?.split('/').take(2)).join("/"))
}

/// On Windows a mere look at such a path connects to the machine that it names, and offers it the user's
/// credentials. So only the share that the file itself is on is allowed.
pub(super) fn is_on_another_machine(path: &Path, folder: &Path) -> bool {
    share_of(path).is_some_and(|share| Some(share) != share_of(folder))
}

/// For a world that has just been read from a file or a server.
pub(super) fn locate_art(world: &mut World, origin: &Path) {
    match address::url_of(origin) {
        Some(url) => world.relocate_art(as_served_from(url)),
        None => world.relocate_art(as_read_from(origin)),
    }
}

/// The folder of a file as it is spelt, and each folder above that, with where each really is.
fn spelt_folders(file: &Path) -> Vec<(PathBuf, PathBuf)> {
    let file = without_verbatim_prefix(&std::path::absolute(file).unwrap_or_else(|_| file.into()));
    let real = |folder: &Path| canonical(folder).unwrap_or_else(|_| folder.into());
    file.clean().ancestors().skip(1).map(|folder| (folder.into(), real(folder))).collect()
}

/// Where Tiled looks for a path that a file in `folder` names. It reads `..` before it follows a link.
pub(super) fn as_tiled_finds(folder: &Path, path: &Path) -> PathBuf {
    std::path::absolute(folder.join(".")).unwrap_or_else(|_| folder.into()).join(path).clean()
}

/// The folder that a Tiled file's paths start from, which a link to the file itself does not change.
pub(super) fn real_folder_for_tiled(file: &Path) -> PathBuf {
    spelt_folders(file).into_iter().next().unwrap_or_default().1
}

/// Like [`as_read_from`], by the rule of [`as_tiled_finds`].
pub(super) fn as_read_by_tiled(file: &Path) -> impl Fn(&mut ArtSource) + use<> {
    let folders = spelt_folders(file);
    let within = from_folder(folders.first().cloned().unwrap_or_default().1);
    move |source| {
        if let ArtSource::File(path) = source {
            let cleaned = path.clean();
            let up = cleaned.components().take_while(|part| *part == Component::ParentDir).count();
            if let Some((_, real)) = folders.get(up).filter(|_| up > 0) {
                *path = real.join(PathBuf::from_iter(cleaned.components().skip(up)));
            }
        }
        within(source);
    }
}

/// The inverse of [`as_read_by_tiled`].
pub(super) fn as_written_for_tiled(file: &Path) -> impl Fn(&mut ArtSource) + Sync + use<> {
    let (folders, usual) = (spelt_folders(file), as_written_to(file));
    move |source| {
        let ArtSource::File(path) = source else { return };
        let found = folders.iter().enumerate().find_map(|(up, (_, real))| {
            let rest = path.strip_prefix(real).ok()?;
            Some(PathBuf::from_iter(std::iter::repeat_n(Component::ParentDir, up)).join(rest))
        });
        match found {
            Some(relative) => *path = relative.clean(),
            None => usual(source),
        }
    }
}

pub(super) fn as_read_from(file: &Path) -> impl Fn(&mut ArtSource) + use<> {
    from_folder(folder_of(file))
}

fn from_folder(folder: PathBuf) -> impl Fn(&mut ArtSource) {
    move |source| match source {
        ArtSource::File(path) => {
            *path = without_verbatim_prefix(path);
            // Whole already, though only Windows knows it.
            let has_a_drive = matches!(path.as_os_str().as_encoded_bytes(), [_, b':', b'/', ..]);
            if is_on_another_machine(path, &folder) {
                *source = ArtSource::Url(format!("file:{source}"));
            } else if !has_a_drive {
                *path = folder.join(&path).clean();
            }
        }
        ArtSource::Url(url) => *url = address::without_login(url),
        ArtSource::Builtin(_) => {}
    }
}

/// A world from a server must not name files on this machine.
fn as_served_from(url: &str) -> impl Fn(&mut ArtSource) + use<> {
    let folder = address::folder_of(url);
    move |source| match source {
        ArtSource::File(_) => *source = ArtSource::Url(format!("{folder}/{source}")),
        ArtSource::Url(url) => *url = address::without_login(url),
        ArtSource::Builtin(_) => {}
    }
}

/// A picture on another drive has no relative path, and keeps its absolute one.
pub(super) fn as_written_to(file: &Path) -> impl Fn(&mut ArtSource) + Sync + use<> {
    let folder = folder_of(file);
    move |source| {
        if let ArtSource::File(path) = source
            && let Some(relative) = relative_to(&folder, path).or_else(|| {
                // The world's own share may have a drive letter too.
                share_of(&folder).and_then(|_| relative_to(&folder, &in_its_real_folder(path)))
            })
        {
            // The folder itself is `.`, and not nothing.
            *path = relative.clean();
        }
    }
}

fn relative_to(folder: &Path, path: &Path) -> Option<PathBuf> {
    let (mut from, mut to) = (folder.components(), path.components());
    let is_on_the_same_drive = from.next() == to.next()
        // Windows ignores the letter case of a server and a share.
        || share_of(path).is_some() && share_of(path) == share_of(folder);
    pathdiff::diff_paths(to.as_path(), from.as_path()).filter(|_| is_on_the_same_drive)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_share_that_the_world_is_on_is_trusted_however_it_is_spelt() {
        for folder in [r"\\studio\art\maps", r"\\?\UNC\Studio\Art\maps"].map(Path::new) {
            for own in ["//studio/art/a.png", "//?/UNC/STUDIO/art/a.png", "//?/C:/a.png", "a.png"] {
                assert!(!is_on_another_machine(own.as_ref(), folder), "{own}");
            }
            for other in [
                "//evil/art/a.png",
                "//?/UNC/evil/art/a.png",
                "//./UNC/evil/art/a.png",
                "//?/GLOBALROOT/Device/Mup/evil/art/a.png",
            ] {
                assert!(is_on_another_machine(other.as_ref(), folder), "{other}");
            }
        }
    }

    #[cfg(windows)]
    #[test]
    fn art_on_the_same_share_has_a_relative_path() {
        let folder = without_verbatim_prefix(r"\\?\UNC\studio\game\maps".as_ref());
        let relative = |path: &str| relative_to(&folder, path.as_ref());
        assert_eq!(relative("//Studio/Game/art/a.png"), Some(r"..\art\a.png".into()));
        assert_eq!(relative("//studio/other/a.png"), None);
    }
}
