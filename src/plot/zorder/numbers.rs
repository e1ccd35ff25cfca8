//! Indices as text inside cells.

use crate::diagnostic::message;
use crate::drawing::Shade;
use crate::error::{Error, Result, require};
use crate::geometry::{Grid, Layout};
use crate::options::keywords;
use crate::plot::{Align, Painter};
use crate::spelling::quoted;
use crate::style::look;
use kurbo::{Point, Size, Vec2};

keywords! {
    /// How indices are written.
    #[derive(Default)]
    pub enum Notation as (message!("a notation")) {
        /// Base 10.
        #[default]
        Decimal = "decimal",
        /// Base 2, with row bits and column bits in different colours.
        Binary = "binary",
        /// Base 4, where each digit is a quadrant.
        Base4 = "base4",
    }
}

impl Notation {
    pub(crate) fn write(self, index: u64, order: u32) -> String {
        let digits = |bits: u32| {
            (0..(order * 2 / bits).max(1))
                .rev()
                .map(|place| char::from(b'0' + (index >> (place * bits)) as u8 % (1 << bits)))
                .collect()
        };
        match self {
            Self::Decimal => index.to_string(),
            Self::Binary => digits(1),
            Self::Base4 => digits(2),
        }
    }

    /// Refuses a number with a leading zero, such as `033`, which may be decimal or copied from a cell of the figure.
    pub(crate) fn check_unambiguous(self, place: &str) -> Result<()> {
        let (prefix, highest) = match self {
            Self::Decimal => return Ok(()),
            Self::Binary => ("0b", b'1'),
            Self::Base4 => ("0q", b'3'),
        };
        for number in place.split([',', ' ', '-', '–']) {
            let is_padded = number.len() > 1 && number.starts_with('0');
            if !is_padded || !number.bytes().all(|byte| byte.is_ascii_digit()) {
                continue;
            }
            require!(
                number.bytes().all(|digit| digit <= highest),
                "{text} starts with a zero, but is not {notation}; leave out the leading zeros",
                text = quoted(number),
                notation = self
            );
            return Err(Error::argument(message!(
                "{text} may be decimal or {notation}; write {prefix}{number} for {notation}, or leave out the leading zeros",
                notation = self,
                prefix,
                number,
                text = quoted(number)
            )));
        }
        Ok(())
    }

    /// An index in this notation, with its decimal value if that differs: `13`, or `031₄ = 13`.
    pub(crate) fn with_decimal(self, index: u64, order: u32) -> String {
        match self {
            Self::Decimal => index.to_string(),
            Self::Binary => format!("{}₂ = {index}", self.write(index, order)),
            Self::Base4 => format!("{}₄ = {index}", self.write(index, order)),
        }
    }
}

/// The colours of column bits and of row bits.
pub const BITS: [Shade; 2] = [look::BLUE, look::ORANGE];
/// The width of a digit and the height of a line, in ems.
const DIGIT: f64 = 0.64;
const LEADING: f64 = 1.15;

/// One type size for all of a grid's numbers. Long ones are broken into lines.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub size: f64,
    notation: Notation,
    grid: Grid,
    per_line: usize,
}

impl Numbers {
    /// The largest type, up to `most`, in which all indices up to `largest` fit `room`.
    pub fn new(
        notation: Notation,
        grid: Grid,
        largest: u64,
        room: Size,
        [most, legible]: [f64; 2],
    ) -> Self {
        let digits = notation.write(largest, grid.order()).len();
        let with = |lines: usize| {
            // Bits stay in their pairs, unless that would make a short number lopsided.
            let per_line = digits
                .div_ceil(lines)
                .next_multiple_of(if lines > 1 && digits > 6 { 2 } else { 1 });
            let size = most
                .min(room.width / (per_line.max(2) as f64 * DIGIT))
                .min(room.height / (lines as f64 * LEADING));
            Self {
                size,
                notation,
                grid,
                per_line,
            }
        };
        // A number that is broken reads worse, so only long ones are, and only for a clear gain.
        (2..=digits.div_ceil(5))
            .map(with)
            .fold(with(1), |best, next| {
                let is_cramped = best.size < 0.7 * most && next.size > 1.25 * best.size;
                if is_cramped || (best.size < legible && next.size >= legible) {
                    next
                } else {
                    best
                }
            })
    }

    pub fn extent(&self, index: u64) -> Size {
        let digits = self.notation.write(index, self.grid.order()).len();
        Size::new(
            digits.min(self.per_line) as f64 * DIGIT,
            digits.div_ceil(self.per_line) as f64 * LEADING,
        ) * self.size
    }

    /// Without a shade of its own, it has the colour of text, or those of row and column bits.
    pub fn paint(&self, painter: &mut Painter, index: u64, centre: Point, shade: Option<Shade>) {
        let text = self.notation.write(index, self.grid.order());
        let extent = self.extent(index);
        for start in (0..text.len()).step_by(self.per_line) {
            let line = &text[start..text.len().min(start + self.per_line)];
            let middle = centre
                + Vec2::new(
                    0.0,
                    ((start / self.per_line) as f64 + 0.5) * LEADING * self.size
                        - extent.height / 2.0,
                );
            if self.notation != Notation::Binary
                || self.grid.layout() == Layout::Hilbert
                || shade.is_some()
            {
                let size = self.size.min(extent.width / painter.settings.measure(line));
                painter.centred(line, middle, size, shade.unwrap_or(look::TEXT));
                continue;
            }
            for (place, digit) in line.char_indices() {
                let is_row_bit = if self.grid.layout() == Layout::Z {
                    (start + place) % 2 == 0
                } else {
                    start + place < text.len() / 2
                };
                let at = middle
                    + Vec2::new(
                        (place as f64 + 0.5) * DIGIT * self.size - extent.width / 2.0,
                        0.0,
                    );
                let label = painter.label(
                    &digit.to_string(),
                    at,
                    Align::Middle,
                    self.size,
                    BITS[usize::from(is_row_bit)],
                );
                painter.put_if_free(label);
            }
        }
    }
}
