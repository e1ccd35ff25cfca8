//! Series of any step, zone and spelling land where a naive walk through the calendar puts them.

use crate::support::cases;
use curvefig::{Aggregate, Bin, HeatmapFigure, Source, Style};
use jiff::civil::{Date, DateTime, date};
use jiff::{SignedDuration, Span, Timestamp, tz::TimeZone};
use proptest::{prelude::*, sample::select};
use std::collections::BTreeMap;

const STEPS: [&str; 13] = [
    "1s", "5s", "1min", "15min", "20min", "1h", "6h", "1d", "7d", "14d", "1mo", "3mo", "1y",
];
const ZONES: [&str; 5] = [
    "UTC",
    "Asia/Seoul",
    "Europe/Berlin",
    "America/New_York",
    "Australia/Lord_Howe",
];
/// With their delimiters, and what `--time-format` they need. Some take several fields.
const SPELLINGS: [(&str, char, bool); 8] = [
    ("%FT%T%.f%:z", ',', false),
    ("%F %T%.f %z", ' ', false),
    ("%Y/%m/%d;%T%.f;%:z", ';', false),
    ("%b %-d, %Y %-I:%M:%S%.f\u{202f}%p %z", '\t', false),
    ("[%d/%b/%Y:%T%.f %z]", ' ', false),
    ("%Y. %-m. %-d. %-I:%M:%S%.f %p %:z", ' ', false),
    ("%G-W%V-%u %T%.f %z", ',', true),
    ("%a %b %e %T%.f %Y %z", ' ', true),
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Length(&'static str);

impl Length {
    fn span(self) -> Span {
        self.0.parse().unwrap()
    }

    fn rank(self) -> usize {
        STEPS.iter().position(|&own| own == self.0).unwrap()
    }

    fn seconds(self) -> f64 {
        let start = date(2001, 1, 1).at(0, 0, 0, 0);
        (start + self.span() * 48)
            .duration_since(start)
            .as_secs_f64()
            / 48.0
    }

    fn has_months(self) -> bool {
        self.rank() >= Length("1mo").rank()
    }

    /// The midnight, Monday or first of a month that is at or before a time.
    fn round(self, time: DateTime) -> DateTime {
        let is_round = |day: &Date| match self.0 {
            "7d" | "14d" => day.weekday() == jiff::civil::Weekday::Monday,
            "1mo" => day.day() == 1,
            "3mo" => day.day() == 1 && day.month() % 3 == 1,
            "1y" => day.day_of_year() == 1,
            _ => true,
        };
        time.date()
            .series(Span::new().days(-1))
            .find(is_round)
            .unwrap()
            .into()
    }
}

#[derive(Clone, Debug)]
struct Series {
    step: Length,
    zone: &'static str,
    /// Of each row: when it is meant to be, and when it is.
    rows: Vec<[Timestamp; 2]>,
}

prop_compose! {
    /// It starts shortly before a change of the clocks or at any other time, and has gaps.
    fn any_series()(
        step in select(&STEPS[..]).prop_map(Length),
        zone in select(&ZONES[..]),
        day in select(vec![(3, 9), (3, 28), (4, 6), (10, 26), (11, 2), (12, 28), (2, 28), (1, 1), (7, 15)]),
        second in prop_oneof![Just(0), (0..24i64).prop_map(|hour| 3600 * hour), 0..86_400i64],
        jitter in prop_oneof![Just(0.0), Just(0.02)],
        rows in prop::collection::vec((0..12, -1.0..1.0f64), 30..90),
    ) -> Series {
        let rules = TimeZone::get(zone).unwrap();
        let start = date(2030, day.0, day.1).at(0, 0, 0, 0) + SignedDuration::from_secs(second);
        let start = start.to_zoned_datetime(rules).unwrap();
        let row = |(number, (luck, share)): (usize, &(i32, f64))| {
            let meant = start.checked_add(step.span() * number as i64).unwrap().timestamp();
            let late = SignedDuration::from_millis((share * jitter * step.seconds() * 1000.0) as i64);
            (*luck > 0 || number % 3 > 0).then(|| [meant, meant + late])
        };
        Series { step, zone, rows: rows.iter().enumerate().filter_map(row).collect() }
    }
}

/// What a clock shows, or the time in UTC, so that either can be walked in plain steps.
fn face(time: Timestamp, zone: &TimeZone, is_wall: bool) -> DateTime {
    if is_wall {
        zone.to_datetime(time)
    } else {
        TimeZone::UTC.to_datetime(time)
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn each_row_lands_in_the_cell_that_a_walk_through_the_calendar_finds(
        series in any_series(),
        (format, delimiter, is_given) in select(&SPELLINGS[..]),
        is_backwards in any::<bool>(),
        shown_in in select(&[None, Some("file"), Some("own"), Some("-03:30")][..]),
        longer in prop_oneof![Just(0), 1..5usize],
        wrap in prop::option::of(select(&["1d", "7d", "1mo", "1y"][..]).prop_map(Length)),
        window in prop::option::of((0..29usize, 1..30usize)),
    ) {
        let Series {
            step: own,
            zone,
            rows,
        } = &series;
        let written_in = TimeZone::get(zone).unwrap();
        let line = |(number, [_, time]): (usize, &[Timestamp; 2])| {
            format!(
                "{}{delimiter}{}\n",
                time.to_zoned_datetime(written_in.clone()).strftime(format),
                1 + number * number
            )
        };
        let mut lines: Vec<String> = rows.iter().enumerate().map(line).collect();
        if is_backwards {
            lines.reverse();
        }

        let step = Length(STEPS[(own.rank() + longer).min(STEPS.len() - 1)]);
        let wrap = wrap.filter(|row| (1.0..=1440.0).contains(&(row.seconds() / step.seconds())));
        let shown_in = shown_in.map(|name| if name == "own" { zone } else { name });
        let rules = match shown_in {
            Some("-03:30") => TimeZone::fixed(jiff::tz::Offset::from_seconds(-12_600).unwrap()),
            _ => written_in.clone(),
        };
        let is_wall = wrap.is_some() || step.seconds() >= 86_400.0 || shown_in == Some("file");
        let faces: Vec<[DateTime; 2]> = rows
            .iter()
            .map(|row| row.map(|time| face(time, &rules, is_wall)))
            .collect();
        let window = window
            .map(|(first, more)| [first, first + more].map(|row| rows[row.min(rows.len() - 1)][1]));
        let moment = |time| face(time, &rules, shown_in == Some("file"));
        prop_assume!(window.is_none_or(|[from, to]| moment(from) <= moment(to)));

        let mut source = Source::new()
            .index_column("1".parse().ok())
            .step((longer > 0).then(|| step.0.parse().unwrap()));
        source = shown_in.into_iter().fold(source, Source::time_zone);
        source = is_given
            .then_some(format)
            .into_iter()
            .fold(source, Source::time_format);
        let range = window.map(|ends| {
            ends.map(|end| {
                end.to_zoned_datetime(written_in.clone())
                    .strftime("%FT%T%.f%:z")
                    .to_string()
            })
            .join("..")
        });
        let figure = HeatmapFigure::new()
            .aggregate(Aggregate::Sum)
            .window(range.map(|range| range.parse().unwrap()));
        let figure = figure.wrap(wrap.map(|row| row.0.parse().unwrap()));
        let bins = figure.bin(lines.concat().as_bytes(), &source, &Style::new());
        let bins =
            bins.map_err(|error| TestCaseError::fail(format!("{error} in {}", lines.concat())))?;
        prop_assert_eq!(bins.count, rows.len() as u128);
        let start_of = |bin: &Bin| match (is_wall, bin.first.parse::<Timestamp>()) {
            (false, Ok(time)) => face(time, &rules, false),
            _ => bin.first.trim_end_matches('Z').parse().unwrap(),
        };
        let found: Vec<(DateTime, f64)> = bins
            .cells()
            .map(|bin| (start_of(&bin), bin.value))
            .collect();

        let is_wanted = |number: &usize| {
            window.is_none_or(|[from, to]| {
                (moment(from)..=moment(to)).contains(&moment(rows[*number][1]))
            })
        };
        let wanted: Vec<usize> = (0..rows.len()).filter(is_wanted).collect();
        let value = |number: usize| (1 + number * number) as f64;
        prop_assert_eq!(
            found.iter().map(|cell| cell.1).sum::<f64>(),
            wanted.iter().map(|&number| value(number)).sum::<f64>()
        );

        // The steps of the calendar, walked from their start, and the cell of each row if it is taken at this time.
        let cells = |when: usize| {
            let earliest = faces.iter().map(|row| row[when]).min().unwrap();
            let start = match wrap {
                Some(_) if step == *own && step.rank() > Length("1d").rank() => {
                    Length(if step.has_months() { "1mo" } else { "1d" }).round(earliest)
                }
                Some(row) if !step.has_months() => row.round(earliest),
                _ if step.has_months() && (wrap.is_some() || step != *own) => step.round(earliest),
                _ if step != *own && step.rank() >= Length("1d").rank() => step.round(earliest),
                _ => earliest,
            };
            let mut cells = BTreeMap::new();
            for &number in &wanted {
                let first = (faces[number][when].duration_since(start).as_secs_f64()
                    / step.seconds()) as i64
                    - 2;
                let starts = (first.max(0)..).map(|count| start + step.span() * count);
                *cells
                    .entry(
                        starts
                            .take_while(|&start| start <= faces[number][when])
                            .last()
                            .unwrap(),
                    )
                    .or_insert(0.0) += value(number);
            }
            Vec::from_iter(cells)
        };
        let is_on_the_grid =
            faces.iter().all(|row| row[0].time() == faces[0][0].time()) || own.seconds() <= 900.0;
        let has_jitter = rows.iter().any(|row| row[0] != row[1]);
        if step != *own
            || (!has_jitter && is_on_the_grid && !(own.has_months() && faces[0][0].day() > 27))
        {
            prop_assert_eq!(found, cells(1));
        } else if own.seconds() >= 86_400.0 || own.seconds() <= 900.0 && faces.is_sorted() {
            // Neither jitter nor summer time merges two rows, and each is within a step of its cell's start.
            let mut rows = found.iter().zip(&wanted);
            let is_apart = rows.all(|(&(start, sum), &number)| {
                let share = faces[number][1].duration_since(start).as_secs_f64() / own.seconds();
                sum == value(number) && (-0.2..1.02).contains(&share)
            });
            prop_assert!(
                is_apart && found.len() == wanted.len(),
                "{:?} in {}",
                found,
                lines.concat()
            );
        }
    }
}
