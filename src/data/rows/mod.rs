//! Parses rows into batches, as a plan says. Splitting finds the cells that are in use, and then each column of them is
//! converted in one loop.

mod batch;
mod column;
mod convert;
mod coordinates;
mod of_frame;
mod of_list;
mod skipped;
mod split;
mod times;

pub use batch::{Batch, End, Remarks, Rival, index_of_key};
pub use column::Suspect;
pub use coordinates::{CoordinateBlock, read_frame_coordinates, read_text_coordinates};
pub use of_frame::read_frame;
pub use skipped::Reason;

use super::plan::{Key, ReadPlan};
use super::text::{Records, Text};
use crate::error::Result;
use convert::Converter;
use split::Splitter;

/// Parses the blocks of a text on all cores, and gives their batches to `take` in order.
pub fn read_text(
    mut text: Text,
    plan: &ReadPlan,
    mut take: impl FnMut(Batch) -> Result<()>,
) -> Result<()> {
    text.skip(&plan.above)?;
    text.parse(
        plan.dialect,
        |records| Ok(read_block(plan, records)),
        |mut batch, lines_before| {
            batch.count_lines_after(lines_before);
            take(batch)
        },
    )
}

fn read_block(plan: &ReadPlan, records: &mut Records) -> Batch {
    let mut batch = Batch::default();
    let outcome = match plan.key {
        Key::Line { takes_integers } => {
            of_list::read(records, &plan.spelling, takes_integers, &mut batch)
        }
        _ => read_table(plan, records, &mut batch),
    };
    batch.remarks.failure = outcome.err();
    batch
        .remarks
        .skipped
        .add_many(Reason::Comment, records.comments);
    batch
}

fn read_table(plan: &ReadPlan, records: &mut Records, batch: &mut Batch) -> Result<()> {
    let block = records.rest();
    batch.reserve_for(plan, block);
    let mut splitter = Splitter::new(plan, block);
    let mut converter = Converter::new(plan);
    loop {
        let has_more = splitter.split(records, &mut batch.remarks);
        // The rows before a bad line come first, so that the first error in the file is the one reported.
        converter.convert(&mut splitter.cells, block, batch)?;
        if !has_more? {
            return Ok(());
        }
    }
}
