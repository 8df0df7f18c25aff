//! Drawing a new object: with a click, with a drag, or point by point.

use strum::{Display, VariantArray};

use super::gesture::{Gesture, GestureInputs};
use super::place_tool::copies;
use super::snapping::{SnapTarget, whole_pixels};
use super::{Context, Ghost, GhostStyle, Marks, ObjectPicker, PaletteTab, Pointer, Settings, Snap};
use crate::edit::{Draft, EditError};
use crate::grid::{CellShape, Projection};
use crate::render::TileLayerRenderer;
use crate::storage::ReadError;
use crate::world::{
    ArtSource, Colour, EntityId, Gid, IdSource, LooseObject, ObjectData, Shape, Text, Tiling,
    bounds,
};

/// What is drawn on an object layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub enum ObjectForm {
    #[default]
    Rectangle,
    Ellipse,
    Point,
    Polygon,
    Polyline,
    Text,
    Tile,
    Template,
}

/// What new objects are like.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NewObjects {
    pub form: ObjectForm,
    /// Empty for none. A template has its own.
    pub class: String,
    pub template: Option<ArtSource>,
}

impl Settings {
    fn new_object(
        &self,
        at: [f64; 2],
        shape: Option<Shape>,
        size: Option<[f64; 2]>,
    ) -> LooseObject {
        let class = Some(self.objects.class.clone()).filter(|class| !class.is_empty());
        LooseObject {
            at: Some(at),
            data: ObjectData { class, shape, size, ..ObjectData::default() },
            ..LooseObject::default()
        }
    }

    /// `None` if there are too few points.
    fn new_path(&self, path: &[[f64; 2]]) -> Option<LooseObject> {
        let first = *path.first()?;
        let points = path.iter().map(|point| [point[0] - first[0], point[1] - first[1]]).collect();
        let shape = match (self.objects.form, path.len()) {
            (ObjectForm::Polygon, 3..) => Shape::Polygon(points),
            (ObjectForm::Polyline, 2..) => Shape::Polyline(points),
            _ => return None,
        };
        Some(self.new_object(first, Some(shape), None))
    }

    fn add_object(
        &self,
        draft: &mut Draft,
        model: LooseObject,
        ids: &mut IdSource,
    ) -> Result<Vec<EntityId>, EditError> {
        let partners =
            Vec::from_iter(copies(self, draft.map().grid()).skip(1).map(|(motion, _)| motion));
        draft.add_object(self.kind_in(PaletteTab::Objects), model, &partners, ids)
    }

    /// Makes a polygon or a polyline of the points that have been clicked, if they are enough.
    pub fn finish_path(
        &self,
        draft: &mut Draft,
        path: &[[f64; 2]],
        ids: &mut IdSource,
    ) -> Result<Vec<EntityId>, EditError> {
        self.new_path(path).map_or(Ok(Vec::new()), |model| self.add_object(draft, model, ids))
    }
}

pub(super) struct ObjectDrawTool {
    picker: ObjectPicker,
    /// Where the button went down.
    start: Option<Pointer>,
    path: Vec<[f64; 2]>,
    /// The path ends here whatever is clicked.
    is_finishing: bool,
    model: Option<LooseObject>,
    added: Vec<EntityId>,
    ghost: Ghost,
}

/// Where a tile object of this size goes to stand on the spot `at`, as if it were painted there.
fn standing_at(tiling: &Tiling, at: [f64; 2], gid: Gid, [width, height]: [f64; 2]) -> [f64; 2] {
    let ([cell_width, cell_height], [across, down]) =
        (tiling.cell_pixels(tiling.made_for), tiling.anchor_of(gid));
    let left = match tiling.made_for.cell_shape() {
        // A tile that is several cells wide still lines up with them.
        CellShape::Square if width > cell_width => {
            -cell_width * (0.5 + ((width / cell_width - 1.0) / 2.0).floor())
        }
        _ => -(width / 2.0).floor(),
    };
    let step = tiling.in_object_units(
        tiling.made_for,
        [left + across * width, cell_height / 2.0 + (down - 1.0) * height],
    );
    [at[0] + step[0], at[1] + step[1]]
}

impl ObjectDrawTool {
    pub fn new(
        picker: &ObjectPicker,
        marks: &Marks,
        start: Option<Pointer>,
        is_finishing: bool,
    ) -> Self {
        Self {
            picker: picker.clone(),
            start,
            path: marks.path.clone(),
            is_finishing,
            model: None,
            added: Vec::new(),
            ghost: Ghost::default(),
        }
    }

    /// The corner and the size of the box that has been dragged out, or `None` after a mere click.
    fn dragged_box(
        &self,
        tiles: &TileLayerRenderer,
        snap: Snap,
        pointer: Pointer,
    ) -> Option<([f64; 2], [f64; 2])> {
        let start = self.start?;
        let from = start.projection.lattice_to_world(start.at);
        let to = start.projection.lattice_to_world(pointer.seen_in(start.projection));
        if self.picker.is_near(from, to) {
            return None;
        }
        let tiles = TileLayerRenderer::new(
            tiles.map,
            tiles.art,
            tiles.grid.in_projection(start.projection),
        )?;
        let [from, to] = [from, to]
            .map(|end| snap.point(tiles.tiling, tiles.coordinates_at(end), SnapTarget::Corner));
        let mut reach = [to[0] - from[0], to[1] - from[1]];
        if pointer.shift {
            reach = reach.map(|along| reach[0].abs().max(reach[1].abs()).copysign(along));
        }
        let [least, _] = bounds([from, [from[0] + reach[0], from[1] + reach[1]]]);
        Some((least, reach.map(f64::abs))).filter(|(_, size)| size[0].min(size[1]) > 0.0)
    }

    fn model_at(
        &mut self,
        tiles: &TileLayerRenderer,
        settings: &Settings,
        pointer: Pointer,
    ) -> Option<LooseObject> {
        let (tiling, snap, at) =
            (tiles.tiling, settings.snap.under(pointer), tiles.coordinates_at(pointer.world()));
        let [corner, centre] =
            [SnapTarget::Corner, SnapTarget::Centre].map(|target| snap.point(tiling, at, target));
        let standing = |gid, size| {
            let at = standing_at(tiling, centre, gid, size);
            if snap == Snap::Pixels { whole_pixels(tiling, at) } else { at }
        };
        let cell = tiling.cell_pixels(tiling.made_for);
        match settings.objects.form {
            form @ (ObjectForm::Rectangle | ObjectForm::Ellipse) => {
                self.ghost.point = Some(corner);
                // A click makes one as large as the cell.
                let start = tiling.lattice_at(tiles.coordinates_at(self.start?.world()));
                let middle = tiling.coordinates_at(tiling.made_for.cell_at(start).centre());
                let size = match tiling.made_for {
                    Projection::Overhead => cell,
                    Projection::Angled => [cell[1]; 2],
                    // There a box is upright, and must fit inside the cell.
                    Projection::Layered
                    | Projection::Restaggered(_)
                    | Projection::Hexagonal { .. } => cell.map(|side| side / 2.0),
                };
                let of_the_cell = ([0, 1].map(|axis| middle[axis] - size[axis] / 2.0), size);
                let (at, size) = self.dragged_box(tiles, snap, pointer).unwrap_or(of_the_cell);
                Some(settings.new_object(
                    at,
                    (form == ObjectForm::Ellipse).then_some(Shape::Ellipse),
                    Some(size),
                ))
            }
            ObjectForm::Point => Some(settings.new_object(centre, Some(Shape::Point), None)),
            ObjectForm::Text => {
                let size = (cell[1] / 2.0).round().max(8.0);
                let text = Text {
                    words: "Text".into(),
                    size,
                    colour: Colour::WHITE,
                    wraps: true,
                    ..Text::default()
                };
                Some(settings.new_object(
                    corner,
                    Some(Shape::Text(text.into())),
                    Some([8.0 * size, 1.5 * size]),
                ))
            }
            ObjectForm::Tile => {
                let gid = Some(settings.tile).filter(|&gid| tiling.has_tile(gid))?;
                let size = tiling.size_of_tile(gid).unwrap_or(tiles.art.sprite(gid).size());
                // Tiled has no way to write a tile object that is turned over its diagonal.
                let upright = if gid.on_hexagons().1 > 0 { Gid(gid.number()) } else { gid };
                Some(settings.new_object(
                    standing(gid, size),
                    Some(Shape::Tile(upright)),
                    Some(size),
                ))
            }
            ObjectForm::Template => {
                let file = settings.objects.template.as_ref()?;
                let ObjectData { shape, size, .. } = &tiling.templates.get(file)?.data;
                let at = match shape.as_ref().unwrap_or(&Shape::Rectangle) {
                    &Shape::Tile(gid) => {
                        standing(gid, size.unwrap_or(tiles.art.sprite(gid).size()))
                    }
                    shape => snap.point(tiling, at, SnapTarget::of(shape)),
                };
                Some(LooseObject {
                    at: Some(at),
                    data: ObjectData { template: Some(file.clone()), ..ObjectData::default() },
                    ..LooseObject::default()
                })
            }
            form @ (ObjectForm::Polygon | ObjectForm::Polyline) => {
                let point = if form == ObjectForm::Polygon { corner } else { centre };
                self.ghost.point = Some(point);
                let is_on = |end: Option<&[f64; 2]>| {
                    end.is_some_and(|&end| {
                        end == point || self.picker.is_near(tiles.world_at(end), pointer.world())
                    })
                };
                let closes = form == ObjectForm::Polygon && is_on(self.path.first());
                settings
                    .new_path(&self.path)
                    .filter(|_| self.is_finishing || closes || is_on(self.path.last()))
            }
        }
    }
}

impl Gesture for ObjectDrawTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let picker = self.picker.clone();
        self.ghost = Ghost { style: GhostStyle::Bare, ..Ghost::default() };
        self.model = picker
            .renderer(context, pointer)
            .and_then(|tiles| self.model_at(&tiles, settings, pointer));
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(
        &mut self,
        GestureInputs { settings, draft, ids, .. }: GestureInputs,
    ) -> Result<(), EditError> {
        self.added = self
            .model
            .clone()
            .map_or(Ok(Vec::new()), |model| settings.add_object(draft, model, ids))?;
        Ok(())
    }

    fn mark(
        &self,
        _: Context,
        settings: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        let is_a_path = matches!(settings.objects.form, ObjectForm::Polygon | ObjectForm::Polyline);
        if released && (self.is_finishing || !self.added.is_empty()) {
            marks.choose_objects(self.added.clone());
        } else if released && is_a_path {
            marks.path.extend(self.ghost.point.filter(|point| self.path.last() != Some(point)));
        }
        Ok(())
    }
}
