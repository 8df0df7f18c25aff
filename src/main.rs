//! The `tilewright` program: the editor, or one command.

fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let editor = tilewright::gui::run;
    #[cfg(not(feature = "gui"))]
    let editor = |_| Err("this build has no editor; see --help for its commands".into());
    tilewright::cli::run(editor)
}
