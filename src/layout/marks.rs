//! The author's rings, outlines and arrows.

use crate::drawing::Pen;
use crate::error::Result;
use crate::plot::{HitTest, Painter, Spot};
use crate::style::{Settings, look};
use kurbo::{
    BezPath, Circle, Line, ParamCurve, ParamCurveNearest, Point, QuadBez, Rect, RoundedRect, Shape,
    Vec2,
};

/// In layout units.
const WIDTH: f64 = 2.2;
/// How much wider than a line its edge is.
const EDGE: f64 = 2.4;
const SMALLEST_RING: f64 = 9.0;
const DOT: f64 = 3.2;
const HEAD: f64 = 11.0;
/// A cell from this size on holds its ring, and may have a number.
const ROOMY_CELL: f64 = 20.0;
/// How far an arrow may bow, as a fraction of its length, best first.
const BOWS: [f64; 10] = [0.2, -0.2, 0.1, -0.1, 0.35, -0.35, 0.55, -0.55, 0.9, -0.9];

/// What a mark's text belongs to.
pub struct Anchor {
    /// Its position among the marks.
    pub mark: usize,
    border: Border,
    /// The height of a border between rows of numbers, and the distance between those borders.
    pub lanes: Option<(f64, f64)>,
    /// Where a second view of the data shows it.
    pub echo: Option<Point>,
    /// Of a bracket in the margin: the way that leads away from the plot.
    pub outward: Option<Vec2>,
}

enum Border {
    Ring(Circle),
    Outline(BezPath),
}

impl Anchor {
    fn new(mark: usize, spot: Spot, unit: f64) -> Self {
        let ring = |centre, radius: f64| Border::Ring(Circle::new(centre, radius));
        let outward = if let Spot::Bracket(_, way) = spot {
            Some(way)
        } else {
            None
        };
        let (border, lanes) = match spot {
            Spot::One { centre, side } if side >= ROOMY_CELL * unit => (
                ring(centre, 0.42 * side),
                Some((centre.y + side / 2.0, side)),
            ),
            Spot::One { centre, side } => {
                (ring(centre, (0.8 * side).max(SMALLEST_RING * unit)), None)
            }
            Spot::Outline(path) if path.bounding_box().size().max_side() < SMALLEST_RING * unit => {
                (
                    ring(path.bounding_box().center(), SMALLEST_RING * unit),
                    None,
                )
            }
            Spot::Outline(path) | Spot::Bracket(path, _) => (Border::Outline(path), None),
        };
        Self {
            mark,
            border,
            lanes,
            echo: None,
            outward,
        }
    }

    pub fn is_ring(&self) -> bool {
        matches!(self.border, Border::Ring(_))
    }

    pub fn bounds(&self) -> Rect {
        match &self.border {
            Border::Ring(ring) => ring.bounding_box(),
            Border::Outline(path) => path.bounding_box(),
        }
    }

    fn centre(&self) -> Point {
        self.bounds().center()
    }

    /// The point of its border in one of the eight directions, each coordinate of which is -1, 0 or 1.
    pub fn exit(&self, direction: Vec2) -> Point {
        match &self.border {
            Border::Ring(ring) => ring.center + direction.normalize() * ring.radius,
            Border::Outline(path) => {
                let half = path.bounding_box().size() / 2.0;
                let aim =
                    self.centre() + Vec2::new(direction.x * half.width, direction.y * half.height);
                let nearest = path
                    .segments()
                    .map(|side| side.eval(side.nearest(aim, 0.1).t));
                nearest
                    .min_by(|a, b| a.distance(aim).total_cmp(&b.distance(aim)))
                    .unwrap_or(aim)
            }
        }
    }

    /// Where level lines can leave it to the right, best first, and not seem to carry on one of its edges.
    pub fn sides(&self, unit: f64) -> Vec<Point> {
        const HEIGHTS: [f64; 9] = [0.5, 0.25, 0.75, 0.2, 0.8, 0.33, 0.67, 0.1, 0.9];
        let path = self.path();
        let bounds = self.bounds();
        let clear = (3.0 * unit).min(bounds.height() / 12.0);
        let mut exits = Vec::new();
        for y in HEIGHTS.map(|fraction| bounds.y0 + fraction * bounds.height()) {
            let edges = path
                .segments()
                .map(|edge| Rect::from_points(edge.start(), edge.end()));
            let crossed: Vec<Rect> = edges
                .filter(|edge| edge.y0 - clear <= y && y <= edge.y1 + clear)
                .collect();
            if crossed.iter().all(|edge| edge.height() > 0.0) {
                exits.extend(
                    crossed
                        .iter()
                        .map(|edge| edge.x1)
                        .reduce(f64::max)
                        .map(|x| Point::new(x, y)),
                );
            }
        }
        exits
    }

    fn path(&self) -> BezPath {
        match &self.border {
            Border::Ring(ring) => ring.to_path(0.02),
            Border::Outline(path) => path.clone(),
        }
    }
}

/// Paints the marks that are in view, and returns what their texts belong to.
pub fn paint(
    painter: &mut Painter,
    map: &dyn HitTest,
    panel: usize,
    slot: Rect,
) -> Result<Vec<Anchor>> {
    let marks = &painter.settings.style.marks;
    let unit = painter.unit;
    let locate =
        |mark, place: &str| Ok(map.locate(place)?.map(|spot| Anchor::new(mark, spot, unit)));
    let mut anchors = Vec::new();
    let mut arrows = Vec::new();
    for (number, mark) in marks
        .iter()
        .enumerate()
        .filter(|(_, mark)| mark.panel.is_none_or(|own| own == panel))
    {
        let (from, to): (Option<Result<_>>, Result<_>) = (
            mark.from.as_ref().map(|from| locate(number, from)),
            locate(number, &mark.place),
        );
        match (from.transpose()?, to?) {
            (None, Some(anchor)) => anchors.push(Anchor {
                echo: map
                    .echo(&mark.place)
                    .filter(|_| !mark.is_region)
                    .map(|rect| echo(painter, rect)),
                ..anchor
            }),
            (Some(Some(from)), Some(to)) => arrows.push([from, to]),
            _ => {}
        }
    }
    for anchor in &anchors {
        if marks[anchor.mark].is_region {
            paint_region(painter, anchor);
        } else {
            stroke(painter, anchor.path(), WIDTH);
        }
        if let Border::Ring(ring) = anchor.border {
            painter.reserve(ring.bounding_box());
        }
    }
    for ends in arrows {
        let clearances =
            [0, 1].map(|end| clearance(&ends[end], ends[1 - end].centre(), &anchors, unit));
        let middle = arrow(
            painter,
            ends.each_ref().map(Anchor::centre),
            clearances,
            slot,
        );
        let [_, to] = ends;
        anchors.extend(middle.map(|middle| Anchor {
            border: Border::Ring(Circle::new(middle, WIDTH * unit)),
            ..to
        }));
    }
    Ok(anchors)
}

/// A region has its border already. One that is too small for that to be seen gets a thin square.
fn paint_region(painter: &mut Painter, anchor: &Anchor) {
    if anchor.is_ring() {
        let square = anchor.bounds().inset(-2.5 * painter.unit).to_path(0.0);
        let square = painter.around_marked_data(square, painter.unit);
        painter.shape(square, Pen::Sharp(painter.unit), look::TEXT);
    }
}

/// The nearest marked place that is too small to point at, if its ring holds this point.
pub fn ringed(settings: &Settings, map: &dyn HitTest, at: Point, unit: f64) -> Option<Point> {
    let spots = settings
        .style
        .marks
        .iter()
        .filter_map(|mark| map.locate(&mark.place).ok()?);
    let centres = spots.filter_map(|spot| match spot {
        Spot::One { centre, side } if side < SMALLEST_RING * unit => Some(centre),
        _ => None,
    });
    let nearest = centres.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
    nearest.filter(|centre| centre.distance(at) <= SMALLEST_RING * unit)
}

/// Paints a dot, or the band of a range, and returns its top.
fn echo(painter: &mut Painter, rect: Rect) -> Point {
    let shade = painter.mark_shade;
    let unit = painter.unit;
    if rect.height() > 0.0 {
        painter.shape(rect, Pen::Fill, shade.faded(0.22));
        painter.rules(
            [Line::new((rect.x0, rect.y0), (rect.x1, rect.y0))],
            WIDTH * unit,
            shade,
        );
    } else {
        painter.shape(Circle::new(rect.origin(), DOT * unit), Pen::Fill, shade);
    }
    Point::new(rect.center().x, rect.y0)
}

/// What an arrow keeps out of: the ring of its place if it has one, or else its number or its box.
fn clearance(end: &Anchor, other_end: Point, marked: &[Anchor], unit: f64) -> RoundedRect {
    let is_ringed = marked
        .iter()
        .any(|other| matches!(other.border, Border::Ring(ring) if ring.center.distance(end.centre()) < 0.01));
    let radius = match end.border {
        Border::Ring(ring) if is_ringed => ring.radius + WIDTH * unit / 2.0,
        Border::Ring(ring) if end.lanes.is_some() => 0.65 * ring.radius,
        Border::Outline(_) if !end.bounds().contains(other_end) => {
            return end.bounds().to_rounded_rect(0.0);
        }
        _ => 3.0 * unit,
    };
    around(end.centre(), radius).to_rounded_rect(radius)
}

/// Paints the bow that crosses the least text, and returns its middle. `None` if its ends are one place.
fn arrow(
    painter: &mut Painter,
    [from, to]: [Point; 2],
    clearances: [RoundedRect; 2],
    slot: Rect,
) -> Option<Point> {
    const SAMPLES: u32 = 200;
    let unit = painter.unit;
    let length = from.distance(to);
    if length < 1.0 {
        return None;
    }
    // Between close places it bows further out, to have any length.
    let least_bow = (1.5
        * (clearances
            .iter()
            .map(|clear| clear.height() / 2.0)
            .sum::<f64>()
            + 2.0 * HEAD * unit)
        - length)
        .max(0.0);
    let bow = |fraction: f64| {
        let out = (to - from).normalize().turn_90()
            * (fraction.abs() * length).max(least_bow).copysign(fraction);
        let whole = QuadBez::new(from, from.midpoint(to) + out, to);
        let is_clear = |&t: &f64| !clearances.iter().any(|clear| clear.contains(whole.eval(t)));
        let mut clear = (0..=SAMPLES)
            .map(|sample| f64::from(sample) / f64::from(SAMPLES))
            .filter(is_clear);
        Some(whole.subsegment(clear.next()?..clear.next_back()?))
    };
    let trouble = |curve: &QuadBez| {
        let points = (0..=SAMPLES).map(|sample| curve.eval(f64::from(sample) / f64::from(SAMPLES)));
        points
            .map(|point| {
                u32::from(painter.has_text_in(around(point, 2.0 * unit)))
                    + 5 * u32::from(!slot.contains(point))
            })
            .sum::<u32>()
    };
    let is_stub = |curve: &QuadBez| curve.p0.distance(curve.p2) < 2.0 * HEAD * unit;
    let curve = BOWS
        .into_iter()
        .filter_map(bow)
        .min_by_key(|curve| (is_stub(curve), trouble(curve)))?;

    let head = (HEAD * unit).min(curve.p0.distance(curve.p2));
    let shaft =
        curve.subsegment(0.0..(1.0 - 0.7 * head / (2.0 * curve.p2.distance(curve.p1))).max(0.3));
    stroke(painter, painter.around_text(shaft), WIDTH);
    painter.arrow_head(curve.p2, curve.p2 - shaft.p2, head, painter.mark_shade);
    (0..=SAMPLES).step_by(4).for_each(|sample| {
        painter.reserve(around(
            curve.eval(f64::from(sample) / f64::from(SAMPLES)),
            unit,
        ))
    });
    painter.protect(around(curve.p2.midpoint(shaft.p2), head / 3.0));
    Some(curve.eval(0.5))
}

/// The width is in layout units.
pub fn stroke(painter: &mut Painter, path: BezPath, width: f64) {
    let path = painter.around_marked_data(path, (width + EDGE) * painter.unit);
    if let Some(edge) = painter.mark_edge {
        painter.shape(
            path.clone(),
            Pen::Round((width + EDGE) * painter.unit),
            edge,
        );
    }
    painter.shape(path, Pen::Round(width * painter.unit), painter.mark_shade);
}

fn around(point: Point, reach: f64) -> Rect {
    Rect::from_center_size(point, (2.0 * reach, 2.0 * reach))
}
