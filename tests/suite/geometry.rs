//! Published values, and the fast geometry against the problems' own rules.

use crate::support::cases;
use curvefig::{
    Bounds, Cell, CellBox, Curve, Direction, Grid, Layout, Point, Query, Rule, Squares,
};
use proptest::prelude::*;

/// Generation, squares by corners and by edges (OEIS A003230), bounds and end (Kevin Ryde's Math::PlanePath).
type Facts = (u32, u128, u128, [i64; 4], [i64; 2]);
const CURVES: [Facts; 26] = [
    (0, 0, 0, [0, 0, 1, 0], [1, 0]),
    (1, 0, 0, [0, -1, 1, 0], [1, -1]),
    (2, 1, 0, [0, -2, 1, 0], [0, -2]),
    (3, 3, 0, [-2, -2, 1, 0], [-2, -2]),
    (4, 6, 1, [-4, -2, 1, 1], [-4, 0]),
    (5, 13, 4, [-5, -2, 1, 5], [-4, 4]),
    (6, 28, 11, [-5, -2, 2, 9], [0, 8]),
    (7, 57, 28, [-5, -2, 10, 10], [8, 8]),
    (8, 116, 67, [-5, -5, 18, 10], [16, 0]),
    (9, 237, 152, [-5, -21, 21, 10], [16, -16]),
    (10, 480, 335, [-10, -37, 21, 10], [0, -32]),
    (11, 969, 724, [-42, -42, 21, 10], [-32, -32]),
    (12, 1956, 1539, [-74, -42, 21, 21], [-64, 0]),
    (13, 3941, 3232, [-85, -42, 21, 85], [-64, 64]),
    (14, 7928, 6727, [-85, -42, 42, 149], [0, 128]),
    (15, 15937, 13900, [-85, -42, 170, 170], [128, 128]),
    (16, 32012, 28555, [-85, -85, 298, 170], [256, 0]),
    (17, 64253, 58392, [-85, -341, 341, 170], [256, -256]),
    (18, 128896, 118959, [-170, -597, 341, 170], [0, -512]),
    (19, 258457, 241604, [-682, -682, 341, 170], [-512, -512]),
    (20, 518036, 489459, [-1194, -682, 341, 341], [-1024, 0]),
    (21, 1037973, 989520, [-1365, -682, 341, 1365], [-1024, 1024]),
    (22, 2079176, 1997015, [-1365, -682, 682, 2389], [0, 2048]),
    (
        30,
        535642584,
        530028199,
        [-21845, -10922, 10922, 38229],
        [0, 32768],
    ),
    (
        40,
        549514489148,
        548411453947,
        [-349525, -349525, 1223338, 699050],
        [1048576, 0],
    ),
    (
        62,
        2305816227777922584,
        2305693816515273191,
        [-1431655765, -715827882, 715827882, 2505397589],
        [0, 2147483648],
    ),
];

/// A vertex's number, its place, and the direction that leaves it (Math::PlanePath).
pub const VERTICES: [(u64, i64, i64, u32); 16] = [
    (0, 0, 0, 0),
    (4, 0, -2, 2),
    (8, -2, -2, 2),
    (17, -5, 0, 3),
    (128, 8, 8, 2),
    (1024, 0, -32, 2),
    (1000000, -1008, 104, 0),
    (2147483647, 32768, 32769, 1),
    (4294967295, 65536, 1, 1),
    (1000000000000, 963904, -139776, 0),
    (9007199254740992, -67108864, 67108864, 2),
    (576460752303423488, -536870912, -536870912, 2),
    (1152921504606846976, -1073741824, 0, 2),
    (2305843009213693952, -1073741824, 1073741824, 2),
    (3141592653589793238, -619458347, 1171532401, 0),
    (4611686018427387904, 0, 2147483648, 2),
];

/// Index, row, column and least order (Math::PlanePath).
const Z_CELLS: [(u64, u32, u32, u32); 11] = [
    (0, 0, 0, 0),
    (4, 0, 2, 2),
    (36, 4, 2, 3),
    (64, 0, 8, 4),
    (786432, 512, 512, 10),
    (2147483648, 32768, 0, 16),
    (1000000000000, 953344, 582464, 20),
    (3141592653589793238, 2053887273, 356451486, 31),
    (9223372036854775807, 2147483647, 4294967295, 32),
    (12345678901234567890, 4041929529, 504534796, 32),
    (18446744073709551615, 4294967295, 4294967295, 32),
];

/// Order, index, column and row (the Python package hilbertcurve).
const HILBERT_CELLS: [(u32, u64, u32, u32); 20] = [
    (2, 2, 1, 1),
    (2, 8, 2, 2),
    (2, 14, 2, 0),
    (3, 4, 2, 0),
    (3, 10, 3, 3),
    (3, 16, 0, 4),
    (3, 22, 1, 7),
    (3, 28, 3, 5),
    (3, 34, 5, 5),
    (3, 40, 6, 6),
    (3, 46, 6, 4),
    (3, 52, 5, 3),
    (3, 58, 4, 0),
    (4, 127, 7, 8),
    (5, 511, 15, 16),
    (8, 32767, 127, 128),
    (15, 536870911, 16383, 16384),
    (16, 2147483647, 32767, 32768),
    (31, 2305843009213693951, 1073741823, 1073741824),
    (32, 9223372036854775807, 2147483647, 2147483648),
];

pub fn dragon(generation: u32) -> Curve {
    Curve::new(Point::new(0, 0), Direction::Right, generation).unwrap()
}

/// The vertices by the problem's own rule: append a copy turned clockwise about the end.
pub fn unfolded(curve: Curve) -> Vec<Point> {
    let (x, y) = [(1, 0), (0, -1), (-1, 0), (0, 1)][curve.direction() as usize];
    let mut points = vec![
        curve.start(),
        Point::new(curve.start().x + x, curve.start().y + y),
    ];
    for _ in 0..curve.generation() {
        let end = points[points.len() - 1];
        let copy: Vec<_> = points
            .iter()
            .rev()
            .skip(1)
            .map(|point| Point::new(end.x - (point.y - end.y), end.y + (point.x - end.x)))
            .collect();
        points.extend(copy);
    }
    points
}

pub fn any_curve(reach: i64, generations: std::ops::Range<u32>) -> impl Strategy<Value = Curve> {
    (-reach..=reach, -reach..=reach, 0..4usize, generations)
        .prop_map(|(x, y, d, g)| Curve::new(Point::new(x, y), Direction::ALL[d], g).unwrap())
}

#[test]
fn single_curves_have_their_published_counts_and_extents() {
    for (generation, corners, edges, [x0, y0, x1, y1], [x, y]) in CURVES {
        let curve = dragon(generation);
        assert_eq!(
            [Rule::Corners, Rule::Edges]
                .map(|rule| Squares::new(&[curve], rule, None).unwrap().count()),
            [corners, edges]
        );
        assert_eq!(
            (curve.bounds(), curve.end()),
            (
                Bounds {
                    min: Point::new(x0, y0),
                    max: Point::new(x1, y1)
                },
                Point::new(x, y)
            )
        );
    }
}

#[test]
fn far_vertices_are_where_they_are_published() {
    for (number, x, y, direction) in VERTICES {
        assert_eq!(dragon(62).point(number), Some(Point::new(x, y)));
        let (dx, dy) = [(1, 0), (0, -1), (-1, 0), (0, 1)][direction as usize];
        assert_eq!(
            dragon(62).point(number + 1),
            (number < 1 << 62).then_some(Point::new(x + dx, y + dy))
        );
    }
}

#[test]
fn cells_have_their_published_indices() {
    let z = Z_CELLS.into_iter().flat_map(|(index, row, col, order)| {
        [order, 32].map(|order| (Layout::Z, order, index, Cell { row, col }))
    });
    let hilbert = HILBERT_CELLS
        .map(|(order, index, col, row)| (Layout::Hilbert, order, index, Cell { row, col }));
    for (layout, order, index, cell) in z.chain(hilbert) {
        let grid = Grid::new(order, layout).unwrap();
        assert_eq!(
            (grid.index(cell).unwrap(), grid.cell(index).unwrap()),
            (index, cell)
        );
    }
}

#[test]
fn the_whole_of_order_32_is_one_run() {
    for &layout in Layout::ALL {
        let grid = Grid::new(32, layout).unwrap();
        let query = Query::new(grid, grid.bounds()).unwrap();
        assert_eq!(
            (query.collect_runs().unwrap(), query.wasted()),
            (vec![0..=u64::MAX], 0)
        );
        assert_eq!(
            [1, 3].map(|size| query.chunks_read(size.try_into().unwrap())),
            [1 << 64, (1u128 << 64).div_ceil(3)]
        );
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn curves_follow_the_problems_rule(curve in any_curve(1 << 40, 0..11)) {
        let points = unfolded(curve);
        prop_assert_eq!(&curve.points().collect::<Vec<_>>(), &points);
        prop_assert_eq!(
            &(0..)
                .map_while(|number| curve.point(number))
                .collect::<Vec<_>>(),
            &points
        );
        prop_assert_eq!(
            Some(curve.bounds()),
            points
                .iter()
                .map(|&point| Bounds {
                    min: point,
                    max: point
                })
                .reduce(Bounds::union)
        );
        prop_assert_eq!(
            (curve.twin().start(), curve.twin().end()),
            (points[points.len() - 1], points[0])
        );
    }

    #[test]
    fn a_cell_has_the_index_that_led_to_it(
        order in 0..=32u32,
        layout in prop::sample::select(Layout::ALL),
        bits: u64,
    ) {
        let (grid, index) = (
            Grid::new(order, layout).unwrap(),
            bits.checked_shr(64 - 2 * order).unwrap_or(0),
        );
        prop_assert_eq!(grid.index(grid.cell(index).unwrap()).unwrap(), index);
    }

    #[test]
    fn queries_agree_with_enumeration(
        order in 0..6u32,
        layout in prop::sample::select(Layout::ALL),
        corners in any::<[u32; 4]>(),
        size in 1..40usize,
    ) {
        let grid = Grid::new(order, layout).unwrap();
        let [a, b, c, d] = corners.map(|corner| corner % (1 << order));
        let (rows, cols) = (a.min(b)..=a.max(b), c.min(d)..=c.max(d));
        let query = Query::new(grid, CellBox::new(rows.clone(), cols.clone())).unwrap();
        let cells: Vec<Cell> = grid.cells().collect();
        prop_assert!(
            cells
                .iter()
                .zip(0..)
                .all(|(&cell, index)| grid.index(cell).unwrap() == index)
        );

        let inside: Vec<u64> = cells
            .iter()
            .zip(0..)
            .filter(|(cell, _)| rows.contains(&cell.row) && cols.contains(&cell.col))
            .map(|(_, index)| index)
            .collect();
        let runs: Vec<_> = inside
            .chunk_by(|a, b| a + 1 == *b)
            .map(|run| run[0]..=run[run.len() - 1])
            .collect();
        prop_assert_eq!(query.runs().collect::<Vec<_>>(), runs);
        prop_assert_eq!(
            query.wasted(),
            inside[inside.len() - 1] - inside[0] + 1 - inside.len() as u64
        );
        let is_read = |chunk: &&[Cell]| {
            let reaches = |axis: fn(&Cell) -> u32, range: &std::ops::RangeInclusive<u32>| {
                chunk.iter().map(axis).any(|at| at <= *range.end())
                    && chunk.iter().map(axis).any(|at| at >= *range.start())
            };
            reaches(|cell| cell.row, &rows) && reaches(|cell| cell.col, &cols)
        };
        prop_assert_eq!(
            query.chunks_read((size as u64).try_into().unwrap()),
            cells.chunks(size).filter(is_read).count() as u128
        );
    }
}
