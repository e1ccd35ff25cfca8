//! Alignment within some spare room.

/// Which side things line up on: the left or the top, the middle, or the right or the bottom.
#[derive(Clone, Copy, Debug)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Align {
    /// How much of the spare room comes first.
    pub fn fraction(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}
