//! A guess and the option that says the same give one result.

use crate::support::cases;
use curvefig::{Bin, HeatmapFigure, Source, Style};
use proptest::{prelude::*, sample::select};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    Counter,
    Time,
    Address,
    /// The last address of a range.
    Last,
    Word,
    Whole,
    Fraction,
}
use Column::*;

const TABLES: [&[Column]; 11] = [
    &[Fraction],
    &[Address],
    &[Counter, Fraction],
    &[Time, Fraction],
    &[Time, Word, Whole],
    &[Word, Fraction],
    &[Address, Whole],
    &[Address, Fraction, Whole],
    &[Address, Word, Whole],
    &[Address, Last, Word],
    &[Word, Address],
];

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn an_option_given_as_it_was_guessed_changes_nothing(
        columns in select(&TABLES[..]),
        rows in prop::collection::vec((0..20u32, 1..99u32), 4..30),
        delimiter in select(&[',', ';', '\t', '|', ' '][..]),
        has_commas in any::<bool>(),
        titles in prop::option::weighted(0.7, select(&["", "측정 결과\n", "# made by a tool\n\n"][..])),
        encoding in select(&["utf-8", "utf-16le", "euc-kr"][..]),
        given in any::<[bool; 4]>(),
    ) {
        let decimal = if has_commas && delimiter != ',' && delimiter != ' ' && columns.len() > 1 {
            ','
        } else {
            '.'
        };
        let mut text = titles.map_or(String::new(), |titles| {
            let names = columns.iter().map(|column| format!("{column:?}"));
            titles.to_owned() + &names.collect::<Vec<_>>().join(&delimiter.to_string()) + "\n"
        });
        for (row, &(luck, number)) in rows.iter().enumerate() {
            let cell = |(place, column): (usize, &Column)| match column {
                Whole | Fraction if luck == 0 && row > 0 => {
                    if delimiter == ' ' { "NA" } else { "" }.into()
                }
                Address if luck == 1 && row > 0 => "unknown".into(),
                Address if luck == 2 && row > 0 => "2001:db8::1".into(),
                Counter => row.to_string(),
                Time => format!("2030-01-13T{:02}:{:02}:00", row / 6, row % 6 * 10),
                Address | Last => format!("{number}.{row}.0.{place}"),
                Word => ["서울", "Busan"][row % 2].into(),
                Whole => number.to_string(),
                Fraction => format!("{number}{decimal}25"),
            };
            let more = (luck == 3 && columns[0] == Address).then(|| "extra".into());
            text += &(columns
                .iter()
                .enumerate()
                .map(cell)
                .chain(more)
                .collect::<Vec<_>>()
                .join(&delimiter.to_string())
                + "\n");
        }
        let bytes = match encoding {
            "utf-16le" => format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            "euc-kr" => encoding_rs::EUC_KR.encode(&text).0.into(),
            _ => text.clone().into_bytes(),
        };

        let header = titles.map_or("none".into(), |titles| {
            (titles.lines().count() + 1).to_string()
        });
        let told = Source::new()
            .delimiter(given[0].then_some(delimiter))
            .decimal(given[1].then_some(decimal));
        let told = given[2]
            .then_some(encoding)
            .into_iter()
            .fold(told, Source::encoding);
        let told = told.header(given[3].then(|| header.parse().unwrap()));
        let read = |source: &Source| {
            let bins = HeatmapFigure::new()
                .bin(&bytes[..], source, &Style::new())
                .map_err(|error| error.to_string())?;
            Ok::<(_, _, Vec<Bin>), String>((bins.count, bins.missing, bins.cells().collect()))
        };
        let guessed = read(&Source::new());
        prop_assert!(guessed.is_ok(), "{:?} in {}", guessed, text);
        prop_assert_eq!(read(&told), guessed, "{}", text);
    }
}
