//! Each cell has the colour of its values.

use crate::support::{cases, json, lines, png, run, svg};
use curvefig::{
    Aggregate, Colors, Grid, HeatmapFigure, IndexRange, Layout, Norm, Size, Source, Style,
};
use proptest::prelude::*;
use serde_json::json;

const NO_DATA: [u8; 4] = [0xe9, 0xec, 0xef, 255];
const PAST_THE_END: [u8; 4] = [255; 4];

/// The colour of each cell of a plain heatmap, in Z order.
fn cells(options: &str, input: impl AsRef<[u8]> + Copy) -> Vec<[u8; 4]> {
    let order = json(&format!("heatmap {options}"), input)["order"]
        .as_u64()
        .unwrap() as u32;
    let image = png(
        &format!("heatmap --plain --size {} {options}", 1 << order),
        input,
    );
    Grid::new(order, Layout::Z)
        .unwrap()
        .cells()
        .map(|cell| image[(cell.col, cell.row)].0)
        .collect()
}

#[test]
fn missing_values_keep_their_place_and_their_own_colour() {
    let [one, two, three, _] = cells("", "1\n2\n3")[..] else {
        panic!()
    };
    for missing in ["NaN", "NA", "null", "-", ""] {
        assert_eq!(
            cells("", &format!("1\n{missing}\n2\n3")),
            [one, NO_DATA, two, three]
        );
    }
    assert_eq!(cells("", "NA\n1\n\n3"), [NO_DATA, one, NO_DATA, three]);
    assert_eq!(cells("", "1\ninf\n-inf\n3"), [one, three, one, three]);
    assert_eq!(cells("", "5\n5\n5\n5"), [two; 4]);
    assert_eq!(
        cells("", "0 0 0 0 0")
            .iter()
            .map(|&cell| cell == PAST_THE_END)
            .collect::<Vec<_>>(),
        (0..16).map(|index| index > 4).collect::<Vec<_>>()
    );

    let log = cells("--norm log", "0\n1\n10\n100");
    assert!(log[1..] == [one, two, three] && ![one, NO_DATA].contains(&log[0]));
    assert!(
        run("heatmap --norm log --json", "0\n1\n10\n100")
            .errors
            .contains("1 cell at or below 0")
    );
}

#[test]
fn the_bar_has_the_true_range() {
    let spike = format!("0\n9\n{}", "0\n".repeat(62));
    for (options, input, range) in [
        ("", "1 / inf / -inf / 2", [1.0, 2.0]),
        ("--norm log", "0 / 1 / 10 / 100", [1.0, 100.0]),
        ("", "t;v / 0;0,665 / 1;0,77", [0.665, 0.77]),
        ("--order 1", &spike, [0.0, 0.5625]),
        ("--order 1 --aggregate max", &spike, [0.0, 9.0]),
        ("--min -1 --norm symlog", "1 / 2", [-1.0, 2.0]),
    ] {
        assert_eq!(
            json(&format!("heatmap {options}"), lines(input))["range"],
            json!(range)
        );
    }
    let close = svg("heatmap", "1000.001\n1000.004");
    assert!(
        ["1,000.001", "1,000.002", "1,000.003", "1,000.004"]
            .iter()
            .all(|tick| close.contains(&format!("aria-label=\"{tick}\"")))
    );
}

#[test]
fn addresses_land_where_other_maps_put_them() {
    let image = png("heatmap --order 12 --plain", "8.8.8.8");
    let inked: Vec<_> = image
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 != NO_DATA)
        .map(|(x, y, _)| (x, y))
        .collect();
    assert_eq!((image.dimensions(), inked), ((4096, 4096), vec![(0, 546)]));
}

#[test]
fn scattered_addresses_each_show() {
    let addresses: String = (0..3000)
        .map(|number| format!("{}.{}.0.1\n", number * 7 % 256, number / 256 * 19))
        .collect();
    let image = png("heatmap --plain", addresses);
    assert_eq!(
        image.pixels().filter(|pixel| pixel.0 != NO_DATA).count(),
        3000 * 9
    );
}

#[test]
fn whole_blocks_cost_no_more_than_addresses() {
    assert_eq!(
        json("heatmap --order 10", "0.0.0.0/0\n".repeat(1_000_000))["range"],
        json!([4096e6, 4096e6])
    );
}

#[test]
fn bytes_show_their_commonest_class_and_their_entropy() {
    let classes = cells("--bytes class", b"\x00\x01A\x80\xff");
    assert_eq!(
        classes
            .iter()
            .collect::<std::collections::HashSet<_>>()
            .len(),
        6
    );
    assert_eq!(
        cells(
            "--bytes class --order 1",
            b"A\x00AB\xff\xff\x01\xff\x80\x81\x82\x83\x01\x02\x00\x03"
        ),
        [2, 4, 3, 1].map(|class| classes[class])
    );
    let blocks: Vec<u8> = [0; 256]
        .into_iter()
        .chain(0..=255)
        .chain((0..=255).map(|byte| byte % 4))
        .collect();
    let entropy = json("heatmap --bytes entropy", &blocks);
    assert_eq!(
        ["min", "max", "sum", "per_cell"].map(|key| entropy[key].as_f64().unwrap()),
        [0.0, 8.0, 10.0, 256.0]
    );
}

/// Checks the heatmap against the one of values that were aggregated by enumeration.
fn check(
    figure: HeatmapFigure,
    input: &str,
    source: &Source,
    entries: &[(u64, f64)],
    (aggregate, order, per_cell, len): (Aggregate, u32, u64, u64),
) {
    let cell = |cell: u64| {
        let values: Vec<f64> = entries
            .iter()
            .filter(|(index, _)| index / per_cell == cell)
            .map(|&(_, value)| value)
            .collect();
        match aggregate {
            _ if values.is_empty() => f64::NAN,
            Aggregate::Sum => values.iter().sum(),
            Aggregate::Mean => values.iter().sum::<f64>() / values.len() as f64,
            Aggregate::Min => values.into_iter().fold(f64::MAX, f64::min),
            Aggregate::Max => values.into_iter().fold(f64::MIN, f64::max),
            _ => values.len() as f64,
        }
    };
    let style = Style::new()
        .plain(true)
        .size(Size::longer_side(1 << order))
        .color("magma".parse::<Colors>().unwrap());
    let expected = HeatmapFigure::new()
        .draw((0..len.div_ceil(per_cell)).map(cell), &style)
        .unwrap();
    let heatmap = figure
        .aggregate(aggregate)
        .order(order)
        .norm(Norm::Linear)
        .read(input.as_bytes(), source, &style)
        .unwrap();
    assert_eq!(
        (heatmap.per_cell, heatmap.range),
        (per_cell.into(), expected.range)
    );
    assert!(heatmap.picture.to_image().unwrap() == expected.picture.to_image().unwrap());
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn tables_aggregate_as_enumeration_does(
        values in prop::collection::vec(prop::option::weighted(0.9, -99..99i32), 300..1000),
        aggregate in prop::sample::select(Aggregate::ALL),
        order in 0..4u32,
        window in prop::option::of(0..40u64),
        indexed in any::<bool>(),
    ) {
        let row = |(index, value): (usize, &Option<i32>)| {
            format!(
                "{index},{}\n",
                value.map_or("NA".into(), |value| value.to_string())
            )
        };
        let rows: Vec<String> = values.iter().enumerate().map(row).collect();
        let input: String = if indexed {
            rows.into_iter().rev().collect()
        } else {
            rows.concat()
        };
        let source = Source::new().index_column(indexed.then(|| "1".parse().unwrap()));
        let (first, last, space) =
            window.map_or((0, 1023, 1024), |first| (first, first + 200, 256));
        let entries = values
            .iter()
            .zip(0..)
            .filter(|&(_, index)| (first..=last).contains(&index));
        let entries: Vec<_> = entries
            .filter_map(|(value, index)| Some((index - first, f64::from((*value)?))))
            .collect();
        let figure =
            HeatmapFigure::new().window(window.map(|_| IndexRange::new(first..=last).unwrap()));
        check(
            figure,
            &input,
            &source,
            &entries,
            (
                aggregate,
                order,
                space >> (2 * order),
                window.map_or(values.len() as u64, |_| 201),
            ),
        );
    }

    #[test]
    fn ranges_of_addresses_aggregate_as_enumeration_does(
        ranges in prop::collection::vec(
            (
                0..1024u32,
                prop_oneof![Just(0), 0..700u32],
                1..4i32,
                prop_oneof![Just(1), Just(300)],
            ),
            1..8,
        ),
        aggregate in prop::sample::select(Aggregate::ALL),
        order in 0..5u32,
    ) {
        let address = |offset: u32| std::net::Ipv4Addr::from_bits((10 << 24) + offset);
        let times = |more: u32, times: usize| if more == 0 { times } else { 1 };
        let input: String = ranges
            .iter()
            .map(|&(first, more, value, n)| {
                format!("{}-{} {value}\n", address(first), address(first + more))
                    .repeat(times(more, n))
            })
            .collect();
        let entries = ranges.iter().flat_map(|&(first, more, value, n)| {
            (first..=first + more)
                .flat_map(move |index| vec![(index.into(), value.into()); times(more, n)])
        });
        let figure = HeatmapFigure::new().window("10.0.0.0/22".parse::<IndexRange>().unwrap());
        check(
            figure,
            &input,
            &Source::new(),
            &entries.collect::<Vec<_>>(),
            (aggregate, order, 1024 >> (2 * order), 1024),
        );
    }
}
