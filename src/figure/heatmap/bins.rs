//! A heatmap's cells as a value.

use super::{HeatmapFigure, advice};
use crate::data::{Apart, Binned, ByteView, CellLayout, Extreme, Subject, percentile};
use crate::diagnostic::Note;
use crate::error::{Result, require};
use crate::geometry::Cell;
use std::{fmt, sync::Arc};

/// Data that is gathered into cells, to ask about or to draw. Cheap to clone.
///
/// ```
/// use curvefig::{HeatmapFigure, Source, Style};
///
/// let table = "day,sales\n2030-01-01,5\n2030-01-02,NA\n2030-01-03,9\n";
/// let bins = HeatmapFigure::new().bin(table.as_bytes(), &Source::new(), &Style::new())?;
/// assert_eq!(bins.top(1, None)?[0].first, "2030-01-03T00:00:00");
/// assert_eq!(bins.gaps().count(), 1);
/// # Ok::<(), curvefig::Error>(())
/// ```
#[derive(Clone)]
pub struct Bins {
    /// How many values were read, in the window or not. A block of addresses counts its length.
    pub count: u128,
    /// How many entries were missing, such as NaN.
    pub missing: u128,
    /// The least finite value read.
    pub min: Option<f64>,
    /// The greatest finite value read.
    pub max: Option<f64>,
    /// The sum of the finite values read. For entropy, these three are of the blocks' entropies.
    pub sum: f64,
    /// The order of the grid.
    pub order: u32,
    /// How many indices a cell holds. They are consecutive, except in a matrix.
    pub per_cell: u128,
    pub(crate) binned: Arc<Binned>,
    pub(super) cell_layout: Arc<CellLayout>,
    /// The name of the input's file.
    pub(crate) name: String,
}

/// A cell that has a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bin {
    /// Where it is drawn.
    pub cell: Cell,
    /// The first index that it holds, as the data writes it: `4096`, `192.0.2.0`, `0x4000` or `2014-11-02T01:00:00`.
    pub first: String,
    /// The last one.
    pub last: String,
    /// What it shows.
    pub value: f64,
}

/// A run of empty cells between two that have a value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// Its first index, written as a [`Bin`]'s.
    pub first: String,
    /// Its last one.
    pub last: String,
}

impl From<Bins> for Vec<Bins> {
    fn from(bins: Bins) -> Self {
        vec![bins]
    }
}

impl Bins {
    pub(super) fn new(mut binned: Binned, figure: &HeatmapFigure, name: &str) -> Result<Self> {
        binned.notes.extend(advice::notes(&binned, figure.wrap));
        Self::laid_out(Arc::new(binned), figure, name)
    }

    /// Lays cells out as a figure says.
    pub(crate) fn laid_out(
        binned: Arc<Binned>,
        figure: &HeatmapFigure,
        name: &str,
    ) -> Result<Self> {
        let cell_layout = CellLayout::new(
            &binned,
            figure.layout.unwrap_or_default(),
            figure.wrap,
            figure.transpose,
        )?;
        let totals = binned.totals;
        let [min, max] = [totals.min, totals.max].map(|end| end.is_finite().then_some(end));
        let count = totals.count;
        let missing = totals.missing;
        let sum = totals.sum;
        let order = binned.order;
        let per_cell = binned
            .matrix
            .map_or(binned.per_cell(), |matrix| u128::from(matrix.pool).pow(2));
        Ok(Self {
            count,
            missing,
            min,
            max,
            sum,
            order,
            per_cell,
            binned,
            cell_layout: Arc::new(cell_layout),
            name: name.into(),
        })
    }

    /// What was read, and what was assumed.
    pub fn notes(&self) -> &[Note] {
        &self.binned.notes
    }

    /// Each cell that has a value, in index order.
    pub fn cells(&self) -> impl Iterator<Item = Bin> {
        self.binned.filled().map(|(number, _)| self.bin(number))
    }

    /// In index order.
    pub fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.binned
            .gaps()
            .map(|cells| self.binned.ends_of(cells))
            .map(|[first, last]| Gap { first, last })
    }

    /// The `count` highest peaks, highest first. Ties go to the lower index. Fails for classes of bytes.
    ///
    /// Peaks are more than `apart` apart along the curve, so one event is listed once. That is a number of cells, `None`
    /// for the default, or an [`Apart`].
    pub fn top(&self, count: usize, apart: impl Into<Apart>) -> Result<Vec<Bin>> {
        Ok(self
            .peaks(Extreme::Highest, count, apart.into())?
            .into_iter()
            .map(|number| self.bin(number))
            .collect())
    }

    /// The lowest peaks, found as [`top`](Self::top) finds the highest.
    pub fn bottom(&self, count: usize, apart: impl Into<Apart>) -> Result<Vec<Bin>> {
        Ok(self
            .peaks(Extreme::Lowest, count, apart.into())?
            .into_iter()
            .map(|number| self.bin(number))
            .collect())
    }

    /// The value below which this many percent of the finite cells lie, interpolated between the two nearest.
    pub fn percentile(&self, percent: f64) -> Option<f64> {
        percentile(&[&self.binned], percent, f64::NEG_INFINITY)
            .filter(|_| (0.0..=100.0).contains(&percent))
    }

    pub(super) fn peaks(&self, extreme: Extreme, count: usize, apart: Apart) -> Result<Vec<u64>> {
        require!(
            count == 0 || self.binned.subject != Subject::Bytes(ByteView::Class),
            "--top and --bottom conflict with classes of bytes; use `--bytes value` or entropy"
        );
        Ok(self
            .binned
            .peaks(extreme, count, self.binned.cells_in(apart)?))
    }

    fn bin(&self, number: u64) -> Bin {
        let [first, last] = self.binned.ends_of(number..=number);
        Bin {
            cell: self.cell_layout.cell(number),
            first,
            last,
            value: self.binned.value(number),
        }
    }
}

impl fmt::Debug for Bins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Bins")
            .field("count", &self.count)
            .field("order", &self.order)
            .finish_non_exhaustive()
    }
}
