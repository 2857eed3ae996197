//! What the user reads.

pub mod failure;
pub mod line;
pub mod tally;
