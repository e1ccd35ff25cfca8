//! What a frame changes.

use super::palette::CLEAR;
use std::ops::Range;

/// A frame's entries of the palette, row by row.
pub type Indices = Vec<u8>;

/// A rectangle of a frame, with what lies under it.
pub struct Patch {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub own: Indices,
    under: Indices,
}

impl Patch {
    /// The least that holds every change, and at least a pixel.
    pub fn new(frame: &[u8], under: &[u8], width: usize) -> Self {
        let rows = frame
            .chunks(width)
            .zip(under.chunks(width))
            .enumerate()
            .filter(|(_, (own, under))| own != under);
        let changes = rows.filter_map(|(row, (own, under))| {
            let mut differs = own.iter().zip(under).map(|(own, under)| own != under);
            Some((
                differs.clone().position(|is| is)?..differs.rposition(|is| is)? + 1,
                row..row + 1,
            ))
        });
        let join = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let (columns, rows) = changes
            .reduce(|a, b| (join(a.0, b.0), join(a.1, b.1)))
            .unwrap_or((0..1, 0..1));
        Self::within(columns, rows, frame, under, width)
    }

    pub fn within(
        columns: Range<usize>,
        rows: Range<usize>,
        frame: &[u8],
        under: &[u8],
        width: usize,
    ) -> Self {
        let cut = |all: &[u8]| {
            rows.clone()
                .map(|row| &all[row * width..][columns.clone()])
                .collect::<Vec<_>>()
                .concat()
        };
        Self {
            own: cut(frame),
            under: cut(under),
            columns,
            rows,
        }
    }

    /// Each pixel that differs from what lies under it.
    pub fn changes(&self) -> impl Iterator<Item = u8> {
        self.own
            .iter()
            .zip(&self.under)
            .filter(|(own, under)| own != under)
            .map(|(&own, _)| own)
    }

    /// Its pixels, some of them clear if they do not change: in the way that has the fewest runs.
    pub fn simplest(&self) -> Indices {
        let pairs = || self.own.iter().zip(&self.under);
        let bare: Indices = pairs()
            .map(|(&own, &under)| if own == under { CLEAR } else { own })
            .collect();
        let runs = |pixels: &Indices| {
            pixels
                .iter()
                .zip(&pixels[1..])
                .filter(|(a, b)| a != b)
                .count()
        };
        if 2 * runs(&bare) < runs(&self.own) {
            return bare;
        }
        let mut last = CLEAR;
        let unbroken = pairs().map(|(&own, &under)| {
            last = if own == under && own != last {
                CLEAR
            } else {
                own
            };
            last
        });
        [self.own.clone(), unbroken.collect()]
            .into_iter()
            .min_by_key(runs)
            .expect("two ways")
    }
}
