//! One run of a solver on one case, and its verdict.

use std::path::Path;

use anyhow::{Context, Result};

use crate::files::{Contents, escaped};
use crate::problem::cases::{Case, Kind, Source};
use crate::problem::{Problem, checksum};
use crate::report::tally::Tally;
use crate::run::{Limits, Program, Run};
use crate::verdict::Verdict;

pub struct Trial<'a> {
	problem: &'a Problem<'a>,
	pub case: &'a Case,
	pub input: Contents,
	pub run: Run,
	pub verdict: Verdict,
	/// Absent where the verdict was clear without it.
	expected: Option<Contents>,
}

impl<'a> Trial<'a> {
	pub fn new(
		problem: &'a Problem,
		case: &'a Case,
		solver: &Program,
		limits: Limits,
	) -> Result<Trial<'a>> {
		Trial::attempt(problem, case, solver, limits).with_context(|| escaped(&case.name))
	}

	fn attempt(
		problem: &'a Problem,
		case: &'a Case,
		solver: &Program,
		limits: Limits,
	) -> Result<Trial<'a>> {
		let input = problem.case_input(case)?;
		let run = problem.runner.run(solver, Some(&input), limits)?;
		if let Some(verdict) = by_checksum(case, &run)? {
			return Ok(Trial { problem, case, input, run, verdict, expected: None });
		}
		let expected = problem.case_result(case, &input)?;
		let verdict = match case.kind {
			Kind::Refused => Verdict::of_refusal(&run, &expected)?,
			Kind::Strict | Kind::Lenient => Verdict::of_answer(&run, &expected)?,
		};
		Ok(Trial { problem, case, input, run, verdict, expected: Some(expected) })
	}

	pub fn expected(&self) -> Result<Contents> {
		match &self.expected {
			Some(expected) => Ok(expected.clone()),
			None => self.problem.case_result(self.case, &self.input),
		}
	}

	/// Returns what is wrong with the case, if the failure may be its fault. It then costs no points.
	pub fn enter_in(&self, tally: &mut Tally) -> Result<Option<String>> {
		let Trial { case, run, verdict, .. } = self;
		if let Some(doubt) = self.doubt()? {
			tally.count_doubtful(&case.name, run.ending, verdict.clone(), doubt.clone());
			return Ok(Some(doubt));
		}
		tally.count(&case.name, run.ending, verdict.clone());
		if case.kind == Kind::Strict {
			if verdict.passed() {
				tally.hold_to_limits(&case.name, run, self.problem.krate);
			}
			if let Some(score) = &mut tally.score
				&& let Some(size) = case.size()?
			{
				score.count(&case.name, size, verdict.passed());
			}
		}
		Ok(None)
	}

	fn doubt(&self) -> Result<Option<String>> {
		// An input from `--input` has been validated, and its answer is the reference's.
		let is_given = matches!(self.case.source, Source::Given { .. });
		if self.verdict.passed() || self.case.kind != Kind::Strict || is_given {
			return Ok(None);
		}
		if let Some(objection) = self.problem.objection(&self.input)? {
			let name = escaped(&self.case.name);
			return Ok(Some(format!("{name} is {objection}. It belongs in lenient/.")));
		}
		match &self.expected {
			Some(answer) => dispute(self.problem, self.case, &self.input, answer),
			None => Ok(None),
		}
	}
}

/// Where the reference's answer differs from a stored one.
pub fn dispute(
	problem: &Problem,
	case: &Case,
	input: &Path,
	answer: &Path,
) -> Result<Option<String>> {
	let Source::Stored { .. } = case.source else {
		return Ok(None);
	};
	// The limit is for an invalid input, which a reference may never finish.
	let limits = Limits { seconds: 20.0, mebibytes: None };
	let run = problem.runner.run(&problem.example("reference")?, Some(input), limits)?;
	let Verdict::WrongAnswer(cause) = Verdict::of_answer(&run, answer)? else {
		return Ok(None);
	};
	let name = escaped(&case.name);
	Ok(Some(format!("the reference disagrees with the stored answer of {name}: {cause}")))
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
