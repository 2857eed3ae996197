//! One solver on one problem: the limits of each input, and the run that gives its verdict.

use anyhow::Result;
use tempfile::TempPath;

use super::submission::Submission;
use crate::build::{Solver, is_confirmed};
use crate::problem::Problem;
use crate::run::{Limits, Run};

pub struct Trial<'a> {
	pub problem: &'a Problem<'a>,
	pub submission: &'a Submission,
	pub solver: Solver,
}

impl Trial<'_> {
	/// `input` makes a private copy of an input of this size. If the heavy checks of `--debug` may have
	/// ended the run, a second one without them takes its place.
	pub fn run(&self, size: Option<u64>, input: impl Fn() -> Result<TempPath>) -> Result<Run> {
		let Problem { krate, runner, .. } = self.problem;
		let is_oversize = size.is_some_and(|size| size > krate.settings.largest_size);
		let usual = if is_oversize { Limits::OVERSIZE } else { krate.settings.limits() };
		let limits = self.submission.limits(usual);
		let first = runner.run(&self.solver.program(limits), Some(&input()?), limits)?;
		let Some(light) = self.solver.build_to_repeat(&first, runner)? else {
			return Ok(first);
		};
		let mut second = runner.run(&light.program(limits), Some(&input()?), limits)?;
		if is_confirmed(&first, &second)? {
			return Ok(first);
		}
		second.first_run = Some(first.into());
		Ok(second)
	}
}
