//! What the numbers along one axis mean, and how users write them.

use crate::data::Times;
use crate::data::text::{Time, TimeFormat};
use crate::data::timeline::Clock;
use crate::diagnostic::message;
use crate::error::{Result, expected};
use crate::spelling::Coordinate;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dimension {
    /// The name of its column, which may be empty.
    pub name: String,
    pub unit: Unit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Unit {
    #[default]
    Number,
    Longitude,
    Latitude,
    /// Microseconds in UTC. A float holds them exactly from 1685 to 2255.
    Time {
        clock: Clock,
        /// The column's own format, as `--time-format` takes it.
        format: String,
        /// Whether some of its times are not at midnight.
        has_clocks: bool,
    },
}

impl Dimension {
    /// A coordinate that a user wrote, as its least and its greatest value. They differ for a day or a month.
    pub fn parse(&self, text: &str) -> Result<[f64; 2]> {
        let text = text.trim().replace('−', "-");
        let Unit::Time {
            clock,
            format,
            has_clocks,
        } = &self.unit
        else {
            let number = text.parse().ok().filter(|number: &f64| !number.is_nan());
            return number.map(|number| [number + 0.0; 2]).ok_or_else(|| {
                expected(
                    &text,
                    message!("a coordinate"),
                    message!("a number, as in -92.5"),
                )
            });
        };
        let in_own_format = TimeFormat::named(format)
            .ok()
            .and_then(|format| format.read(&text));
        let period = match (Times::of(&text), in_own_format) {
            (Ok(Some(period)), _) => period,
            (_, Some(time)) => Times {
                from: time,
                until: time.later(1).unwrap_or(time),
            },
            _ if let Some(year) = whole_year(&text) => year,
            (outcome, None) => {
                outcome?;
                return Err(expected(
                    &text,
                    message!("a coordinate"),
                    message!("a time as in 2030-01-08 or 2030-01-08T09:30"),
                ));
            }
        };
        let first = clock.place(period.from).microseconds;
        let last = clock.place(period.until).microseconds - 1;
        // Among dates, a date is a point.
        let last = if *has_clocks {
            last
        } else {
            clock
                .place(midnight_of(clock.show(Time::at(last))))
                .microseconds
                .max(first)
        };
        Ok([first as f64, last as f64])
    }

    /// A value as answers give it.
    pub fn coordinate(&self, value: f64) -> Coordinate {
        match &self.unit {
            Unit::Time { clock, .. } => {
                Coordinate::Time(clock.show(Time::at(value as i64)).to_string())
            }
            _ => Coordinate::Number(value),
        }
    }

    /// A value with no more digits than tell it from another that is `step` away.
    pub fn rounded(&self, value: f64, step: f64) -> Coordinate {
        if self.is_time() {
            let units = [86_400e6, 3600e6, 60e6, 1e6, 1e3];
            let unit = units.into_iter().find(|&unit| unit <= step).unwrap_or(1.0);
            let ahead = self.wall_time(value).microseconds as f64 - value;
            return self.coordinate(((value + ahead) / unit).round() * unit - ahead);
        }
        let digits = (value.abs().log10().floor() - step.log10().floor()).clamp(0.0, 16.0) as usize;
        let short = if value.abs() < step / 2.0 {
            Ok(0.0)
        } else {
            format!("{value:.digits$e}").parse()
        };
        Coordinate::Number(short.unwrap_or(value))
    }

    pub fn is_time(&self) -> bool {
        matches!(self.unit, Unit::Time { .. })
    }

    /// What the axis's clock shows at a value, with no offset.
    pub fn wall_time(&self, value: f64) -> Time {
        match &self.unit {
            Unit::Time { clock, .. } => Time::at(clock.show(Time::at(value as i64)).microseconds),
            _ => Time::at(value as i64),
        }
    }

    /// The inverse of [`wall_time`](Self::wall_time).
    pub fn value_at(&self, wall: Time) -> f64 {
        match &self.unit {
            Unit::Time { clock, .. } => clock.place(wall).microseconds as f64,
            _ => wall.microseconds as f64,
        }
    }
}

fn midnight_of(time: Time) -> Time {
    crate::data::Step::DAY.floor(time)
}

/// All the times of a year that is written alone, as in `2030`.
fn whole_year(text: &str) -> Option<Times> {
    let [first, last] =
        ["01", "12"].map(|month| Times::of(&format!("{text}-{month}")).ok().flatten());
    let year = Times {
        from: first?.from,
        until: last?.until,
    };
    (text.len() == 4).then_some(year)
}
