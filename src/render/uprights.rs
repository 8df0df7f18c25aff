//! Everything that stands on the ground, in depth order.

use super::cell_window::Cells;
use super::draw_list::Standing;
use super::{DrawList, Scene, Stratum, TileQuad, scenery, things};
use crate::art::ArtView;
use crate::art::{ArtSet, Piece, PiecePart, Rgba};
use crate::grid::{Unwrapped, WorldRect};
use crate::world::{Entity, EntityId, LayerId, Sort};

/// Where deposits stand when a cell has several: quarters of the cell, back to front.
pub(super) const SHARED_SPOTS: [[f32; 2]; 4] =
    [[0.22, -0.22], [-0.22, 0.22], [-0.22, -0.22], [0.22, 0.22]];
pub(super) const SHARED_SCALE: f32 = 0.625;

/// From a unit's feet to the centre of its stack's badge, and between the badge's digits.
const BADGE_OFFSET: [f32; 2] = [20.0, 8.0];
pub(super) const DIGIT_ADVANCE: f32 = 7.5;

#[derive(Clone, Copy)]
pub(super) struct Upright<'a> {
    pub piece: &'a Piece,
    pub foot: [f32; 2],
    pub scale: f32,
    /// As [`DrawList::skew_sprites`] takes it.
    pub skew: Option<[[f32; 2]; 2]>,
    pub tint: Rgba,
    pub owner: Rgba,
    /// The screen y of its footprint's centre, which it sorts by.
    pub depth: f32,
    /// Its layer's offset.
    pub shift: [f32; 2],
    pub entity: Option<EntityId>,
    pub is_sparse_prop: bool,
    pub is_a_landform: bool,
}

/// The tiles of upright layers, each with its depth.
pub(super) type StandingTiles = Vec<(f32, TileQuad)>;

impl<'a> Upright<'a> {
    pub fn new(piece: &'a Piece, foot: [f32; 2]) -> Self {
        Self {
            piece,
            foot,
            scale: 1.0,
            skew: None,
            tint: Rgba::WHITE,
            owner: Rgba::WHITE,
            depth: foot[1],
            shift: [0.0; 2],
            entity: None,
            is_sparse_prop: false,
            is_a_landform: false,
        }
    }

    #[inline]
    fn push(&self, stratum: Stratum, list: &mut DrawList) {
        let first = list.quads.len();
        list.stratum = stratum;
        list.push_piece(self.piece, self.foot, self.scale, self.tint, self.owner);
        if let Some(axes) = self.skew {
            list.skew_sprites(first, self.foot, axes);
        }
        list.shift_sprites(first, self.shift);
        if let Some(standing) = &mut list.standing {
            let Self { foot, depth, entity, is_sparse_prop, is_a_landform, .. } = *self;
            standing.push(Standing {
                quads: first..list.quads.len(),
                foot,
                depth,
                entity,
                is_sparse_prop,
                is_a_landform,
            });
        }
    }

    fn shows_in(&self, extent: [f32; 2]) -> bool {
        let shows = |part: &PiecePart| {
            (0..2).all(|axis| {
                let start = self.foot[axis] + self.shift[axis] + part.offset[axis] * self.scale;
                start < extent[axis] && start + part.size[axis] * self.scale > 0.0
            })
        };
        self.skew.is_some()
            || shows(&self.piece.body)
            || self.piece.owner_mask.as_ref().is_some_and(shows)
    }
}

pub(super) fn push(
    scene: &Scene,
    cells: &Cells,
    tiles: &StandingTiles,
    area: &WorldRect,
    list: &mut DrawList,
) {
    let extent = [area.width() as f32, area.height() as f32];
    let entities = scene.entities_near(area);
    // For each cell that is built on, the depth of the structure.
    let mut built_on = vec![None; cells.terrain.len()];
    let structures = structures(scene, &entities, cells, list, &mut built_on);
    // Trees would hide the way in.
    for index in entities
        .iter()
        .filter(|(entity, _)| entity.link().is_some())
        .filter_map(|(_, at)| cells.window.index(*at))
    {
        built_on[index].get_or_insert(f32::MIN);
    }
    let mut standing = scenery::standing(scene, cells, extent, list, &built_on);
    let scenery = standing.len();
    standing.extend(structures);
    things::add(scene, &entities, list, &mut standing);
    let badges = add_units(scene, &entities, cells, list, &built_on, &mut standing);

    // Sorting small keys is several times quicker than sorting the items. Ties keep their order.
    let shown = standing.iter().zip(0_u32..).filter(|(item, _)| item.shows_in(extent));
    let depths = shown.map(|(item, index)| (item.depth, index));
    let depths = depths.chain(tiles.iter().map(|(depth, _)| *depth).zip(standing.len() as u32..));
    let mut order = Vec::from_iter(
        depths.map(|(depth, index)| (depth.floor() as i64) << 32 | i64::from(index)),
    );
    order.sort_unstable();
    for index in order.into_iter().map(|key| key as u32 as usize) {
        match standing.get(index) {
            Some(item) => {
                item.push(if index < scenery { Stratum::Scenery } else { Stratum::Entities }, list)
            }
            None => list.push_tiles([tiles[index - standing.len()].1]),
        }
    }
    for badge in badges {
        badge.push(Stratum::Entities, list);
    }
}

pub(super) fn stand<'a>(scene: &Scene<'a>, entity: &Entity, foot: [f32; 2]) -> Option<Upright<'a>> {
    let shape = ArtView::of(scene.grid.projection);
    let piece = match entity.link() {
        Some(link) => scene.art.fitting(link.slope.into(), shape, 0)?,
        None => scene.art.entity(entity.sort(), entity.kind, shape)?,
    };
    Some(Upright {
        owner: piece.mask_tint(&scene.art.catalog, entity.owner),
        entity: Some(entity.id),
        tint: scene.opacity(LayerId::of(entity)),
        shift: scene.shift(LayerId::of(entity)),
        ..Upright::new(piece, foot)
    })
}

fn structures<'a>(
    scene: &Scene<'a>,
    entities: &[(&Entity, Unwrapped)],
    cells: &Cells,
    list: &DrawList,
    built_on: &mut [Option<f32>],
) -> Vec<Upright<'a>> {
    let projection = scene.grid.projection;
    let structures = entities.iter().filter(|(entity, _)| entity.is_structure());
    let stood = structures.filter_map(|&(entity, at)| {
        let (anchor, side) =
            (projection.array_to_lattice(at), entity.footprint(&scene.art.catalog));
        let foot = list.local(
            projection.lattice_to_world(projection.topology().footprint_centre(anchor, side)),
        );
        for step in projection.topology().footprint(side) {
            if let Some(index) = cells.window.index(projection.lattice_to_array(anchor + step)) {
                built_on[index] = Some(foot[1]);
            }
        }
        stand(scene, entity, foot)
    });
    stood.collect()
}

/// Adds the top unit of each stack, and returns the badges, which nothing may hide.
fn add_units<'a>(
    scene: &Scene<'a>,
    entities: &[(&Entity, Unwrapped)],
    cells: &Cells,
    list: &DrawList,
    built_on: &[Option<f32>],
    standing: &mut Vec<Upright<'a>>,
) -> Vec<Upright<'a>> {
    let mut badges = Vec::new();
    for place in entities.chunk_by(|a, b| a.1 == b.1) {
        let Some(&(top, at)) = place.last().filter(|(entity, _)| entity.sort() == Sort::Units)
        else {
            continue;
        };
        let foot = list.local(scene.grid.projection.array_to_world(at));
        // A garrison is drawn after its structure, whichever of its cells it stands on.
        let shelter = cells.window.index(at).and_then(|index| built_on[index]);
        let depth = shelter.map_or(foot[1], |depth| depth.max(foot[1]));
        standing.extend(stand(scene, top, foot).map(|unit| Upright { depth, ..unit }));
        let count = place.iter().filter(|(entity, _)| entity.sort() == Sort::Units).count();
        if count > 1 {
            let [x, y] = scene.shift(LayerId::of(top));
            let first = badges.len();
            add_badge(
                scene.art,
                count,
                [foot[0] + x + BADGE_OFFSET[0], foot[1] + y + BADGE_OFFSET[1]],
                &mut badges,
            );
            for part in &mut badges[first..] {
                // It keeps its place beside the unit, however the ground is turned or lifted.
                let shift = [part.foot[0] - foot[0], part.foot[1] - foot[1]];
                *part = Upright { entity: Some(top.id), foot, shift, depth, ..*part };
            }
        }
    }
    badges
}

fn add_badge<'a>(art: &'a ArtSet, count: usize, centre: [f32; 2], badges: &mut Vec<Upright<'a>>) {
    let digits = count.to_string();
    let scale = (2.0 / digits.len() as f32).min(1.0);
    badges.extend(art.gallery.badge().map(|plate| Upright::new(plate, centre)));
    for (place, digit) in digits.bytes().enumerate() {
        let x =
            centre[0] + (place as f32 - (digits.len() - 1) as f32 / 2.0) * DIGIT_ADVANCE * scale;
        let piece = art.gallery.digit(digit - b'0');
        badges.extend(piece.map(|piece| Upright { scale, ..Upright::new(piece, [x, centre[1]]) }));
    }
}
