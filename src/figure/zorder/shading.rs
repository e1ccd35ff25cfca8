//! What colours the cells of a traversal: the visit order, chunks, or a query's waste.

use crate::drawing::{Inks, Shade};
use crate::figure::cells::CellView;
use crate::figure::look::{self, Shades};
use crate::figure::page::{Page, Painter};
use crate::geometry::Query;
use std::ops::RangeInclusive;

/// How many colours chunks cycle through. Odd, so that aligned chunks do not line up in stripes.
const CYCLE: usize = 7;

#[derive(Clone)]
pub enum Shading {
    None,
    /// Over these indices.
    VisitOrder(Shades, RangeInclusive<u64>),
    Chunks(u64, Option<Query>),
    /// The indices that a scan reads.
    Scan(RangeInclusive<u64>),
}

pub fn wasted() -> Shade {
    look::MUTED.faded(0.14)
}

/// From 0 to 1.
pub fn share(index: u64, range: &RangeInclusive<u64>) -> f64 {
    index.saturating_sub(*range.start()) as f64 / (range.end() - range.start()).max(1) as f64
}

impl Shading {
    /// The colours, of which [`kind`](Self::kind) picks one.
    pub fn shades(&self, page: &Page) -> Vec<Shade> {
        match self {
            Self::None => Vec::new(),
            Self::VisitOrder(shades, _) => (0..256).map(|step| shades.at(f64::from(step) / 255.0)).collect(),
            Self::Scan(_) => vec![wasted()],
            Self::Chunks(..) => {
                let (shades, is_chosen) = (Shades::distinct(&page.style), page.style.color.is_some());
                let cycle = shades.listed().unwrap_or(CYCLE).min(if is_chosen { 1000 } else { CYCLE });
                let bright = (0..cycle).map(|chunk| shades.nth(chunk, cycle).faded(if is_chosen { 1.0 } else { 0.42 }));
                bright.clone().chain(bright.map(|shade| shade.faded(0.2))).collect()
            }
        }
    }

    pub fn kind(&self, index: u64, kinds: usize) -> Option<usize> {
        match self {
            Self::None => None,
            Self::VisitOrder(_, range) => Some((share(index, range) * 255.0 + 0.5).min(255.0) as usize),
            Self::Scan(range) => range.contains(&index).then_some(0),
            &Self::Chunks(size, query) => {
                let (chunk, cycle) = (index / size, kinds / 2);
                Some(
                    (chunk % cycle as u64) as usize
                        + if query.is_none_or(|query| query.reads_chunk(size, chunk)) { 0 } else { cycle },
                )
            }
        }
    }

    /// Colours the cells up to the index `walked`.
    pub fn paint(&self, painter: &mut Painter, view: CellView, walked: f64) {
        let inks: Vec<_> = self.shades(painter.page).into_iter().map(|shade| painter.ink(shade)).collect();
        if matches!(*self, Self::Chunks(size, _) if (size as f64).sqrt() * view.cell < 1.0) {
            painter.note("the chunks are smaller than a pixel, so each pixel shows one of many; narrow the window with --rows and --cols".into());
        }
        if inks.is_empty() {
            return;
        }
        let (shading, grows) = (self.clone(), matches!(self, Self::VisitOrder(..)));
        view.fill(painter, move |cell| {
            let index = view.grid.index_of(cell);
            shading
                .kind(index, inks.len())
                .filter(|_| !grows || index as f64 <= walked)
                .map_or(Inks::NONE, |kind| inks[kind])
        });
    }
}
