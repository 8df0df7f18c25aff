//! Setting up a world in ways that no operation of the editor allows.

use tilewright::edit::Draft;
use tilewright::world::World;

/// `change` is given the world, and the index of the map in focus.
pub fn unchecked<T>(draft: &mut Draft, change: impl FnOnce(&mut World, usize) -> T) -> T {
    let mut world = draft.world().clone();
    let outcome = change(&mut world, draft.focus.map);
    draft.replace_world(world);
    outcome
}
