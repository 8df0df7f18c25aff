//! The pictures of a map's tilesets on the graphics card.

use std::sync::Arc;

use eframe::egui::emath::Rot2;
use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, Context, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2,
};

use super::sprites;
use crate::art::{Rgba, TileArt, TileBasis, TileSprite};
use crate::grid::Projection;
use crate::render::Facet;
use crate::render::TilePose;
use crate::render::TileQuad;
use crate::world::{BlendMode, Gid};

/// In the pixels of a sheet. Without it, the edge of a tile could show the one beside it.
const INSET: f32 = 0.004;

#[derive(Clone)]
pub struct TileSheets {
    pub art: Arc<TileArt>,
    /// One for each of its pictures.
    textures: Arc<[TextureHandle]>,
}

impl TileSheets {
    /// Slow for each picture that `older` lacks, so call it in the background.
    pub fn load(context: &Context, basis: &TileBasis, older: Option<&Self>) -> Self {
        let known = older.into_iter().flat_map(|older| {
            older.art.pictures.iter().map(Arc::as_ptr).zip(older.textures.iter())
        });
        let known = rustc_hash::FxHashMap::from_iter(known);
        let (art, limit) = (
            TileArt::load(basis, older.map(|older| &*older.art)),
            context.input(|input| input.max_texture_side),
        );
        // Tiles are mostly pixel art, which must stay crisp. Smoothing would open seams between diamonds too.
        let options = TextureOptions::NEAREST;
        let textures = art.pictures.iter().map(|picture| {
            if let Some(&texture) = known.get(&Arc::as_ptr(picture)) {
                return texture.clone();
            }
            let mut fitting = std::borrow::Cow::Borrowed(&**picture);
            while fitting.width.max(fitting.height) > limit {
                fitting = std::borrow::Cow::Owned(fitting.halved());
            }
            context.load_texture("tiles", sprites::image(&fitting), options)
        });
        Self { textures: textures.collect(), art: art.into() }
    }

    /// `scale` is in points for each of the quads' units.
    pub fn paint(&self, painter: &Painter, quads: &[TileQuad], origin: Pos2, scale: Vec2) {
        self.paint_with_facets(painter, (quads, &[]), origin, scale);
    }

    /// Like [`Self::paint`], for a list that may be draped.
    pub fn paint_with_facets(
        &self,
        painter: &Painter,
        (quads, facets): (&[TileQuad], &[Facet]),
        origin: Pos2,
        scale: Vec2,
    ) {
        let pixels = painter.pixels_per_point();
        // `f32::round` is a call on many processors, and this is done for every tile in every frame.
        let round = |along: f32| (along + 0.51_f32.copysign(along)) as i32 as f32;
        for run in quads.chunk_by(|a, b| a.picture == b.picture) {
            let (mut mesh, picture) = (
                Mesh::with_texture(self.textures[run[0].picture].id()),
                &self.art.pictures[run[0].picture],
            );
            let per_pixel = Vec2::new(1.0 / picture.width as f32, 1.0 / picture.height as f32);
            mesh.reserve_vertices(4 * run.len());
            mesh.reserve_triangles(2 * run.len());
            for &TileQuad { part, corner, axes, tint, opacity, cut, facet, .. } in run {
                let ([left, top, width, height], [across, down]) =
                    (part.map(|side| side as f32), axes.map(|axis| Vec2::from(axis) * scale));
                let mut at = origin + Vec2::from(corner) * scale;
                // At a whole multiple of its size it goes on whole pixels, and is copied exactly. At any other,
                // that would open gaps between diamonds.
                let enlarged = (across.x + across.y).abs() * pixels;
                if (enlarged - width * round(enlarged / width)).abs() < 0.05 {
                    at = pos2(round(at.x * pixels), round(at.y * pixels)) / pixels;
                }
                let [near, far] = [
                    Vec2::new(left + INSET, top + INSET),
                    Vec2::new(left + width - INSET, top + height - INSET),
                ]
                .map(|uv| uv * per_pixel);
                let (first, color) =
                    (mesh.vertices.len() as u32, sprites::premultiplied(tint.faded(opacity)));
                let vertex = |pos, u, v| Vertex { pos, uv: pos2(u, v), color };
                if let Some(facet) = facet {
                    let picture = Rect::from_min_max(near.to_pos2(), far.to_pos2());
                    let vertices =
                        sprites::facet_vertices(&facets[facet as usize], picture, origin, scale);
                    mesh.vertices
                        .extend(vertices.map(|own| Vertex { uv: picture.clamp(own.uv), ..own }));
                    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
                    continue;
                }
                if let Some(cut) = cut {
                    for outline in cut.outlines(axes) {
                        let first = mesh.vertices.len() as u32;
                        mesh.vertices.extend(outline.iter().map(|&[s, t]| {
                            vertex(
                                at + s * across + t * down,
                                near.x + s * (far.x - near.x),
                                near.y + t * (far.y - near.y),
                            )
                        }));
                        mesh.indices.extend(
                            (2..outline.len() as u32)
                                .flat_map(|last| [first, first + last - 1, first + last]),
                        );
                    }
                    continue;
                }
                mesh.vertices.extend([
                    vertex(at, near.x, near.y),
                    vertex(at + across, far.x, near.y),
                    vertex(at + across + down, far.x, far.y),
                    vertex(at + down, near.x, far.y),
                ]);
                mesh.indices.extend([first, first + 1, first + 2, first, first + 2, first + 3]);
            }
            painter.add(mesh);
        }
    }

    /// As large as fits `room`, with its flips.
    pub fn paint_tile(&self, painter: &Painter, gid: Gid, room: Rect) {
        painter.rect_filled(room, 0.0, BACKDROP);
        self.paint_sprite(painter, self.art.sprite(gid), gid.flips(), room);
    }

    /// The same for a tile of a layer, whose flags turn it by sixths on hexagons.
    pub fn paint_cell(&self, painter: &Painter, gid: Gid, projection: Projection, room: Rect) {
        let (gid, sixths) =
            if projection.hexagon().is_some() { gid.on_hexagons() } else { (gid, 0) };
        let (mut quad, _) = fitted(self.art.sprite(gid), gid.flips(), room);
        let turn = Rot2::from_angle(f32::from(sixths) * std::f32::consts::FRAC_PI_3);
        quad.corner = (room.center() + turn * (Pos2::from(quad.corner) - room.center())).into();
        quad.axes = quad.axes.map(|axis| (turn * Vec2::from(axis)).into());
        painter.rect_filled(room, 0.0, BACKDROP);
        self.paint(painter, &[quad], Pos2::ZERO, Vec2::ONE);
    }

    /// As large as fits `room`. Returns where that is.
    pub fn paint_sprite(
        &self,
        painter: &Painter,
        sprite: TileSprite,
        flips: [bool; 3],
        room: Rect,
    ) -> Rect {
        let (quad, rect) = fitted(sprite, flips, room);
        self.paint(painter, &[quad], Pos2::ZERO, Vec2::ONE);
        rect
    }
}

/// Shows through a tile's clear parts.
pub const BACKDROP: Color32 = Color32::from_rgba_premultiplied(26, 26, 26, 51);

/// A sprite as large as fits `room`, in points, and where that is.
pub fn fitted(
    sprite: TileSprite,
    [transposed, across, down]: [bool; 3],
    room: Rect,
) -> (TileQuad, Rect) {
    let size = Vec2::new(sprite.part[2] as f32, sprite.part[3] as f32);
    let size = if transposed { size.yx() } else { size };
    let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
    let span = |is_flipped, side: f32| if is_flipped { (side, -side) } else { (0.0, side) };
    let ((x, width), (y, height)) = (span(across, rect.width()), span(down, rect.height()));
    let quad = TileQuad {
        picture: sprite.picture,
        part: sprite.part,
        corner: [rect.left() + x, rect.top() + y],
        axes: if transposed {
            [[0.0, height], [width, 0.0]]
        } else {
            [[width, 0.0], [0.0, height]]
        },
        tint: Rgba::WHITE,
        opacity: 1.0,
        blend: BlendMode::Normal,
        lasts: None,
        cut: None,
        foot: [0.0; 2],
        pose: TilePose::Standing,
        facet: None,
    };
    (quad, rect)
}
