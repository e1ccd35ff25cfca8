//! Fields, by exact area coverage in integers.
//!
//! The work follows the places where the ink changes: each adds a step to a row of differences, and the running sum of
//! those is constant, and painted as one span, between steps.

use super::{Band, Frame, Pixel, row_of};
use crate::drawing::{Axis, Cells, Field, Ink, Inks, Lattice};
use kurbo::Rect;
use palette::{LinSrgb, Srgb};
use std::{ops::Range, sync::LazyLock};

/// Positions are in 256ths of a pixel.
const UNIT: i32 = 256;
/// The brightest channel, with four bits more than a pixel has.
const FULL: i32 = 255 * 16;
/// A wide band is painted in parts of this many pixels, to stay in cache.
const PART: usize = 4096;

type Light = [i32; 4];

/// The scale on which colours are mixed.
struct Transfer {
    decode: [i32; 256],
    encode: [u8; 4096],
}

static AS_STORED: LazyLock<Transfer> = LazyLock::new(|| Transfer {
    decode: std::array::from_fn(|value| value as i32 * 16),
    encode: std::array::from_fn(|light| ((light + 8) / 16).min(255) as u8),
});

static LINEAR: LazyLock<Transfer> = LazyLock::new(|| Transfer {
    decode: std::array::from_fn(|value| {
        (Srgb::new(value as u8, 0, 0).into_linear::<f64>().red * f64::from(FULL)).round() as i32
    }),
    encode: std::array::from_fn(|light| {
        Srgb::<u8>::from_linear(LinSrgb::new(light as f64 / f64::from(FULL), 0.0, 0.0)).red
    }),
});

pub struct FieldPainter<'a> {
    field: &'a dyn Field,
    frame: Frame,
    lattice: Lattice,
    transfer: &'static Transfer,
    lights: Vec<Light>,
}

pub struct Scratch {
    cells: Cells,
    /// Where each column of cells starts.
    edges: Vec<i32>,
    /// The columns at which the ink changes in one row of cells.
    changes: Vec<u32>,
    steps: Vec<Light>,
    /// A bit for each pixel that has a step.
    stepped: Vec<u64>,
    spans: Vec<(Range<usize>, Light)>,
}

impl Scratch {
    pub fn new() -> Self {
        let (steps, stepped) = (Vec::new(), Vec::new());
        Self { cells: Cells::new(), edges: Vec::new(), changes: Vec::new(), steps, stepped, spans: Vec::new() }
    }
}

impl<'a> FieldPainter<'a> {
    pub fn new(field: &'a dyn Field, frame: Frame, colors: &[Pixel], on_opaque: bool) -> Self {
        // Premultiplied colours cannot be decoded, so linear light needs everything opaque.
        let linear = field.is_hatching() && on_opaque;
        let transfer: &Transfer = if linear { &LINEAR } else { &AS_STORED };
        let light = |&color: &Pixel| {
            let (plain, alpha) = (super::straight(color), i32::from(color[3]));
            [plain[0], plain[1], plain[2], 255].map(|channel| transfer.decode[usize::from(channel)] * alpha / 255)
        };
        Self {
            field,
            frame,
            lattice: field.lattice(1.0 / frame.scale),
            transfer,
            lights: colors.iter().map(light).collect(),
        }
    }

    pub fn paint(&self, area: Rect, band: &mut Band) {
        for left in (area.x0 as usize..area.x1 as usize).step_by(PART) {
            self.paint_part(Rect { x0: left as f64, x1: area.x1.min((left + PART) as f64), ..area }, band);
        }
    }

    fn paint_part(&self, part: Rect, Band { image, top, field: scratch, .. }: &mut Band) {
        let to_pixels = self.frame.to_pixels();
        let exact = (to_pixels * self.field.area()).intersect(part);
        let window = self.lattice.cells_in(to_pixels.inverse() * exact);
        scratch.cells.load(self.field, self.lattice.level, window);

        let place = |axis: &Axis, cell: i64, shift: f64, range: Range<f64>| {
            let position = (axis.edge(cell) * self.frame.scale + shift).max(range.start).min(range.end);
            ((position - range.start.floor()) * f64::from(UNIT) + 0.5) as i32
        };
        let row_edge = |y| place(&self.lattice.y, y, to_pixels.translation.y, exact.y0..exact.y1);
        scratch.edges.clear();
        scratch.edges.extend(
            (window.min.x..=window.max.x + 1)
                .map(|x| place(&self.lattice.x, x, to_pixels.translation.x, exact.x0..exact.x1)),
        );
        scratch.steps.resize(PART + 2, [0; 4]);
        scratch.stepped.resize(PART / 64 + 1, 0);

        let (mut y, mut changes_of, mut spans_of) = (window.min.y, None, None);
        for row in 0..part.height() as i32 {
            let (above, below) = (row * UNIT, (row + 1) * UNIT);
            // A tall row of cells gives the same spans again and again.
            let only = (y <= window.max.y && row_edge(y) <= above && below <= row_edge(y + 1)).then_some(y);
            if only.is_none() || only != spans_of {
                for y in (y..=window.max.y).take_while(|&y| row_edge(y) < below) {
                    if changes_of.replace(y) != Some(y) {
                        find_changes(scratch.cells.row(y), &mut scratch.changes);
                    }
                    self.add_steps(y, (row_edge(y + 1).min(below) - row_edge(y).max(above)).max(0), scratch);
                }
                scratch.sum_steps();
                spans_of = only;
            }
            while y <= window.max.y && row_edge(y + 1) <= below {
                y += 1;
            }
            let pixels = &mut row_of(image, part.y0 as usize - *top as usize + row as usize)[part.x0 as usize..];
            scratch.spans.iter().for_each(|(span, light)| self.cover(&mut pixels[span.clone()], *light));
        }
    }

    fn add_steps(&self, y: i64, height: i32, Scratch { cells, edges, changes, steps, stepped, .. }: &mut Scratch) {
        let (inks, mut before) = (cells.row(y), [0; 4]);
        for &column in changes.iter() {
            let after = self.lights[usize::from(*inks.get(column as usize).unwrap_or(&Inks::NONE))];
            let edge = edges[column as usize];
            let (pixel, late) = ((edge / UNIT) as usize, (edge % UNIT) * height);
            for (pixel, weight) in [(pixel, UNIT * height - late), (pixel + 1, late)] {
                steps[pixel] =
                    std::array::from_fn(|channel| steps[pixel][channel] + (after[channel] - before[channel]) * weight);
                stepped[pixel / 64] |= u64::from(weight != 0) << (pixel % 64);
            }
            before = after;
        }
    }

    #[inline]
    fn cover(&self, pixels: &mut [Pixel], light: Light) {
        let Transfer { decode, encode } = self.transfer;
        let encoded = |light: i32| encode[light as usize & 4095];
        if light[3] >= FULL {
            return pixels.fill(light.map(encoded));
        }
        let over = |under: Pixel| {
            std::array::from_fn(|channel| {
                encoded(light[channel] + decode[usize::from(under[channel])] * (FULL - light[3]) / FULL)
            })
        };
        for same in pixels.chunk_by_mut(|a, b| a == b) {
            same.fill(over(same[0]));
        }
    }
}

impl Scratch {
    /// Turns the steps into spans, and clears them.
    fn sum_steps(&mut self) {
        self.spans.clear();
        let (mut sum, mut start) = ([0; 4], 0);
        for (number, word) in self.stepped.iter_mut().enumerate() {
            while *word != 0 {
                let pixel = number * 64 + word.trailing_zeros() as usize;
                *word &= *word - 1;
                if sum[3] > 0 {
                    self.spans.push((start..pixel, sum.map(|channel: i32| (channel + UNIT * UNIT / 2) >> 16)));
                }
                let step = std::mem::take(&mut self.steps[pixel]);
                (sum, start) = (std::array::from_fn(|channel| sum[channel] + step[channel]), pixel);
            }
        }
    }
}

/// Lists the first column, those whose ink differs from the one before, and the end.
fn find_changes(inks: &[Ink], changes: &mut Vec<u32>) {
    const STRIDE: usize = 16;
    changes.clear();
    changes.push(0);
    let (before, _) = inks.as_chunks::<STRIDE>();
    let (after, rest) = inks[1..].as_chunks::<STRIDE>();
    for (number, (before, after)) in before.iter().zip(after).enumerate().filter(|(_, (before, after))| before != after)
    {
        let mut differing =
            (0..STRIDE).fold(0u32, |bits, place| bits | (u32::from(before[place] != after[place]) << place));
        while differing != 0 {
            changes.push((number * STRIDE) as u32 + 1 + differing.trailing_zeros());
            differing &= differing - 1;
        }
    }
    changes.extend(
        (inks.len() - rest.len()..inks.len())
            .filter(|&column| inks[column] != inks[column - 1])
            .map(|column| column as u32),
    );
    changes.push(inks.len() as u32);
}
