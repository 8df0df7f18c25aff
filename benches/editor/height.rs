//! Generated mountains, on 800×400 and on 16384².

use std::path::Path;

use tilewright::grid::Cell;

use crate::window::Window;
use crate::{frames, large, milliseconds};

const RELIEF: &str = " --relief 70 --rivers 50";

fn commands(folder: &Path) {
    println!("| command with relief | time | memory |\n| --- | --- | --- |");
    for line in [
        format!(
            "generate hills.twm --size 800x400 --projection angled --seed 7 --land 90 --structures 500 --force{RELIEF}"
        ),
        "render hills.twm hills.png".into(),
        "render hills.twm heights.png --heights 16".into(),
        "new copy.twm --size 4096x4096 --heightmap heights.png --force".into(),
        "convert hills.twm hills.tmx".into(),
        format!(
            "generate low.twm --size 64x64 --projection angled --seed 7 --land 90 --force{}",
            RELIEF.replace("70", "40")
        ),
        "convert low.twm low.tmx".into(),
    ] {
        let (time, peak) = large::watched(folder, &line, 0);
        println!("| `{line}` | {} | {} |", milliseconds(time), large::megabytes(peak));
    }
    println!();
}

/// `filter` is empty, a zoom on the small map, or `large` and any of that world's parts.
pub fn report(filter: &str) {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("height");
    std::fs::create_dir_all(folder).unwrap();
    if !filter.starts_with("large") {
        commands(folder);
        frames::report(Window::new(), &folder.join("hills.twm"), Cell::new(400, 200), filter);
    }
    if filter.is_empty() || filter.starts_with("large") {
        // The other two parts do not use the generated world's heights.
        let is_wanted = |part: &str| {
            matches!(filter, "" | "large") && !matches!(part, "fill" | "chunks")
                || filter.contains(part)
        };
        large::report(folder, RELIEF, is_wanted);
    }
}
