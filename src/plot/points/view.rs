//! The window on a table of points, and its shape.

use crate::data::points::{Dimension, Unit, fraction};
use kurbo::{Point, Rect};

/// Around the extent, so that the dots and boxes on its edges are whole.
const PADDING: f64 = 0.025;

#[derive(Clone, Copy, Debug)]
pub struct View {
    /// In the table's coordinates, so `y0` is its bottom. It is never empty.
    pub window: Rect,
    pub proportions: Proportions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proportions {
    /// The axes measure the same thing, so the plot has this ratio of width to height.
    Fixed(f64),
    Free,
}

impl View {
    /// `given` is infinite where the extent decides.
    pub fn new(extent: Rect, given: Option<Rect>, dimensions: &[Dimension; 2]) -> Self {
        let given = given.unwrap_or(Rect::new(f64::NAN, f64::NAN, f64::NAN, f64::NAN));
        let [x0, x1] = span([extent.x0, extent.x1], [given.x0, given.x1], &dimensions[0]);
        let [y0, y1] = span([extent.y0, extent.y1], [given.y0, given.y1], &dimensions[1]);
        let window = Rect::new(x0, y0, x1, y1);
        let ratio = window.width() / window.height();
        let proportions = match [&dimensions[0].unit, &dimensions[1].unit] {
            [Unit::Longitude, Unit::Latitude] => {
                Proportions::Fixed(ratio * shrinking(window.center().y))
            }
            [Unit::Latitude, Unit::Longitude] => {
                Proportions::Fixed(ratio / shrinking(window.center().x))
            }
            // Axes of a like length are likely to be in one unit.
            [Unit::Number, Unit::Number] if (0.5..=2.0).contains(&ratio) => {
                Proportions::Fixed(ratio)
            }
            _ => Proportions::Free,
        };
        let mut view = Self {
            window,
            proportions,
        };
        view.widen_a_sliver();
        view
    }

    /// A map of a single road would be too thin to draw in, so it shows what lies beside that too.
    fn widen_a_sliver(&mut self) {
        if let Proportions::Fixed(ratio) = self.proportions {
            let wanted = ratio.clamp(0.25, 4.0);
            let wider = (wanted / ratio - 1.0).max(0.0) * self.window.width() / 2.0;
            let taller = (ratio / wanted - 1.0).max(0.0) * self.window.height() / 2.0;
            self.window = self.window.inflate(wider, taller);
            self.proportions = Proportions::Fixed(wanted);
        }
    }

    /// The ratio of width to height, where the canvas does not decide it.
    pub fn aspect(self) -> f64 {
        match self.proportions {
            Proportions::Fixed(ratio) => ratio,
            Proportions::Free => 4.0 / 3.0,
        }
    }

    /// Where a point lies on a canvas on which the window fills `area`.
    #[inline(always)]
    pub fn place(self, point: Point, area: Rect) -> Point {
        // What lies far outside is clipped anyway, and must stay finite.
        let across = fraction(point.x, self.window.x0, self.window.x1).clamp(-1e3, 1e3);
        let down = fraction(point.y, self.window.y1, self.window.y0).clamp(-1e3, 1e3);
        Point::new(
            area.x0 + across * area.width(),
            area.y0 + down * area.height(),
        )
    }

    /// Where a box lies on the canvas, cut a little outside `area`.
    pub fn place_box(self, bounds: Rect, area: Rect) -> Rect {
        let near = area.inflate(0.1 * area.width() + 20.0, 0.1 * area.height() + 20.0);
        let [first, last] = [(bounds.x0, bounds.y1), (bounds.x1, bounds.y0)].map(|corner| {
            let Point { x, y } = self.place(corner.into(), area);
            Point::new(x.clamp(near.x0, near.x1), y.clamp(near.y0, near.y1))
        });
        Rect::from_points(first, last)
    }

    /// The inverse of [`place`](Self::place).
    pub fn point_at(self, at: Point, area: Rect) -> Point {
        let across = (at.x - area.x0) / area.width();
        let down = (at.y - area.y0) / area.height();
        let Rect { x0, y0, x1, y1 } = self.window;
        Point::new(
            x0 * (1.0 - across) + x1 * across,
            y1 * (1.0 - down) + y0 * down,
        )
    }
}

/// How long a degree of longitude is, beside one of latitude.
fn shrinking(latitude: f64) -> f64 {
    latitude.to_radians().cos().max(0.01)
}

/// The window along one axis. An end that is given is kept as it is.
fn span([low, high]: [f64; 2], given: [f64; 2], dimension: &Dimension) -> [f64; 2] {
    let first = if given[0].is_finite() {
        given[0]
    } else {
        low.min(given[1])
    };
    let last = if given[1].is_finite() {
        given[1]
    } else {
        high.max(first)
    };
    let padding = PADDING * last - PADDING * first;
    if padding <= 0.0 {
        let reach = if dimension.is_time() {
            86_400e6
        } else {
            (1e-3 * first.abs()).max(1.0)
        };
        return [(first - reach).max(f64::MIN), (last + reach).min(f64::MAX)];
    }
    [
        if given[0].is_finite() {
            first
        } else {
            (first - padding).max(f64::MIN)
        },
        if given[1].is_finite() {
            last
        } else {
            (last + padding).min(f64::MAX)
        },
    ]
}
