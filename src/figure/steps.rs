//! Which steps a figure of steps shows.

use crate::diagnostic::{Note, message};
use crate::error::{Result, require};
use crate::layout::Page;
use std::ops::RangeInclusive;

const DEFAULT_COUNT: u32 = 12;
const MAX_CHOSEN: u32 = 32;
/// Where no size is given, a step alone is smaller than a whole figure.
const LONE_SIDE: f64 = 600.0;

pub struct Steps {
    /// The steps of the whole figure. `shown` has those that are drawn, which `--panel` narrows to one.
    pub chosen: RangeInclusive<u32>,
    pub shown: RangeInclusive<u32>,
    /// The first ones, if they were left out unasked.
    skipped: u32,
    is_alone: bool,
}

/// Refuses the options of steps in a figure that has none.
pub fn check(
    steps: bool,
    levels: &Option<RangeInclusive<u32>>,
    panel: Option<usize>,
) -> Result<()> {
    require!(steps || panel.is_none(), "--panel needs --steps");
    require!(steps || levels.is_none(), "--levels needs --steps");
    Ok(())
}

impl Steps {
    pub fn new(
        all: RangeInclusive<u32>,
        levels: &Option<RangeInclusive<u32>>,
        panel: Option<usize>,
    ) -> Result<Self> {
        require!(
            !all.is_empty(),
            "order 0 has no steps; use an order of 1 or more"
        );
        let (least, most) = all.clone().into_inner();
        let chosen = levels
            .clone()
            .unwrap_or(most.saturating_sub(DEFAULT_COUNT - 1).max(least)..=most);
        let (first, last) = chosen.clone().into_inner();
        require!(
            first <= last && all.contains(&first) && all.contains(&last),
            "`--levels {first}-{last}` must lie within {least}-{most}, the smaller first",
            first,
            last,
            least,
            most
        );
        let count = last - first + 1;
        require!(
            count <= MAX_CHOSEN,
            "--levels is past the limit of {limit} panels",
            limit = MAX_CHOSEN
        );
        require!(
            panel.is_none_or(|panel| (1..=count as usize).contains(&panel)),
            "there is no such panel; use --panel 1..={count}",
            count
        );
        let shown = panel
            .map(|panel| first + panel as u32 - 1)
            .map_or(chosen.clone(), |only| only..=only);
        Ok(Self {
            chosen,
            shown,
            skipped: if levels.is_some() { 0 } else { first - least },
            is_alone: panel.is_some(),
        })
    }

    pub fn is_alone(&self) -> bool {
        self.is_alone
    }

    /// Makes the page say what is left out, and keeps a lone step bare.
    pub fn finish(&self, mut page: Page) -> Page {
        if self.skipped > 0 {
            let (first, last) = self.chosen.clone().into_inner();
            page.lead = page.settings.words.earlier_steps(self.skipped);
            page.notes.push(Note::new(message!(
                "only the last {count} steps are panels, {first}-{last}; choose others with --levels A-B",
                first,
                last,
                count = DEFAULT_COUNT
            )));
        }
        Page {
            has_legend: !self.is_alone,
            has_caption: page.has_caption && !self.is_alone,
            usual_side: LONE_SIDE,
            ..page
        }
    }
}
