//! Finds the few pieces, of up to a million, that cross a strip of the plane.

use super::Bounds;

pub struct PieceIndex {
    /// Boxes and their positions in the list, grouped by generation so that each group is of one height, more or less.
    groups: Vec<Group>,
}

#[derive(Default)]
struct Group {
    tallest: i64,
    by_top: Vec<(Bounds, u32)>,
}

impl PieceIndex {
    /// Takes the generation and the box of each piece.
    pub fn new(pieces: impl Iterator<Item = (u32, Bounds)>) -> Self {
        let mut groups: Vec<Group> = (0..64).map(|_| Group::default()).collect();
        for ((generation, bounds), position) in pieces.zip(0..) {
            let group = &mut groups[generation as usize];
            group.tallest = group.tallest.max(bounds.height());
            group.by_top.push((bounds, position));
        }
        groups.retain(|group| !group.by_top.is_empty());
        groups.iter_mut().for_each(|group| {
            group
                .by_top
                .sort_unstable_by_key(|(bounds, _)| bounds.min.y)
        });
        Self { groups }
    }

    /// The positions of the pieces whose boxes meet `window`, in rising order.
    pub fn meeting(&self, window: Bounds) -> impl Iterator<Item = usize> + use<> {
        let mut found = Vec::new();
        for Group { tallest, by_top } in &self.groups {
            let first = by_top.partition_point(|(bounds, _)| bounds.min.y < window.min.y - tallest);
            let near = by_top[first..]
                .iter()
                .take_while(|(bounds, _)| bounds.min.y <= window.max.y);
            found.extend(
                near.filter(|(bounds, _)| bounds.meets(window))
                    .map(|&(_, position)| position),
            );
        }
        found.sort_unstable();
        found.into_iter().map(|position| position as usize)
    }
}
