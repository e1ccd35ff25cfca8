//! Work on all cores whose results do not depend on how many there are.

use crate::error::Result;
use rayon::prelude::*;
use std::sync::Mutex;

/// Makes results `0..count` in parallel and takes them in order, holding at most `held` for each thread.
pub fn in_order<T: Send>(
    count: usize,
    held: usize,
    make: impl Fn(usize) -> Result<T> + Sync,
    mut take: impl FnMut(usize, T) -> Result<()>,
) -> Result<()> {
    let batch = held * rayon::current_num_threads();
    for first in (0..count).step_by(batch) {
        let made: Vec<T> =
            (first..count.min(first + batch)).into_par_iter().with_max_len(1).map(&make).collect::<Result<_>>()?;
        made.into_iter().zip(first..).try_for_each(|(result, number)| take(number, result))?;
    }
    Ok(())
}

/// Working memory that tasks borrow in turn, since fresh pages cost more than the work done in them.
pub struct Pool<T> {
    idle: Mutex<Vec<T>>,
    new: fn() -> T,
}

impl<T> Pool<T> {
    pub fn new(new: fn() -> T) -> Self {
        Self { idle: Mutex::default(), new }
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

/// Works on the blocks of a stream in parallel, and takes the results in order.
///
/// A stream need not be `Send`, so it is this thread that reads and takes while the pool works. `state` is for both.
pub fn streamed<S, B: Send, T: Send>(
    state: &mut S,
    mut next: impl FnMut(&mut S) -> Result<Option<B>>,
    work: impl Fn(B) -> T + Sync,
    mut take: impl FnMut(&mut S, T) -> Result<()>,
) -> Result<()> {
    let batch_size = (4 * rayon::current_num_threads()).min(32);
    let (mut batch, mut done) = (Ok(Vec::new()), Vec::new());
    loop {
        let (blocks, failure) = batch.map_or_else(|error| (Vec::new(), Some(error)), |blocks| (blocks, None));
        let ready: Vec<T> = std::mem::take(&mut done);
        batch = rayon::in_place_scope(|scope| {
            scope.spawn(|_| blocks.into_par_iter().with_max_len(1).map(&work).collect_into_vec(&mut done));
            ready.into_iter().try_for_each(|result| take(state, result))?;
            failure.map_or(Ok(()), Err)?;
            Result::Ok((0..batch_size).map_while(|_| next(state).transpose()).collect())
        })?;
        if done.is_empty() && batch.as_ref().is_ok_and(Vec::is_empty) {
            return Ok(());
        }
    }
}
