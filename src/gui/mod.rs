//! The editor's window: a thin shell over `document` and `tools`.

mod actions;
mod app;
mod background;
mod canvas;
mod catalog;
mod command;
mod commands;
mod dialogs;
mod editor;
mod file_dialogs;
mod files;
mod panels;
mod pictures;
mod ram;
mod session;
mod sprites;
mod tabs;
mod theme;
mod tile_sheets;
mod tool_runner;
mod travel;
mod walk;
mod welcome;
mod widgets;

use std::error::Error;
use std::path::PathBuf;

use eframe::egui::{IconData, ViewportBuilder};

pub use app::App;
pub use canvas::Canvas;
pub use editor::Editor;
pub use file_dialogs::{FileDialogs, FileQuestion};
pub use session::Session;
pub use walk::Walk;

const APP_ID: &str = "tilewright";

/// Opens the window, with `file` in it if one is given, and returns when it is closed.
pub fn run(file: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    let mut viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 600.0]);
    if let Some(icon) = crate::art::icon("app", 256) {
        let rgba = icon.data.iter().flat_map(|pixel| pixel.straight()).collect();
        viewport = viewport.with_icon(IconData {
            rgba,
            width: icon.width as u32,
            height: icon.height as u32,
        });
    }
    let options = eframe::NativeOptions {
        viewport,
        // The system's own menu takes Cmd+Q and ends the program without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let started = eframe::run_native(
        "Tilewright",
        options,
        Box::new(|creation| {
            let mut app =
                App::new(&creation.egui_ctx, creation.storage, Box::new(file_dialogs::Native));
            let folder =
                eframe::storage_dir(APP_ID).unwrap_or_else(|| std::env::temp_dir().join(APP_ID));
            app.keep_recovery_in(folder.join("recovery"));
            match file {
                Some(path) => app.open(path),
                None => app.resume(),
            }
            Ok(Box::new(app))
        }),
    );
    started.map_err(|error| explain(&error).into())
}

/// The toolkit's own words run to several lines, and are for programmers.
fn explain(error: &eframe::Error) -> String {
    let has_a_display =
        !matches!(error, eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_));
    let lack =
        if has_a_display { "a graphics driver with OpenGL 2.0 or later" } else { "a display" };
    let sentence = format!(
        "The editor needs {lack} and found none, but the commands in `tilewright --help` work without one."
    );
    // There a program is started by a click, and has no terminal to be read afterwards.
    if has_a_display && cfg!(any(windows, target_os = "macos")) {
        rfd::MessageDialog::new().set_title("Tilewright").set_description(&sentence).show();
    }
    sentence
}
