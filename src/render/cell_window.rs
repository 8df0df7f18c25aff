//! The cells of a view, copied out of the planes into plain arrays.

use std::cell::OnceCell;

use super::{DrawList, Scene};
use crate::grid::{CellWindow, Unwrapped};
use crate::storage::{Access, Plane};
use crate::world::{LayerId, PlaneId};

pub(super) struct Cells {
    pub window: CellWindow,
    pub terrain: Vec<u32>,
    /// The other planes, as far as they are shown and occur in the window.
    pub planes: Vec<(PlaneId, Vec<u32>)>,
    pub zones: Option<Vec<u32>>,
    /// Whether a tile lies over the terrain. Empty if none does, and from far away.
    pub tiled: Vec<bool>,
    states: OnceCell<Vec<bool>>,
}

impl Cells {
    /// Each cell's state, as in [`crate::art::Variant`].
    pub fn states(&self) -> &[bool] {
        self.states.get_or_init(|| {
            let window = &self.window;
            let mut states = Vec::with_capacity(self.terrain.len());
            for row in 0..window.rows.len() {
                states.extend(
                    (0..window.width()).map(|column| window.hash(column, row) >> 20 & 1 == 1),
                );
            }
            states
        })
    }

    pub fn values(&self, wanted: PlaneId) -> Option<&[u32]> {
        self.planes.iter().find(|(plane, _)| *plane == wanted).map(|(_, values)| values.as_slice())
    }
}

impl CellWindow {
    pub(super) fn read<A: Access>(self, scene: &Scene) -> Result<Cells, A::Error> {
        let stride = self.stride[0].min(self.stride[1]);
        let sample = |plane: &Plane| plane.sample::<A>(&self.columns, &self.rows, stride);
        // All are asked for before any miss is reported.
        let (terrain, zones) = (sample(scene.map.plane(PlaneId::Terrain)), scene.zones.map(sample));
        let mut planes = Vec::new();
        for (id, values) in
            Vec::from_iter(scene.planes_over_terrain().map(|id| (id, sample(scene.map.plane(id)))))
        {
            let values = values?;
            if values.iter().fold(0, |any, value| any | value) != 0 {
                planes.push((id, values));
            }
        }
        let (mut terrain, zones) = (terrain?, zones.transpose()?);
        if let Some(water) = scene.flood_terrain() {
            for (code, height) in terrain.iter_mut().zip(sample(scene.map.plane(PlaneId::Height))?)
            {
                if height < scene.map.relief.sea_level.into()
                    && scene.art.terrain(*code).is_some_and(|own| !own.water)
                {
                    *code = water;
                }
            }
        }
        let mut tiled = Vec::new();
        let above =
            scene.map.layers.with_looks().skip_while(|(layer, _)| layer.id != LayerId::TERRAIN);
        for (layer, look) in above.filter(|_| self.stride == [1, 1]) {
            if let LayerId::Plane(id @ PlaneId::Tiles(_)) = layer.id
                && !look.state.hidden
                && !scene.map.plane(id).is_blank()
            {
                tiled.resize(terrain.len(), false);
                for (is_tiled, gid) in tiled.iter_mut().zip(sample(scene.map.plane(id))?) {
                    *is_tiled |= gid != 0;
                }
            }
        }
        Ok(Cells { terrain, planes, zones, tiled, window: self, states: OnceCell::new() })
    }

    /// The inner cells of a row whose centres are within `margin` of a picture `extent` large, each
    /// with its column and centre. For a stride of 1.
    pub(super) fn visible_in_row(
        &self,
        row: usize,
        list: &DrawList,
        extent: [f32; 2],
        margin: f32,
    ) -> impl Iterator<Item = (usize, [f32; 2])> + use<> {
        let centre = |column| {
            let at = Unwrapped { x: self.origin.x + column, y: self.origin.y + row as i64 };
            list.local(self.grid.projection.array_to_world(at))
        };
        let [first, second, third] = [0, 1, 2].map(centre);
        let step = [0, 1].map(|axis| (third[axis] - first[axis]) / 2.0);
        // Only staggered columns have any.
        let zigzag = [0, 1].map(|axis| second[axis] - first[axis] - step[axis]);
        let margin = margin + zigzag[1].abs();
        let mut columns = self.inner_columns();
        for axis in 0..2 {
            let (low, high) = (-margin - first[axis], extent[axis] + margin - first[axis]);
            if step[axis] > 0.0 {
                columns.start = columns.start.max((low / step[axis]).ceil() as usize);
                columns.end = columns.end.min((high / step[axis] + 1.0) as usize);
            } else if low > 0.0 || high < 0.0 {
                columns.end = 0;
            }
        }
        columns.map(move |column| {
            (
                column,
                [0, 1].map(|axis| {
                    first[axis]
                        + step[axis] * column as u32 as f32
                        + zigzag[axis] * (column % 2) as f32
                }),
            )
        })
    }
}
