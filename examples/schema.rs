//! Prints the JSON Schema of a `.json` world, as published in `docs/world.schema.json`.

fn main() {
    print!("{}", tilewright::format::json::schema());
}
