//! The scripts' commands, each with its options.

mod advice;
pub mod bench;
pub mod check;
pub mod export;
mod race;
mod solution;
pub mod stress;
mod trial;
