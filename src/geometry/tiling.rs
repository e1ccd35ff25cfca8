//! Copies of a curve that cover each lattice edge once.
//!
//! Four segments from every second lattice point do so, and doubling each of them keeps that true. So the copies are the
//! four arms at every second point of the lattice that the curve's own start and end span.

use super::{Bounds, Curve, Direction, Piece, Point};

#[derive(Clone, Copy)]
pub struct Tile {
    pub curve: Curve,
    /// Its start, in steps of the tiling's own lattice.
    hub: Point,
}

impl Tile {
    /// One of `count` colours. Tiles with a common border are at right angles, so they take odd and even ones.
    pub fn color(self, count: usize) -> usize {
        let direction = self.curve.direction() as usize;
        let choices = ((count + 1 - direction % 2) / 2).max(1) as i64;
        direction % 2
            + 2 * (direction as i64 / 2 + 2 * self.hub.x + 4 * self.hub.y).rem_euclid(choices)
                as usize
    }
}

/// The curve itself, and then its copies that come near `window`, lazily.
pub fn tiles(curve: Curve, window: Bounds) -> impl Iterator<Item = Tile> {
    let start = curve.start();
    let span = curve.end().minus(curve.start());
    let step = Point::new(span.x - span.y, span.x + span.y);

    // No arm reaches further from its hub than a step.
    let Bounds { min, max } = window
        .shifted(Point::default().minus(start))
        .grown((step.x as f64).hypot(step.y as f64) as i64 + 1);
    // Steps are level or diagonal, so hubs lie in rows. In the diagonal case every second row is shifted.
    let pitch = step.x.abs().max(step.y.abs());
    let is_diagonal = step.x != 0 && step.y != 0;
    let places = (min.y.div_euclid(pitch)..=max.y.div_euclid(pitch))
        .flat_map(move |y| {
            (min.x.div_euclid(pitch)..=max.x.div_euclid(pitch)).map(move |x| Point::new(x, y))
        })
        .filter(move |place| !is_diagonal || (place.x + place.y) % 2 == 0);
    let copies = places.flat_map(move |hub| {
        let origin = start.plus(Point::new(hub.x * pitch, hub.y * pitch));
        Direction::ALL.map(|direction| Tile {
            curve: Curve::of_piece(Piece::new(origin, direction, curve.generation())),
            hub,
        })
    });
    let own = Tile {
        curve,
        hub: Point::default(),
    };
    [own]
        .into_iter()
        .chain(copies.filter(move |tile| tile.curve != curve && tile.curve.bounds().meets(window)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;

    #[test]
    fn each_edge_is_covered_once_and_neighbours_differ_in_colour() {
        let window = Bounds::between(Point::new(-31, 7), Point::new(22, 50));
        for generation in 0..=11 {
            let curve = Curve::new(
                Point::new(3, -8),
                Direction::Right.plus(generation / 3),
                generation,
            )
            .unwrap();
            let tiles = tiles(curve, window).collect::<Vec<_>>();
            let mut owners = HashMap::new();
            for (number, tile) in tiles.iter().enumerate() {
                for (point, direction) in tile.curve.piece().segments() {
                    assert_eq!(owners.insert(point.edge(direction), number), None);
                }
            }
            for point in (-30..22).flat_map(|x| (8..50).map(move |y| Point::new(x, y))) {
                let around = Direction::ALL.map(|direction| owners[&point.edge(direction)]);
                for [a, b] in
                    [[0, 1], [1, 2], [2, 3], [3, 0]].map(|pair| pair.map(|side| around[side]))
                {
                    assert!(
                        a == b || tiles[a].color(4) != tiles[b].color(4),
                        "generation {generation} at {point}"
                    );
                }
            }
        }
    }
}
