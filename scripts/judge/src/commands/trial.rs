//! One run of a solver on one case, and its verdict.

use anyhow::Result;

use crate::files::Contents;
use crate::problem::cases::{Case, Kind, Source};
use crate::problem::{Problem, checksum};
use crate::run::{Limits, Program, Run};
use crate::verdict::Verdict;

pub struct Trial {
	pub input: Contents,
	pub run: Run,
	pub verdict: Verdict,
	/// Absent where the verdict was clear without it.
	expected: Option<Contents>,
}

impl Trial {
	pub fn new(problem: &Problem, case: &Case, solver: &Program, limits: Limits) -> Result<Trial> {
		let input = problem.case_input(case)?;
		let run = problem.runner.run(solver, Some(&input), limits)?;
		if let Some(verdict) = by_checksum(case, &run)? {
			return Ok(Trial { input, run, verdict, expected: None });
		}
		let expected = problem.case_result(case, &input)?;
		let verdict = match case.kind {
			Kind::Refused => Verdict::of_refusal(&run, &expected)?,
			Kind::Strict | Kind::Lenient => Verdict::of_answer(&run, &expected)?,
		};
		Ok(Trial { input, run, verdict, expected: Some(expected) })
	}

	pub fn expected(&self, problem: &Problem, case: &Case) -> Result<Contents> {
		match &self.expected {
			Some(expected) => Ok(expected.clone()),
			None => problem.case_result(case, &self.input),
		}
	}
}

/// The reference is slow, so a generated case needs it only to show where an answer differs.
fn by_checksum(case: &Case, run: &Run) -> Result<Option<Verdict>> {
	let Source::Generated { checksum: stored, .. } = &case.source else {
		return Ok(None);
	};
	let verdict = Verdict::of_ending(run)?;
	if !verdict.passed() || checksum(&run.output)? == *stored {
		return Ok(Some(verdict));
	}
	Ok(None)
}
