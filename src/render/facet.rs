//! A piece of a sprite or a tile that lies on sloping ground.

use crate::art::Rgba;

/// A corner of a [`Facet`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FacetVertex {
    /// In world pixels, from the list's origin.
    pub at: [f32; 2],
    /// The point of the picture that is there, in shares of its sides.
    pub uv: [f32; 2],
    /// Multiplies the picture.
    pub colour: Rgba,
    /// How high it is.
    pub level: f32,
}

/// Two triangles that share the first vertex and the third. One triangle has its last vertex twice.
pub type Facet = [FacetVertex; 4];

impl FacetVertex {
    fn toward(self, other: Self, share: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * share;
        Self {
            at: [0, 1].map(|axis| mix(self.at[axis], other.at[axis])),
            uv: [0, 1].map(|axis| mix(self.uv[axis], other.uv[axis])),
            colour: Rgba(
                [0, 1, 2, 3].map(|at| {
                    (mix(self.colour.0[at].into(), other.colour.0[at].into()) + 0.5) as u8
                }),
            ),
            level: mix(self.level, other.level),
        }
    }
}

/// The part of a convex outline where `inside`, which changes evenly across it, is not negative.
pub(super) fn clipped(
    outline: &[FacetVertex],
    inside: impl Fn(&FacetVertex) -> f32,
) -> Vec<FacetVertex> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (a, b) = (inside(from), inside(to));
        kept.extend((a >= 0.0).then_some(*from));
        kept.extend((a * b < 0.0).then(|| from.toward(*to, a / (a - b))));
    }
    kept
}

/// Those that make up a convex outline.
pub(super) fn facets_of(outline: &[FacetVertex]) -> impl Iterator<Item = Facet> {
    let seconds = (1..outline.len().saturating_sub(1)).step_by(2);
    seconds.map(|second| {
        [0, second, second + 1, second + 2].map(|at| outline[at.min(outline.len() - 1)])
    })
}

/// Twice the area of a triangle, which is negative if its corners run anticlockwise on screen.
#[inline]
pub(super) fn doubled_area([a, b, c]: [[f32; 2]; 3]) -> f32 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
