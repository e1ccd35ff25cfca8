use super::{BinRule, Chunks, PointLayout, PointTable, Sorting, holds};
use crate::geometry::{Cell, Grid, Layout};
use crate::seeded::cases;
use kurbo::{Point, Rect};
use proptest::prelude::*;

/// The rows of each chunk, by the formulas of the manual and a stable sort.
fn naive_chunks(points: &[Point], extent: Rect, sorting: Sorting) -> Vec<Vec<usize>> {
    let side = 2f64.powi(sorting.order as i32);
    let count = points.len() as u128;
    let key = |point: Point| {
        let (row, col) = match sorting.bins {
            BinRule::Linear => {
                let row = ((extent.y1 - point.y) / (extent.y1 - extent.y0) * side).floor();
                let col = ((point.x - extent.x0) / (extent.x1 - extent.x0) * side).floor();
                (
                    (row as u64).min(side as u64 - 1),
                    (col as u64).min(side as u64 - 1),
                )
            }
            BinRule::Rank => {
                let above = points.iter().filter(|other| other.y > point.y).count() as u128;
                let left = points.iter().filter(|other| other.x < point.x).count() as u128;
                (
                    (above * side as u128 / count) as u64,
                    (left * side as u128 / count) as u64,
                )
            }
        };
        let layout = if sorting.layout == PointLayout::Z {
            Layout::Z
        } else {
            Layout::Hilbert
        };
        Grid::new(sorting.order, layout)
            .unwrap()
            .index(Cell {
                row: row as u32,
                col: col as u32,
            })
            .unwrap()
    };
    let mut rows: Vec<usize> = (0..points.len()).collect();
    match sorting.layout {
        PointLayout::Input => {}
        PointLayout::X => rows.sort_by(|&a, &b| {
            (points[a].x, points[a].y)
                .partial_cmp(&(points[b].x, points[b].y))
                .unwrap()
        }),
        PointLayout::Y => rows.sort_by(|&a, &b| {
            (points[a].y, points[a].x)
                .partial_cmp(&(points[b].y, points[b].x))
                .unwrap()
        }),
        _ => rows.sort_by_cached_key(|&row| key(points[row])),
    }
    rows.chunks(sorting.size).map(Vec::from).collect()
}

/// Few values, so that many keys are equal; neighbours that only the last bits tell apart; and anything.
fn coordinate() -> impl Strategy<Value = f64> {
    prop_oneof![
        4 => (-3..4).prop_map(f64::from),
        1 => Just(-0.0),
        2 => (0u64..9).prop_map(|step| f64::from_bits(1.5f64.to_bits() + step)),
        3 => -1e3..1e3,
    ]
}

fn table_of(points: &[Point]) -> PointTable {
    let columns = [
        points.iter().map(|point| point.x).collect(),
        points.iter().map(|point| point.y).collect(),
    ];
    PointTable::of_points(columns, Default::default(), None).unwrap()
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn chunks_are_those_of_a_naive_sort_and_hold_every_match(
        points in prop::collection::vec((coordinate(), coordinate()), 1..300),
        layout in prop::sample::select(PointLayout::ALL),
        bins in prop::sample::select(BinRule::ALL),
        order in prop_oneof![0..4u32, 15..18u32, Just(32)],
        size in 1..40usize,
        corners in [coordinate(), coordinate(), coordinate(), coordinate()],
    ) {
        let points: Vec<Point> = points.into_iter().map(Point::from).collect();
        let table = table_of(&points);
        let sorting = Sorting {
            layout,
            order,
            bins,
            size,
        };
        let chunks = Chunks::new(&table, sorting);
        let query = Rect::new(corners[0], corners[1], corners[2], corners[3]).abs();

        let expected = naive_chunks(&points, table.extent(), sorting);
        prop_assert_eq!(chunks.list.len(), expected.len());
        for (chunk, rows) in chunks.list.iter().zip(expected) {
            let boxes = rows
                .iter()
                .map(|&row| Rect::from_points(points[row], points[row]));
            prop_assert_eq!(
                Some(chunk.bounds()),
                boxes.reduce(|one, other| one.union(other))
            );
            prop_assert_eq!(chunk.rows, Some(rows.len() as u64));
            for row in rows {
                prop_assert_eq!(chunks.chunk_of(row), chunk.number);
                prop_assert!(!holds(query, points[row]) || chunk.is_read_by(&[query]));
            }
        }
    }
}

#[test]
fn a_table_of_several_parts_is_sifted_and_sorted_as_a_whole() {
    let all: Vec<Point> = (0..200_000u64)
        .map(|row| {
            let x = if row % 1000 == 7 {
                f64::NAN
            } else {
                (row * 7919 % 1009) as f64
            };
            Point::new(x, (row * row % 613) as f64)
        })
        .collect();
    let table = table_of(&all);
    let kept: Vec<Point> = all.into_iter().filter(|point| !point.is_nan()).collect();
    assert_eq!((table.missing, table.len()), (200, kept.len()));
    for &layout in PointLayout::ALL {
        let sorting = Sorting {
            layout,
            order: 16,
            bins: BinRule::Linear,
            size: 7000,
        };
        let chunks = Chunks::new(&table, sorting);
        for (number, rows) in naive_chunks(&kept, table.extent(), sorting)
            .into_iter()
            .enumerate()
        {
            assert!(
                rows.iter().all(|&row| chunks.chunk_of(row) == number),
                "{layout}"
            );
        }
    }
}

#[test]
fn the_mean_cost_is_that_of_many_evenly_placed_queries() {
    let points: Vec<Point> = (0..900u32)
        .map(|row| Point::new(f64::from(row * 37 % 101), f64::from(row * row % 83)))
        .collect();
    let table = table_of(&points);
    let extent = table.extent();
    let chunks = Chunks::new(
        &table,
        Sorting {
            layout: PointLayout::Z,
            order: 16,
            bins: BinRule::Linear,
            size: 50,
        },
    );
    let mut read = 0;
    for position in 0..400 * 400 {
        let [x, y] =
            [position % 400, position / 400].map(|step| 0.9 * (f64::from(step) + 0.5) / 400.0);
        let query = Rect::from_origin_size(
            (x * extent.width(), y * extent.height()),
            extent.size() / 10.0,
        );
        read += chunks
            .list
            .iter()
            .filter(|chunk| chunk.is_read_by(&[query]))
            .count();
    }
    assert!((chunks.mean_read(extent) - read as f64 / 160_000.0).abs() < 0.01);
}
