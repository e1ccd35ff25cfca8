//! The count of every combination of nodes that occurs, each worked out once.
//!
//! Combinations are found level by level from the top, so only two levels' nodes are ever held, and then added up from
//! the bottom.

use super::forest::{FULL, Forest, LEAF, Node};
use super::place::Place;
use super::stencil::{Needs, add, complete};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point};
use crate::progress::Progress;
use hashbrown::HashTable;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A level is split by hash, so that threads seldom meet and a table stays in the cache while it is filled.
const SHARDS: usize = 64;
const HELD: &str = "nothing panics while a shard is held";

/// A combination on some level: its position in its shard times `SHARDS`, plus the shard.
pub type Entry = u32;
pub const ROOT: Entry = 0;
/// For a block whose count is plain to see.
const NONE: Entry = Entry::MAX;

pub struct Tally {
    board: Option<Bounds>,
    /// The combinations at each level, from the whole plane down. Each level is split into shards.
    levels: Vec<Vec<Vec<Combination>>>,
}

#[derive(Clone)]
struct Combination {
    quarters: [Entry; 4],
    count: u128,
}

impl Tally {
    /// Counts the whole plane, or gives up at `memory` bytes.
    pub fn new(
        forest: &Forest,
        board: Option<Bounds>,
        memory: usize,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut tally = Self {
            board,
            levels: Vec::new(),
        };
        let mut keys = vec![Keys::default()];
        keys[0].position(&[&[forest.roots.len() as u32], &forest.roots[..]].concat());
        let used = AtomicUsize::new(forest.bytes() + keys[0].bytes());
        let depth = (Place::PLANE.level - LEAF) as usize;
        for level in (LEAF + 1..=Place::PLANE.level).rev() {
            let below: Vec<Mutex<Keys>> = (0..SHARDS).map(|_| Mutex::default()).collect();
            let split = |(shard, keys): (usize, Keys)| {
                progress.check(tally.levels.len() * SHARDS + shard, depth * SHARDS)?;
                if used.fetch_add(keys.starts.len() * size_of::<Combination>(), Relaxed) > memory {
                    return Err(too_large());
                }
                let combinations = tally.split(forest, level, &keys, &below, &used);
                used.fetch_sub(keys.bytes(), Relaxed);
                Ok(combinations)
            };
            let shards = keys
                .into_par_iter()
                .enumerate()
                .map(split)
                .collect::<Result<_>>()?;
            tally.levels.push(shards);
            keys = below
                .into_iter()
                .map(|keys| keys.into_inner().expect(HELD))
                .collect();
            // Levels grow until the last few, so the rest will take at least this much.
            let width: usize = keys.iter().map(|keys| keys.starts.len()).sum();
            if used.load(Relaxed)
                + width * size_of::<Combination>() * level.saturating_sub(LEAF + 4) as usize
                > memory
            {
                return Err(too_large());
            }
        }

        for depth in (1..depth).rev() {
            let [level, below] = tally
                .levels
                .get_disjoint_mut([depth - 1, depth])
                .expect("two levels");
            level.par_iter_mut().flat_map_iter(|shard| shard).for_each(
                |Combination { quarters, count }| {
                    *count += quarters
                        .iter()
                        .filter_map(|&entry| find(below, entry))
                        .map(|part| part.count)
                        .sum::<u128>();
                },
            );
        }
        Ok(tally)
    }

    /// The entry of a quarter of the block at `place`.
    pub fn quarter(&self, place: Place, entry: Entry, quarter: usize) -> Entry {
        self.combination(place, entry)
            .map_or(NONE, |combination| combination.quarters[quarter])
    }

    /// The count of a block that holds these nodes.
    pub fn get(&self, forest: &Forest, place: Place, entry: Entry, nodes: &[Node]) -> u128 {
        let learned = || {
            self.combination(place, entry)
                .map(|combination| combination.count)
        };
        self.plain_count(forest, place, nodes)
            .or_else(learned)
            .expect("every block was visited")
    }

    fn combination(&self, place: Place, entry: Entry) -> Option<&Combination> {
        find(
            self.levels
                .get((Place::PLANE.level - place.level) as usize)?,
            entry,
        )
    }

    /// Counts the quarters that are plain to see, and enters the others in the level `below`.
    fn split(
        &self,
        forest: &Forest,
        level: u32,
        keys: &Keys,
        below: &[Mutex<Keys>],
        used: &AtomicUsize,
    ) -> Vec<Combination> {
        let mut combinations = vec![
            Combination {
                quarters: [NONE; 4],
                count: 0
            };
            keys.starts.len()
        ];
        // For each shard: a quarter's number and its key, end to end.
        let mut letters = vec![Vec::new(); SHARDS];
        let mut nodes = Vec::new();
        for (position, combination) in combinations.iter_mut().enumerate() {
            let key = key_at(&keys.words[keys.starts[position] as usize..]);
            let place = self.place(level, key[0]);
            for quarter in 0..4 {
                forest.quarter(&key[1..], quarter, &mut nodes);
                match self.plain_count(forest, place.quarter(quarter), &nodes) {
                    Some(count) => combination.count += count,
                    None => {
                        let letter: &mut Vec<u32> =
                            &mut letters[(FxBuildHasher.hash_one(&nodes) >> 40) as usize % SHARDS];
                        letter.extend([
                            (4 * position + quarter) as u32,
                            self.header(place.quarter(quarter), &nodes),
                        ]);
                        letter.extend(&nodes);
                    }
                }
            }
        }
        // Threads that start at one shard would queue at every next one.
        let start =
            rayon::current_thread_index().unwrap_or(0) * SHARDS / rayon::current_num_threads();
        for shard in (start..SHARDS)
            .chain(0..start)
            .filter(|&shard| !letters[shard].is_empty())
        {
            let mut keys = below[shard].lock().expect(HELD);
            let mut letter = &letters[shard][..];
            let before = keys.bytes();
            while let [number, rest @ ..] = letter {
                let number = *number as usize;
                let key = key_at(rest);
                combinations[number / 4].quarters[number % 4] =
                    keys.position(key) * SHARDS as u32 + shard as u32;
                letter = &rest[key.len()..];
            }
            used.fetch_add(keys.bytes() - before, Relaxed);
        }
        combinations
    }

    fn plain_count(&self, forest: &Forest, place: Place, nodes: &[Node]) -> Option<u128> {
        let (columns, rows) = place.on_board(self.board);
        if nodes.is_empty() || columns.is_empty() || rows.is_empty() {
            Some(0)
        } else if nodes == [FULL] {
            Some((columns.end - columns.start) as u128 * (rows.end - rows.start) as u128)
        } else if place.level == LEAF {
            let mut needs = Needs::default();
            nodes
                .iter()
                .for_each(|&node| add(&mut needs, forest.leaves[node as usize]));
            let on_board = (0x0101_0101_0101_0101 * ((1 << columns.end) - 1))
                & (u64::MAX >> (64 - 8 * rows.end));
            Some((complete(needs) & on_board).count_ones().into())
        } else {
            None
        }
    }

    /// All that tells apart blocks with the same nodes. The board starts at 0, so on one level it cuts each axis in one way.
    fn header(&self, place: Place, nodes: &[Node]) -> u32 {
        let (columns, rows) = place.on_board(self.board);
        let cut = |end: i64| u32::from(end < 1 << place.level);
        (cut(columns.end) << 17) | (cut(rows.end) << 16) | nodes.len() as u32
    }

    /// One of the places that have a header.
    fn place(&self, level: u32, header: u32) -> Place {
        let last = self.board.map_or(0, |board| board.max.x >> level << level);
        let corner = Point::new(
            last * i64::from(header >> 17),
            last * i64::from(header >> 16 & 1),
        );
        if level == Place::PLANE.level {
            Place::PLANE
        } else {
            Place { corner, level }
        }
    }
}

fn too_large() -> Error {
    Error::input(message!(
        "the count is past its limit of 2 GiB: too many large curves overlap; use fewer, or a smaller board"
    ))
}

fn find(level: &[Vec<Combination>], entry: Entry) -> Option<&Combination> {
    (entry != NONE).then(|| &level[entry as usize % SHARDS][entry as usize / SHARDS])
}

/// Different keys, each a header and its nodes. They lie end to end, since one allocation each would triple their size.
#[derive(Default)]
struct Keys {
    words: Vec<u32>,
    starts: Vec<u32>,
    /// The start and the position of each.
    table: HashTable<(u32, u32)>,
}

impl Keys {
    /// Adds the key if it is new.
    fn position(&mut self, key: &[u32]) -> u32 {
        let Self {
            words,
            starts,
            table,
        } = self;
        let stored = |&(start, _): &(u32, u32)| key_at(&words[start as usize..]);
        let entry = table.entry(
            FxBuildHasher.hash_one(key),
            |known| stored(known) == key,
            |known| FxBuildHasher.hash_one(stored(known)),
        );
        let (start, position) = *entry
            .or_insert((words.len() as u32, starts.len() as u32))
            .get();
        if position as usize == starts.len() {
            starts.push(start);
            words.extend(key);
        }
        position
    }

    fn bytes(&self) -> usize {
        4 * (self.words.len() + self.starts.len()) + self.table.allocation_size()
    }
}

fn key_at(words: &[u32]) -> &[u32] {
    &words[..=words[0] as usize & 0xffff]
}
