//! The `merge` command, which git can use as a merge driver.

use std::path::Path;

use super::arguments::Merge;
use super::{Failure, report};
use crate::format::json::{self, Merged};
use crate::format::{Cause, Existing, write_atomically};

const CONFLICTS_SHOWN: usize = 50;

/// Paths to art are taken as they stand, since git's copies are not in the world's folder.
pub fn merge(Merge { base, ours, theirs }: Merge) -> Result<(), Failure> {
    let read = |path: &Path| {
        let world = std::fs::read(path).map_err(Cause::from).and_then(|bytes| json::read(&bytes));
        let explained = world.map_err(|cause| match cause {
            Cause::Foreign => Cause::NotMergeable("only .json worlds can be merged"),
            Cause::Empty if path == base => Cause::NotMergeable(
                "it is empty, as when both branches have added the file, so keep one of the two",
            ),
            other => other,
        });
        explained.map_err(|cause| cause.opening(path))
    };
    let ancestor = read(&base)?;
    // One at a time, so that what a branch has not changed is held only once.
    let branch = |path| {
        let mut world = read(path)?;
        world.share_entities_with(&ancestor);
        Ok::<_, Failure>(world)
    };
    let Merged { world, conflicts } = json::merge([&ancestor, &branch(&ours)?, &branch(&theirs)?])?;
    write_atomically(&ours, Existing::Replace, |out| json::write(&world, out))?;
    for conflict in conflicts.iter().take(CONFLICTS_SHOWN) {
        report::tell(format!("Conflict at {}", report::on_one_line(conflict)));
    }
    let count = match conflicts.len() {
        0 => return Ok(()),
        1 => "1 conflict".into(),
        many => format!("{many} conflicts"),
    };
    Err(format!(
        "{count}, in which ours was kept; all else is merged. Open the world and pick a side in Problems."
    )
    .into())
}
