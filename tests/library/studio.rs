//! A world, its history and the tools, driven as a window would drive them.

use std::io::Cursor;
use std::ops::Range;
use std::path::Path;
use tilewright::analysis::{Balance, BalanceOptions, balance};
use tilewright::art::TileArt;

use strum::VariantArray;
use tilewright::analysis::Audit;
use tilewright::edit::{Draft, EditError, Focus, History, Parts, Stamp};
use tilewright::format::{self, json, twm};
use tilewright::generate::{Ground, TileLevel, new_world};
use tilewright::grid::{Cell, CellRect, CellSet, Grid, Projection, Size, Unwrapped, Wrap};
use tilewright::tools::{Context, Ghost, ObjectPicker, PaletteTab, Pointer, Tool, Toolbox};
use tilewright::walk;
use tilewright::world::{
    ArtSource, Barrier, BarrierKind, Bearing, Body, Code, Entity, IdSource, Image, Map, Placement,
    Slicing, Spot, Tileset, World,
};
use tilewright::world::{LayerId, LayerState};

pub fn grid(width: u32, height: u32, projection: Projection, wrap: Wrap) -> Grid {
    Grid { size: Size::clamped(width, height), projection, wrap }
}

pub fn block(x: Range<u32>, y: Range<u32>) -> CellSet {
    CellRect { x, y }.into()
}

pub fn terrain(name: &str) -> Code {
    format::starter_catalog().terrains.by_name(name).unwrap().code
}

pub fn thing(name: &str) -> Code {
    format::starter_catalog().things.by_name(name).unwrap().code
}

pub fn sample(name: &str) -> World {
    format::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("sample_maps").join(name)).unwrap()
}

pub fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn grassland(grid: Grid) -> World {
    let unwrapped = Grid { wrap: Wrap::None, ..grid };
    let ground = Ground::Uniform(terrain("Grass"));
    let mut world = new_world(format::starter_catalog(), unwrapped, &ground).unwrap();
    // Set afterwards, so that a wrap which an odd height suspends is tested too.
    world.map_mut(0).wrap = grid.wrap;
    world
}

pub fn as_json(world: &World) -> String {
    let mut bytes = Vec::new();
    json::write(world, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn as_binary(world: &World) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    twm::write(world, &mut bytes).unwrap();
    bytes.into_inner()
}

pub fn read(bytes: impl Into<Vec<u8>>) -> Result<World, format::Cause> {
    let mut world = format::read(Cursor::new(bytes.into()))?;
    world.load_all()?;
    Ok(world)
}

pub struct Studio {
    pub history: History,
    pub toolbox: Toolbox,
    pub shift: bool,
    pub command: bool,
    /// Where in its cell the pointer is.
    pub within: [f64; 2],
}

impl Studio {
    pub fn new(grid: Grid) -> Self {
        Self::of(grassland(grid))
    }

    pub fn plain() -> Self {
        Self::new(grid(20, 20, Projection::Overhead, Wrap::None))
    }

    pub fn of_rooms() -> Self {
        let mut studio = Self::of(
            new_world(
                format::starter_catalog(),
                grid(20, 20, Projection::Overhead, Wrap::None),
                &Ground::Rooms,
            )
            .unwrap(),
        );
        studio.work_on(PaletteTab::Rooms, Tool::Brush);
        studio
    }

    /// An empty level of 20×20 cells, with twelve tiles of 32×32 pixels in rows of four.
    pub fn of_tiles(projection: Projection, wrap: Wrap) -> Self {
        let sheet = Some(Image::new(ArtSource::from_path("land.png"), [128, 96]));
        let tileset = Tileset {
            name: "Land".into(),
            sheet,
            slicing: Slicing::plain([32, 32]),
            ..Tileset::default()
        };
        let level = TileLevel {
            is_filled: true,
            tilesets: vec![tileset.into()],
            cell: if projection == Projection::Overhead { [32, 32] } else { [32, 16] },
        };
        let mut studio = Self::of(
            new_world(Default::default(), grid(20, 20, projection, wrap), &Ground::Tiles(level))
                .unwrap(),
        );
        studio.toolbox.picker =
            Some(ObjectPicker { art: TileArt::of(studio.map()).unwrap().into(), reach: 2.0 });
        studio.sized(1).follow_the_map();
        studio
    }

    pub fn of(world: World) -> Self {
        let toolbox = Toolbox::new(&world.catalog, IdSource::seeded(7));
        Self {
            history: History::new(world),
            toolbox,
            shift: false,
            command: false,
            within: [0.6; 2],
        }
    }

    pub fn world(&self) -> &World {
        self.history.world()
    }

    pub fn map(&self) -> &Map {
        self.world().map(self.history.focus().map)
    }

    pub fn rules(&self) -> Placement<'_> {
        Placement { catalog: &self.world().catalog, map: self.map() }
    }

    /// Takes up a tool, and the kind of this name from whichever layer has it.
    pub fn choose(&mut self, tool: Tool, name: &str) -> &mut Self {
        let (catalog, settings) = (&self.history.world().catalog, &mut self.toolbox.settings);
        let found = PaletteTab::VARIANTS.iter().find_map(|&layer| {
            let names = layer.kinds(catalog);
            names.into_iter().find(|(_, own)| *own == name).map(|(kind, _)| (layer, kind))
        });
        let (layer, kind) = found.unwrap();
        settings.choose(layer, kind);
        settings.choose_tool(tool);
        self
    }

    /// For the layers that have no kinds.
    pub fn work_on(&mut self, layer: PaletteTab, tool: Tool) -> &mut Self {
        self.toolbox.settings.tab = layer;
        self.tool(tool)
    }

    /// Adds a map of grass or of rooms, and turns to it.
    pub fn add_map(&mut self, name: &str, of_rooms: bool) {
        let ground = if of_rooms { Ground::Rooms } else { Ground::Uniform(terrain("Grass")) };
        let made = new_world(
            self.world().catalog.clone(),
            grid(20, 20, Projection::Overhead, Wrap::None),
            &ground,
        );
        let mut map = made.unwrap().map(0).clone();
        map.name = name.into();
        self.edit(|draft| draft.add_map(map));
    }

    pub fn turn_to(&mut self, map: usize) -> &mut Self {
        self.history.look_at(Focus { map, floor: 0 });
        self
    }

    pub fn spot(&self, x: u32, y: u32) -> Spot {
        self.history.focus().spot(Cell::new(x, y))
    }

    /// Such as "N E Link".
    pub fn exits(&self, x: u32, y: u32) -> String {
        Vec::from_iter(
            walk::exits(self.world(), self.spot(x, y)).unwrap().bearings().map(Bearing::label),
        )
        .join(" ")
    }

    pub fn balance(&self, reach: u32) -> Balance {
        let options = BalanceOptions { reach, ..BalanceOptions::default() };
        balance(&self.world().catalog, self.map(), options).unwrap()
    }

    pub fn problems(&self) -> Vec<String> {
        let found = Audit::of(self.world()).unwrap().problems;
        found.iter().map(|(_, problem)| format!("{}: {problem}", problem.kind)).collect()
    }

    /// On the edge between two cells.
    pub fn fence(&mut self, kind: BarrierKind, from: (u32, u32), to: (u32, u32)) {
        let (id, catalog) = (self.toolbox.ids().next_id(), self.world().catalog.clone());
        let barrier = Entity::plain(
            id,
            Cell::new(from.0, from.1),
            Body::Barrier(Barrier { to: Cell::new(to.0, to.1), kind }),
        );
        self.change(|map| assert_eq!(map.place(&catalog, barrier), Ok(None)));
    }

    /// What the window does in each frame.
    pub fn follow_the_map(&mut self) {
        let world = self.history.world();
        self.toolbox.settings.keep_to(world.map(self.history.focus().map), &world.catalog);
    }

    pub fn sized(&mut self, size: u32) -> &mut Self {
        self.toolbox.settings.brush_size = size;
        self
    }

    pub fn tool(&mut self, tool: Tool) -> &mut Self {
        self.toolbox.settings.choose_tool(tool);
        self
    }

    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        let mut draft = self.history.draft("Change");
        let outcome = change(&mut draft);
        self.history.commit(draft);
        outcome
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Map)) {
        self.edit(|draft| {
            crate::unchecked::unchecked(draft, |world, map| change(world.map_mut(map)))
        });
    }

    /// All layers of this map but these.
    pub fn all_but(&self, layers: &[LayerId]) -> Parts {
        let mut parts = Parts::ALL;
        for &layer in layers {
            parts.choose(self.map().key, layer, false);
        }
        parts
    }

    pub fn set_layer(&mut self, id: LayerId, state: LayerState) {
        self.edit(|draft| draft.change_layer(id, |layer| layer.state = state));
    }

    pub fn select(&mut self, cells: CellSet) {
        self.edit(|draft| draft.selection = cells.into());
    }

    pub fn selection(&self) -> &CellSet {
        self.history.selection()
    }

    pub fn copy(&self, cells: &CellSet) -> Stamp {
        Stamp::copy(self.world(), self.history.focus(), cells).unwrap()
    }

    pub fn paste(&mut self, stamp: Stamp, at: (i64, i64)) {
        self.toolbox.settings.take_up(stamp);
        self.click(at);
    }

    /// Such as "Town (Red) at (3, 4)", row by row.
    pub fn standing(&self) -> Vec<String> {
        let entities = self
            .rules()
            .standing_on(&self.map().all_cells(), self.history.focus().floor)
            .into_iter();
        entities
            .map(|entity| {
                format!("{} at {}", entity.describe(&self.world().catalog), entity.position.cell)
            })
            .collect()
    }

    /// Gives `event` the pointer on a cell.
    fn send<T>(
        &mut self,
        (x, y): (i64, i64),
        event: impl FnOnce(&mut Toolbox, Context, Pointer) -> Result<T, EditError>,
    ) -> T {
        let projection = self.map().projection;
        let at =
            projection.array_to_lattice(Unwrapped { x, y }).point(self.within[0], self.within[1]);
        let context = Context::new(&self.history);
        event(
            &mut self.toolbox,
            context,
            Pointer { projection, at, shift: self.shift, command: self.command },
        )
        .unwrap()
    }

    pub fn hover(&mut self, at: (i64, i64)) -> Ghost {
        self.send(at, Toolbox::move_to);
        self.toolbox.ghost().unwrap().0.clone()
    }

    pub fn press(&mut self, at: (i64, i64)) {
        self.send(at, Toolbox::press);
    }

    pub fn release(&mut self, at: (i64, i64)) {
        match self.send(at, |toolbox, context, pointer| Ok(toolbox.release(context, pointer))) {
            Ok(Some(draft)) => self.history.commit(draft),
            Ok(None) | Err(EditError::Refused(_)) => {}
            Err(error) => panic!("{error}"),
        }
    }

    pub fn pick(&mut self, at: (i64, i64)) {
        self.capture(at, at);
    }

    pub fn capture(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.send(from, Toolbox::press_to_pick);
        self.release(to);
    }

    pub fn click(&mut self, at: (i64, i64)) {
        self.drag([at]);
    }

    pub fn drag(&mut self, path: impl IntoIterator<Item = (i64, i64)>) {
        let path: Vec<_> = path.into_iter().collect();
        self.press(path[0]);
        path[1..].iter().for_each(|&at| self.send(at, Toolbox::move_to));
        self.release(path[path.len() - 1]);
    }

    pub fn cells_where(&self, test: impl Fn(&Map, Cell) -> bool) -> CellSet {
        self.map().size().rect().cells().filter(|&cell| test(self.map(), cell)).collect()
    }

    pub fn cells_of(&self, name: &str) -> CellSet {
        let code = self.world().catalog.terrains.by_name(name).unwrap().code;
        self.cells_where(|map, cell| map.terrain(cell).unwrap() == code)
    }

    pub fn amount(&self, material: &str, x: u32, y: u32) -> u32 {
        let material = self.world().catalog.materials.by_name(material).unwrap().code;
        self.map().amount(material, Cell::new(x, y)).unwrap()
    }
}
