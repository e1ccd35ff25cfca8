//! The curves in view, cut into pieces of one colour each.

use crate::drawing::{Ink, Shade};
use crate::geometry::{Bounds, Curve, Piece, PieceIndex, Point};
use crate::plot::Painter;
use crate::style::look::Shades;
use std::{ops::Range, sync::Arc};

/// A gradient has about this many steps.
const STEPS: usize = 256;
const NIGHT: Shade = Shade::hex(0x141038, 0x141038);

#[derive(Clone)]
pub enum CurveColors {
    /// A gradient over the part of one curve that is in view.
    Along(Shades),
    /// A gradient, back and forth, with each doubling of the distance from a segment. It has detail at every scale
    /// and does not depend on the view, so a dive does not flicker.
    Around(Shades, u64),
    /// The same about a point at which each curve starts or ends, round a wheel of colours. It repeats as the curves do.
    Wheel(Shades, Point),
    Each(Shades),
    /// The generation before, and its copy.
    Halves([Shade; 2]),
    /// A colour for each of a curve's `2^K` congruent pieces.
    Pieces(Shades, u32),
    /// A colour that is given for each curve.
    Given(Arc<[Shade]>),
}

impl CurveColors {
    pub fn of(&self, curve: usize, curves: usize, fraction: f64) -> Shade {
        match self {
            Self::Along(shades) | Self::Around(shades, _) => shades.at(fraction),
            // Four arms fill the plane, so every second one is the night that the others shine in.
            Self::Wheel(..) if curves == 4 && curve % 2 == 1 => NIGHT,
            Self::Wheel(shades, _) => shades.at((fraction + curve as f64 / 2.0).fract()),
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
pub struct ColoredPiece {
    pub curve: usize,
    pub piece: Piece,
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

    /// The finished segments, as curves. `None` once that is all of them.
    pub fn so_far(self, curves: &[Curve]) -> Option<Vec<Curve>> {
        let growing = curves.get(self.first..=self.last)?;
        let mut grown = curves[..self.first].to_vec();
        for arm in growing {
            arm.piece()
                .until(self.segments - u64::from(self.short_by > 0.0), |piece| {
                    grown.push(Curve::of_piece(piece))
                });
        }
        Some(grown)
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

pub struct ColoredPieces {
    pub curves: Arc<[Curve]>,
    pub colors: CurveColors,
    pub reach: Reach,
    /// In painting order.
    pub list: Vec<ColoredPiece>,
    index: PieceIndex,
}

impl ColoredPieces {
    pub fn new(
        painter: &mut Painter,
        curves: &Arc<[Curve]>,
        colors: &CurveColors,
        window: Bounds,
        reach: Reach,
    ) -> Self {
        let mut list = Vec::new();
        for (number, curve) in curves
            .iter()
            .enumerate()
            .filter(|(_, curve)| curve.bounds().meets(window))
        {
            for (piece, fractions) in cut(curve.piece(), colors, window) {
                let ink = painter.ink(colors.of(
                    number,
                    curves.len(),
                    (fractions.start + fractions.end) / 2.0,
                ));
                piece.until(reach.of(number, *curve), |piece| {
                    list.push(ColoredPiece {
                        curve: number,
                        piece,
                        fractions: fractions.clone(),
                        ink,
                    })
                });
            }
        }
        let index = PieceIndex::new(list.iter().map(|colored| colored.piece));
        Self {
            curves: curves.clone(),
            colors: colors.clone(),
            reach,
            list,
            index,
        }
    }

    /// Visits, in painting order, the pieces of at most `generation` that meet `window`.
    pub fn each(
        &self,
        window: Bounds,
        generation: u32,
        mut visit: impl FnMut(&ColoredPiece, Piece),
    ) {
        self.meeting(window).for_each(|colored| {
            colored
                .piece
                .within(window, generation, |piece| visit(colored, piece))
        });
    }

    pub fn meeting(&self, window: Bounds) -> impl Iterator<Item = &ColoredPiece> {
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
            .of(curve, self.curves.len(), fraction.unwrap_or(0.0))
    }
}

fn cut(whole: Piece, colors: &CurveColors, window: Bounds) -> Vec<(Piece, Range<f64>)> {
    match *colors {
        CurveColors::Halves(_) if whole.generation > 0 => whole
            .halves()
            .into_iter()
            .zip([0.0..0.0, 1.0..1.0])
            .collect(),
        CurveColors::Halves(_) | CurveColors::Each(_) | CurveColors::Given(_) => {
            vec![(whole, 0.0..0.0)]
        }
        CurveColors::Pieces(_, halvings) => {
            let mut pieces = Vec::new();
            whole.within(window, whole.generation - halvings, |piece| {
                let fraction = piece.first as f64 / whole.len() as f64;
                pieces.push((piece, fraction..fraction));
            });
            pieces
        }
        CurveColors::Along(_) => {
            let mut pieces = vec![whole];
            while pieces.len() < STEPS && pieces.first().is_some_and(|piece| piece.generation > 0) {
                pieces = pieces
                    .iter()
                    .flat_map(|piece| piece.halves())
                    .filter(|piece| piece.bounds().meets(window))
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
        CurveColors::Around(_, centre) => by_distance(whole, centre, 16, window, |distance| {
            let doublings = f64::from(whole.generation) - (distance + 4.0).log2();
            1.0 - (doublings.abs() / 5.0 % 2.0 - 1.0).abs()
        }),
        // A view that is 16 times as wide has 2^8 times the segments.
        CurveColors::Wheel(_, centre) => {
            let centre = if whole.origin == centre {
                0
            } else {
                whole.len()
            };
            by_distance(whole, centre, 3, window, |distance| {
                ((distance + 1.0).log2() / 8.0).fract()
            })
        }
    }
}

/// Splits a curve into pieces that grow with their distance from the vertex `centre`: each is at most that distance over
/// `divisor`. `fraction` turns a distance into a place in the gradient.
fn by_distance(
    whole: Piece,
    centre: u64,
    divisor: u64,
    window: Bounds,
    fraction: impl Fn(f64) -> f64,
) -> Vec<(Piece, Range<f64>)> {
    let mut pieces = Vec::new();
    whole.descend(&mut |piece| {
        let seen = piece.bounds().meets(window);
        let distance = (piece.first + piece.len() / 2).abs_diff(centre);
        let fine = piece.generation == 0 || piece.len() <= distance / divisor;
        pieces.extend(
            (seen && fine).then(|| (piece, fraction(distance as f64)..fraction(distance as f64))),
        );
        seen && !fine
    });
    pieces
}
