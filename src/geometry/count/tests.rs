use super::*;
use crate::geometry::Direction;
use crate::progress::Unwatched;
use crate::seeded::cases;
use proptest::prelude::*;
use std::collections::{HashMap, HashSet};

/// Counts by looking at every point, sorted by y and then x.
fn brute_force(walks: &[Vec<Point>], rule: Rule, board: Option<u64>) -> Vec<Point> {
    let segments = walks.iter().flat_map(|walk| walk.array_windows());
    let points: HashSet<Point> = segments.clone().flatten().copied().collect();
    let sides: HashSet<_> = segments.flat_map(|&[a, b]| [(a, b), (b, a)]).collect();
    let counts = |corner: &Point| {
        let ring = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner.plus(Point::new(x, y)));
        let on_board = |point: &Point| {
            board.is_none_or(|side| {
                [point.x, point.y]
                    .iter()
                    .all(|v| (0..=side as i64).contains(v))
            })
        };
        ring.iter()
            .all(|point| points.contains(point) && on_board(point))
            && (rule == Rule::Corners
                || (0..4).all(|side| sides.contains(&(ring[side], ring[(side + 1) % 4]))))
    };
    let mut corners: Vec<Point> = points.iter().copied().filter(counts).collect();
    corners.sort_by_key(|corner| (corner.y, corner.x));
    corners
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn every_method_agrees_with_brute_force(
        curves in prop::collection::vec((-70..130i64, -70..130i64, 0..4usize, 0..16u32), 1..6),
        rule in prop::sample::select(Rule::ALL),
        board in prop::option::of(0..150u64),
        level in 0..8u32,
        grown in prop_oneof![Just(1.0), 0.0..1.0],
    ) {
        let curves: Vec<_> = curves
            .iter()
            .map(|&(x, y, d, g)| Curve::new(Point::new(x, y), Direction::ALL[d], g).unwrap())
            .collect();
        let segments = |_, curve: Curve| (grown * curve.segment_count() as f64) as u64;
        let walks: Vec<Vec<_>> = curves
            .iter()
            .map(|&curve| {
                curve
                    .points()
                    .take(segments(0, curve) as usize + 1)
                    .collect()
            })
            .collect();
        let expected = brute_force(&walks, rule, board);
        let board = board.map(|side| Bounds::square(Point::default(), side as i64));
        let mut expected_fractions = HashMap::new();
        for corner in &expected {
            *expected_fractions
                .entry(Point::new(corner.x >> level, corner.y >> level))
                .or_insert(0.0) += 0.25f64.powi(level as i32);
        }
        for small in [0, 8, 16] {
            let squares = Squares::of_pieces(
                &curves,
                PiecesBySize::split_at(small, &curves, segments),
                rule,
                board,
                usize::MAX,
                &Unwatched,
            )
            .unwrap();
            prop_assert_eq!(squares.count(), expected.len() as u128);
            prop_assert_eq!(&squares.corners().collect::<Vec<_>>(), &expected);
            let mut fractions = HashMap::new();
            squares.fractions(
                Bounds::square(Point::new(-999, -999), 2000),
                level,
                &mut |blocks, fraction| {
                    for y in blocks.min.y..=blocks.max.y {
                        fractions.extend(
                            (blocks.min.x..=blocks.max.x).map(|x| (Point::new(x, y), fraction)),
                        );
                    }
                },
            );
            prop_assert_eq!(&fractions, &expected_fractions);
        }
    }
}

#[test]
fn a_count_stops_at_its_memory_limit() {
    let curves: Vec<_> = (0..8)
        .map(|n| Curve::new(Point::new(n * 1001, n * 777), Direction::Up, 30).unwrap())
        .collect();
    let pieces = PiecesBySize::split_at(16, &curves, |_, curve| curve.segment_count());
    let error =
        Squares::of_pieces(&curves, pieces, Rule::Corners, None, 1 << 20, &Unwatched).unwrap_err();
    assert!(error.to_string().contains("limit of 2 GiB"), "{error}");
}
