//! The point that a zoom is about.

use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::geometry::{
    Bounds, Curve, Descent, FoldedCurves, Point, RIGHT_ANGLE, RightAngles, Visited,
    nearest_on_outline,
};
use crate::spelling::separated;
use std::str::FromStr;

/// Where to zoom. Written `edge`, `start`, `end`, `37%`, `X,Y` or `near:X,Y`. All but the last two refer to the first
/// curve. `X,Y` may be decimals where the curves are folded or turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Focus {
    /// A point of the outline, where there is something to see at every depth.
    #[default]
    Edge,
    /// The first vertex.
    Start,
    /// The last vertex.
    End,
    /// The vertex this fraction of the way along, from 0 to 1.
    Along(f64),
    /// A lattice point.
    Point(Point),
    /// The point of the outline that is nearest to this one, so that no depth is blank or solid.
    Near(Point),
    /// Any `[x, y]` of the plane, where the curves are folded or turned.
    Position([f64; 2]),
    /// The vertex that is nearest to such a position.
    NearPosition([f64; 2]),
}

impl FromStr for Focus {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let focus = match text.trim().to_ascii_lowercase().as_str() {
            "edge" => Some(Self::Edge),
            "start" => Some(Self::Start),
            "end" => Some(Self::End),
            other if let Some(near) = other.strip_prefix("near:") => {
                let point = near.parse().ok().map(Self::Near);
                point.or_else(|| position(near).map(Self::NearPosition))
            }
            other => match other.strip_suffix('%') {
                Some(percent) => percent
                    .trim()
                    .parse()
                    .ok()
                    .map(|percent: f64| Self::Along(percent / 100.0)),
                None => {
                    let point = other.parse().ok().map(Self::Point);
                    point.or_else(|| position(other).map(Self::Position))
                }
            },
        };
        focus.ok_or_else(|| {
            expected(
                text,
                message!("a place"),
                message!("edge, start, end, a share of the way as in 37%, a point as in -3,4, or near:-3,4"),
            )
        })
    }
}

fn position(text: &str) -> Option<[f64; 2]> {
    let numbers: [f64; 2] = separated(&text.replace('−', "-"), ',')?;
    numbers
        .iter()
        .all(|number| number.is_finite())
        .then_some(numbers)
}

impl Focus {
    /// The lattice point that it names.
    pub(crate) fn point(self, curves: &[Curve]) -> Result<Point> {
        let curve = curves[0];
        Ok(match self {
            Self::Edge => edge(curves),
            Self::Start => curve.start(),
            Self::End => curve.end(),
            Self::Along(fraction) => curve
                .point(vertex_along(curve, fraction)?)
                .unwrap_or(curve.end()),
            Self::Point(point) | Self::Near(point) => {
                require!(
                    point.within(41),
                    "the point {point} is past the limit of ±2^41",
                    point
                );
                if self == Self::Near(point) {
                    nearest_on_outline(curves, point)
                } else {
                    point
                }
            }
            Self::Position([x, y]) | Self::NearPosition([x, y]) => {
                return Err(Error::argument(message!(
                    "{x},{y} is not a point of the lattice; use whole numbers within ±2^41",
                    x = format!("{x:?}"),
                    y = format!("{y:?}")
                )));
            }
        })
    }

    /// The point among the pieces of folded curves that it names.
    pub(crate) fn locate(self, folded: &FoldedCurves) -> Result<kurbo::Point> {
        let curves = folded.curves();
        let curve = curves[0];
        let has_lattice = folded.angle() == RIGHT_ANGLE;
        Ok(match self {
            Self::Edge | Self::Near(_) if has_lattice => {
                folded.place_lattice_point(self.point(curves)?)
            }
            // Open folds have gaps everywhere, and the lattice's edge stays one as they close.
            Self::Edge => folded.vertex(0, segment_near(curve, edge(&[curve]))),
            Self::Start => folded.vertex(0, 0),
            Self::End => folded.vertex(0, curve.segment_count()),
            Self::Along(fraction) => folded.vertex(0, vertex_along(curve, fraction)?),
            Self::Point(point) => {
                Self::Position([point.x as f64, point.y as f64]).locate(folded)?
            }
            Self::Near(point) => {
                Self::NearPosition([point.x as f64, point.y as f64]).locate(folded)?
            }
            Self::Position([x, y]) => {
                require!(
                    x.hypot(y) <= 1e19,
                    "the position is past the limit of 1e19 from the origin"
                );
                folded.place((x, y).into())
            }
            Self::NearPosition(position) => {
                let (curve, number) = folded.nearest(Self::Position(position).locate(folded)?, 0.0);
                folded.vertex(curve, number)
            }
        })
    }
}

fn vertex_along(curve: Curve, fraction: f64) -> Result<u64> {
    require!(
        (0.0..=1.0).contains(&fraction),
        "a share of the way must be from 0% to 100%"
    );
    Ok((fraction * curve.segment_count() as f64).round() as u64)
}

/// Follows the outline down, level by level, keeping to where about half the surroundings are covered.
fn edge(curves: &[Curve]) -> Point {
    const AROUND: i64 = 4;
    let start = curves[0].start();
    let top = (curves[0].generation() / 2).saturating_sub(3);
    let mut focus = curves[0]
        .point(curves[0].segment_count() / 8 * 3)
        .unwrap_or(start);
    for level in (0..=top).rev() {
        let centre = focus.minus(start).coarsened(level);
        let stray = if level == top { 16 } else { 3 };
        let choices = Bounds::square(centre, 0).grown(stray);
        let visited = Visited::new(curves, start, level, &[choices.grown(AROUND)]);
        let imbalance = |point: &Point| {
            let around = Bounds::square(*point, 0).grown(AROUND);
            let covered = visited
                .points()
                .filter(|&other| around.holds(other))
                .count() as i64;
            let offset = point.minus(centre);
            (
                (2 * covered - (2 * AROUND + 1).pow(2)).abs() + offset.x.abs() + offset.y.abs(),
                *point,
            )
        };
        let best = visited
            .outline(|point| choices.holds(point))
            .min_by_key(imbalance);
        focus = best.map_or(focus, |best| start.plus(best.refined(level)));
    }
    focus
}

/// The number of a segment near a point, which need not be the nearest. It looks in a square around the point, and doubles
/// the square until the curve meets it. A side of 2^44 covers any curve.
pub fn segment_near(curve: Curve, point: Point) -> u64 {
    let mut found = None;
    for reach in (0..44).map(|bits| (1 << bits) - 1) {
        RightAngles.clipped(
            curve.piece(),
            Bounds::square(point, 0).grown(reach),
            |piece| found.replace(piece.first).is_some(),
        );
        if let Some(segment) = found {
            return segment;
        }
    }
    0
}
