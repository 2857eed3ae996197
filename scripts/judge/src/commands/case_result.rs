//! One run of a solver on one case, and its verdict.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::doubt;
use super::trial::Trial;
use crate::files::escaped;
use crate::problem::cases::{Case, CaseInput, Kind};
use crate::problem::{Problem, checksum};
use crate::report::details::{Details, MARGIN};
use crate::report::{score::Outcome, tally::Tally};
use crate::run::Run;
use crate::verdict::Verdict;

pub struct CaseResult<'a> {
	pub trial: &'a Trial<'a>,
	pub case: &'a Case,
	pub run: Run,
	pub verdict: Verdict,
}

impl<'a> CaseResult<'a> {
	pub fn new(trial: &'a Trial, case: &'a Case) -> Result<CaseResult<'a>> {
		let name = || escaped(&case.name);
		let run = trial.run(case.size()?, || trial.problem.case_input(case)).with_context(name)?;
		let verdict = verdict_of(trial.problem, case, &run).with_context(name)?;
		Ok(CaseResult { trial, case, run, verdict })
	}

	pub fn details(&'a self, input: &'a Path) -> Details<'a> {
		let CaseResult { trial, run, verdict, .. } = self;
		Details { input, run, verdict, build: trial.solver.build(), margin: MARGIN }
	}

	/// A file in which the user can find the input. One that has none is saved for that.
	pub fn input_file(&self, input: &Path) -> Result<PathBuf> {
		let name = match &self.case.input {
			CaseInput::Stored { input: file, .. } | CaseInput::User { file: Some(file), .. } => {
				return Ok(file.clone());
			}
			CaseInput::Generated { .. } => self.case.name.clone(),
			// A later input must not take the place of this one.
			CaseInput::User { file: None, .. } => {
				format!("{}/input-{}", self.trial.problem.krate.name, checksum(input)?)
			}
		};
		self.trial.problem.project.save(input, &format!("check/{name}.in"))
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
		tally.count(&case.name, run, verdict.clone(), doubt.clone());
		Ok(doubt)
	}

	fn doubt(&self) -> Result<Option<String>> {
		let CaseResult { trial: Trial { problem, .. }, case, verdict, .. } = self;
		// An input from `--input` has been validated, and its answer is the reference's.
		if verdict.passed() || case.kind != Kind::Strict || case.is_users() {
			return Ok(None);
		}
		doubt::about(problem, case, &problem.validated_input(case)?)
	}
}

fn verdict_of(problem: &Problem, case: &Case, run: &Run) -> Result<Verdict> {
	// The reference is slow, so a generated case needs it only to show where an answer differs.
	if let CaseInput::Generated { checksum: stored, .. } = &case.input {
		let verdict = Verdict::of_ending(run)?;
		if !verdict.passed() || checksum(&run.output)? == *stored {
			return Ok(verdict);
		}
	}
	let expected = problem.expected_result(case)?;
	match case.kind {
		Kind::Refused => Verdict::of_refusal(run, &expected),
		Kind::Strict | Kind::Lenient => Verdict::of_answer(run, &expected),
	}
}
