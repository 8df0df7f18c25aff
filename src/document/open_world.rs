//! A world being edited, and what of it is on disk.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::writing::{Known, Receipt, TiledFiles, Write};
use super::{Base, Job, Label, Outcome, Recovered, Request, Waker, tiled_save};
use crate::edit::{Draft, Focus, History, Revision};
use crate::format::{self, Cause, FileError, Fingerprint, Opened, Origin, address};
use crate::storage::Blocking;
use crate::world::World;

/// A world this small is read whole, and so checked, when it is opened.
const MAX_CELLS_READ_WHOLE: u64 = 1 << 21;

/// How a document's file stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disk {
    AsItWas,
    Changed,
    Gone,
}

pub struct Document {
    pub history: History,
    /// What the designer has yet to be told about opening it.
    pub remarks: Vec<String>,
    label: Label,
    /// The world as it was opened or last saved comes last. Before it is one for each other file that
    /// undo can lead back to.
    bases: Vec<Arc<Base>>,
    /// The state that was opened or last saved, if the history has it.
    saved: Option<Revision>,
    /// The file no longer holds that state.
    is_parted_from_disk: bool,
    /// By the target of each export: what it left there, and beside it.
    exported: BTreeMap<PathBuf, Known>,
    /// Of a document whose file is Tiled's: the others that a save may change, as they were last met.
    further_files: Known,
    /// One runs at a time, so that a slow save cannot land on top of a later one.
    writes: VecDeque<Write>,
    writing: Option<Job<Result<Receipt, FileError>>>,
    waker: Waker,
}

impl Document {
    pub fn untitled(world: World, name: &str, waker: Waker) -> Self {
        let label = Label { name: name.into(), ..Label::default() };
        Self::new(Base { world, label, is_as_opened: false }, waker)
    }

    fn new(base: Base, waker: Waker) -> Self {
        let history = History::new(base.world.clone());
        let tiled = base.label.path.as_ref().filter(|_| base.label.is_tiled);
        let further_files =
            tiled.into_iter().flat_map(|path| tiled_save::further_files(&base.world, path));
        let further_files = further_files
            .filter_map(|file| Fingerprint::of(&file).map(|found| (file, found)))
            .collect();
        Self {
            saved: Some(history.revision()),
            history,
            remarks: Vec::new(),
            label: base.label.clone(),
            bases: vec![base.into()],
            is_parted_from_disk: false,
            exported: BTreeMap::new(),
            further_files,
            writes: VecDeque::new(),
            writing: None,
            waker,
        }
    }

    /// `path` may be an address. Then the document has no path of its own until it is saved.
    pub fn open(path: &Path, waker: Waker) -> Result<Self, FileError> {
        let Opened { mut world, origin, is_remeasured, fingerprint, remarks, .. } =
            format::open_for_editing(path)?;
        let read = |world: &mut World| -> Result<_, Cause> {
            if world.source.is_some()
                && !world.is_remote()
                && world.painted_cells() <= MAX_CELLS_READ_WHOLE
            {
                world.load_all()?;
            }
            // The coarsest overviews, so that the first frame has something to show.
            for (map, id) in
                world.maps().flat_map(|map| map.planes(&world.catalog).map(move |id| (map, id)))
            {
                map.plane(id).sample::<Blocking>(&[Some(0)], &[Some(0)], u32::MAX)?;
            }
            Ok(match format::url_of(path) {
                Some(_) => (None, Some(address::redacted(path))),
                None => (Some(std::path::absolute(path)?), None),
            })
        };
        let name = address::file_name(path);
        let (path, address) = read(&mut world).map_err(|cause| cause.opening(path))?;
        let tiled = path.as_ref().filter(|_| origin == Origin::Tiled);
        let has_stamps =
            tiled.map_or(Ok(false), |path| tiled_save::read_stamps(&mut world, path))?;
        let label = Label { name, path, is_tiled: origin == Origin::Tiled, address, fingerprint };
        Ok(Self {
            remarks,
            ..Self::new(Base { world, label, is_as_opened: !is_remeasured && !has_stamps }, waker)
        })
    }

    /// The recovered changes are one step. No state counts as saved, as the file may have changed.
    pub fn recovered(Recovered { base, last, .. }: Recovered, waker: Waker) -> Self {
        let mut document = Self::new(base, waker);
        document.replace_world("Recover unsaved work", last);
        document.saved = None;
        document
    }

    fn replace_world(&mut self, label: &str, world: World) {
        let focus = self.history.focus();
        let shown = self.world().map(focus.map).key;
        let focus =
            world.maps().position(|map| map.key == shown).map_or_else(Focus::default, |map| {
                Focus { map, floor: if world.map(map).is_of_rooms() { focus.floor } else { 0 } }
            });
        self.history.commit(Draft::new(label, &world, &Arc::default(), focus));
    }

    /// Takes up `newer`, which has just been opened from the same file, as a step that can be undone.
    pub fn reload(&mut self, newer: &Self) {
        let mut world = newer.world().clone();
        // So that each map keeps its view.
        let keys = BTreeMap::from_iter(self.world().maps().map(|map| (&map.name, map.key)));
        for map in world.maps_mut() {
            map.key = keys.get(&map.name).copied().unwrap_or(map.key);
        }
        self.replace_world("Reload from disk", world);
        (self.label, self.further_files) = (newer.label.clone(), newer.further_files.clone());
        self.add_base(self.world().clone(), newer.base().is_as_opened);
        (self.saved, self.is_parted_from_disk) = (Some(self.history.revision()), false);
        // What has been reloaded is not lost by exporting over it.
        if let Some((origin, fingerprint)) = newer.file().zip(newer.label.fingerprint) {
            let known = self.exported.values_mut().flatten();
            for (_, known) in known.filter(|(file, _)| format::is_same_file(file, origin)) {
                *known = fingerprint;
            }
        }
    }

    /// Takes up a world that does without what could not be read of this one, as a step that can be undone.
    pub fn keep_what_is_left(&mut self, world: World) {
        self.replace_world("Keep what is left", world);
        self.add_base(self.world().clone(), false);
    }

    fn add_base(&mut self, world: World, is_as_opened: bool) {
        self.bases.retain(|base| !base.world.has_the_source_of(&world));
        self.bases.push(Base { world, label: self.label.clone(), is_as_opened }.into());
    }

    /// What recovery keeps the present state as changes to. It reads from the same file, or the changes
    /// would be the whole world.
    pub fn base(&self) -> &Arc<Base> {
        let found = self.bases.iter().find(|base| base.world.has_the_source_of(self.world()));
        found
            .or(self.bases.last())
            .expect("a document starts with a base, and never loses its last")
    }

    /// Reads the file, unless it is a `.twm`. Not to be asked during a save.
    pub fn disk(&self) -> Disk {
        match self.file().map(Fingerprint::of) {
            Some(None) => Disk::Gone,
            Some(found) if found != self.label.fingerprint => Disk::Changed,
            _ => Disk::AsItWas,
        }
    }

    /// The file no longer holds any state of this document, so all of it is unsaved.
    pub fn part_from_disk(&mut self) {
        self.is_parted_from_disk = true;
    }

    /// The file holds again what it held.
    pub fn rejoin_disk(&mut self) {
        self.is_parted_from_disk = false;
    }

    /// Its path, or else the address that it came from. An address is without its secrets.
    pub fn origin(&self) -> Option<&Path> {
        self.label.origin()
    }

    /// Its origin, unless that is on a server.
    pub fn file(&self) -> Option<&Path> {
        self.origin().filter(|origin| format::url_of(origin).is_none())
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    /// What it is saved to.
    pub fn path(&self) -> Option<&Path> {
        self.label.path.as_deref()
    }

    /// Whether what it is saved to is a Tiled file.
    pub fn is_tiled(&self) -> bool {
        self.label.is_tiled
    }

    pub fn name(&self) -> String {
        self.label.name.clone()
    }

    /// Whether the designer has changed it since it was opened or last saved.
    pub fn is_edited(&self) -> bool {
        self.saved != Some(self.history.revision())
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.is_edited() || self.is_parted_from_disk
    }

    /// True unless the present state is saved, or will be once the saves under way have succeeded.
    pub fn would_lose_changes(&self) -> bool {
        match self.writes.iter().rfind(|write| write.request.export.is_none()) {
            Some(last_save) => last_save.revision != self.history.revision(),
            None => self.has_unsaved_changes(),
        }
    }

    pub fn is_writing(&self) -> bool {
        !self.writes.is_empty()
    }

    pub fn write_under_way(&self) -> Option<&Job<Result<Receipt, FileError>>> {
        self.writing.as_ref()
    }

    /// Starts writing the world as it is now. Once a save succeeds, its path is the document's own.
    pub fn write(&mut self, request: Request) {
        self.writes.push_back(self.snapshot(request));
        self.start_next_write();
    }

    /// Like [`Self::write`], on this thread. Returns what the designer should be told.
    pub fn write_now(&mut self, request: Request) -> Result<Vec<String>, FileError> {
        let write = self.snapshot(request);
        let Receipt { remarks, files } = write.run(self.origin(), &self.known(&write.request))?;
        self.record(&write, files);
        Ok(remarks)
    }

    fn snapshot(&self, request: Request) -> Write {
        let is_tiled =
            self.label.is_tiled && request.export.is_none() && self.path() == Some(&request.path);
        let tiled = is_tiled.then(|| self.tiled_files());
        Write { world: self.world().clone(), revision: self.history.revision(), request, tiled }
    }

    fn tiled_files(&self) -> TiledFiles {
        TiledFiles { world: self.base().world.clone(), further: self.further_files.clone() }
    }

    /// The files that a request would replace, as far as the document has met them.
    fn known(&self, Request { path, export, .. }: &Request) -> Known {
        match export {
            Some(_) => self.exported.get(path).cloned().unwrap_or_default(),
            None => {
                let own = self.label.fingerprint.filter(|_| self.path() == Some(path));
                Vec::from_iter(own.map(|own| (path.clone(), own)))
            }
        }
    }

    fn start_next_write(&mut self) {
        let (None, Some(mut write)) = (&self.writing, self.writes.front().cloned()) else { return };
        // The save before it may have ended since it was asked for.
        write.tiled = write.tiled.map(|_| self.tiled_files());
        let known = self.known(&write.request);
        let origin = self.origin().map(PathBuf::from);
        self.writing = Some(Job::spawn(&self.waker, move || write.run(origin.as_deref(), &known)));
    }

    /// The write that has just finished, if any has.
    pub fn poll(&mut self) -> Option<(Request, Outcome)> {
        let is_cancelled = self.writing.as_ref()?.progress.is_cancelled();
        let result = Job::finished(&mut self.writing)?;
        let write = self.writes.pop_front()?;
        let outcome = match result {
            Err(crashed) => Outcome::Crashed(crashed),
            Ok(Err(_)) if is_cancelled => Outcome::Cancelled,
            Ok(Err(error)) => Outcome::Failed(error),
            Ok(Ok(Receipt { remarks, files })) => {
                self.record(&write, files);
                Outcome::Written(remarks)
            }
        };
        self.start_next_write();
        Some((write.request, outcome))
    }

    fn record(&mut self, Write { world, revision, request, tiled }: &Write, files: Known) {
        let path = &request.path;
        let fingerprint = files.iter().find(|(file, _)| file == path).map(|(_, found)| *found);
        let is_its_origin = self.file().is_some_and(|origin| format::is_same_file(origin, path));
        if request.export.is_none() {
            self.further_files.retain(|(file, _)| files.iter().all(|(own, _)| own != file));
            self.further_files.extend(files.into_iter().filter(|(file, _)| file != path));
            let name = address::file_name(path);
            self.label = Label {
                name,
                path: Some(path.clone()),
                is_tiled: tiled.is_some(),
                address: None,
                fingerprint,
            };
        } else {
            self.exported.insert(path.clone(), files);
            if !is_its_origin {
                return;
            }
            // Or our own export would be taken for another program's change.
            self.label.fingerprint = fingerprint;
            // A Tiled file may not hold all of the world.
            if self.path().is_none() || self.label.is_tiled && world.has_several_levels() {
                return;
            }
        }
        (self.saved, self.is_parted_from_disk) = (Some(*revision), false);
        self.add_base(world.clone(), false);
    }
}
