//! What a figure has read, kept so that its inputs need not be read again.

use crate::data::Binned;
use crate::{Bins, HeatmapFigure, Points, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

/// What a figure has read, in a form that can be serialised. Only the same release can read it.
#[derive(Clone, Serialize, Deserialize)]
pub enum SavedData {
    /// The cells of a heatmap's panels.
    Bins(SavedBins),
    /// A table of points.
    Points(#[serde(serialize_with = "write_table", deserialize_with = "read_table")] Points),
}

/// The cells and the name of each panel.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedBins(Vec<(Arc<Binned>, String)>);

impl SavedBins {
    pub(super) fn new(panels: &[Bins]) -> Self {
        Self(
            panels
                .iter()
                .map(|bins| (bins.binned.clone(), bins.name.clone()))
                .collect(),
        )
    }

    pub(super) fn restore(self, figure: &HeatmapFigure) -> Result<Vec<Bins>> {
        self.0
            .into_iter()
            .map(|(binned, name)| Bins::laid_out(binned, figure, &name))
            .collect()
    }
}

/// The sorts are left out, since they can be done again.
fn write_table<S: Serializer>(
    points: &Points,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    points.table.serialize(serializer)
}

fn read_table<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Points, D::Error> {
    Deserialize::deserialize(deserializer).map(Points::new)
}
