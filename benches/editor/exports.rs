//! What exporting for Tiled costs, beside exporting our own JSON.

use std::path::Path;

use super::large::{megabytes, watched};
use super::{median_of, milliseconds};

fn entities(folder: &Path) {
    println!("| exporting | `.json` | `.tmx` | `.tmj` |\n| --- | --- | --- | --- |");
    for (count, side) in [(100_000, 512), (1_000_000, 1600)] {
        let (structures, units) = (count / 5, count - count / 5);
        watched(
            folder,
            &format!(
                "generate {count}.twm --size {side}x{side} --seed 1 --land 90 --structures {structures} --units {units}"
            ),
            0,
        );
        let costs = ["json", "tmx", "tmj"].map(|extension| {
            let (time, memory) =
                watched(folder, &format!("convert {count}.twm {count}.{extension}"), 0);
            format!("{:.1} s, {}", time.as_secs_f64(), megabytes(memory))
        });
        println!("| {count} entities on {side}² | {} |", costs.join(" | "));
    }
    println!();
}

/// A map whose pictures are all called `tile.png`, each in a folder of its own.
fn pictures_of_one_name(folder: &Path, count: u32) {
    let folder = folder.join(count.to_string());
    std::fs::create_dir_all(folder.join("out")).unwrap();
    let tiles = String::from_iter((0..count).map(|id| {
        std::fs::create_dir(folder.join(id.to_string())).unwrap();
        let picture = image::RgbImage::from_pixel(16, 16, [id as u8, (id >> 8) as u8, 0].into());
        picture.save(folder.join(format!("{id}/tile.png"))).unwrap();
        format!(r#"<tile id="{id}"><image source="{id}/tile.png" width="16" height="16"/></tile>"#)
    }));
    let size = r#"tilewidth="16" tileheight="16""#;
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" {size}><tileset firstgid="1" name="a" {size}>{tiles}</tileset></map>"#
    );
    std::fs::write(folder.join("a.tmx"), map).unwrap();
    let again = median_of(5, || watched(&folder, "convert a.tmx out/a.tmx", 0).0);
    println!("| {count} | {} |", milliseconds(again));
}

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    entities(folder.path());
    println!("| pictures that share a name | exporting them again |\n| --- | --- |");
    for count in [500, 2000] {
        pictures_of_one_name(folder.path(), count);
    }
    println!();
}
