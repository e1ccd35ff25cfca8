//! Work on all cores whose results do not depend on how many there are.

use crate::error::Result;
use rayon::Yield;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

/// Makes results `0..count` in parallel and takes them in order, holding at most `held` for each thread.
pub fn in_order<T: Send>(
    count: usize,
    held: usize,
    make: impl Fn(usize) -> Result<T> + Sync,
    mut take: impl FnMut(usize, T) -> Result<()>,
) -> Result<()> {
    let held = held * rayon::current_num_threads();
    let work = |number| (number, make(number));
    pipeline(
        held,
        &mut (0..count),
        |numbers| Ok(numbers.next()),
        work,
        |_, (number, made)| take(number, made?),
    )
}

/// Works on the blocks of a stream in parallel, and takes the results in order.
///
/// A stream need not be `Send`, so it is this thread that reads and takes while the pool works. `state` is for both.
pub fn streamed<S, B: Send, T: Send>(
    state: &mut S,
    next: impl FnMut(&mut S) -> Result<Option<B>>,
    work: impl Fn(B) -> T + Sync,
    take: impl FnMut(&mut S, T) -> Result<()>,
) -> Result<()> {
    pipeline(
        (6 * rayon::current_num_threads()).min(48),
        state,
        next,
        work,
        take,
    )
}

fn pipeline<S, B: Send, T: Send>(
    held: usize,
    state: &mut S,
    mut next: impl FnMut(&mut S) -> Result<Option<B>>,
    work: impl Fn(B) -> T + Sync,
    mut take: impl FnMut(&mut S, T) -> Result<()>,
) -> Result<()> {
    // How the source ended waits for its turn, so that the first fault in the input is the one reported.
    let mut awaited = VecDeque::new();
    let mut end = None;
    let work = &work;
    let has_failed = &AtomicBool::new(false);
    rayon::in_place_scope_fifo(|scope| {
        loop {
            while end.is_none() && awaited.len() < held {
                match next(state) {
                    Ok(Some(block)) => {
                        let (sender, receiver) = mpsc::sync_channel(1);
                        scope.spawn_fifo(move |_| {
                            if !has_failed.load(Relaxed) {
                                drop(sender.send(work(block)))
                            }
                        });
                        awaited.push_back(receiver);
                    }
                    other => end = Some(other.map(drop)),
                }
            }
            // A task that panics sends nothing, and the scope passes its panic on.
            match awaited.pop_front().and_then(received) {
                Some(result) => {
                    take(state, result).inspect_err(|_| has_failed.store(true, Relaxed))?
                }
                None => return end.unwrap_or(Ok(())),
            }
        }
    })
}

/// One of the pool's own threads works while it waits, since it may be the only one.
fn received<T>(receiver: mpsc::Receiver<T>) -> Option<T> {
    loop {
        match receiver.try_recv() {
            Err(_) if rayon::yield_now() == Some(Yield::Executed) => {}
            early => return early.ok().or_else(|| receiver.recv().ok()),
        }
    }
}

/// Working memory that tasks borrow in turn, since fresh pages cost more than the work done in them.
pub struct Pool<T> {
    idle: Mutex<Vec<T>>,
    new: fn() -> T,
}

impl<T> Pool<T> {
    pub fn new(new: fn() -> T) -> Self {
        Self {
            idle: Mutex::default(),
            new,
        }
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = || self.idle.lock().expect("never held during work");
        let taken = idle().pop();
        let mut memory = taken.unwrap_or_else(self.new);
        let result = work(&mut memory);
        idle().push(memory);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Message;
    use crate::error::Error;

    #[test]
    fn every_block_before_a_fault_is_taken_in_order_even_inside_a_pool() {
        for threads in [1, 3] {
            let mut taken = Vec::new();
            let next = |blocks: &mut std::ops::Range<u32>| {
                blocks
                    .next()
                    .ok_or_else(|| Error::input(Message::verbatim("cut")))
                    .map(Some)
            };
            let take = |_: &mut _, result| {
                taken.push(result);
                Ok(())
            };
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            let outcome = pool.install(|| streamed(&mut (0..100), next, |block| 2 * block, take));
            assert_eq!(
                (outcome.unwrap_err().to_string(), taken),
                ("cut".into(), (0..200).step_by(2).collect())
            );
        }
    }

    #[test]
    fn work_that_is_still_queued_is_dropped_after_a_failure() {
        let made = Mutex::new(Vec::new());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .unwrap();
        let make = |number| {
            made.lock().unwrap().push(number);
            Ok(())
        };
        assert!(
            pool.install(
                || in_order(100, 50, make, |_, ()| Err(Error::input(Message::verbatim(
                    "full"
                ))))
            )
            .is_err()
        );
        assert_eq!(*made.lock().unwrap(), [0]);
    }
}
