//! Landmarks on a map of addresses: the numbers of its blocks, and the space that is reserved.

use super::colors::NO_DATA;
use super::map::HeatmapHitTest;
use crate::data::{Binned, Indices, Subject};
use crate::drawing::{Inks, Shade};
use crate::geometry::CellBox;
use crate::plot::cells::rectangles;
use crate::plot::{Align, Painter};
use crate::style::{Settings, look};
use kurbo::{BezPath, Rect, Shape, Size, Vec2};
use std::{net::Ipv4Addr, ops::RangeInclusive, sync::Arc};

/// The special-purpose blocks of RFC 6890, and multicast.
const RESERVED: [([u8; 4], u32); 15] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 4),
    ([240, 0, 0, 0], 4),
];
pub const RESERVED_TINT: Shade = Shade::hex(0xf0e4c8, 0x3a3426);
const MAX_BLOCKS: u64 = 256;
/// In layout units: the air between a number and the sides of its block.
const PADDING: f64 = 2.0;
/// Where a number is tried, as shares of the room that is spare on each side. At the right it would run into that of
/// the next block, so those corners come last.
const CORNERS: [(f64, f64); 5] = [(-1., -1.), (-1., 1.), (0., 0.), (1., 1.), (1., -1.)];
/// Over a larger fraction of cells with data, a number needs an edge to be read.
const EDGED_FROM: f64 = 0.08;

/// The blocks that a map numbers.
#[derive(Clone, Copy, Debug)]
pub struct Blocks {
    /// The length of their prefix.
    bits: u32,
    /// The first octet that differs among the addresses in view.
    first_octet: usize,
    size: f64,
}

impl Blocks {
    /// The smallest whose numbers fit, where a cell has this size.
    pub fn choose(binned: &Binned, settings: &Settings, cell: Size, unit: f64) -> Option<Self> {
        let Indices { first, last } = binned.indices;
        let last = u32::try_from(last)
            .ok()
            .filter(|_| binned.subject == Subject::Addresses)?;
        let first_octet = ((first as u32 ^ last).leading_zeros() as usize / 8).min(3);
        let size = settings.legible(unit);
        let all = (2..=32 - 2 * binned.level.min(16))
            .rev()
            .step_by(2)
            .map(|bits| Self {
                bits,
                first_octet,
                size,
            });
        let mut fitting = all.filter(|blocks| {
            let side = (f64::from(1u32 << (32 - blocks.bits)) / binned.per_cell() as f64
                * cell.area())
            .sqrt();
            let count = blocks.numbers(binned).count() as u64;
            let width = settings.measure(&blocks.text(u32::MAX)) * size;
            count > 1 && count <= MAX_BLOCKS && width + 2.0 * PADDING * unit <= side
        });
        fitting.next()
    }

    /// The numbers of the blocks in view, counted from the start of the address space.
    fn numbers(self, binned: &Binned) -> RangeInclusive<u64> {
        binned.indices.first >> (32 - self.bits)..=binned.indices.last >> (32 - self.bits)
    }

    fn indices(self, number: u64) -> Indices {
        block(number << (32 - self.bits), self.bits)
    }

    /// The octets of an address that tell its block from the others.
    fn text(self, address: u32) -> String {
        let end = (self.bits as usize).div_ceil(8);
        let octets = &Ipv4Addr::from(address).octets()[self.first_octet.min(end - 1)..end];
        octets
            .iter()
            .map(u8::to_string)
            .collect::<Vec<_>>()
            .join(".")
    }

    /// An example for the legend, such as `1 = 1.0.0.0/8`.
    pub fn key(self, binned: &Binned) -> String {
        let second = self.indices(self.numbers(binned).start() + 1);
        let address = second.first as u32;
        format!(
            "{} = {}/{}",
            self.text(address),
            Ipv4Addr::from(address),
            self.bits
        )
    }

    /// The boxes of each block in view, with its text.
    fn each(self, map: &HeatmapHitTest) -> impl Iterator<Item = (Vec<CellBox>, String)> {
        self.numbers(&map.binned).filter_map(move |number| {
            let indices = self.indices(number);
            let boxes = map.cell_layout.boxes(map.binned.cells_of(indices)?);
            Some((boxes, self.text(indices.first as u32)))
        })
    }

    pub fn paint_borders(self, painter: &mut Painter, map: &HeatmapHitTest) {
        let outlines = self
            .each(map)
            .flat_map(|(boxes, _)| map.view.outline(&boxes));
        let borders = painter.around_marked_data(outlines.collect::<BezPath>(), 2.0 * painter.unit);
        painter.rules(
            borders.segments().filter_map(|side| side.as_line()),
            painter.unit,
            look::grid(),
        );
    }

    /// Each number takes the corner of its block where it hides the least data. `shades` are for those that lie on data,
    /// and for their edges.
    pub fn paint_numbers(
        self,
        painter: &mut Painter,
        map: &HeatmapHitTest,
        kinds: &[u8],
        shades: [Shade; 2],
    ) {
        let padding = PADDING * painter.unit;
        for (boxes, text) in self.each(map) {
            let extent = Size::new(painter.settings.measure(&text) * self.size, self.size);
            let room = map.view.rect(rectangles(&boxes)[0]).inset(-padding);
            let spare = (room.size() - extent) / 2.0;
            if spare.min_side() < 0.0 {
                continue;
            }
            let spots = CORNERS.map(|(x, y)| {
                Rect::from_center_size(
                    room.center() + Vec2::new(x * spare.width, y * spare.height),
                    extent,
                )
            });
            let free = spots
                .into_iter()
                .filter(|&spot| painter.is_free(spot.inset(0.9 * padding)))
                .take(2);
            let rated = free.map(|spot| (spot, Cover::of(map, kinds, spot)));
            // The usual corner is left only for a clear gain, so that the numbers stay in line.
            let best = rated.reduce(|best, next| {
                if next.1.weight < 0.5 * best.1.weight - 0.2 {
                    next
                } else {
                    best
                }
            });
            let Some((spot, cover)) = best else { continue };
            if cover.fraction < EDGED_FROM {
                painter.centred(&text, spot.center(), self.size, look::MUTED);
            } else {
                let shade = look::mixed(shades[0], shades[1], 0.25);
                let label = painter.label(&text, spot.center(), Align::Middle, self.size, shade);
                painter.put_edged(label, shades[1]);
            }
        }
    }
}

/// How much data lies under a number.
struct Cover {
    /// Of the cells there, the fraction that has a value.
    fraction: f64,
    /// Their sum, in which a cell at the top of the scale counts 1 and a low one next to nothing.
    weight: f64,
}

impl Cover {
    fn of(map: &HeatmapHitTest, kinds: &[u8], spot: Rect) -> Self {
        let corners = map
            .view
            .cell_at(spot.origin())
            .zip(map.view.cell_at((spot.x1, spot.y1).into()));
        let cells = corners
            .into_iter()
            .flat_map(|(min, max)| map.view.part(CellBox { min, max }).cells());
        let mut all = 0.0;
        let mut filled = 0.0;
        let mut weight = 0.0;
        for cell in cells {
            all += 1.0;
            if let Some(&kind) = map
                .cell_layout
                .number(cell)
                .and_then(|number| kinds.get(number as usize))
                && usize::from(kind) != NO_DATA
            {
                filled += 1.0;
                weight += 0.02 + (f64::from(kind) / NO_DATA as f64).powi(2);
            }
        }
        Self {
            fraction: filled / all,
            weight,
        }
    }
}

fn block(first: u64, bits: u32) -> Indices {
    Indices {
        first,
        last: first + (1 << (32 - bits)) - 1,
    }
}

/// The stretches of cells that hold only reserved addresses.
pub fn reserved_cells(binned: &Binned) -> Vec<RangeInclusive<u64>> {
    let mut stretches = Vec::new();
    for (octets, bits) in RESERVED {
        let Some(part) = binned
            .indices
            .part_of(block(u32::from_be_bytes(octets).into(), bits))
        else {
            continue;
        };
        let first = u128::from(part.first).div_ceil(binned.per_cell()) as u64;
        let end = ((u128::from(part.last) + 1) / binned.per_cell()) as u64;
        if first < end {
            stretches.push(first..=end - 1);
        }
    }
    stretches
}

/// Tints the reserved cells that have no value, except the `marked` ones.
pub fn paint_reserved(
    painter: &mut Painter,
    map: &HeatmapHitTest,
    kinds: &Arc<Vec<u8>>,
    marked: &[RangeInclusive<u64>],
) {
    let tint = painter.ink(RESERVED_TINT);
    for stretch in reserved_cells(&map.binned) {
        let is_near = |cells: &&RangeInclusive<u64>| {
            cells.start() <= stretch.end() && stretch.start() <= cells.end()
        };
        let marked: Arc<[_]> = marked.iter().filter(is_near).cloned().collect();
        for cells in map.cell_layout.boxes(stretch.clone()) {
            let cell_layout = map.cell_layout.clone();
            let kinds = kinds.clone();
            let marked = marked.clone();
            map.view.part(cells).fill_exactly(painter, move |cell| {
                let is_tinted = cell_layout.number(cell).is_some_and(|number| {
                    let is_empty = kinds
                        .get(number as usize)
                        .is_some_and(|&kind| usize::from(kind) == NO_DATA);
                    is_empty && !marked.iter().any(|cells| cells.contains(&number))
                });
                if is_tinted { tint } else { Inks::NONE }
            });
        }
    }
}
