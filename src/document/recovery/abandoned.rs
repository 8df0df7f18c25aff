//! Finding and reading the work that an editor left unsaved.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use super::{BASE, BASE_PARTS, Base, Claim, JOURNAL, LABEL, LOCK, Label, parts};
use crate::format::{self, Cause, FileError, address, journal, twm};
use crate::storage::PrivateCopy;
use crate::world::World;

/// The work of an editor that ended without saving it. No other editor is offered it while this lives.
pub struct Abandoned {
    pub(super) claim: Claim,
    pub label: Label,
    pub last_changed: SystemTime,
    /// As the folder has it. Version 1 kept an address whole, and nothing else of its file.
    origin: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Recovered {
    pub base: Base,
    /// The world as it was last.
    pub last: World,
    /// What the designer must know before going on with it.
    pub warning: Option<String>,
}

impl Abandoned {
    /// The newest first.
    pub fn all_in(root: &Path) -> Vec<Self> {
        let folders = fs::read_dir(root).into_iter().flatten().flatten();
        let mut found = Vec::from_iter(folders.filter_map(|entry| Self::claim(entry.path())));
        found.sort_by_key(|work| std::cmp::Reverse(work.last_changed));
        found
    }

    fn claim(folder: PathBuf) -> Option<Self> {
        let lock = File::options().write(true).open(folder.join(LOCK)).ok()?;
        let last_changed = folder.join(JOURNAL).metadata().and_then(|file| file.modified()).ok()?;
        lock.try_lock().ok()?;
        let mut label: Label = serde_json::from_slice(&fs::read(folder.join(LABEL)).ok()?).ok()?;
        let origin = label.origin().map(PathBuf::from);
        label.address = label.address.as_deref().map(address::redacted);
        Some(Self { claim: Claim { folder, lock }, label, last_changed, origin })
    }

    pub fn read(&self) -> Result<Recovered, FileError> {
        let (base, mut warning) = self.read_base()?;
        let path = self.claim.folder.join(JOURNAL);
        let mut replay = || {
            let entries = fs::read(&path)?;
            match journal::replay(base.world.clone(), &entries) {
                // A change may lie on cells that were never read, and now cannot be.
                Err(Cause::Read(_)) => {
                    let mut rest = base.world.clone();
                    let losses = twm::drop_the_unreadable(&mut rest)?;
                    let mut last = journal::replay(rest, &entries)?;
                    losses.mark(&mut last)?;
                    warning = Some(
                        "Parts of the map are gone, and are marked in the field “Lost”.".into(),
                    );
                    Ok(last)
                }
                last => last,
            }
        };
        let last = replay().map_err(|cause| cause.opening(&path))?;
        Ok(Recovered { base, last, warning })
    }

    /// With a warning, if it is not sure to be whole.
    fn read_base(&self) -> Result<(Base, Option<String>), FileError> {
        let [whole, in_parts] = [BASE, BASE_PARTS].map(|name| self.claim.folder.join(name));
        let base = |world, is_as_opened| Base { world, label: self.label.clone(), is_as_opened };
        match self.origin.as_deref().filter(|_| !whole.exists()) {
            None => {
                Ok((base(read_whole(&whole).map_err(|cause| cause.opening(&whole))?, false), None))
            }
            Some(origin) if in_parts.exists() => {
                let (world, warning) =
                    read_parts(&in_parts, origin).map_err(|cause| cause.opening(&in_parts))?;
                Ok((base(world, true), warning))
            }
            // Version 1 made no copy of a large file, and took no fingerprint of one on a server.
            Some(origin) => {
                let opened = format::open_as_saved(origin)?;
                let warning = match self.label.fingerprint {
                    Some(own) if opened.fingerprint != Some(own) => {
                        return Err(Cause::AnotherVersion.opening(origin));
                    }
                    Some(_) => None,
                    None => Some(
                        "An older Tilewright kept this, and cannot tell whether the file on the \
                         server is still the same. Look the map over before you save it."
                            .into(),
                    ),
                };
                Ok((base(opened.world, true), warning))
            }
        }
    }

    pub fn discard(self) {
        self.claim.erase();
    }
}

fn read_whole(path: &Path) -> Result<World, Cause> {
    let file = File::open(path)?;
    let len = file.metadata()?.len();
    let copy = PrivateCopy::new(Ok(Arc::new(Mutex::new(file))), len, false);
    // The folder goes once its work is kept anew. With no room for a copy, the open file still serves.
    _ = copy.fill();
    format::reopen(copy, None)
}

fn read_parts(path: &Path, origin: &Path) -> Result<(World, Option<String>), Cause> {
    let copy = parts::read(path, format::url_of(origin).is_some())?;
    let world = format::reopen(copy.clone(), Some(origin))?;
    let probe = || copy.original().and_then(|original| original.read(0..1));
    let warning = (!copy.is_complete()).then(probe).and_then(Result::err).map(|error| {
        format!("Your changes are here, with what you had seen of the map. The rest cannot be read: {error}.")
    });
    Ok((world, warning))
}
