//! A program to be judged, with what its build has told of it.

use std::cell::RefCell;
use std::path::Path;

use anyhow::Result;

use super::diagnostics::Warnings;
use super::language::Language;
use super::retreat::Retreat;
use crate::run::{Limits, Program, Run, Runner};

#[derive(Default)]
pub struct Solver {
	pub program: Program,
	/// The language of the source file, if the program was built from one.
	pub language: Option<&'static Language>,
	pub warnings: Warnings,
	pub(super) has_own_allocator: bool,
	pub(super) retreat: RefCell<Box<Retreat>>,
}

impl From<Program> for Solver {
	fn from(program: Program) -> Solver {
		Solver { program, ..Solver::default() }
	}
}

impl Solver {
	pub fn run(&self, runner: &Runner, input: &Path, limits: Limits) -> Result<Run> {
		loop {
			let run = runner.run_solver(&self.program, input, limits)?;
			if !self.retreat.borrow_mut().after(&run, input, runner)? {
				return Ok(run);
			}
		}
	}

	/// The usual faults that the checks of `--debug` cannot see in this program.
	pub fn blind_spots(&self) -> Vec<&'static str> {
		let Some(Language { checks, .. }) = self.language else {
			return Vec::new();
		};
		let mut spots = checks.blind_spots.to_vec();
		if checks.has_sanitizers && !self.retreat.borrow().fills_locals() {
			spots.push("in this build, even an unset variable that is used as an index");
		}
		if self.has_own_allocator {
			spots.push("with your own operator new, a bad pointer or iterator");
		}
		spots
	}
}
