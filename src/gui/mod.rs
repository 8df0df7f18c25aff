//! The editor's window: a thin shell over `document` and `tools`.

mod actions;
mod app;
mod atlas;
mod auto_tile_actions;
mod background;
mod canvas;
mod catalog;
mod classes_window;
mod command;
mod commands;
mod controls;
mod dialogs;
mod editor;
mod editor_status;
mod file_dialogs;
mod file_watch;
mod files;
#[cfg(target_os = "macos")]
mod finder;
mod keyboard;
mod object_actions;
mod panels;
mod pictures;
mod properties;
mod ram;
mod room_keys;
mod rules;
mod sprites;
mod stamp_actions;
mod tabs;
mod theme;
mod tile_sheets;
mod tilesets;
mod tool_runner;
mod travel;
mod tutorials;
mod walk;
mod welcome;
mod widgets;

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{IconData, ViewportBuilder};
use eframe::glow::{self, HasContext};

pub use app::App;
pub use canvas::Canvas;
pub use command::Command;
pub use editor::Editor;
pub use file_dialogs::{FileAnswer, FileDialogs, FileQuestion};

pub use walk::Walk;

const APP_ID: &str = "tilewright";
/// A map that opens within this time is in the first frame.
const FIRST_FRAME_WAIT: Duration = Duration::from_millis(150);

/// Opens the window, with `file` in it if one is given, and returns when it is closed.
pub fn run(file: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    #[cfg(windows)]
    close_own_console();
    #[cfg(target_os = "macos")]
    finder::listen();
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
        // It would only add noise to pixel art.
        dithering: false,
        // The system's own menu takes Cmd+Q and ends the program without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let started = eframe::run_native(
        app::NAME,
        options,
        Box::new(|creation| {
            learn_the_largest_texture(creation);
            suit_the_screen(creation);
            let dialogs = Box::new(file_dialogs::Native::new(creation));
            let mut app = App::new(&creation.egui_ctx, creation.storage, dialogs);
            let folder =
                eframe::storage_dir(APP_ID).unwrap_or_else(|| std::env::temp_dir().join(APP_ID));
            app.keep_recovery_in(folder.join("recovery"));
            match file {
                Some(path) => app.open(path),
                None => app.resume(),
            }
            app.take_up_loaded(FIRST_FRAME_WAIT);
            Ok(Box::new(app))
        }),
    );
    started.map_err(|error| explain(&error).into())
}

/// At the first start, the window takes four fifths of the screen each way, or more of a small one.
fn suit_the_screen(creation: &eframe::CreationContext) -> Option<()> {
    if creation.storage.is_some_and(|storage| storage.get_string("window").is_some()) {
        return None;
    }
    let window = creation.winit_window()?;
    let screen = window.current_monitor()?;
    let (mut size, mut corner, usual) = (screen.size(), screen.position(), window.inner_size());
    // Any narrower, the panels would take half of it.
    for (side, start, least, most) in [
        (&mut size.width, &mut corner.x, usual.width * 9 / 8, 95),
        (&mut size.height, &mut corner.y, usual.height, 86),
    ] {
        let wanted = (*side * 4 / 5).max(least).min(*side * most / 100);
        *start += (*side - wanted) as i32 / 2;
        *side = wanted;
    }
    if size != usual {
        _ = window.request_inner_size(size);
        window.set_outer_position(corner);
    }
    Some(())
}

/// egui learns it only in the first frame, and a file's art may be uploaded before that.
fn learn_the_largest_texture(creation: &eframe::CreationContext) {
    if let Some(gl) = &creation.gl {
        // SAFETY: eframe has made the context current, and this only reads a limit.
        let side = unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) };
        creation.egui_ctx.input_mut(|input| input.max_texture_side = side as usize);
    }
}

/// The program is a console one, or a terminal would not wait for its commands. So before Windows 11
/// 24H2, which obeys the manifest, a click gives it a console that nothing else uses.
#[cfg(windows)]
fn close_own_console() {
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };
    let mut users = [0; 2];
    // SAFETY: the buffer is as long as it is said to be, and no thread is using the console yet.
    unsafe {
        if GetConsoleProcessList(users.as_mut_ptr(), users.len() as u32) == 1 {
            FreeConsole();
            // Their numbers may be given to files next.
            for stream in [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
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
