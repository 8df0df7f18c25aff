//! Tells Cargo of the folders that `include_dir!` builds into the program, and adds Windows's manifest.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=sample_maps");
    println!("cargo::rerun-if-changed=packaging/windows.manifest");
    #[cfg(feature = "cli")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_manifest::embed_manifest_file("packaging/windows.manifest")?;
    }
    Ok(())
}
