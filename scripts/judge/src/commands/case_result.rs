//! One run of a solver on one case, and its verdict.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::build::Solver;
use crate::files::{Contents, escaped};
use crate::problem::cases::{Case, CaseInput, Kind};
use crate::problem::{Problem, Project, checksum};
use crate::report::details::{Details, MARGIN};
use crate::report::{score::Outcome, tally::Tally};
use crate::run::{Limits, Run};
use crate::verdict::Verdict;

pub struct CaseResult<'a> {
	problem: &'a Problem<'a>,
	pub case: &'a Case,
	pub input: Contents,
	pub run: Run,
	pub verdict: Verdict,
	/// The expected result, unless the verdict was clear without it.
	expected: Option<Contents>,
}

impl<'a> CaseResult<'a> {
	pub fn new(
		problem: &'a Problem,
		case: &'a Case,
		solver: &Solver,
		limits: Limits,
	) -> Result<CaseResult<'a>> {
		CaseResult::attempt(problem, case, solver, limits).with_context(|| escaped(&case.name))
	}

	fn attempt(
		problem: &'a Problem,
		case: &'a Case,
		solver: &Solver,
		limits: Limits,
	) -> Result<CaseResult<'a>> {
		let input = problem.case_input(case)?;
		let run = solver.run(&problem.runner, &input, limits)?;
		if let Some(verdict) = by_checksum(case, &run)? {
			return Ok(CaseResult { problem, case, input, run, verdict, expected: None });
		}
		let expected = problem.expected_result(case, &input)?;
		let verdict = match case.kind {
			Kind::Refused => Verdict::of_refusal(&run, &expected)?,
			Kind::Strict | Kind::Lenient => Verdict::of_answer(&run, &expected)?,
		};
		Ok(CaseResult { problem, case, input, run, verdict, expected: Some(expected) })
	}

	pub fn expected(&self) -> Result<Contents> {
		match &self.expected {
			Some(expected) => Ok(expected.clone()),
			None => self.problem.expected_result(self.case, &self.input),
		}
	}

	pub fn details(&'a self, solver: &'a Solver) -> Details<'a> {
		let CaseResult { input, run, verdict, .. } = self;
		Details { input, run, verdict, solver, margin: MARGIN }
	}

	/// A file in which the user can find the input. One that has none is saved for that.
	pub fn input_file(&self, project: &Project) -> Result<PathBuf> {
		let name = match &self.case.input {
			CaseInput::Stored { input: file, .. } | CaseInput::User { file: Some(file), .. } => {
				return Ok(file.clone());
			}
			CaseInput::Generated { .. } => self.case.name.clone(),
			// A later input must not take the place of this one.
			CaseInput::User { file: None, .. } => {
				format!("{}/input-{}", self.problem.krate.name, checksum(&self.input)?)
			}
		};
		project.save(&self.input, &format!("check/{name}.in"))
	}

	/// Returns what is wrong with the case, if the failure may be its fault.
	pub fn enter_in(&self, tally: &mut Tally) -> Result<Option<String>> {
		let CaseResult { case, run, verdict, .. } = self;
		let doubt = self.doubt()?;
		let outcome = match &doubt {
			Some(_) => Outcome::Doubtful,
			None if verdict.passed() => Outcome::Passed,
			None => Outcome::Failed,
		};
		tally.score.count(case, outcome)?;
		match doubt.clone() {
			Some(doubt) => tally.count_doubtful(&case.name, run.ending, verdict.clone(), doubt),
			None => tally.count(&case.name, run.ending, verdict.clone()),
		}
		if case.kind == Kind::Strict && verdict.passed() {
			tally.hold_to_limits(&case.name, run, self.problem.krate);
		}
		Ok(doubt)
	}

	fn doubt(&self) -> Result<Option<String>> {
		// An input from `--input` has been validated, and its answer is the reference's.
		if self.verdict.passed() || self.case.kind != Kind::Strict || self.case.is_users() {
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

/// A sentence on the difference, if the reference disagrees with a stored answer.
pub fn dispute(
	problem: &Problem,
	case: &Case,
	input: &Path,
	answer: &Path,
) -> Result<Option<String>> {
	let CaseInput::Stored { .. } = case.input else {
		return Ok(None);
	};
	// The limit is for an invalid input, which a reference may never finish.
	let limits = Limits { seconds: 20.0, mebibytes: None };
	let run = problem.runner.run_tool(&problem.example("reference")?, Some(input), limits)?;
	let Verdict::WrongAnswer(cause) = Verdict::of_answer(&run, answer)? else {
		return Ok(None);
	};
	let name = escaped(&case.name);
	Ok(Some(format!("the reference disagrees with the stored answer of {name}: {cause}")))
}

/// The reference is slow, so a generated case needs it only to show where an answer differs.
fn by_checksum(case: &Case, run: &Run) -> Result<Option<Verdict>> {
	let CaseInput::Generated { checksum: stored, .. } = &case.input else {
		return Ok(None);
	};
	let verdict = Verdict::of_ending(run)?;
	if !verdict.passed() || checksum(&run.output)? == *stored {
		return Ok(Some(verdict));
	}
	Ok(None)
}
