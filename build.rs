//! Cargo cannot see the folders that `include_dir!` builds into the program.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=sample_maps");
}
