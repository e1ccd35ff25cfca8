//! Finds each row's chunk, and sorts only as much as that takes.
//!
//! A histogram of the keys' top bits tells where each bucket lies in the sorted order. A bucket that lies within one
//! chunk needs no sorting. The others are sorted 32 bits of their keys at a time, until no tie spans two chunks.

use super::table::PART;
use rayon::prelude::*;

/// A key of any length for each row, in digits of 32 bits, the most significant first.
pub trait Key: Sync {
    fn digits(&self) -> usize;

    fn digit(&self, row: usize, position: usize) -> u32;
}

/// Stands for the chunk of a bucket that spans several.
const SPLIT: u32 = u32::MAX;

/// The chunk of each row, if the rows are sorted by key and cut into chunks of `size`. Equal keys keep their order.
pub fn chunk_of_each(rows: usize, size: usize, key: &impl Key) -> Vec<u32> {
    let mut numbers = vec![0; rows];
    numbers
        .par_chunks_mut(PART)
        .enumerate()
        .for_each(|(part, digits)| {
            for (digit, row) in digits.iter_mut().zip(part * PART..) {
                *digit = key.digit(row, 0);
            }
        });
    let shift = 32 - (rows.max(1).ilog2().saturating_sub(3)).clamp(1, 16);
    let counts = histogram(&numbers, shift);

    let mut chunk_of_bucket = Vec::with_capacity(counts.len());
    let mut split = Vec::new();
    let mut start = 0;
    for count in counts {
        if spans_chunks(start, count as usize, size) {
            split.push((start, count as usize));
            chunk_of_bucket.push(SPLIT);
        } else {
            chunk_of_bucket.push((start / size) as u32);
        }
        start += count as usize;
    }

    // From here on, `numbers` has chunks in place of digits.
    let mut items: Vec<u64> = numbers
        .par_chunks_mut(PART)
        .enumerate()
        .flat_map_iter(|(part, numbers)| {
            let mut items = Vec::new();
            for (number, row) in numbers.iter_mut().zip(part * PART..) {
                let digit = *number;
                *number = chunk_of_bucket[(digit >> shift) as usize];
                if *number == SPLIT {
                    items.push(item(digit, row));
                }
            }
            items
        })
        .collect();
    items.par_sort_unstable();
    let mut buckets = Vec::new();
    let mut rest = &mut items[..];
    for (start, count) in split {
        buckets.push((
            start,
            rest.split_off_mut(..count)
                .expect("the histogram counted them"),
        ));
    }
    buckets
        .par_iter_mut()
        .for_each(|(start, bucket)| break_ties(bucket, *start, size, key, 1));
    for (start, bucket) in buckets {
        for (&item, place) in bucket.iter().zip(start..) {
            numbers[row_of(item)] = (place / size) as u32;
        }
    }
    numbers
}

/// The rows in the order of their keys.
pub fn sorted(rows: usize, key: &impl Key) -> impl Iterator<Item = usize> {
    let mut items: Vec<u64> = (0..rows)
        .into_par_iter()
        .map(|row| item(key.digit(row, 0), row))
        .collect();
    items.par_sort_unstable();
    break_ties(&mut items, 0, 1, key, 1);
    items.into_iter().map(row_of)
}

/// A digit and a row in one number, which sorts by the digit and then by the row.
#[inline(always)]
fn item(digit: u32, row: usize) -> u64 {
    u64::from(digit) << 32 | row as u64
}

fn row_of(item: u64) -> usize {
    item as u32 as usize
}

fn spans_chunks(start: usize, count: usize, size: usize) -> bool {
    count > 1 && start / size != (start + count - 1) / size
}

fn histogram(digits: &[u32], shift: u32) -> Vec<u32> {
    let share = digits
        .len()
        .div_ceil(rayon::current_num_threads())
        .max(PART);
    let counted = digits.par_chunks(share).map(|digits| {
        let mut counts = vec![0; 1 << (32 - shift)];
        digits
            .iter()
            .for_each(|digit| counts[(digit >> shift) as usize] += 1);
        counts
    });
    counted
        .reduce_with(|one, other| {
            one.iter()
                .zip(other)
                .map(|(one, other)| one + other)
                .collect()
        })
        .unwrap_or_default()
}

/// Sorts each run of equal digits that spans chunks by the digit at `position`. `start` is the place of the first item.
fn break_ties(items: &mut [u64], mut start: usize, size: usize, key: &impl Key, position: usize) {
    if position == key.digits() {
        return;
    }
    for run in items.chunk_by_mut(|one, next| one >> 32 == next >> 32) {
        if spans_chunks(start, run.len(), size) {
            for own in run.iter_mut() {
                *own = item(key.digit(row_of(*own), position), row_of(*own));
            }
            run.par_sort_unstable();
            break_ties(run, start, size, key, position + 1);
        }
        start += run.len();
    }
}
