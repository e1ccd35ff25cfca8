//! The time of day as people write it, with AM or PM and an offset. Its parts may stand in fields of their own.

use super::is_space;

pub const SECOND: i64 = 1_000_000;
pub const HOUR: i64 = 3600 * SECOND;
pub const DAY: i64 = 24 * HOUR;

/// Microseconds since midnight, and seconds ahead of UTC.
pub type OfDay = (i64, Option<i32>);

/// What may stand between the parts of a time.
#[inline]
pub fn is_seam(letter: char) -> bool {
    matches!(letter, ' ' | ',' | ';' | '|' | '"')
        || (!letter.is_ascii_graphic() && is_space(letter))
}

/// All that follows a date. Nothing is midnight, and meters end a day at hour 24.
#[inline(always)]
pub fn after_date(text: &str) -> Option<OfDay> {
    let mut rest = Rest(match text.as_bytes() {
        [b'T' | b' ', b'0'..=b'9', ..] => &text[1..],
        _ => text.trim_start_matches(|letter| {
            matches!(letter, 'T' | '.' | ':' | '_') || is_seam(letter)
        }),
    });
    let seam = &text[..text.len() - rest.0.len()];
    if rest.0.is_empty() || seam.is_empty() {
        return rest.0.is_empty().then_some((0, None));
    }
    // Korean puts AM and PM first.
    let is_pm = rest.half_of_day();
    let mut since = rest.number()? * HOUR;
    if rest.take("시") {
        for (name, unit) in [("분", 60 * SECOND), ("초", SECOND)] {
            let mut next = Rest(rest.0.trim_start());
            if let Some(count) = next.number().filter(|&count| count < 60 && next.take(name)) {
                (since, rest) = (since + count * unit, next);
            }
        }
    } else if rest.take(":") {
        since += rest.number().filter(|&minutes| minutes < 60)? * 60 * SECOND;
        if rest.take(":") {
            since +=
                rest.number().filter(|&seconds| seconds <= 60)?.min(59) * SECOND + rest.fraction();
        }
    } else if rest.0.is_empty() && !seam.ends_with([' ', 'T']) {
        // The end of 1.2.30.4 is no hour.
        return None;
    }
    let since = in_half(since, is_pm).filter(|&since| since <= DAY)?;
    if rest.0.is_empty() {
        Some((since, None))
    } else {
        after_clock(since, rest.0)
    }
}

/// All that follows a clock.
pub fn after_clock(since: i64, text: &str) -> Option<OfDay> {
    let mut rest = Rest(text.trim_matches(is_seam));
    let since = in_half(since, rest.half_of_day())?;
    let offset = match rest.0 {
        "" => None,
        // Most other such names stand for several zones.
        "KST" | "JST" => Some(9 * 3600),
        text => Some(offset(text)?),
    };
    Some((since, offset))
}

fn in_half(since: i64, is_pm: Option<bool>) -> Option<i64> {
    match is_pm {
        None => Some(since),
        Some(false) => (since < 13 * HOUR).then_some(since % (12 * HOUR)),
        Some(true) => (since < DAY).then_some(since % (12 * HOUR) + 12 * HOUR),
    }
}

/// Seconds ahead of UTC, from `Z`, `+09`, `+0900`, `+09:00` or `GMT+9`.
pub fn offset(text: &str) -> Option<i32> {
    let mut rest = Rest(text);
    if ["Z", "UTC", "GMT"].iter().any(|name| rest.take(name)) && rest.0.is_empty() {
        return Some(0);
    }
    let sign = if rest.take("+") {
        1
    } else {
        (rest.take("-") || rest.take("−")).then_some(-1)?
    };
    let mut seconds = rest.number().filter(|&hours| hours <= 25)? * 3600;
    for unit in [60, 1] {
        if rest.take(":") || rest.0.len() >= 2 {
            seconds += rest.number().filter(|&count| count < 60)? * unit;
        }
    }
    rest.0.is_empty().then_some(sign * seconds as i32)
}

/// What is yet to be read.
struct Rest<'a>(&'a str);

impl Rest<'_> {
    #[inline(always)]
    fn take(&mut self, start: &str) -> bool {
        self.0
            .strip_prefix(start)
            .map(|rest| self.0 = rest)
            .is_some()
    }

    /// Takes a number of one or two digits.
    #[inline(always)]
    fn number(&mut self) -> Option<i64> {
        let (number, len) = match *self.0.as_bytes() {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => (10 * (tens - b'0') + (ones - b'0'), 2),
            [ones @ b'0'..=b'9', ..] => (ones - b'0', 1),
            _ => return None,
        };
        self.0 = &self.0[len..];
        Some(number.into())
    }

    /// In microseconds.
    #[inline]
    fn fraction(&mut self) -> i64 {
        let [b'.' | b',', digits @ ..] = self.0.as_bytes() else {
            return 0;
        };
        let digits = &digits[..digits
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count()];
        self.0 = &self.0[1 + digits.len()..];
        digits
            .iter()
            .zip([100_000, 10_000, 1000, 100, 10, 1])
            .map(|(digit, unit)| i64::from(digit - b'0') * unit)
            .sum()
    }

    /// Whether it is the afternoon, if that is said.
    #[inline(always)]
    fn half_of_day(&mut self) -> Option<bool> {
        const HALVES: [&str; 6] = ["AM", "PM", "a.m.", "p.m.", "오전", "오후"];
        self.0
            .as_bytes()
            .first()
            .filter(|&&first| first >= b'A' && first != b'Z')?;
        let half = HALVES.iter().position(|half| {
            self.0
                .get(..half.len())
                .is_some_and(|own| own.eq_ignore_ascii_case(half))
        })?;
        self.0 = self.0[HALVES[half].len()..].trim_start_matches(is_seam);
        Some(half % 2 == 1)
    }
}
