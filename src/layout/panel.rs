//! A plot in its slot, with its heading, its footing, the names of its axes and the margin for its marks' texts.

use super::Page;
use super::arrangement::Arrangement;
use crate::plot::{Align, Constraints, Frame, Paragraph, PlotLayout};
use crate::style::{Canvas, Part, look};
use kurbo::{Insets, Point, Rect, Size, Vec2};

/// In layout units: under a heading or above a footing, and beside the name of an axis.
const TEXT_GAP: f64 = 12.0;
const AXIS_GAP: f64 = 7.0;
/// The name of the vertical axis stays upright up to this many ems.
const LONGEST_UPRIGHT: f64 = 3.0;

/// Panels that are measured for slots of one size.
pub struct Panels {
    fitted: Vec<MeasuredPanel>,
    /// The heights kept for headings and footings.
    above: f64,
    below: f64,
    axes: [Frame; 2],
    /// The width kept at the left of each row, for the name of the vertical axis.
    pub left: f64,
    /// The room that is kept around each plot's own gutter.
    around: Insets,
    pub breaks_a_word: bool,
}

struct MeasuredPanel {
    measured: PlotLayout,
    heading: Frame,
    footing: Frame,
}

#[derive(Debug)]
pub struct PlacedPanel {
    pub measured: PlotLayout,
    pub area: Rect,
    /// Its whole slot.
    pub slot: Rect,
    /// In the canvas's coordinates.
    pub texts: Frame,
}

impl Panels {
    /// A slot's height may be infinite. `margin` is kept free at the right of each plot.
    pub fn measure(page: &Page, arrangement: Arrangement, slot: Size, margin: f64) -> Self {
        let settings = &*page.settings;
        let unit = arrangement.unit;
        let is_natural = arrangement.canvas == Canvas::Natural;
        let room = Constraints {
            settings,
            size: Size::new(
                slot.width,
                slot.height.min(tallest(arrangement, slot.width)),
            ),
            unit,
            is_natural,
        };

        let down = axis_name(page, room, 1, 0.9 * room.size.min_side());
        let is_short = down.extent().width <= LONGEST_UPRIGHT * down.size;
        let down = if is_short {
            down.frame(Align::End, look::MUTED)
        } else {
            down.turned_frame(look::MUTED)
        };
        let left = down.size_and(AXIS_GAP * unit).width;
        let slot = Size::new(slot.width - left / arrangement.columns as f64, slot.height);
        let room = Constraints {
            size: Size::new(slot.width, room.size.height),
            ..room
        };

        let has_headings = !settings.style.plain && settings.has_room_for_text();
        let heading = |(number, panel): (usize, &super::Panel)| {
            let text = settings.style.panel_titles.get(number).map_or(
                if has_headings { &panel.heading } else { "" },
                String::as_str,
            );
            Paragraph::shrunk(
                settings,
                text,
                [look::HEADING * unit, look::SMALL * unit],
                slot.width,
                |text| text.lines.len() <= 1,
            )
        };
        // Headings share the size of the longest.
        let headings: Vec<Paragraph> = page.panels.iter().enumerate().map(heading).collect();
        let size = headings
            .iter()
            .map(|heading| heading.size)
            .fold(f64::INFINITY, f64::min);
        let breaks_a_word =
            headings.iter().any(|heading| heading.breaks_a_word) && slot.width < 100.0 * unit;
        let headings: Vec<Frame> = headings
            .into_iter()
            .map(|text| Paragraph { size, ..text }.frame(Align::Middle, look::TEXT))
            .collect();
        let footings: Vec<Frame> = page
            .panels
            .iter()
            .map(|panel| panel.plot.footing(room))
            .collect();
        let [above, below] = [&headings, &footings].map(|frames| {
            frames
                .iter()
                .map(|frame| frame.size_and(TEXT_GAP * unit).height)
                .fold(0.0, f64::max)
        });

        let across = axis_name(page, room, 0, 0.9 * slot.width).frame(Align::Start, look::MUTED);
        let axes = [across, down].map(|name| name.into_part(Part::Axes));
        let top = axes[0].size_and(AXIS_GAP * unit);
        let around = Insets::new(0.0, top.height, margin, 0.0);
        let height = (slot.height - above - below - around.y0).min(room.size.height);
        let room = Constraints {
            size: Size::new(slot.width - around.x_value(), height),
            ..room
        };
        let fit = |((panel, heading), footing): ((&super::Panel, _), _)| MeasuredPanel {
            measured: panel.plot.clone().measure(room),
            heading,
            footing,
        };
        let fitted = page
            .panels
            .iter()
            .zip(headings)
            .zip(footings)
            .map(fit)
            .collect();
        Self {
            fitted,
            above,
            below,
            axes,
            left,
            around,
            breaks_a_word,
        }
    }

    pub fn plots(&self) -> impl Iterator<Item = &PlotLayout> {
        self.fitted.iter().map(|fitted| &fitted.measured)
    }

    /// A plot with its gutter and the names of its axes, which may be longer than it is.
    fn body(&self, PlotLayout { size, gutter, .. }: &PlotLayout) -> Size {
        let names = Size::new(self.axes[0].size.width, self.axes[1].size.height);
        (*size + gutter.size()).max(names) + self.around.size()
    }

    /// What a slot holds besides a plot and its gutter.
    pub fn around(&self) -> Size {
        self.around.size() + Size::new(0.0, self.above + self.below)
    }

    /// The least slot that holds any of them.
    pub fn slot(&self) -> Size {
        let body = self
            .plots()
            .map(|measured| self.body(measured))
            .fold(Size::ZERO, Size::max);
        let text = self
            .fitted
            .iter()
            .map(|fitted| fitted.heading.size.width.max(fitted.footing.size.width))
            .fold(0.0, f64::max);
        Size::new(body.width.max(text), body.height + self.above + self.below)
    }

    /// Centres each in a slot with this top left corner, which may be the first of its row.
    pub fn place(
        mut self,
        corners: impl Iterator<Item = (Point, bool)>,
        is_plain: bool,
    ) -> Vec<PlacedPanel> {
        let size = self.slot();
        let fitted = std::mem::take(&mut self.fitted);
        let tallest_footing = fitted
            .iter()
            .map(|fitted| fitted.footing.size.height)
            .fold(0.0, f64::max);
        let place = |(
            MeasuredPanel {
                measured,
                heading,
                footing,
            },
            (corner, is_first),
        ): (MeasuredPanel, (Point, bool))| {
            let slot = Rect::from_origin_size(corner, size);
            let body = Rect::from_center_size(
                slot.center() + Vec2::new(0.0, self.above - self.below) / 2.0,
                self.body(&measured),
            );
            let origin = body.origin()
                + Vec2::new(
                    self.around.x0 + measured.gutter.x0,
                    self.around.y0 + measured.gutter.y0,
                );
            // Cells go on whole pixels, except that a plain plot of fractional ones stays exactly centred.
            let is_exact = is_plain && measured.size != measured.size.floor();
            let area = Rect::from_origin_size(
                if is_exact {
                    origin
                } else {
                    (origin + Vec2::new(0.499, 0.499)).floor()
                },
                measured.size,
            );

            let mut texts = Frame::default();
            let centred = |text: &Frame| {
                (area.center().x - text.size.width / 2.0)
                    .min(slot.x1 - text.size.width)
                    .max(slot.x0)
            };
            texts.add((centred(&heading), slot.y0), &heading);
            texts.add((centred(&footing), slot.y1 - tallest_footing), &footing);
            let [across, down] = &self.axes;
            texts.add(
                (
                    area.x0.min(body.x1 - self.around.x1 - across.size.width),
                    body.y0,
                ),
                across,
            );
            if is_first {
                texts.add(
                    (body.x0 - self.left, area.y0.min(body.y1 - down.size.height)),
                    down,
                );
            }
            PlacedPanel {
                measured,
                area,
                slot,
                texts,
            }
        };
        fitted.into_iter().zip(corners).map(place).collect()
    }
}

/// Where the height is free, a plot may be somewhat taller than the column is wide.
fn tallest(arrangement: Arrangement, width: f64) -> f64 {
    match arrangement.has_free_height() {
        false => f64::INFINITY,
        true if arrangement.panels > 1 => 1.2 * width,
        true => (1.6 * width)
            .min(1100.0 * arrangement.unit)
            .max(1.2 * width),
    }
}

fn axis_name(
    page: &Page,
    Constraints { settings, unit, .. }: Constraints,
    axis: usize,
    length: f64,
) -> Paragraph {
    let built_in = if settings.shows(Part::Axes, false) {
        page.axes[axis].as_str()
    } else {
        ""
    };
    let given = [&settings.style.x_label, &settings.style.y_label][axis];
    Paragraph::new(
        settings,
        given.as_deref().unwrap_or(built_in),
        (look::SMALL + 1.0) * unit,
        length,
    )
}
