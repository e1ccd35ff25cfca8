//! Folded curves that are too fine to show their segments.
//!
//! All pieces of a generation are congruent, and they have few headings. So the pen's trace along one piece is found
//! once for each heading, as runs of small cells, and is then stamped wherever such a piece lies.

use super::super::pieces::ColoredPieces;
use super::super::plane::Plane;
use super::super::stroke::Stroke;
use super::plane::Folded;
use crate::drawing::{
    Cells, Field, Ink, Instance, Item, Lattice, Pen, Placed, Route, Symbol, polygons,
};
use crate::geometry::{self, Bounds, Run, outlines};
use kurbo::{BezPath, Point, Rect, Vec2};
use std::sync::{Arc, OnceLock};

/// Cells to the side of a pixel, in a small picture and in a large one, whose pixels nobody looks at one by one.
const DENSITY: [f64; 2] = [4.0, 2.0];
const LARGE: f64 = 2048.0;
/// The cells of level 0 are 2 to the minus this many canvas units wide. Each further level doubles that.
const FINEST: i32 = 12;
const LEVELS: usize = 40;
/// In cells: the largest stamp, and how much wider the pen is where stamps must meet. A stamp lies on whole cells.
const STAMP: f64 = 160.0;
const OVERLAP: f64 = 1.5;
/// The pen moves by at most this fraction of its width, which leaves its edge smooth.
const STRIDE: f64 = 1.0 / 6.0;
/// In pixels. A wider pen follows so few vertices that it is quicker to stroke them.
const WIDEST_STAMPED: f64 = 8.0;
/// An SVG has pieces this many times smaller than its plot, and the detail of a canvas at most this many pixels wide.
const VECTOR_PIECES: f64 = 24.0;
const MAX_VECTOR_DETAIL: f64 = 4096.0;
/// The hairline around a piece's outline in an SVG, in cells.
const SEAM: f64 = 0.3;

pub fn item(pieces: Arc<ColoredPieces<Folded>>, stroke: Stroke) -> Item {
    let solid = FoldedSolid::new(pieces.clone(), stroke);
    if stroke.width > WIDEST_STAMPED {
        return solid.stroked();
    }
    Item::PerBackend {
        raster: Box::new(Item::Field(Box::new(FoldedSolid::new(pieces, stroke)))),
        vector: Box::new(move |visit| visit(solid.outlined())),
    }
}

struct FoldedSolid {
    pieces: Arc<ColoredPieces<Folded>>,
    stroke: Stroke,
    /// For each level, made when it is first painted.
    stamps: [OnceLock<Stamps>; LEVELS],
}

/// The traces of pieces in cells of one size.
struct Stamps {
    /// The width of a cell, and of the pen, in canvas units.
    pitch: f64,
    pen: f64,
    /// The generation whose chords the pen follows, and the latest that has a stamp.
    fine: u32,
    largest: u32,
    /// By generation and then by heading. The piece's origin is the corner of cell (0, 0).
    made: Vec<OnceLock<Vec<Run>>>,
}

impl FoldedSolid {
    fn new(pieces: Arc<ColoredPieces<Folded>>, stroke: Stroke) -> Self {
        Self {
            pieces,
            stroke,
            stamps: std::array::from_fn(|_| OnceLock::new()),
        }
    }

    fn plot(&self) -> Rect {
        self.pieces.plane.view.plot
    }

    /// The latest generation whose pieces are at most this large on the canvas.
    fn generation_within(&self, size: f64) -> u32 {
        let plane = &self.pieces.plane;
        plane.curves.generation_within(size / plane.cell())
    }

    fn stamps(&self, level: u32) -> &Stamps {
        self.stamps[level as usize].get_or_init(|| {
            let pitch = pitch_of(level);
            let swollen = self.stroke.width + OVERLAP * pitch * self.stroke.swelling;
            let pen = swollen.max((1.0 + OVERLAP) * pitch);
            let largest = self.generation_within(STAMP * pitch);
            let curves = &self.pieces.plane.curves;
            let kinds = (curves.generation() as usize + 1) * curves.headings();
            Stamps {
                pitch,
                pen,
                fine: self.generation_within(pitch.max(STRIDE * pen)),
                largest,
                made: (0..kinds).map(|_| OnceLock::new()).collect(),
            }
        })
    }

    /// The cells that the pen covers along a piece from the origin.
    fn trace(&self, stamps: &Stamps, generation: u32, heading: usize) -> Vec<Run> {
        let plane = &self.pieces.plane;
        let skeleton = plane.curves.skeleton(generation, heading, stamps.fine);
        let scale = plane.cell() / stamps.pitch;
        let points: Vec<Point> = skeleton
            .iter()
            .map(|point| (point.to_vec2() * scale).to_point())
            .collect();
        swept(&points, stamps.pen / stamps.pitch)
    }

    /// Places a symbol for each piece of at most `largest`. `symbol` makes that of a generation, in heading 0.
    fn placed(&self, largest: u32, symbol: impl Fn(u32) -> Symbol) -> Item {
        let plane = &self.pieces.plane;
        let mut numbers = [None; 64];
        let mut symbols = Vec::new();
        let mut instances = Vec::new();
        let window = plane.window(self.area(), self.stroke.width);
        self.pieces.each(window, largest, |colored, piece| {
            let number = *numbers[piece.generation as usize].get_or_insert_with(|| {
                symbols.push(symbol(piece.generation));
                symbols.len() - 1
            });
            let (at, mut turn) = plane.placement(piece);
            turn.step = (plane.curves.rotation().inverse() * turn.step.to_point()).to_vec2();
            instances.push(Instance {
                symbol: number,
                at,
                turn,
                ink: colored.ink,
            });
        });
        Item::Instances(Box::new(Placed { symbols, instances }))
    }

    /// One outline for each generation, placed once for each piece.
    fn outlined(&self) -> Item {
        let side = self.plot().size().max_side();
        let stamps = self.stamps(self.lattice((side / MAX_VECTOR_DETAIL).max(1.0)).level);
        let largest = self
            .generation_within(side / VECTOR_PIECES)
            .max(stamps.largest);
        self.placed(largest, |generation| {
            let runs = self.trace(stamps, generation, 0);
            let path: BezPath = polygons(outlines(&runs), |corner| {
                Point::new(corner.x as f64, corner.y as f64)
            });
            Symbol {
                path,
                scale: stamps.pitch,
                pen: Pen::Tile(SEAM * stamps.pitch),
            }
        })
    }

    /// A wide line through just those vertices that it can tell apart.
    fn stroked(&self) -> Item {
        let plane = &self.pieces.plane;
        let width = self.stroke.width;
        let fine = self.generation_within(STRIDE * width);
        let size = (self.plot().size().max_side() / VECTOR_PIECES).max(1.5 * width);
        self.placed(self.generation_within(size), |generation| {
            let skeleton = plane.curves.skeleton(generation, 0, fine);
            let route = Route {
                points: skeleton
                    .iter()
                    .map(|point| (point.to_vec2() * plane.cell()).to_point())
                    .collect(),
                rounding: 0.0,
            };
            Symbol {
                path: route.path(),
                scale: 1.0,
                pen: Pen::Round(width),
            }
        })
    }
}

impl Field for FoldedSolid {
    fn area(&self) -> Rect {
        self.plot().inflate(1.0, 1.0)
    }

    fn lattice(&self, pixel: f64) -> Lattice {
        let is_large = self.plot().size().max_side() / pixel > LARGE;
        let wanted = pixel / DENSITY[usize::from(is_large)];
        let level = (wanted.log2().round() as i32 + FINEST).clamp(0, LEVELS as i32 - 1) as u32;
        Lattice::square(level, Point::ZERO, pitch_of(level))
    }

    fn fill(&self, level: u32, cells: &mut Cells) {
        let stamps = self.stamps(level);
        let plane = &self.pieces.plane;
        let Bounds { min, max } = cells.window();
        let rect = Rect::new(
            min.x as f64,
            min.y as f64,
            (max.x + 1) as f64,
            (max.y + 1) as f64,
        );
        let window = plane.window(rect.scale_from_origin(stamps.pitch), stamps.pen);
        self.pieces.each(window, stamps.largest, |colored, piece| {
            let kind = piece.generation as usize * plane.curves.headings() + piece.heading;
            let runs = stamps.made[kind]
                .get_or_init(|| self.trace(stamps, piece.generation, piece.heading));
            let at = (plane.place(piece.origin).to_vec2() / stamps.pitch).round();
            let origin = geometry::Point::new(at.x as i64, at.y as i64);
            let first = runs.partition_point(|run| origin.y + i64::from(run.y) < min.y);
            let end = runs.partition_point(|run| origin.y + i64::from(run.y) <= max.y);
            cells.paint_runs(&runs[first..end], origin, colored.ink);
        });
    }
}

fn pitch_of(level: u32) -> f64 {
    2f64.powi(level as i32 - FINEST)
}

/// The unit cells whose middles a round pen covers on its way through some points, row by row.
fn swept(points: &[Point], pen: f64) -> Vec<Run> {
    const INK: Ink = 1;
    let radius = pen / 2.0;
    let first = Rect::from_points(points[0], points[0]);
    let rect = points
        .iter()
        .fold(first, |rect, &point| rect.union_pt(point));
    let rect = rect.inflate(radius + 1.0, radius + 1.0).expand();
    let mut cells = Cells::new();
    let size = geometry::Point::new(rect.width() as i64, rect.height() as i64);
    cells.clear(Bounds::between(geometry::Point::default(), size));
    // Positions are then positive, where a cast rounds down, and the middles of cells are whole numbers.
    let corner = rect.origin() + Vec2::new(0.5, 0.5);
    let stride = (STRIDE * pen).max(1.0);
    for &[from, to] in points.array_windows() {
        let steps = (from.distance(to) / stride) as u32 + 1;
        for step in 0..steps {
            let centre = from.lerp(to, (f64::from(step) + 0.5) / f64::from(steps)) - corner;
            for y in (centre.y - radius) as i64 + 1..=(centre.y + radius) as i64 {
                let half = (radius.powi(2) - (y as f64 - centre.y).powi(2)).sqrt();
                cells.paint_row(
                    y,
                    (centre.x - half) as i64 + 1,
                    (centre.x + half) as i64 + 1,
                    INK,
                );
            }
        }
    }
    let runs = cells.runs().map(|(_, run)| Run {
        y: run.y + rect.y0 as i32,
        start: run.start + rect.x0 as i32,
        end: run.end + rect.x0 as i32,
    });
    runs.collect()
}
