//! The `merge` command, which git can use as a merge driver.

use super::arguments::Merge;
use super::{Failure, report};
use crate::format::{Cause, Existing, json, write_atomically};

const CONFLICTS_SHOWN: usize = 50;

/// Paths to art are taken as they stand, since git's copies are not in the world's folder.
pub fn merge(Merge { base, ours, theirs }: Merge) -> Result<(), Failure> {
    let [base, own, theirs] = [&base, &ours, &theirs].map(|path| {
        std::fs::read(path)
            .map_err(Cause::from)
            .and_then(|bytes| match json::read(&bytes) {
                Err(Cause::Foreign) => Err(Cause::NotMergeable("only .json worlds can be merged")),
                Err(Cause::Empty) if path == &base => Err(Cause::NotMergeable("it is empty, as when both branches have added the file, so keep one of the two")),
                read => read,
            })
            .map_err(|cause| cause.opening(path))
    });
    let (merged, conflicts) = json::merge([&base?, &own?, &theirs?])?;
    write_atomically(&ours, Existing::Replace, |out| json::write(&merged, out))?;
    for conflict in conflicts.iter().take(CONFLICTS_SHOWN) {
        report::tell(format!("Conflict at {}", report::on_one_line(conflict)));
    }
    match conflicts.len() {
        0 => Ok(()),
        1 => Err("1 conflict, in which ours was kept; all else is merged".into()),
        many => Err(format!("{many} conflicts, in which ours was kept; all else is merged").into()),
    }
}
