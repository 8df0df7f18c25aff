//! The one table of commands, which feeds the menus, the toolbar, the keys, the command palette and
//! the shortcut sheet. Each menu's entries are in a file of their own.

pub mod edit;
pub mod file;
pub mod height;
pub mod map;
mod menu;
pub mod objects;
mod search;
pub mod tools;
pub mod view;

pub use menu::Menu;
pub use search::synonyms_of;

use super::App;
use super::command::Command;

pub static MENUS: [&Menu; 10] = [
    &file::MENU,
    &edit::MENU,
    &edit::SELECT,
    &tools::MENU,
    &tools::SYMMETRY,
    &map::MENU,
    &height::MENU,
    &map::WORLD,
    &view::MENU,
    &view::HELP,
];

/// In no menu, as they have buttons of their own. The command palette finds them too.
pub static UNLISTED: [&[&Command]; 6] = [
    &view::SIDES,
    &objects::NUDGES,
    &[&objects::FINISH_PATH],
    &map::DIG_ASLANT,
    &edit::STORE_STAMPS,
    &edit::RECALL_STAMPS,
];

/// Those that change nothing in the world.
fn while_walking() -> impl Iterator<Item = &'static Command> {
    let menus = [&file::MENU, &view::HELP]
        .into_iter()
        .flat_map(|menu| menu.groups.iter().copied().flatten().copied());
    menus.chain(view::VIEWS).chain(height::TURNS).chain([&height::FLATTEN, &height::CUT_OFF]).chain(
        [
            &map::WALK,
            &view::ZOOM_IN,
            &view::ZOOM_OUT,
            &view::FIT,
            &view::GRID,
            &view::BLOCKED,
            &view::ANIMATIONS,
            &view::THEME,
            &edit::PREFERENCES,
        ],
    )
}

impl Command {
    /// Every command, with the title of the menu that it is in.
    pub fn by_menu() -> impl Iterator<Item = (&'static str, &'static Self)> {
        let groups =
            MENUS.iter().map(|menu| (menu.title, menu.groups)).chain([("", &UNLISTED[..])]);
        groups.flat_map(|(title, groups)| {
            groups.iter().copied().flatten().map(move |&command| (title, command))
        })
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        Self::by_menu().map(|(_, command)| command)
    }

    pub fn is_enabled(&self, app: &App) -> bool {
        let is_walking = app.editor().is_some_and(|editor| editor.walk().is_some());
        self.can_run(app)
            && (!is_walking || while_walking().any(|command| std::ptr::eq(command, self)))
    }
}
