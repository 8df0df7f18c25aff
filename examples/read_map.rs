//! Prints a cell of a world, what stands on it and its neighbours, and counts each terrain.
//!
//! `cargo run --no-default-features --example read_map -- sample_maps/wardens-cross.json 18 18`

use std::error::Error;

use tilewright::grid::{Cell, Direction};
use tilewright::world::{PlaneId, Sort};

fn main() -> Result<(), Box<dyn Error>> {
    let [file, x, y] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("usage: read_map FILE X Y".into());
    };
    let world = tilewright::format::open(file)?;
    let (catalog, map, cell) = (&world.catalog, world.map(0), Cell::new(x.parse()?, y.parse()?));

    println!("{cell}: {}", catalog.terrains.name_of(map.terrain(cell)?));
    for unit in
        Vec::from_iter(map.entities.at(cell.into()).filter(|entity| entity.unit().is_some()))
            .iter()
            .rev()
    {
        println!("unit: {}", unit.kind_name(catalog));
    }
    for way in Direction::ALL {
        if let Some(next) = map.grid().neighbour(cell, way) {
            println!("{} {next}: {}", way.label(), catalog.terrains.name_of(map.terrain(next)?));
        }
    }
    println!(
        "{} structures, {} units",
        map.entities.count(Sort::Structures),
        map.entities.count(Sort::Units)
    );
    for (code, cells) in map.plane(PlaneId::Terrain).tally(&map.all_cells())? {
        println!("terrain {code}: {cells} cells");
    }
    Ok(())
}
