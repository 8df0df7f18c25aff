//! Unsaved work outlives the program, and a file that has changed is never replaced in silence.

use std::fs;
use std::sync::Arc;

use proptest::prelude::*;
use tilewright::document::{Abandoned, Disk, Document, Outcome, Overwrite, Recovery, Request};
use tilewright::edit::Reframing;
use tilewright::format::{self, Cause, Existing, journal};
use tilewright::grid::{Projection, Size, Wrap};
use tilewright::tools::Tool;
use tilewright::world::{Code, World};

use crate::cases::{grids, moves, seeded};
use crate::studio::{Studio, as_json, grid};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_journal_leads_to_its_last_whole_entry(grid in grids(80), moves in prop::collection::vec(moves(80), 1..8)) {
        let mut studio = Studio::new(grid);
        let (base, mut bytes) = (studio.world().clone(), Vec::new());
        for (index, next) in moves.iter().enumerate() {
            let before = studio.world().clone();
            match index {
                2 => studio.history.undo(),
                3 => studio.add_map("Cellar", false),
                4 => studio.edit(|draft| {
                    let framing = Reframing::resize(draft.map().grid(), Size::clamped(300, 9), [0; 2]);
                    draft.replace_map(framing.apply(draft.catalog(), draft.map(), Code(1)).unwrap(), |cell| framing.moved(cell));
                }),
                6 => studio.edit(|draft| draft.delete_map(0)),
                _ => next.make(&mut studio),
            }
            bytes.extend(journal::entry(&before, studio.world()).unwrap());
            prop_assert_eq!(as_json(&journal::replay(base.clone(), &bytes).unwrap()), as_json(studio.world()));
            prop_assert_eq!(as_json(&journal::replay(base.clone(), &bytes[..bytes.len() - 1]).unwrap()), as_json(&before));
        }
    }
}

fn painted(side: u32) -> [World; 2] {
    let mut studio = Studio::new(grid(side, side, Projection::Overhead, Wrap::None));
    let base = studio.world().clone();
    studio.choose(Tool::Brush, "Desert").drag([(2, 2), (9, 9)]);
    [base, studio.world().clone()]
}

#[test]
fn an_entry_is_as_small_on_a_vast_map_as_on_a_small_one() {
    let [small, vast] =
        [20, 65_536].map(painted).map(|[base, last]| journal::entry(&base, &last).unwrap().len());
    assert!(vast < small + 32, "{vast} bytes against {small}");
}

#[test]
fn work_is_offered_once_its_editor_has_ended_and_to_one_editor_only() {
    let (folder, [base, last]) = (tempfile::tempdir().unwrap(), painted(20));
    let document = Document::untitled(base, "Untitled", Arc::new(|| ()));
    let mut editors =
        [(); 2].map(|()| Recovery::start(folder.path().into(), None, Arc::new(|| ())));
    editors.iter_mut().for_each(|editor| editor.follow(document.base(), Some(&last)));
    let [crashed, living] = editors;
    drop(crashed);

    let mut offered = Abandoned::all_in(folder.path());
    assert_eq!((offered.len(), Abandoned::all_in(folder.path()).len()), (1, 0));
    assert_eq!(as_json(&offered[0].read().unwrap().last), as_json(&last));
    offered.remove(0).discard();
    living.discard();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn recovery_does_not_need_a_large_file_to_stay_as_it_was() {
    let (folder, [base, other]) = (tempfile::tempdir().unwrap(), painted(4096));
    let (path, root) = (folder.path().join("a.twm"), folder.path().join("recovery"));
    format::save(&base, &path, Existing::Replace).unwrap();
    let document = Document::open(&path, Arc::new(|| ())).unwrap();
    let mut studio = Studio::of(document.world().clone());
    studio.choose(Tool::Brush, "Swamp").click((4000, 4000));
    Recovery::start(root.clone(), None, Arc::new(|| ()))
        .follow(document.base(), Some(studio.world()));

    let work = Abandoned::all_in(&root).remove(0);
    format::save(&other, &path, Existing::Replace).unwrap();
    assert_eq!(
        crate::studio::as_binary(&work.read().unwrap().last),
        crate::studio::as_binary(studio.world())
    );
}

fn finish(document: &mut Document) -> Result<(), format::FileError> {
    match std::iter::repeat_with(|| document.poll()).flatten().next().unwrap() {
        (_, Outcome::Written(_)) => Ok(()),
        (_, Outcome::Failed(error)) => Err(error),
        (_, other) => panic!("{other:?}"),
    }
}

#[test]
fn an_edit_made_while_a_save_runs_stays_unsaved() {
    let (folder, [base, _]) = (tempfile::tempdir().unwrap(), painted(20));
    let (mut document, path) =
        (Document::untitled(base, "Untitled", Arc::new(|| ())), folder.path().join("a.twm"));
    document.write(Request::new(path.clone(), None));
    let mut draft = document.history.draft("Rename");
    draft.rename_map(0, "Later").unwrap();
    document.history.commit(draft);
    finish(&mut document).unwrap();
    assert!(document.has_unsaved_changes());
    assert_eq!(format::load(&path).unwrap().map(0).name, "Map");
    document.history.undo();
    assert!(!document.has_unsaved_changes());
}

#[test]
fn a_save_does_not_replace_what_another_program_wrote() {
    let (folder, [base, other]) = (tempfile::tempdir().unwrap(), painted(20));
    for path in ["a.twm", "a.json"].map(|name| folder.path().join(name)) {
        format::save(&base, &path, Existing::Replace).unwrap();
        let mut document = Document::open(&path, Arc::new(|| ())).unwrap();
        format::save(&other, &path, Existing::Replace).unwrap();
        assert_eq!(document.disk(), Disk::Changed);
        document.write(Request::new(path.clone(), None));
        assert!(
            matches!(finish(&mut document), Err(error) if matches!(error.cause, Cause::ChangedOnDisk))
        );
        assert_eq!(as_json(&format::load(&path).unwrap()), as_json(&other));

        document.write(Request::new(path.clone(), None).overwriting(Overwrite::Target));
        finish(&mut document).unwrap();
        assert_eq!(
            (document.disk(), as_json(&format::load(&path).unwrap())),
            (Disk::AsItWas, as_json(&base))
        );
    }
}
