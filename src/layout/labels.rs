//! Places the texts of marks: beside them if there is room, else in the margin on a leader line, else in a list.

use super::Page;
use super::legend::{BADGE, badge};
use super::marks::{Anchor, stroke};
use super::panel::PlacedPanel;
use crate::diagnostic::message;
use crate::drawing::{Pen, Route};
use crate::plot::{Align, Badge, HitTest, Painter, Paragraph, Parts};
use crate::spelling::quoted;
use crate::style::{Mark, Settings, look};
use kurbo::{Line, Point, Rect, Size, Vec2};
use std::collections::BTreeSet;

/// In layout units.
const TEXT: f64 = 15.0;
const WIDEST: f64 = 170.0;
const LEADER: f64 = 1.1;
/// From the plot to the texts in its margin, and between those.
const MARGIN_GAP: f64 = 20.0;
const APART: f64 = 8.0;
/// How far from its mark a text is tried. All but the first are on a leader line.
const DISTANCES: [f64; 6] = [5.0, 18.0, 36.0, 60.0, 95.0, 140.0];
const DIRECTIONS: [(f64, f64); 8] = [
    (1., 0.),
    (-1., 0.),
    (0., -1.),
    (0., 1.),
    (1., -1.),
    (-1., -1.),
    (1., 1.),
    (-1., 1.),
];
/// The margin takes at most this fraction of the width, with at most so many lines to a text.
const MARGIN_SHARE: f64 = 0.22;
const MAX_LINES: usize = 3;
/// A narrower plot, in layout units, has no width to spare for a margin.
const NARROWEST: f64 = 260.0;

/// The marks whose texts have no room beside them, and where those go instead.
#[derive(Clone, Debug, Default)]
pub struct DisplacedLabels {
    marks: BTreeSet<usize>,
    is_listed: bool,
    /// What the plots showed without a margin.
    parts: Parts,
}

/// What did not fit in one painting.
#[derive(Default)]
pub struct Overflow {
    unplaced: BTreeSet<usize>,
    is_margin_full: bool,
    /// What the plots showed. A margin is not worth the loss of any of it.
    pub parts: Parts,
}

impl DisplacedLabels {
    pub fn new(page: &Page) -> Self {
        // Where there is a list of peaks, the other marks join it.
        let has_peaks = page
            .settings
            .style
            .marks
            .iter()
            .any(|mark| !mark.facts.is_empty());
        let marks = worded(&page.settings).filter(|_| has_peaks).collect();
        Self {
            marks,
            is_listed: has_peaks || page.lists_marks || page.panels.len() > 1,
            parts: Parts::default(),
        }
    }

    /// Takes in what overflowed, and tells whether there was any.
    pub fn grow<'a>(&mut self, page: &Page, overflows: impl Iterator<Item = &'a Overflow>) -> bool {
        let count = self.marks.len();
        let was_listed = self.is_listed;
        for overflow in overflows {
            self.marks.extend(&overflow.unplaced);
            self.is_listed |=
                overflow.is_margin_full || (count > 0 && !overflow.parts.has_all(self.parts));
            self.parts = overflow.parts;
        }
        // The room made for some has cost others theirs. Moving them all ends that.
        if count > 0 && self.marks.len() > count {
            self.marks.extend(worded(&page.settings));
        }
        (self.marks.len(), self.is_listed) != (count, was_listed)
    }

    /// The texts for the margin of a plot in a column of this width, and the width of that margin.
    pub fn margin(
        &self,
        settings: &Settings,
        unit: f64,
        width: f64,
    ) -> (Vec<(usize, Paragraph)>, f64) {
        let width = (MARGIN_SHARE * width).min(WIDEST * unit);
        let sizes = [TEXT * unit, look::SMALL * unit];
        let text = |&mark: &usize| {
            (
                mark,
                Paragraph::shrunk(
                    settings,
                    &settings.style.marks[mark].text,
                    sizes,
                    width,
                    |text| text.lines.len() <= MAX_LINES,
                ),
            )
        };
        let texts: Vec<_> = self
            .marks
            .iter()
            .filter(|_| !self.is_listed)
            .map(text)
            .collect();
        let size = texts
            .iter()
            .map(|(_, text)| text.size)
            .fold(f64::INFINITY, f64::min);
        let texts: Vec<_> = texts
            .into_iter()
            .map(|(mark, text)| (mark, Paragraph { size, ..text }))
            .collect();
        let margin = texts
            .iter()
            .map(|(_, text)| text.extent().width + MARGIN_GAP * unit)
            .fold(0.0, f64::max);
        (texts, margin)
    }

    pub fn listed<'a>(&self, settings: &'a Settings) -> Vec<&'a Mark> {
        self.marks
            .iter()
            .filter(|_| self.is_listed)
            .map(|&mark| &settings.style.marks[mark])
            .collect()
    }
}

/// The marks that have a text.
fn worded(settings: &Settings) -> impl Iterator<Item = usize> {
    (0..settings.style.marks.len())
        .filter(|&mark| !settings.style.marks[mark].text.trim().is_empty())
}

pub struct Labeller<'a> {
    pub displaced: &'a DisplacedLabels,
    pub margin_texts: &'a [(usize, Paragraph)],
    pub panel: &'a PlacedPanel,
    pub map: &'a dyn HitTest,
    pub overflow: &'a mut Overflow,
}

impl Labeller<'_> {
    pub fn label(mut self, painter: &mut Painter, anchors: Vec<Anchor>) {
        let displaced = self.displaced;
        let marks = &painter.settings.style.marks;
        let mut in_margin = Vec::new();
        for anchor in anchors
            .iter()
            .filter(|anchor| !marks[anchor.mark].text.trim().is_empty())
        {
            match displaced.marks.iter().position(|&mark| mark == anchor.mark) {
                Some(rank) if displaced.is_listed => {
                    self.number(painter, anchor, rank + 1, &anchors);
                    continue;
                }
                Some(rank) => in_margin.push((anchor, &self.margin_texts[rank].1)),
                None => self.beside(painter, anchor),
            }
            name_echo(painter, anchor, &anchors);
        }
        self.in_margin(painter, in_margin, &anchors);
    }

    fn beside(&mut self, painter: &mut Painter, anchor: &Anchor) {
        let settings = painter.settings;
        let unit = painter.unit;
        let area = self.panel.area;
        let text = Paragraph::new(
            settings,
            &settings.style.marks[anchor.mark].text,
            TEXT * unit,
            (WIDEST * unit).min(0.5 * area.width()),
        );
        let is_good = |&(rect, _): &(Rect, Line)| {
            area.contains_rect(rect)
                && painter.is_free(rect.inflate(3.0 * unit, 2.0 * unit))
                && !painter.has_text_in(rect.inflate(16.0 * unit, 7.0 * unit))
                && self.map.is_blank(rect)
        };
        let found = places(anchor, text.extent(), unit).find(is_good);
        match found.filter(|_| !text.breaks_a_word && text.lines.len() <= MAX_LINES) {
            Some((rect, leader)) => {
                if leader.length() > DISTANCES[0] * unit {
                    lead(painter, &[leader.p0, leader.p1]);
                }
                let align = if rect.center().x < leader.p0.x - 1.0 {
                    Align::End
                } else {
                    Align::Start
                };
                text.frame(align, painter.mark_shade)
                    .paint(painter, rect.origin());
            }
            None => drop(self.overflow.unplaced.insert(anchor.mark)),
        }
    }

    fn number(&self, painter: &mut Painter, anchor: &Anchor, number: usize, all: &[Anchor]) {
        let unit = painter.unit;
        let area = self.panel.area;
        let size = Size::new(
            2.0 * BADGE + 7.0 * f64::from(number.ilog10().saturating_sub(1)),
            2.0 * BADGE,
        ) * unit;
        let mark = &painter.settings.style.marks[anchor.mark];
        let own = Badge {
            number,
            is_region: mark.is_region,
        };
        let in_margin = anchor.outward.map(|way| {
            let exit = anchor.exit(way);
            vec![exit, exit + way * (0.5 * size.width + 3.0 * unit)]
        });
        // A region's number goes where its name would.
        let is_roomy = mark.is_region && anchor.bounds().size().min_side() >= 1.3 * size.width;
        let inside = is_roomy.then(|| vec![anchor.bounds().center()]);
        // Then on the ring's shoulders, where a grid has the corners of its cells, and last on the plot's right edge.
        let shoulders = DIRECTIONS[4..].iter().map(|&direction| {
            let exit = anchor.exit(direction.into());
            vec![exit, exit + Vec2::from(direction) * 0.65 * BADGE * unit]
        });
        let nearby = places(anchor, size, unit)
            .take(2 * DIRECTIONS.len())
            .map(|(rect, leader)| vec![leader.p0, rect.center()]);
        let [start, bend] = ways_out(anchor, unit)[0];
        let mut on_edge = (0..40)
            .map(|step: i32| {
                f64::from(if step % 2 == 0 { -step } else { step + 1 }) * 0.55 * size.height
            })
            .map(|shift| {
                vec![
                    start,
                    bend,
                    Point::new(area.x1 - size.height, bend.y),
                    Point::new(area.x1 + 0.4 * size.width, bend.y + shift),
                ]
            });
        let room = self
            .panel
            .slot
            .inflate(2.0 * size.width, size.height / 2.0)
            .intersect(painter.canvas.to_rect());
        let is_good = |way: &Vec<Point>| {
            let rect = Rect::from_center_size(way[way.len() - 1], size);
            room.contains_rect(rect) && !painter.has_text_in(rect.inset(-unit))
        };
        let hides_no_ring = |way: &Vec<Point>| {
            let rect = Rect::from_center_size(way[way.len() - 1], 0.8 * size);
            !all.iter().any(|other| {
                other.mark != anchor.mark && other.is_ring() && other.bounds().overlaps(rect)
            })
        };
        let close: Vec<_> = in_margin
            .into_iter()
            .chain(inside)
            .chain(shoulders)
            .chain(nearby)
            .filter(is_good)
            .collect();
        let found = close
            .iter()
            .find(|way| hides_no_ring(way))
            .or(close.first())
            .cloned()
            .or_else(|| on_edge.find(is_good));
        let over = |echo: Point| {
            [0.0, -1.0, 1.0, -2.0, 2.0].map(|aside| {
                vec![
                    echo,
                    echo + Vec2::new(aside * size.width, -0.85 * size.height),
                ]
            })
        };
        if let Some(way) = anchor.echo.into_iter().flat_map(over).find(is_good) {
            painter.shape(
                painter.around_text(Line::new(way[0], way[1])),
                Pen::Round(LEADER * unit),
                painter.mark_shade,
            );
            badge(painter, way[1], own);
        }
        match found {
            Some(way) => {
                if mark.is_region {
                    let line = Route {
                        points: way.clone(),
                        rounding: 0.0,
                    };
                    painter.shape(
                        painter.around_text(line.path()),
                        Pen::Round(unit),
                        look::TEXT,
                    );
                } else if anchor.outward.is_none() {
                    lead(painter, &way);
                }
                badge(painter, way[way.len() - 1], own);
            }
            None => {
                let text = quoted(&painter.settings.style.marks[anchor.mark].text);
                painter.warn(message!(
                    "there is no room at its mark for the number of {text}; use a larger figure",
                    text
                ));
            }
        }
    }

    fn in_margin(
        &mut self,
        painter: &mut Painter,
        texts: Vec<(&Anchor, &Paragraph)>,
        all: &[Anchor],
    ) {
        let unit = painter.unit;
        let area = self.panel.area;
        let slot = self.panel.slot;
        let mut led: Vec<([Point; 2], &Paragraph)> = Vec::new();
        for (anchor, text) in texts {
            // A leader can be followed only if it keeps clear of text, of other rings and of other leaders.
            let is_clear = |&[_, bend]: &[Point; 2]| {
                let lane = Rect::from_points(bend, (area.x1, bend.y));
                let crosses = |other: &Anchor| {
                    other.mark != anchor.mark && other.is_ring() && other.bounds().overlaps(lane)
                };
                let is_apart = led
                    .iter()
                    .all(|([_, other], _)| (other.y - bend.y).abs() > APART * unit);
                is_apart
                    && !painter.has_text_in(lane.inflate(0.0, unit))
                    && !all.iter().any(crosses)
            };
            let way = ways_out(anchor, unit).into_iter().find(is_clear);
            self.overflow.is_margin_full |= way.is_none();
            led.extend(way.map(|way| (way, text)));
        }
        led.sort_by(|(a, _), (b, _)| a[1].y.total_cmp(&b[1].y).then(b[1].x.total_cmp(&a[1].x)));

        // Each is level with its leader, then pushed down past the one above, then up from the bottom.
        let heights: Vec<f64> = led
            .iter()
            .map(|(_, text)| text.extent().height + APART * unit)
            .collect();
        let mut tops: Vec<f64> = led
            .iter()
            .map(|(way, text)| (way[1].y - 0.45 * text.size).max(area.y0))
            .collect();
        (1..tops.len())
            .for_each(|next| tops[next] = tops[next].max(tops[next - 1] + heights[next - 1]));
        let mut bottom = area.y1 + APART * unit;
        for (top, height) in tops.iter_mut().zip(&heights).rev() {
            *top = top.min(bottom - height);
            bottom = *top;
        }
        let is_awkward = led
            .iter()
            .any(|(_, text)| text.breaks_a_word || text.lines.len() > MAX_LINES);
        let margin = slot.x1 - area.x1;
        let is_costly =
            !led.is_empty() && area.width() < NARROWEST * unit && margin > 0.2 * area.width();
        self.overflow.is_margin_full |=
            is_awkward || is_costly || tops.first().is_some_and(|&top| top < area.y0.max(slot.y0));

        let accent = painter.mark_shade;
        let edge = area.x1 + self.panel.measured.gutter.x1;
        for (([start, bend], text), top) in led.into_iter().zip(tops) {
            let end = Point::new(edge + (MARGIN_GAP - 5.0) * unit, top + 0.45 * text.size);
            lead(
                painter,
                &[start, bend, Point::new(area.x1.max(bend.x), bend.y), end],
            );
            text.clone()
                .frame(Align::Start, accent)
                .paint(painter, Point::new(edge + MARGIN_GAP * unit, top));
        }
    }
}

/// Writes a mark's text over its echo, if there is room for it that is over no other.
fn name_echo(painter: &mut Painter, anchor: &Anchor, all: &[Anchor]) {
    let Some(echo) = anchor.echo else { return };
    let size = look::SMALL * painter.unit;
    let text = &painter.settings.style.marks[anchor.mark].text;
    let above = echo - Vec2::new(0.0, 0.6 * size + 4.0 * painter.unit);
    for align in [Align::Middle, Align::Start, Align::End] {
        let label = painter.label(text, above, align, size, painter.mark_shade);
        let room = label.rect().inflate(0.4 * size, 0.0);
        let mut others = all
            .iter()
            .filter(|other| other.mark != anchor.mark)
            .filter_map(|other| other.echo);
        let is_clear = !painter.has_text_in(room)
            && !others.any(|other| (room.x0..room.x1).contains(&other.x));
        if is_clear && painter.put_if_free(label) {
            return;
        }
    }
}

fn lead(painter: &mut Painter, corners: &[Point]) {
    let line = Route {
        points: corners.into(),
        rounding: 0.0,
    }
    .path();
    stroke(painter, painter.around_text(line), LEADER);
}

/// Rectangles of a size around a mark, nearest first, each with the line that leads to it.
fn places(anchor: &Anchor, size: Size, unit: f64) -> impl Iterator<Item = (Rect, Line)> {
    DISTANCES.into_iter().flat_map(move |distance| {
        DIRECTIONS.map(Vec2::from).map(|out| {
            // A level or upright leader would lie on a line of the lattice.
            let is_tilted = distance > DISTANCES[0] && out.x * out.y == 0.0;
            let out = if is_tilted {
                out - 0.3 * out.turn_90()
            } else {
                out
            };
            let exit = anchor.exit(out);
            let touch = exit + out.normalize() * distance * unit;
            let centre = touch + Vec2::new(out.x * size.width, out.y * size.height) / 2.0;
            (
                Rect::from_center_size(centre, size),
                Line::new(exit, touch - out.normalize() * 3.0 * unit),
            )
        })
    })
}

/// The ways that a leader can leave its mark, best first: where it starts, and where it turns right.
fn ways_out(anchor: &Anchor, unit: f64) -> Vec<[Point; 2]> {
    let sides = if anchor.is_ring() {
        Vec::new()
    } else {
        anchor.sides(unit)
    };
    if !sides.is_empty() {
        return sides.into_iter().map(|side| [side; 2]).collect();
    }
    let ways = [1.0, -1.0].map(|down: f64| match anchor.lanes {
        // In a grid it runs between the rows of numbers.
        Some((first, pitch)) => {
            let start = anchor.exit(Vec2::new(1.0, down));
            let lane = first + pitch * ((start.y - first) / pitch + 0.5 * down).round();
            [start, Point::new(start.x + (lane - start.y).abs(), lane)]
        }
        None => [anchor.exit(Vec2::new(1.0, -down)); 2],
    });
    ways.into()
}
