//! Fields, by exact area coverage in integers.
//!
//! The work follows the places where the ink changes. Each adds a step to a row of differences, whose running sum is the
//! colour. Between steps it is constant, and is painted as one span.

use super::light::{AsStored, FULL, GROUP, LINEAR, Light, Mixing};
use super::{Band, Pixel, Viewport, row_of};
use crate::bitmask::{Positions, bitmask, set_bits};
use crate::drawing::{Axis, Cells, Field, Ink, Inks, Lattice};
use kurbo::Rect;
use std::ops::Range;
use wide::i32x4;

/// Positions are in 256ths of a pixel.
const UNIT: i32 = 256;
/// A wide band is painted in parts of this many pixels, to stay in cache.
const PART: usize = 4096;
const GROUPS: usize = PART / GROUP + 64;

pub struct FieldPainter<'a> {
    field: &'a dyn Field,
    viewport: Viewport,
    lattice: Lattice,
    is_linear: bool,
    /// The colour of each ink.
    colors: Vec<Pixel>,
    lights: Vec<Light>,
}

pub struct Scratch {
    cells: Cells,
    /// Where each column of cells starts.
    edges: Vec<i32>,
    /// The columns at which the ink changes in one row of cells.
    changes: Positions,
    /// The change of colour at each pixel of a group, and at the first pixel after it.
    steps: Box<[[i32x4; GROUP + 1]; GROUPS]>,
    /// Whether each group has a step.
    stepped: [bool; GROUPS],
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            cells: Cells::new(),
            edges: Vec::new(),
            changes: Positions::default(),
            steps: vec![[i32x4::ZERO; GROUP + 1]; GROUPS]
                .try_into()
                .expect("of that length"),
            stepped: [false; GROUPS],
        }
    }
}

impl<'a> FieldPainter<'a> {
    pub fn new(
        field: &'a dyn Field,
        viewport: Viewport,
        colors: &[Pixel],
        on_opaque: bool,
    ) -> Self {
        let is_linear = field.is_hatching() && on_opaque;
        let lights = colors.iter().map(|&color| {
            if is_linear {
                LINEAR.light(color)
            } else {
                AsStored.light(color)
            }
        });
        let lattice = field.lattice(1.0 / viewport.scale);
        Self {
            field,
            viewport,
            lattice,
            is_linear,
            colors: colors.into(),
            lights: lights.collect(),
        }
    }

    pub fn paint(&self, area: Rect, band: &mut Band) {
        for left in (area.x0 as usize..area.x1 as usize).step_by(PART) {
            paint_part(
                self,
                Rect {
                    x0: left as f64,
                    x1: area.x1.min((left + PART) as f64),
                    ..area
                },
                band,
            );
        }
    }

    #[inline(always)]
    fn paint_part(
        &self,
        mixing: impl Mixing,
        part: Rect,
        Band {
            image,
            top,
            field: scratch,
            ..
        }: &mut Band,
    ) {
        let to_pixels = self.viewport.to_pixels();
        let exact = (to_pixels * self.field.area()).intersect(part);
        let Some(window) = self.field.inked(
            self.lattice.level,
            self.lattice.cells_in(to_pixels.inverse() * exact),
        ) else {
            return;
        };
        scratch.cells.load(self.field, self.lattice.level, window);

        let placed = |axis: Axis, shift: f64, Range { start, end }: Range<f64>| {
            let corner = start.floor();
            move |cell| {
                (((axis.edge(cell) * self.viewport.scale + shift)
                    .max(start)
                    .min(end)
                    - corner)
                    * f64::from(UNIT)
                    + 0.5) as i32
            }
        };
        let row_edge = placed(self.lattice.y, to_pixels.translation.y, exact.y0..exact.y1);
        scratch.edges.clear();
        scratch
            .edges
            .extend((window.min.x..window.max.x + 2).map(placed(
                self.lattice.x,
                to_pixels.translation.x,
                exact.x0..exact.x1,
            )));
        let is_pixel_wide = scratch
            .edges
            .iter()
            .zip(0..)
            .all(|(&edge, column)| edge == column * UNIT);

        let mut y = window.min.y;
        let mut changes_of = None;
        let mut has_steps = false;
        for row in 0..part.height() as i32 {
            let pixels = &mut row_of(image, (part.y0 as u32 - *top) as usize + row as usize)
                [part.x0 as usize..part.x1 as usize];
            let above = row * UNIT;
            let below = (row + 1) * UNIT;
            let is_inside =
                |below| y <= window.max.y && row_edge(y) <= above && below <= row_edge(y + 1);
            if is_pixel_wide && is_inside(below) {
                for (pixel, &ink) in pixels.iter_mut().zip(scratch.cells.row(y)) {
                    *pixel = match self.colors[usize::from(ink)] {
                        opaque @ [.., u8::MAX] => opaque,
                        _ => mixing.over(self.lights[usize::from(ink)], *pixel),
                    };
                }
            } else {
                for y in (y..=window.max.y).take_while(|&y| !has_steps && row_edge(y) < below) {
                    if changes_of.replace(y) != Some(y) {
                        find_changes(scratch.cells.row(y), &mut scratch.changes);
                    }
                    self.add_steps(
                        y,
                        (row_edge(y + 1).min(below) - row_edge(y).max(above)).max(0),
                        scratch,
                    );
                }
                // A tall row of cells needs the same steps again.
                has_steps = is_inside(below + UNIT);
                scratch.paint_steps(mixing, pixels, has_steps);
            }
            while y <= window.max.y && row_edge(y + 1) <= below {
                y += 1;
            }
        }
    }

    #[inline(always)]
    fn add_steps(
        &self,
        y: i64,
        height: i32,
        Scratch {
            cells,
            edges,
            changes,
            steps,
            stepped,
        }: &mut Scratch,
    ) {
        let inks = cells.row(y);
        let edges = &edges[..];
        let steps = &mut **steps;
        let mut before = [0; 4];
        for &column in changes.list() {
            let after = self.lights[usize::from(*inks.get(column as usize).unwrap_or(&Inks::NONE))];
            let edge = edges[column as usize] as u32;
            let pixel = (edge / UNIT as u32) as usize;
            let late = (edge % UNIT as u32) as i32 * height;
            let group = pixel / GROUP;
            let place = pixel % GROUP;
            for (place, weight) in [(place, UNIT * height - late), (place + 1, late)] {
                steps[group][place] += i32x4::from_array(std::array::from_fn(|channel| {
                    (after[channel] - before[channel]) * weight
                }));
            }
            stepped[group] = true;
            before = after;
        }
    }
}

/// Compiles all that is inlined into it once more for wider vectors, and chooses at run time.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn paint_part(painter: &FieldPainter, part: Rect, band: &mut Band) {
    if painter.is_linear {
        painter.paint_part(&*LINEAR, part, band)
    } else {
        painter.paint_part(AsStored, part, band)
    }
}

impl Scratch {
    #[inline(always)]
    fn paint_steps(&mut self, mixing: impl Mixing, pixels: &mut [Pixel], keep: bool) {
        let light = |sum: i32x4| (sum >> 16i32).to_array();
        let mut sum = i32x4::splat(UNIT * UNIT / 2);
        let mut done = 0;
        for (word, stepped) in self.stepped.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let groups = bitmask(|place| stepped[place]);
            if !keep {
                stepped.fill(false);
            }
            for place in set_bits(groups) {
                let group = 64 * word + place;
                let start = pixels.len().min(group * GROUP);
                cover(mixing, &mut pixels[done..start], light(sum));
                done = pixels.len().min(start + GROUP);
                let mut lights = [[0; 4]; GROUP];
                for (pixel, &step) in lights.iter_mut().zip(&self.steps[group]) {
                    sum += step;
                    *pixel = light(sum);
                }
                sum += self.steps[group][GROUP];
                match pixels[start..].first_chunk_mut() {
                    Some(whole) => mixing.over_all(&lights, whole),
                    None => pixels[start..]
                        .iter_mut()
                        .zip(lights)
                        .for_each(|(pixel, light)| *pixel = mixing.over(light, *pixel)),
                }
                if !keep {
                    self.steps[group] = [i32x4::ZERO; GROUP + 1];
                }
            }
        }
    }
}

#[inline(always)]
fn cover(mixing: impl Mixing, pixels: &mut [Pixel], light: Light) {
    match light[3] {
        0 => {}
        FULL => pixels.fill(mixing.over(light, [0; 4])),
        _ => pixels
            .iter_mut()
            .for_each(|pixel| *pixel = mixing.over(light, *pixel)),
    }
}

/// Lists the first column, those whose ink differs from the one before, and the end.
#[inline(always)]
fn find_changes(inks: &[Ink], changes: &mut Positions) {
    const STRIDE: usize = 64;
    changes.reset(inks.len());
    changes.push(0);
    let (after, rest) = inks[1..].as_chunks::<STRIDE>();
    for (number, (before, after)) in inks.as_chunks::<STRIDE>().0.iter().zip(after).enumerate() {
        let differing = bitmask(|place| before[place] != after[place]);
        if differing != 0 {
            changes.add::<8>((number * STRIDE) as u32 + 1, differing);
        }
    }
    for column in inks.len() - rest.len()..inks.len() {
        if inks[column] != inks[column - 1] {
            changes.push(column as u32);
        }
    }
    changes.push(inks.len() as u32);
}
