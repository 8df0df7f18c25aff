//! The templates of auto-tile sheets for hexagons, and knowing one again when it has been painted over.

use image::RgbaImage;
use strum::VariantArray;

use crate::auto_tile::SheetLayout;
use crate::grid::{CellShape, HexTop, LatticePoint, Topology, WorldPos};
use crate::world::{AutoTileSet, AutoTileUsage, Rgb, RimLabel, Slicing};

/// From the middle of a hexagon's arm to its side, in cells.
const HALF_ARM: f64 = 0.3;
/// A sheet is taken for a template if it is clear and solid where that is, at this share of its probes.
const LEAST_AGREEMENT: f64 = 0.97;
/// Each way, on each tile.
const PROBES: u32 = 9;

#[derive(Clone, Copy)]
pub(super) struct HexagonSheet {
    pub layout: SheetLayout,
    pub top: HexTop,
}

impl HexagonSheet {
    /// Of a tile, in world pixels. A triangle's tile has room for both of those between four cells.
    fn tile_box(self) -> [f64; 2] {
        let projection = CellShape::Hexagon(self.top).projection();
        let WorldPos { x, y } = projection.lattice_to_world(LatticePoint { u: 1.0, v: 1.0 });
        if self.layout == SheetLayout::Triangles { [x, y] } else { projection.cell_box() }
    }

    /// For hexagons of about this width.
    pub fn tile_size(self, width: u32) -> [u32; 2] {
        let scale = f64::from(width) / CellShape::Hexagon(self.top).projection().cell_box()[0];
        // So that half a hexagon, and its side, are whole pixels.
        let units =
            self.top.oriented(if self.layout == SheetLayout::Triangles { [3, 3] } else { [2, 4] });
        [0, 1].map(|axis| {
            ((self.tile_box()[axis] * scale / f64::from(units[axis])).round() as u32).max(1)
                * units[axis]
        })
    }

    /// Whether a point of a tile has the terrain, or `None` outside its shape. Its coordinates run from 0 to 1.
    pub fn is_terrain(self, label: RimLabel, [x, y]: [f64; 2]) -> Option<bool> {
        let (projection, [width, height]) =
            (CellShape::Hexagon(self.top).projection(), self.tile_box());
        let LatticePoint { u, v } =
            projection.world_to_lattice(WorldPos { x: (x - 0.5) * width, y: (y - 0.5) * height });
        if self.layout == SheetLayout::Triangles {
            let (far, sign) = if label[7] != 0 { (7, -1.0) } else { (3, 1.0) };
            let (u, v) = if sign < 0.0 { (u, v) } else { (-v, -u) };
            let weights = [(far, -u - v), (1, u + 0.5), (5, v + 0.5)];
            let raised: f64 = weights
                .iter()
                .filter(|(slot, _)| label[*slot] == 2)
                .map(|(_, weight)| weight)
                .sum();
            return weights.iter().all(|(_, weight)| *weight >= -1e-9).then_some(raised > 0.5);
        }
        let (topology, slots) =
            (Topology::Hexagonal, Vec::from_iter(self.layout.matching().slots()));
        let [x, y] = topology.on_the_ground([u, v]);
        // How far the point is along the way to the cell across an edge, and to the right of that.
        let seen = |edge: usize| {
            let step = topology.step_across(edge % 6);
            let [across, down] = topology.on_the_ground([step.u as f64, step.v as f64]);
            (label[slots[edge % 6]] == 1).then_some([x * across + y * down, y * across - x * down])
        };
        let is_on_an_arm = |edge| {
            seen(edge).is_some_and(|[along, aside]| along > 0.0 && aside.abs() < 0.75 * HALF_ARM)
        };
        let is_between_arms =
            |edge| seen(edge).zip(seen(edge + 1)).is_some_and(|(a, b)| a[1] >= 0.0 && b[1] <= 0.0);
        let is_inside =
            projection.cell_at(LatticePoint { u: u + 0.5, v: v + 0.5 }) == Default::default();
        is_inside.then(|| {
            x.hypot(y) < HALF_ARM || (0..6).any(|edge| is_on_an_arm(edge) || is_between_arms(edge))
        })
    }

    /// With how well it fits, and the mean colours of its background and its terrain. `None` unless it has the outlines of the template.
    fn read(self, picture: &RgbaImage) -> Option<(Slicing, f64, [Option<Rgb>; 2])> {
        let (columns, labels) = self.layout.template();
        let (rows, (width, height)) = (labels.len() as u32 / columns, picture.dimensions());
        let tile = [width / columns, height / rows];
        if width % columns != 0 || height % rows != 0 || tile.iter().any(|&side| side < 6) {
            return None;
        }
        // For outside its shapes, the background and the terrain: the probes, those that are solid, and their colours.
        let mut sums = [[0_u32; 5]; 3];
        for (index, probe) in (0..columns * rows)
            .flat_map(|index| (0..PROBES * PROBES).map(move |probe| (index, probe)))
        {
            let [x, y] = [(probe % PROBES, tile[0]), (probe / PROBES, tile[1])]
                .map(|(at, side)| (2 * at + 1) * side / (2 * PROBES));
            let at = [(x, tile[0]), (y, tile[1])]
                .map(|(at, side)| (f64::from(at) + 0.5) / f64::from(side));
            let part = self
                .is_terrain(labels[index as usize]?, at)
                .map_or(0, |is_terrain| 1 + usize::from(is_terrain));
            let pixel =
                picture.get_pixel(index % columns * tile[0] + x, index / columns * tile[1] + y);
            let is_solid = u32::from(pixel[3] > 127);
            let found = [
                1,
                is_solid,
                is_solid * u32::from(pixel[0]),
                is_solid * u32::from(pixel[1]),
                is_solid * u32::from(pixel[2]),
            ];
            sums[part] = std::array::from_fn(|at| sums[part][at] + found[at]);
        }
        let solid = sums.map(|[probes, solid, ..]| f64::from(solid) / f64::from(probes.max(1)));
        // The 64 hexagons have no tile for a background alone, so they lie over other terrains.
        let has_a_background = self.layout == SheetLayout::Triangles;
        let fits = solid[0] < 5.0 * (1.0 - LEAST_AGREEMENT)
            && if has_a_background {
                solid[1].min(solid[2]) > LEAST_AGREEMENT
            } else {
                solid[2] > 0.6
            };
        let colour = |[_, count, red, green, blue]: [u32; 5]| {
            Rgb([red, green, blue].map(|sum| (sum / count.max(1)) as u8))
        };
        fits.then(|| {
            (
                Slicing::plain(tile),
                solid[2] - solid[0],
                [has_a_background.then(|| colour(sums[1])), Some(colour(sums[2]))],
            )
        })
    }

    /// Only a sheet that keeps a template's order is known, as hexagons have no usual one.
    pub fn recognise(
        picture: &RgbaImage,
        wanted: Option<SheetLayout>,
    ) -> Option<(Self, Slicing, AutoTileSet)> {
        let layouts = SheetLayout::all_for(CellShape::Hexagon(HexTop::Pointy)).iter();
        let layouts = layouts.filter(|&&layout| wanted.is_none_or(|wanted| wanted == layout));
        let sheets = layouts
            .flat_map(|&layout| HexTop::VARIANTS.iter().map(move |&top| Self { layout, top }));
        let fitting = sheets.filter_map(|sheet| Some((sheet, sheet.read(picture)?)));
        let (sheet, (slicing, _, colours)) =
            fitting.max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1))?;
        let mut set = AutoTileSet { matching: sheet.layout.matching(), ..AutoTileSet::default() };
        let [background, terrain] = colours.map(|colour| {
            colour.map_or(0, |own| set.add_terrain(super::terrain_colours::name_for(own), own))
        });
        set.name = Vec::from_iter(set.terrains.iter().map(|own| own.name.as_str())).join(" and ");
        for (tile, label) in (0..).zip(sheet.layout.template().1.into_iter().flatten()) {
            let numbers = if sheet.layout == SheetLayout::Triangles {
                [0, background, terrain]
            } else {
                [background, terrain, 0]
            };
            if label == [0; 8] {
                set.set_lone(tile, terrain);
            } else {
                sheet
                    .layout
                    .matching()
                    .slots()
                    .for_each(|slot| set.label(tile, [slot], numbers[usize::from(label[slot])]));
            }
        }
        set.usage =
            Some(AutoTileUsage { background, ..AutoTileUsage::new(CellShape::Hexagon(sheet.top)) });
        Some((sheet, slicing, set))
    }
}
