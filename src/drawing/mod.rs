//! What to paint, in canvas units: all that a figure tells a backend.

mod color;
mod crop;
mod field;
mod font;
mod ink;
mod route;
mod shaping;

pub use color::{Color, Colors, Ramp};
pub use crop::area_within;
pub use field::{Axis, Cells, Field, Lattice};
pub use font::{Font, Glyph};
pub use ink::{Ink, Inks, Shade, Theme};
pub use route::Route;
pub use shaping::{Line, Typesetter};

use crate::geometry::{self, Direction};
use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};
use std::collections::BTreeMap;

pub struct Drawing {
    pub size: Size,
    pub background: Ink,
    /// Whether the background is bare paper, which a plotter must not trace.
    pub is_on_paper: bool,
    /// The page that a transparent picture is meant for. A format without soft transparency blends with it.
    pub matte: Shade,
    pub inks: Inks,
    /// Bottom first.
    pub layers: Vec<Layer>,
}

/// What a file says about its picture.
#[derive(Clone, Default)]
pub struct Metadata {
    pub title: String,
    pub description: String,
    /// The language of the two, as a BCP 47 tag.
    pub language: String,
    pub dots_per_inch: Option<f64>,
    /// The width and height of the paper.
    pub millimetres: Option<Size>,
}

pub struct Layer {
    pub clip: Option<Rect>,
    pub item: Item,
}

pub enum Item {
    Shape(Shape),
    /// Shapes that are one opacity group of paint: a translucent ink is no darker where they overlap.
    OpacityGroup(Vec<Shape>),
    Text(Label),
    Instances(Box<dyn Instances>),
    Field(Box<dyn Field>),
    /// The same marks in two forms, since what is quick to paint is seldom small to write. The vector form is made on
    /// demand.
    PerBackend {
        raster: Box<Item>,
        vector: LazyItems,
    },
    /// A pattern of this pitch, and what stands for it where a pixel holds several repeats.
    LevelOfDetail {
        pitch: f64,
        pattern: Box<Item>,
        from_afar: Box<Item>,
    },
}

/// Visits some items, one at a time.
type LazyItems = Box<dyn Fn(&mut dyn FnMut(Item)) + Send + Sync>;

impl Item {
    /// The same marks for tools that follow neither references nor clip paths: as shapes, cropped to `window`.
    pub fn flattened(self, window: Rect) -> Self {
        let shapes = match self {
            Self::Shape(shape) => return Self::Shape(shape.cropped(window)),
            Self::OpacityGroup(shapes) => shapes,
            Self::Text(label) => vec![Shape {
                path: label.outline(),
                pen: label.pen,
                ink: label.ink,
            }],
            Self::Instances(instances) => {
                let mut shapes = Vec::new();
                instances.each(window, &mut |instance| {
                    let Symbol { path, scale, pen } = &instances.symbols()[instance.symbol];
                    let path = Affine::translate(instance.at.to_vec2())
                        * instance.rotation()
                        * Affine::scale(*scale)
                        * path;
                    shapes.push(Shape {
                        path,
                        pen: *pen,
                        ink: instance.ink,
                    });
                });
                shapes
            }
            Self::PerBackend { raster, vector } => {
                let flat = move |visit: &mut dyn FnMut(Self)| {
                    vector(&mut |item| visit(item.flattened(window)))
                };
                return Self::PerBackend {
                    raster,
                    vector: Box::new(flat),
                };
            }
            Self::Field(_) | Self::LevelOfDetail { .. } => return self,
        };
        Self::OpacityGroup(
            shapes
                .into_iter()
                .map(|shape| shape.cropped(window))
                .collect(),
        )
    }

    /// The form to paint where a canvas unit is `scale` pixels.
    pub fn at_scale(&self, scale: f64) -> &Self {
        const FINEST_PITCH: f64 = 0.5;
        match self {
            Self::LevelOfDetail {
                pitch, from_afar, ..
            } if pitch * scale < FINEST_PITCH => from_afar,
            Self::LevelOfDetail { pattern, .. } => pattern,
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pen {
    Fill,
    /// An even-odd fill that abuts others. Where edges are blended one shape at a time, a hairline this wide closes the seams.
    Tile(f64),
    /// A stroke of this width with round caps and joins.
    Round(f64),
    /// A stroke of this width with square caps and mitred joins.
    Sharp(f64),
}

impl Pen {
    pub fn is_stroke(self) -> bool {
        matches!(self, Self::Round(_) | Self::Sharp(_))
    }

    /// How far the paint can lie from the path.
    pub fn reach(self) -> f64 {
        match self {
            Self::Fill => 0.0,
            Self::Tile(width) | Self::Round(width) | Self::Sharp(width) => width,
        }
    }
}

#[derive(Clone)]
pub struct Shape {
    pub path: BezPath,
    pub pen: Pen,
    pub ink: Ink,
}

impl Shape {
    pub fn new(shape: impl kurbo::Shape, pen: Pen, ink: Ink) -> Self {
        Self {
            path: shape.into_path(0.02),
            pen,
            ink,
        }
    }
}

/// One line of text, placed.
#[derive(Clone)]
pub struct Label {
    pub line: Line,
    /// The left end of the baseline.
    pub origin: Point,
    pub size: f64,
    /// Whether it reads from the bottom up.
    pub is_turned: bool,
    pub pen: Pen,
    pub ink: Ink,
}

impl Label {
    pub fn new(line: Line, origin: Point, size: f64, ink: Ink) -> Self {
        Self {
            line,
            origin,
            size,
            is_turned: false,
            pen: Pen::Fill,
            ink,
        }
    }

    /// All its glyphs as one path on the canvas.
    pub fn outline(&self) -> BezPath {
        let to_canvas = self.placement() * Affine::scale(self.size / Glyph::EM);
        self.line
            .glyphs
            .iter()
            .flat_map(|(glyph, offset)| to_canvas * Affine::translate(*offset) * &glyph.outline)
            .collect()
    }

    /// The room that the line takes, from its ascenders to its descenders.
    pub fn rect(&self) -> Rect {
        self.placement().transform_rect_bbox(
            Rect::new(0.0, -0.8, self.line.width, 0.2).scale_from_origin(self.size),
        )
    }

    fn placement(&self) -> Affine {
        let Point { x, y } = self.origin;
        Affine::new(if self.is_turned {
            [0.0, -1.0, 1.0, 0.0, x, y]
        } else {
            [1.0, 0.0, 0.0, 1.0, x, y]
        })
    }
}

/// A few shapes, each placed many times.
pub trait Instances: Send + Sync {
    fn symbols(&self) -> &[Symbol];

    /// Visits, bottom first, at least the instances that reach into `window`.
    fn each(&self, window: Rect, visit: &mut dyn FnMut(Instance));
}

/// Stamps from a list.
pub struct Placed {
    pub symbols: Vec<Symbol>,
    pub instances: Vec<Instance>,
}

impl Instances for Placed {
    fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    fn each(&self, window: Rect, visit: &mut dyn FnMut(Instance)) {
        let reach = |symbol: &Symbol| {
            let Rect { x0, y0, x1, y1 } = symbol.path.control_box();
            let farthest = Vec2::new(x1.max(-x0), y1.max(-y0));
            farthest.length() * symbol.scale + symbol.pen.reach()
        };
        let near: Vec<Rect> = self
            .symbols
            .iter()
            .map(reach)
            .map(|reach| window.inflate(reach, reach))
            .collect();
        self.instances
            .iter()
            .filter(|instance| near[instance.symbol].contains(instance.at))
            .for_each(|&instance| visit(instance));
    }
}

pub struct Symbol {
    pub path: BezPath,
    /// Canvas units to one unit of the path. The pen is in canvas units.
    pub scale: f64,
    pub pen: Pen,
}

#[derive(Clone, Copy)]
pub struct Instance {
    pub symbol: usize,
    pub at: Point,
    /// Where the symbol's x axis points.
    pub turn: Heading,
    pub ink: Ink,
}

impl Instance {
    pub fn rotation(self) -> Affine {
        let Vec2 { x, y } = self.turn.step;
        Affine::new([x, y, -y, x, 0.0, 0.0])
    }
}

/// One of the few ways in which a set of instances is turned.
#[derive(Clone, Copy)]
pub struct Heading {
    /// Within one set of instances, equal numbers have equal steps.
    pub number: u8,
    /// Of length 1.
    pub step: Vec2,
}

impl From<Direction> for Heading {
    fn from(direction: Direction) -> Self {
        let step = direction.step();
        Self {
            number: direction as u8,
            step: Vec2::new(step.x as f64, step.y as f64),
        }
    }
}

/// A field as an outline for each of its inks, with the detail that shows in pixels of this width.
pub fn traced(field: &dyn Field, pixel: f64) -> Vec<Shape> {
    let lattice = field.lattice(pixel);
    let window = lattice.cells_in(field.area());
    let mut cells = Cells::new();
    cells.load(field, lattice.level, window);
    let mut runs = BTreeMap::<Ink, Vec<geometry::Run>>::new();
    for (ink, run) in cells.runs() {
        runs.entry(ink).or_default().push(run);
    }
    let shapes = runs.into_iter().map(|(ink, runs)| Shape {
        path: polygons(geometry::outlines(&runs), |corner| {
            lattice.corner(corner.plus(window.min))
        }),
        pen: Pen::Tile(0.0),
        ink,
    });
    shapes.collect()
}

/// Closed polygons of lattice points as one path.
pub fn polygons(
    polygons: Vec<Vec<geometry::Point>>,
    place: impl Fn(geometry::Point) -> Point,
) -> BezPath {
    let mut path = BezPath::new();
    for polygon in polygons {
        path.move_to(place(polygon[0]));
        polygon[1..]
            .iter()
            .for_each(|&corner| path.line_to(place(corner)));
        path.close_path();
    }
    path
}
