//! The scripts' commands, each with its options.

mod advice;
pub mod bench;
mod case_result;
pub mod check;
mod doubt;
pub mod export;
mod race;
pub mod stress;
mod submission;
mod trial;
mod values;
