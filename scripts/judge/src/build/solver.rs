//! A program to be judged, with what its build has told of it.

use std::path::Path;

use anyhow::Result;

use super::language::Language;
use crate::run::{Limits, Program, Run, Runner};

#[derive(Default)]
pub struct Solver {
	pub program: Program,
	/// A command has none.
	pub language: Option<&'static Language>,
	pub warnings: Vec<String>,
}

impl From<Program> for Solver {
	fn from(program: Program) -> Solver {
		Solver { program, ..Solver::default() }
	}
}

impl Solver {
	pub fn run(&self, runner: &Runner, input: &Path, limits: Limits) -> Result<Run> {
		runner.run_solver(&self.program, input, limits)
	}
}
