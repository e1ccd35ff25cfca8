//! Shapes cut to a rectangle, for tools that ignore clip paths.

use super::Shape;
use kurbo::{BezPath, Line, ParamCurve, PathEl, PathSeg, Point, Rect};

/// How far a cropped area may stray from its curves.
const TOLERANCE: f64 = 0.02;

impl Shape {
    pub fn cropped(self, window: Rect) -> Self {
        let path = match self.pen.is_stroke() {
            _ if self.path.is_empty() || window.contains_rect(self.path.control_box()) => self.path,
            true => stroke_within(&self.path, window),
            false => area_within(&self.path, window),
        };
        Self { path, ..self }
    }
}

fn stroke_within(path: &BezPath, window: Rect) -> BezPath {
    let is_inside = |part: &PathSeg| window.inflate(1e-6, 1e-6).contains(part.eval(0.5));
    let mut cropped = BezPath::new();
    for part in path
        .segments()
        .flat_map(|segment| split(segment, window))
        .filter(is_inside)
    {
        if cropped
            .current_position()
            .is_none_or(|at| at.distance(part.start()) > 1e-6)
        {
            cropped.move_to(part.start());
        }
        cropped.push(part.as_path_el());
    }
    cropped
}

/// What lies outside is pressed against the sides, where it has no area.
pub fn area_within(path: &BezPath, window: Rect) -> BezPath {
    let pressed = |point: Point| {
        Point::new(
            point.x.clamp(window.x0, window.x1),
            point.y.clamp(window.y0, window.y1),
        )
    };
    let mut cropped = BezPath::new();
    let mut at = Point::ZERO;
    if !window.overlaps(path.control_box()) {
        return cropped;
    }
    kurbo::flatten(path, TOLERANCE, |element| {
        match element {
            PathEl::MoveTo(to) => cropped.move_to(pressed(to)),
            PathEl::LineTo(to) => split(Line::new(at, to).into(), window)
                .for_each(|part| cropped.line_to(pressed(part.end()))),
            _ => cropped.close_path(),
        }
        at = element.end_point().unwrap_or(at);
    });
    cropped
}

/// The parts of a segment between its crossings of the window's sides.
fn split(segment: PathSeg, Rect { x0, y0, x1, y1 }: Rect) -> impl Iterator<Item = PathSeg> {
    let sides = [
        ((x0, y0), (x1, y0)),
        ((x0, y1), (x1, y1)),
        ((x0, y0), (x0, y1)),
        ((x1, y0), (x1, y1)),
    ];
    let crossings = sides
        .into_iter()
        .flat_map(|(from, to)| segment.intersect_line(Line::new(from, to)));
    let mut cuts: Vec<f64> = crossings
        .map(|crossing| crossing.segment_t.clamp(0.0, 1.0))
        .chain([0.0, 1.0])
        .collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    (1..cuts.len()).map(move |next| segment.subsegment(cuts[next - 1]..cuts[next]))
}
