//! The one way from a file as it was saved to clean lines, fields and numbers.

mod blocks;
mod clock;
mod comment;
mod decode;
mod fields;
mod number;
mod plain_lines;
mod same_day;
mod short_decimal;
mod spaces;
mod spelling;
mod step;
mod summary;
mod time;

pub use blocks::Text;
pub use clock::offset;
pub use comment::is_comment;
pub use decode::{Charset, HEAD, encoding_named, looks_binary, peek, unzipped};
pub use fields::{Delimiter, Dialect, Records};
pub use number::{Decimal, Reading, currency_len, integer};
pub use plain_lines::Separators;
pub use same_day::SameDay;
pub use short_decimal::{ShortField, short_decimal};
pub use spaces::{folded, is_space, trimmed};
pub use spelling::{Missing, Spelling, UNITS, Usage, split_unit};
pub use step::Step;
pub use summary::{group_of_total, is_a_sum, is_summary, may_be_a_summary, may_name_a_total};
pub use time::{Time, TimeFormat};
