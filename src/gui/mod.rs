pub fn run(_: Option<std::path::PathBuf>) -> Result<(), crate::cli::Failure> {
    Ok(())
}
