//! Writing a file so that it is either wholly replaced or untouched.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use super::{Cause, FileError, local_file};
use crate::storage::Progress;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// How often, and how far apart, a rename is tried again that Windows has refused.
const RETRIES: (usize, Duration) = (20, Duration::from_millis(50));

/// What to do about a file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Replace,
    Refuse,
}

/// Writes to a temporary file beside `path`, syncs it, and renames it into place.
pub fn write_atomically(
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<(), Cause>,
) -> Result<(), FileError> {
    replace(path, existing, write).map_err(|cause| cause.saving(path))
}

/// One of the further files of an export, which an error names as its place.
pub(super) fn write_companion(path: &Path, bytes: &[u8]) -> Result<(), Cause> {
    replace(path, Existing::Replace, |out| Ok(out.write_all(bytes)?))
        .map_err(|cause| Cause::invalid(path.display(), cause))
}

fn replace(
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<(), Cause>,
) -> Result<(), Cause> {
    if super::url_of(path).is_some() {
        return Err(io::Error::other("a server can only be read from").into());
    }
    // Renaming onto a symbolic link would replace the link and leave its target stale.
    let linked = std::iter::successors(Some(path.to_owned()), |link| {
        Some(link.with_file_name("").join(fs::read_link(link).ok()?))
    });
    let target = std::path::absolute(linked.take(MAX_LINKS).last().unwrap_or_default())?;
    let permissions = fs::metadata(&target).ok().map(|old| old.permissions());
    match &permissions {
        Some(_) if existing == Existing::Refuse => return Err(Cause::Exists),
        _ => refuse_read_only(&target)?,
    }
    let folder = target.parent().ok_or(Cause::Missing)?;
    // Opened like any new file: a temporary one would be readable by its owner alone.
    let temporary = tempfile::Builder::new()
        .prefix(".tilewright-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    let mut out = BufWriter::with_capacity(1 << 16, temporary.as_file());
    write(&mut out)?;
    out.into_inner().map_err(io::Error::from)?.sync_all()?;
    // The last moment at which calling it off leaves no trace.
    Progress::check()?;
    match existing {
        Existing::Replace => {
            let mut path = temporary.into_temp_path();
            rename_over(&path, &target)?;
            path.disable_cleanup(true);
        }
        Existing::Refuse => drop(temporary.persist_noclobber(&target).map_err(io::Error::from)?),
    }
    // Or a power cut could undo the rename. Not every file system can do this.
    #[cfg(unix)]
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// On some file systems Windows cannot replace a file that is open. The reader may be a world of
/// ours, or a virus scanner that will soon be done.
fn rename_over(new: &Path, old: &Path) -> io::Result<()> {
    let is_refused = |outcome: &io::Result<()>| {
        // 32 is a sharing violation.
        let is_in_use = |error: &io::Error| {
            error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(32)
        };
        cfg!(windows) && outcome.as_ref().is_err_and(is_in_use)
    };
    let mut outcome = fs::rename(new, old);
    for attempt in 0..RETRIES.0 {
        if !is_refused(&outcome) {
            break;
        }
        if attempt == 0 {
            local_file::close_all_of(old)?;
        } else {
            std::thread::sleep(RETRIES.1);
        }
        outcome = fs::rename(new, old);
    }
    outcome
}

/// Replacing a file would get past its mark.
pub(crate) fn refuse_read_only(path: &Path) -> Result<(), Cause> {
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only").into());
    }
    Ok(())
}
