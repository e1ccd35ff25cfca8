//! Regions that have one name and touch are drawn as one.

use crate::data::{Binned, Indices, Region};
use crate::geometry::CellBox;
use crate::plot::cells::touch;

/// A region in view.
pub struct Seen<'a> {
    pub region: &'a Region,
    pub indices: Indices,
    pub boxes: Vec<CellBox>,
}

/// Regions of one name that touch, and so are drawn as one.
pub struct Merged<'a> {
    /// The first is the earliest.
    pub members: Vec<Seen<'a>>,
    pub boxes: Vec<CellBox>,
}

impl Merged<'_> {
    /// The line under the name, if it holds for every member. The word `prefix` shows the range.
    pub fn sublabel(&self, binned: &Binned) -> String {
        let first = &self.members[0];
        if self
            .members
            .iter()
            .any(|seen| seen.region.sublabel != first.region.sublabel)
        {
            return String::new();
        }
        if !first.region.sublabel.eq_ignore_ascii_case("prefix") {
            return first.region.sublabel.clone();
        }
        let mut all = first.indices;
        for seen in &self.members {
            if seen.indices.first > all.last.saturating_add(1) {
                return String::new();
            }
            all.last = all.last.max(seen.indices.last);
        }
        binned.range_label(all)
    }

    pub fn area(&self) -> u128 {
        self.boxes.iter().map(|cells| cells.area()).sum()
    }
}

/// Joins the regions that have the same name and share a side.
pub fn merged(mut seen: Vec<Seen>) -> Vec<Merged> {
    /// A region is compared with this many groups of its name, the latest first, so that a long list stays quick.
    const MAX_COMPARED: usize = 64;
    /// A group stops growing at this many boxes, for the same reason.
    const MAX_BOXES: usize = 512;
    seen.sort_by_key(|seen| (&seen.region.label, seen.indices.first));
    let mut groups: Vec<Merged> = Vec::new();
    for next in seen {
        let is_joined = |group: &mut Merged| {
            group.members[0].region.label == next.region.label
                && group.boxes.len() < MAX_BOXES
                && group
                    .boxes
                    .iter()
                    .any(|&own| next.boxes.iter().any(|&cells| touch(own, cells)))
        };
        let recent = groups.len().saturating_sub(MAX_COMPARED);
        let joined: Vec<Merged> = groups.extract_if(recent.., is_joined).collect();
        let mut members: Vec<Seen> = joined
            .into_iter()
            .flat_map(|group| group.members)
            .chain([next])
            .collect();
        members.sort_by_key(|seen| seen.indices.first);
        let boxes = members.iter().flat_map(|seen| seen.boxes.clone()).collect();
        groups.push(Merged { members, boxes });
    }
    groups
}
