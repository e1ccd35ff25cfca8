//! What colours the cells of a traversal: the visit order, chunks, or a query's waste.

use crate::diagnostic::message;
use crate::drawing::{Inks, Shade};
use crate::geometry::Query;
use crate::plot::Painter;
use crate::plot::cells::CellView;
use crate::style::Style;
use crate::style::look::{self, Shades};
use std::ops::RangeInclusive;

/// How many colours of a map chunks cycle through, and how many of a list at most.
pub const CYCLE: usize = 7;
const LONGEST_CYCLE: usize = 1000;
/// Of chunks that a query skips, and of those that it reads.
pub const SKIPPED: Shade = Shade::hex(0xe9ecf0, 0x262b33);
const READ: Shade = Shade::hex(0x94c6ee, 0x235c94);

#[derive(Clone, Debug)]
pub enum Shading {
    None,
    /// Over these indices.
    VisitOrder(Shades, RangeInclusive<u64>),
    Chunks {
        size: u64,
        query: Option<Query>,
        has_colors: bool,
    },
    /// The indices that a scan reads.
    Scan(RangeInclusive<u64>),
}

pub fn wasted() -> Shade {
    look::MUTED.faded(0.14)
}

/// How far through a range an index lies, from 0 to 1.
pub fn fraction(index: u64, range: &RangeInclusive<u64>) -> f64 {
    index.saturating_sub(*range.start()) as f64 / (range.end() - range.start()).max(1) as f64
}

impl Shading {
    /// The colours, of which [`kind`](Self::kind) picks one.
    pub fn shades(&self, style: &Style) -> Vec<Shade> {
        match self {
            Self::None => Vec::new(),
            Self::VisitOrder(shades, _) => (0..256)
                .map(|step| shades.at(f64::from(step) / 255.0))
                .collect(),
            Self::Scan(_) => vec![wasted()],
            Self::Chunks {
                has_colors: false, ..
            } => vec![SKIPPED, READ],
            Self::Chunks { .. } => {
                let shades = Shades::tints(style);
                let cycle = shades.listed().unwrap_or(CYCLE).min(LONGEST_CYCLE);
                [SKIPPED]
                    .into_iter()
                    .chain((0..cycle).map(|chunk| shades.nth(chunk, cycle)))
                    .collect()
            }
        }
    }

    pub fn kind(&self, index: u64, kinds: usize) -> Option<usize> {
        match self {
            Self::None => None,
            Self::VisitOrder(_, range) => {
                Some((fraction(index, range) * 255.0 + 0.5).min(255.0) as usize)
            }
            Self::Scan(range) => range.contains(&index).then_some(0),
            &Self::Chunks {
                size, ref query, ..
            } => {
                let chunk = index / size;
                Some(
                    if query
                        .as_ref()
                        .is_none_or(|query| query.reads_chunk(size, chunk))
                    {
                        1 + (chunk % (kinds - 1) as u64) as usize
                    } else {
                        0
                    },
                )
            }
        }
    }

    /// Colours the cells up to the index `walked`.
    pub fn paint(&self, painter: &mut Painter, view: CellView, walked: f64) {
        let inks: Vec<_> = self
            .shades(&painter.settings.style)
            .into_iter()
            .map(|shade| painter.ink(shade))
            .collect();
        if matches!(*self, Self::Chunks { size, .. } if (size as f64).sqrt() * view.cell < 1.0) {
            painter.note(message!("the chunks are smaller than a pixel, so each pixel shows one of many; narrow the window with --rows and --cols"));
        }
        if inks.is_empty() {
            return;
        }
        let shading = self.clone();
        let grows = matches!(self, Self::VisitOrder(..));
        view.fill(painter, move |cell| {
            let index = view.grid.index_of(cell);
            shading
                .kind(index, inks.len())
                .filter(|_| !grows || index as f64 <= walked)
                .map_or(Inks::NONE, |kind| inks[kind])
        });
    }
}
