//! The command line. Results go to standard output, messages to standard error.

mod arguments;
mod balance;
mod cell;
mod exits;
mod inspect;
mod make;
mod merge;
mod paint;
mod progress;
mod ram;
mod report;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::format::{self, Opened, Scope};
use crate::world::{Map, World, suggestion};
use arguments::{Arguments, Command, MapChoice};
use progress::watched;

/// Why a command failed, in words for its user.
pub type Failure = Box<dyn Error>;

/// Runs the command that the program was given, or `editor` if it was given none.
pub fn run(editor: impl FnOnce(Option<PathBuf>) -> Result<(), Failure>) -> ExitCode {
    let outcome = Arguments::try_parse().map_err(Failure::from);
    let outcome = outcome.and_then(|arguments| carry_out(arguments.command, editor));
    match outcome.map_err(|failure| failure.downcast::<clap::Error>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(usage)) if report::without_secrets(usage.to_string()) == usage.to_string() => {
            usage.exit()
        }
        Err(Ok(usage)) => {
            report::tell(usage.to_string().trim_end());
            ExitCode::from(usage.exit_code() as u8)
        }
        Err(Err(failure)) => {
            report::tell(format!("tilewright: {failure}"));
            ExitCode::FAILURE
        }
    }
}

fn carry_out(
    command: Option<Command>,
    editor: impl FnOnce(Option<PathBuf>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    match command {
        None => editor(None),
        Some(Command::Open(words)) => one_file(&words).and_then(|file| editor(Some(file))),
        Some(Command::New(arguments)) => watched(|| make::new(arguments)),
        Some(Command::Generate(arguments)) => watched(|| make::generate(arguments)),
        Some(Command::Convert(arguments)) => watched(|| make::convert(arguments)),
        Some(Command::Paint(arguments)) => watched(|| paint::paint(arguments)),
        Some(Command::Render(arguments)) => watched(|| make::render(arguments)),
        Some(Command::Info(arguments)) => watched(|| inspect::info(arguments)),
        Some(Command::Cell(arguments)) => watched(|| cell::cell(arguments)),
        Some(Command::Check(arguments)) => watched(|| inspect::check(arguments)),
        Some(Command::Balance(arguments)) => watched(|| balance::balance(arguments)),
        Some(Command::Exits(arguments)) => watched(|| exits::exits(arguments)),
        Some(Command::Merge(arguments)) => watched(|| merge::merge(arguments)),
        Some(Command::Salvage(arguments)) => watched(|| make::salvage(arguments)),
        Some(Command::Ram(arguments)) => watched(|| ram::ram(arguments)),
    }
}

/// A lone word with no extension is more likely a mistyped command, unless it is a file.
fn one_file(words: &[std::ffi::OsString]) -> Result<PathBuf, Failure> {
    let file = PathBuf::from(words.first().cloned().unwrap_or_default());
    match (
        file.extension().is_some() || file.exists() || format::url_of(&file).is_some(),
        words.len(),
    ) {
        (false, _) => {
            Err(usage_error(format!("there is no command or file called {file:?}; try --help")))
        }
        (true, 1) => Ok(file),
        (true, _) => {
            Err(usage_error("give a command and then its file, or one file alone; try --help"))
        }
    }
}

/// For arguments that are each well formed but make no sense together.
fn usage_error(message: impl std::fmt::Display) -> Failure {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}

impl MapChoice {
    /// Opens a world, and finds the chosen map in it.
    fn open(&self, path: &Path) -> Result<(World, usize), Failure> {
        self.open_part(path, Scope::Everything).map(|(opened, index)| (opened.world, index))
    }

    fn open_part(&self, path: &Path, scope: Scope) -> Result<(Opened, usize), Failure> {
        let opened = format::open_part(path, scope)?;
        let index = self.find(&opened.world, path)?;
        Ok((opened, index))
    }

    /// The index of the chosen map.
    fn find(&self, world: &World, path: &Path) -> Result<usize, Failure> {
        let Some(name) = &self.map else { return Ok(0) };
        let index = world.find_map(name).ok_or_else(|| {
            let names: Vec<_> = world.maps().map(|map| map.name.as_str()).collect();
            format!(
                "{} has no map called {name:?}; it has: {}{}",
                path.display(),
                names.join(", "),
                suggestion(name, names.iter().copied())
            )
        })?;
        Ok(index)
    }
}

fn require_floor(map: &Map, floor: i16) -> Result<(), Failure> {
    if floor == 0 || map.is_of_rooms() {
        Ok(())
    } else {
        Err(format!("{} is a painted map, and has only floor 0", map.name).into())
    }
}

/// Names the file in an error that came up while its cells were being read.
fn reading(path: &Path) -> impl Fn(crate::storage::ReadError) -> format::FileError {
    move |error| format::Cause::from(error).opening(path)
}
