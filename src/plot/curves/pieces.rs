//! The curves in view, cut into pieces of one colour each.

use super::plane::Plane;
use super::shading::Shading;
use crate::drawing::{Ink, Shade};
use crate::geometry::{Bounds, Curve, PieceIndex, Point};
use crate::plot::Painter;
use crate::style::look::Shades;
use std::{ops::Range, sync::Arc};

/// A gradient has about this many steps.
const STEPS: usize = 256;
/// Shading leaves out its finest levels until there are no more pieces than this.
const MAX_SHADED: usize = 1 << 17;
const NIGHT: Shade = Shade::hex(0x141038, 0x141038);

#[derive(Clone)]
pub enum CurveColors {
    /// A gradient over the part of one curve that is in view.
    Along(Shades),
    /// A gradient, back and forth, with each doubling of the distance from a segment. It has detail at every scale
    /// and does not depend on the view, so a dive does not flicker.
    Around(Shades, u64),
    /// The same about a point at which each curve starts or ends, round a wheel of colours. It repeats as the curves do.
    Wheel {
        shades: Shades,
        centre: Point,
        /// Four arms fill the plane, so every second one may be the night that the others shine in.
        has_night: bool,
    },
    Each(Shades),
    /// The generation before, and its copy.
    Halves([Shade; 2]),
    /// A colour for each of a curve's `2^K` congruent pieces.
    Pieces(Shades, u32),
    /// A colour that is given for each curve.
    Given(Arc<[Shade]>),
}

impl CurveColors {
    /// Whether a curve is only the ground for others.
    fn is_night(&self, curve: usize) -> bool {
        matches!(
            self,
            Self::Wheel {
                has_night: true,
                ..
            }
        ) && curve % 2 == 1
    }

    /// The colour that the curves are seen against.
    pub fn ground(&self, page: Shade) -> Shade {
        if self.is_night(1) { NIGHT } else { page }
    }

    pub fn of(&self, curve: usize, curves: usize, fraction: f64) -> Shade {
        match self {
            Self::Along(shades) | Self::Around(shades, _) => shades.at(fraction),
            Self::Wheel { .. } if self.is_night(curve) => NIGHT,
            Self::Wheel { shades, .. } => {
                shades.at((fraction + curve as f64 / curves as f64).fract())
            }
            Self::Each(shades) => shades.nth(curve, curves),
            Self::Pieces(shades, halvings) => {
                let rank =
                    ((fraction * f64::from(1 << halvings)) as usize).min((1 << halvings) - 1);
                shades.nth((curve << halvings) + rank, curves << halvings)
            }
            Self::Given(shades) => shades[curve],
            Self::Halves(shades) => shades[usize::from(fraction > 0.5)],
        }
    }
}

#[derive(Clone)]
pub struct ColoredPiece<P> {
    pub curve: usize,
    pub piece: P,
    /// The stretch of the colouring that it takes.
    pub fractions: Range<f64>,
    pub ink: Ink,
}

/// How much of the curves is drawn: those before `first`, and so many segments of each from there to `last`.
#[derive(Clone, Copy)]
pub struct Reach {
    pub first: usize,
    pub last: usize,
    pub segments: u64,
    /// How much of the last of those is still missing.
    pub short_by: f64,
}

impl Reach {
    pub const ALL: Self = Self {
        first: usize::MAX,
        last: usize::MAX,
        segments: 0,
        short_by: 0.0,
    };

    /// Each curve takes an equal share of the time. Arms grow together.
    pub fn at(curves: &[Curve], time: f64, frames: u32) -> Self {
        let groups: Vec<_> = curves
            .chunk_by(|a, b| (a.start(), a.generation()) == (b.start(), b.generation()))
            .collect();
        let position = time * groups.len() as f64;
        let Some(arms @ [curve, ..]) = groups.get(position as usize).copied() else {
            return Self::ALL;
        };
        // Each further bit would be one more large piece to count, and no frame would show it.
        let steps = 2.0 * f64::from(frames.next_power_of_two());
        let fraction = if curve.generation() > Curve::SMALL {
            (position.fract() * steps).floor() / steps
        } else {
            position.fract()
        };
        let exact = fraction * curve.segment_count() as f64;
        let first = groups[..position as usize]
            .iter()
            .map(|arms| arms.len())
            .sum();
        Self {
            first,
            last: first + arms.len() - 1,
            segments: exact.ceil() as u64,
            short_by: exact.ceil() - exact,
        }
    }

    /// How much of the segment that arrives at a curve's vertex is still missing.
    pub fn short_of(self, curve: usize, vertex: u64) -> f64 {
        if (self.first..=self.last).contains(&curve) && vertex == self.segments {
            self.short_by
        } else {
            0.0
        }
    }

    pub fn is_all(self) -> bool {
        self.first == usize::MAX
    }

    /// How many segments of a curve are drawn to their ends.
    pub fn finished(self, number: usize, curve: Curve) -> u64 {
        let drawn = self.of(number, curve);
        drawn - u64::from(self.short_of(number, drawn) > 0.0)
    }

    /// How many segments of a curve are drawn.
    pub fn of(self, number: usize, curve: Curve) -> u64 {
        match number {
            _ if number < self.first => curve.segment_count(),
            _ if number <= self.last => self.segments,
            _ => 0,
        }
    }
}

pub struct ColoredPieces<P: Plane> {
    pub plane: P,
    pub colors: CurveColors,
    pub reach: Reach,
    /// In painting order.
    pub list: Vec<ColoredPiece<P::Piece>>,
    index: PieceIndex,
}

impl<P: Plane> ColoredPieces<P> {
    pub fn new(
        painter: &mut Painter,
        plane: P,
        colors: &CurveColors,
        shading: Option<Shading>,
        window: Bounds,
        reach: Reach,
    ) -> Self {
        let curves = plane.curves();
        let shading = shading.map(|shading| affordable(shading, &plane, window));
        let mut list = Vec::new();
        for (number, &curve) in curves.iter().enumerate() {
            if !plane.bounds(plane.whole(number)).meets(window) {
                continue;
            }
            let shading = shading.filter(|_| !colors.is_night(number));
            let finest = shading.map_or(u32::MAX, Shading::generation);
            for (stretch, mut fractions) in cut(&plane, number, colors, window) {
                let middle = (fractions.start + fractions.end) / 2.0;
                let color = colors.of(number, curves.len(), middle);
                if shading.is_some() {
                    fractions = middle..middle;
                }
                plane.within(stretch, window, finest, |piece| {
                    let ink = painter.ink(match shading {
                        Some(shading) => {
                            shading.shade(color, plane.first(piece), curve.generation())
                        }
                        None => color,
                    });
                    plane.until(piece, reach.of(number, curve), |piece| {
                        list.push(ColoredPiece {
                            curve: number,
                            piece,
                            fractions: fractions.clone(),
                            ink,
                        })
                    });
                });
            }
        }
        let boxes = list
            .iter()
            .map(|colored| (plane.generation(colored.piece), plane.bounds(colored.piece)));
        Self {
            index: PieceIndex::new(boxes),
            plane,
            colors: colors.clone(),
            reach,
            list,
        }
    }

    /// Visits, in painting order, the pieces of at most `generation` that meet `window`.
    pub fn each(
        &self,
        window: Bounds,
        generation: u32,
        mut visit: impl FnMut(&ColoredPiece<P::Piece>, P::Piece),
    ) {
        for colored in self.meeting(window) {
            self.plane
                .within(colored.piece, window, generation, |piece| {
                    visit(colored, piece)
                });
        }
    }

    pub fn meeting(&self, window: Bounds) -> impl Iterator<Item = &ColoredPiece<P::Piece>> {
        self.index
            .meeting(window)
            .map(|position| &self.list[position])
    }

    /// The colour of a curve where it starts, or where it ends.
    pub fn shade_at_end(&self, curve: usize, last: bool) -> Shade {
        let from = self.list.partition_point(|colored| colored.curve < curve);
        let to = self.list.partition_point(|colored| colored.curve <= curve);
        let fraction = if last {
            self.list[from..to]
                .last()
                .map(|colored| colored.fractions.end)
        } else {
            self.list[from..to]
                .first()
                .map(|colored| colored.fractions.start)
        };
        self.colors
            .of(curve, self.plane.curves().len(), fraction.unwrap_or(0.0))
    }
}

/// The shading with as many levels as the curves in the window leave room for. Each curve is one piece at least.
fn affordable(mut shading: Shading, plane: &impl Plane, window: Bounds) -> Shading {
    let most = MAX_SHADED + plane.curves().len();
    loop {
        let mut count = 0;
        for curve in 0..plane.curves().len() {
            plane.descend(plane.whole(curve), &mut |piece| {
                let seen = count <= most && plane.bounds(piece).meets(window);
                let is_small = plane.generation(piece) <= shading.generation();
                count += usize::from(seen && is_small);
                seen && !is_small
            });
        }
        if count <= most {
            return shading;
        }
        shading = shading.coarser();
    }
}

/// Cuts a curve into stretches of one colour, each with its place in the colouring.
fn cut<P: Plane>(
    plane: &P,
    number: usize,
    colors: &CurveColors,
    window: Bounds,
) -> Vec<(P::Piece, Range<f64>)> {
    let curve = plane.curves()[number];
    let whole = plane.whole(number);
    match *colors {
        CurveColors::Halves(_) if curve.generation() > 0 => {
            let halves = plane.halves(whole).into_iter();
            halves.zip([0.0..0.0, 1.0..1.0]).collect()
        }
        CurveColors::Halves(_) | CurveColors::Each(_) | CurveColors::Given(_) => {
            vec![(whole, 0.0..0.0)]
        }
        CurveColors::Pieces(_, halvings) => {
            let mut pieces = Vec::new();
            plane.within(whole, window, curve.generation() - halvings, |piece| {
                let fraction = plane.first(piece) as f64 / curve.segment_count() as f64;
                pieces.push((piece, fraction..fraction));
            });
            pieces
        }
        CurveColors::Along(_) => {
            let mut pieces = vec![whole];
            while pieces.len() < STEPS
                && pieces
                    .first()
                    .is_some_and(|&piece| plane.generation(piece) > 0)
            {
                pieces = pieces
                    .iter()
                    .flat_map(|&piece| plane.halves(piece))
                    .filter(|&piece| plane.bounds(piece).meets(window))
                    .collect();
            }
            let count = pieces.len() as f64;
            pieces
                .into_iter()
                .zip(0..)
                .map(|(piece, rank)| (piece, f64::from(rank) / count..f64::from(rank + 1) / count))
                .collect()
        }
        // Five doublings from one end of the gradient to the other.
        CurveColors::Around(_, centre) => {
            by_distance(plane, whole, centre, 16, window, |distance| {
                let doublings = f64::from(curve.generation()) - (distance + 4.0).log2();
                1.0 - (doublings.abs() / 5.0 % 2.0 - 1.0).abs()
            })
        }
        // The view at the other end of a loop has 2^8 times the segments.
        CurveColors::Wheel { centre, .. } => {
            let centre = if curve.start() == centre {
                0
            } else {
                curve.segment_count()
            };
            by_distance(plane, whole, centre, 3, window, |distance| {
                ((distance + 1.0).log2() / 8.0).fract()
            })
        }
    }
}

/// Splits a curve into pieces that grow with their distance from the vertex `centre`: each is at most that distance over
/// `divisor`. `fraction` turns a distance into a place in the gradient.
fn by_distance<P: Plane>(
    plane: &P,
    whole: P::Piece,
    centre: u64,
    divisor: u64,
    window: Bounds,
    fraction: impl Fn(f64) -> f64,
) -> Vec<(P::Piece, Range<f64>)> {
    let mut pieces = Vec::new();
    plane.descend(whole, &mut |piece| {
        let Range { start, end } = plane.segments(piece);
        let seen = plane.bounds(piece).meets(window);
        let distance = start.midpoint(end).abs_diff(centre);
        let is_fine = end - start <= (distance / divisor).max(1);
        if seen && is_fine {
            let place = fraction(distance as f64);
            pieces.push((piece, place..place));
        }
        seen && !is_fine
    });
    pieces
}
