//! Paints one plot of curves, choosing by the scale how they are drawn.

use super::hatch::Hatch;
use super::highlight;
use super::marks::{self, Ends};
use super::solid::Solid;
use super::stamped::Stamped;
use super::strands::{Coloring, Reach, Strands};
use super::traced::Tracing;
use super::view::{Nib, SOLID_BELOW, View};
use crate::drawing::{Item, Pen};
use crate::figure::page::{MOST_MARKS, Painter};
use crate::figure::ticks::{Ticks, multiples};
use crate::figure::{Part, look};
use crate::geometry::{Bounds, Curve, Point, Squares, nearest_on_outline};
use kurbo::{Circle, Line};
use std::sync::Arc;

/// Up to this many segments, each gets a path of its own.
const FEW: u64 = 4200;

/// From this many layout units to a cell, the lattice and the marks on it are legible.
pub const ROOMY: f64 = 11.0;

pub struct Plot<'a> {
    pub curves: &'a Arc<[Curve]>,
    pub squares: Option<&'a Squares>,
    pub coloring: &'a Coloring,
    pub reach: Reach,
    pub view: View,
    pub nib: Nib,
    /// Whether the view cuts the curves.
    pub is_window: bool,
    pub exact: bool,
    pub grid: bool,
    pub ticks: bool,
    /// Whether it explains the construction, with a pivot and digits.
    pub is_step: bool,
}

impl Plot<'_> {
    pub fn paint(&self, painter: &mut Painter) {
        let (view, clip) = (self.view, self.is_window.then_some(self.view.plot));
        let is_solid = view.cell < SOLID_BELOW;
        if is_solid && !self.exact && (painter.page.line_width.is_some() || self.nib.rounding > 0.0) && !self.is_step {
            painter.note("segments are shorter than 2 px, so the curve is solid area, without lines or joins".into());
        }
        (painter.clip, painter.is_flat) = (clip, self.exact);
        if let Some(squares) = self.squares.filter(|_| !is_solid) {
            highlight::paint(painter, squares, view, 1.0);
        }
        painter.clip = None;
        self.lattice(painter);
        painter.clip = clip;

        let window = view.points_near(view.plot, self.nib.width);
        let strands = Arc::new(Strands::new(painter, self.curves, self.coloring, window, self.reach));
        let segments = strands.segments_in(window, 1 << 18);
        let mut tracing =
            Tracing::new(&strands, view, self.nib, if u128::from(segments) <= MOST_MARKS { window } else { NOWHERE });
        let few = segments <= FEW && !is_solid;
        if self.is_window
            && !self.curves.iter().any(|curve| curve.piece().segments_in(view.points_in(view.plot), 0) > 0)
        {
            let nearest = nearest_on_outline(self.curves, view.anchor);
            painter.warn(format!("no curve is in view; the nearest point of one is {nearest}"));
        }
        if few
            && self.curves.len() > 1
            && self.curves.len() as u64 <= FEW
            && view.cell >= ROOMY
            && !self.nib.gliding
            && self.few_when_grown(window)
        {
            tracing.make_lanes(painter.page.line_width.is_none());
        }

        let room = view.cell / painter.unit;
        let has_ends = painter.shows(
            Part::Ends,
            few && room >= ROOMY && self.curves.len() <= 64 && !self.nib.gliding,
            self.curves.len() as u128,
        );
        let ends = has_ends.then(|| Ends::new(&tracing, painter.unit));
        let pivot = (self.is_step && self.curves[0].generation() > 0).then(|| self.curves[0].segment_count() / 2);
        let ring = self.nib.dot(painter.unit).max(4.0 * painter.unit);
        let paint_line = |painter: &mut Painter| {
            if few {
                let gap = |curve: usize, vertex: u64| match &ends {
                    _ if Some(vertex) == pivot && room >= 1.5 * ROOMY => ring + self.nib.width / 2.0,
                    Some(ends) if vertex == self.reach.of(curve, self.curves[curve]) => ends.gap(&tracing, curve),
                    _ => 0.0,
                };
                let shapes = tracing.shapes(gap, |share| painter.ink(self.coloring.of(0, 1, share)));
                painter.add(Item::Coat(shapes));
            } else {
                painter.add(self.dense(&strands, window, segments));
            }
        };
        painter.coat(|painter| {
            paint_line(painter);
            if let Some(ends) = &ends {
                ends.paint(painter, &tracing);
            }
        });
        if is_solid && !self.exact {
            self.specks(painter, &strands);
        }
        if let Some(squares) = self.squares.filter(|_| is_solid || self.nib.swelling > 0.0) {
            highlight::paint(painter, squares, view, if is_solid { 1.0 } else { self.nib.swelling });
        }

        if painter.shows(
            Part::Points,
            few && self.squares.is_some() && room >= 3.0 * ROOMY && !self.nib.gliding,
            segments.into(),
        ) {
            marks::points(painter, &tracing);
        }
        if let Some(pivot) = pivot {
            let centre = view.place(self.curves[0].point(pivot).unwrap_or_default());
            painter.shape(Circle::new(centre, ring), Pen::Round(2.0 * painter.unit), look::TEXT);
        }
        if painter.shows(Part::Digits, self.is_step && room >= 2.4 * ROOMY, segments.into()) {
            marks::digits(painter, &tracing);
        }
        painter.clip = None;
        if self.is_window && !painter.page.style.plain && painter.page.style.margin.is_none() {
            painter.border(view.plot.inset(painter.unit / 2.0), painter.unit, look::grid());
        }
    }

    fn few_when_grown(&self, window: Bounds) -> bool {
        self.curves.iter().map(|curve| curve.piece().segments_in(window, FEW)).fold(0, u64::saturating_add) <= FEW
    }

    /// Curves with too many segments for a path each.
    fn dense(&self, strands: &Arc<Strands>, window: Bounds, segments: u64) -> Item {
        let (strands, view, nib) = (strands.clone(), self.view, self.nib);
        let raster = match () {
            () if view.cell < SOLID_BELOW => Solid { strands: strands.clone(), view }.item(),
            () if nib.rounding == 0.0 && nib.width <= view.cell => {
                Item::Field(Box::new(Hatch { strands: strands.clone(), view, nib }))
            }
            () => Item::Stamps(Box::new(Stamped::new(strands.clone(), view, nib, 0))),
        };
        let from_afar = Box::new(Solid { strands: strands.clone(), view }.item());
        let vector: Box<dyn Fn() -> Vec<Item> + Send + Sync> = if self.exact {
            let window = view.points_in(view.plot);
            Box::new(move || {
                vec![Item::Coat(Tracing::new(&strands, view, nib, window).shapes(|_, _| 0.0, |_| strands.list[0].ink))]
            })
        } else if view.cell < SOLID_BELOW {
            return raster;
        } else {
            // About as many stamps as a stamp has segments keeps the file smallest.
            let area = (window.width() + 1) as f64 * (window.height() + 1) as f64;
            let generation = (area.max(segments as f64).log2() / 2.0 + 1.5).min(17.0) as u32;
            Box::new(move || vec![Item::Stamps(Box::new(Stamped::new(strands.clone(), view, nib, generation)))])
        };
        let pattern = Item::Dual { raster: Box::new(raster), vector };
        if self.exact { pattern } else { Item::Fine { pitch: view.cell, pattern: Box::new(pattern), from_afar } }
    }

    /// Dots for curves that would be too small to see.
    fn specks(&self, painter: &mut Painter, strands: &Strands) {
        let radius = 1.5 * painter.unit.sqrt().max(1.0);
        let is_speck = |bounds: Bounds| (bounds.width().max(bounds.height()) + 1) as f64 * self.view.cell < 2.0;
        let specks = strands
            .list
            .iter()
            .filter(|strand| strand.piece.first == 0 && is_speck(self.curves[strand.curve].bounds()));
        marks::dots(painter, radius, specks.map(|strand| (self.view.place(strand.piece.origin), strand.ink)));
    }

    /// The grid, the ticks and the edge of the board.
    fn lattice(&self, painter: &mut Painter) {
        let (view, Bounds { min, max }) = (self.view, self.view.points_in(self.view.plot.inflate(0.51, 0.51)));
        let place = |x, y| view.place(Point::new(x, y));
        let area = if self.is_window || !self.grid {
            view.plot
        } else {
            kurbo::Rect::from_points(view.place(min), view.place(max))
        };
        let ticks = Ticks {
            plot: view.plot,
            cell: view.cell,
            columns: min.x..=max.x,
            rows: min.y..=max.y,
            place: &place,
            binary: false,
        };
        let vertical = |x, area: kurbo::Rect| Line::new((place(x, min.y).x, area.y0), (place(x, min.y).x, area.y1));
        let horizontal = |y, area: kurbo::Rect| Line::new((area.x0, place(min.x, y).y), (area.x1, place(min.x, y).y));
        if self.grid {
            let step = if view.cell >= 4.0 * painter.unit.max(1.0) { 1 } else { ticks.step(painter) };
            let (columns, rows) = (multiples(min.x..=max.x, step), multiples(min.y..=max.y, step));
            if painter.shows(Part::Grid, true, ((max.x - min.x + max.y - min.y).max(0) / step) as u128) {
                painter.rules(
                    columns.map(|x| vertical(x, area)).chain(rows.map(|y| horizontal(y, area))),
                    painter.unit,
                    look::grid(),
                );
            }
        }
        if self.ticks {
            ticks.paint(painter);
        }
        if let Some(board) = self
            .squares
            .and_then(Squares::board)
            .filter(|board| board.meets(Bounds { min, max }) && !painter.page.style.plain)
        {
            let inside = kurbo::Rect::from_points(view.place(board.min), view.place(board.max)).intersect(area);
            let columns =
                [0, board.max.x].into_iter().filter(|x| (min.x..=max.x).contains(x)).map(|x| vertical(x, inside));
            let rows =
                [0, board.max.y].into_iter().filter(|y| (min.y..=max.y).contains(y)).map(|y| horizontal(y, inside));
            painter.rules(columns.chain(rows), 1.5 * painter.unit, look::RULE);
        }
    }
}

/// A window that no curve meets.
const NOWHERE: Bounds = Bounds::between(Point::new(1 << 60, 0), Point::new(1 << 60, 0));
