//! The shapes that boxes of cells make together.

use crate::geometry::CellBox;
use std::cmp::Reverse;

/// Whether two boxes overlap, or share a part of a side.
pub fn touch(a: CellBox, b: CellBox) -> bool {
    let grown = |CellBox { min, max }, (down, right)| {
        CellBox::new(
            min.row..=max.row.saturating_add(down),
            min.col..=max.col.saturating_add(right),
        )
    };
    [(0, 1), (1, 0)]
        .into_iter()
        .any(|way| grown(a, way).meets(grown(b, way)))
}

/// The groups of boxes that are joined along their sides.
pub fn pieces(boxes: Vec<CellBox>) -> Vec<Vec<CellBox>> {
    let mut pieces = Vec::<Vec<CellBox>>::new();
    for next in boxes {
        let joined = pieces.extract_if(.., |piece| piece.iter().any(|&own| touch(own, next)));
        let piece = joined.flatten().chain([next]).collect();
        pieces.push(piece);
    }
    pieces
}

/// Rectangles inside a piece, the largest first: its few largest boxes, and those that they fill together.
pub fn rectangles(piece: &[CellBox]) -> Vec<CellBox> {
    const MAX_JOINED: usize = 6;
    let mut boxes = piece.to_vec();
    boxes.sort_by_key(|cells| Reverse(cells.area()));
    let largest = &boxes[..boxes.len().min(MAX_JOINED)];
    let is_filled = |whole: &CellBox| {
        piece
            .iter()
            .filter_map(|own| own.intersection(*whole))
            .map(CellBox::area)
            .sum::<u128>()
            == whole.area()
    };
    let unions = largest
        .iter()
        .enumerate()
        .flat_map(|(number, &a)| largest[number..].iter().map(move |&b| a.union(b)));
    let mut rectangles: Vec<CellBox> = unions.filter(is_filled).collect();
    rectangles.sort_by_key(|cells| Reverse(cells.area()));
    rectangles.dedup();
    rectangles
}
