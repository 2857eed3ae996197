//! The workspace, and what it holds for each problem.

pub mod cases;
pub mod examples;
pub mod package;
pub mod recipe;
pub mod settings;
pub mod workspace;
