//! `check.sh`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::advice::Advice;
use super::case_result::CaseResult;
use super::submission::{Solution, Submission, SubmissionOptions};
use super::values::NotEmpty;
use crate::build::{self, Build, BuildOptions};
use crate::files::{escaped, quoted};
use crate::interrupt::check_interrupt;
use crate::problem::cases::{self, Case, CaseInput, Kind};
use crate::problem::{Crate, Problem, Project, user_input};
use crate::report::roster::{self, Roster};
use crate::report::score::{Outcome, Score};
use crate::report::{failure::Failure, line, tally::Tally};

/// Judges the solvers, by default all three, on the cases in testdata/, a line a case. Given one
/// CRATE and a FILE, judges that on the strict cases instead. Several files get a line each.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/check.sh [CRATE...] [FILE...] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every case passed, 1 if one failed, 2 if they could not be judged."
)]
pub struct Options {
	#[command(flatten)]
	submission: SubmissionOptions,
	/// Give FILE or COMMAND the lenient and the refused cases too
	#[arg(long)]
	all: bool,
	/// Only the cases whose name contains TEXT
	#[arg(long, value_name = "TEXT", value_parser = NotEmpty::new())]
	case: Option<String>,
	/// Judge this one input instead, by the reference solver's answer
	#[arg(long, value_name = "FILE", conflicts_with_all = ["all", "case"])]
	input: Option<PathBuf>,
	/// Stop at the first failure
	#[arg(long)]
	fail_fast: bool,
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let check =
		Check { project, options, submission: Submission::new(project, &options.submission)? };
	let problems;
	let chosen;
	if let Some(file) = &options.input {
		problems = Problem::build(
			project,
			&[project.choose_one(&check.submission.crate_names, "--input")?],
		)?;
		chosen = Chosen {
			cases_by_crate: vec![vec![user_input::case(&problems[0], file)?]],
			score: Score::default(),
		};
	} else {
		let crates = check.submission.crates(project)?;
		// First, so that a mistake in the cases does not wait for a build.
		chosen = check.choose_cases(&crates)?;
		problems = Problem::build(project, &crates)?;
	}
	if check.submission.files.len() > 1 {
		check.several_files(&problems[0], &chosen)
	} else {
		check.one_solution(&problems, &chosen)
	}
}

struct Check<'a> {
	project: &'a Project,
	options: &'a Options,
	submission: Submission,
}

struct Chosen {
	cases_by_crate: Vec<Vec<Case>>,
	/// The score before any of them has run.
	score: Score,
}

impl Check<'_> {
	fn choose_cases(&self, crates: &[&Crate]) -> Result<Chosen> {
		let is_strict = !self.submission.is_ours() && !self.options.all;
		let kinds = if is_strict { &[Kind::Strict] } else { Kind::ALL };
		let mut cases = cases::find(self.project, crates, kinds)?;

		let text = self.options.case.as_deref().unwrap_or_default();
		let is_scored = !self.submission.is_ours() && !self.submission.is_debug;
		let mut score = Score::new(if is_scored { &crates[0].settings.test_sets } else { &[] });
		for case in cases.iter().flatten().filter(|case| !case.name.contains(text)) {
			score.count(case, Outcome::LeftOut)?;
		}
		for cases in &mut cases {
			cases.retain(|case| case.name.contains(text));
		}
		let hint = if is_strict { "; --all adds the lenient and the refused cases" } else { "" };
		ensure!(cases.iter().flatten().count() > 0, "no case's name contains {text:?}{hint}");
		Ok(Chosen { cases_by_crate: cases, score })
	}

	/// A line for each case. Our own solvers count as one solution.
	fn one_solution(&self, problems: &[Problem], chosen: &Chosen) -> Result<bool> {
		let mut tally = Tally::new(chosen.score.clone());
		for (problem, cases) in problems.iter().zip(&chosen.cases_by_crate) {
			let solution = self.submission.solution(self.project, problem)?;
			let solver = match &solution.build {
				Build::Ready(solver) => solver,
				Build::Failed(error) => return roster::unbuilt(&solution.name, error),
			};
			for case in cases {
				if self.fails_fast(case, &mut tally)? {
					continue;
				}
				let result = CaseResult::new(problem, case, solver, self.submission.limits)?;
				say!("{}", line(&case.name, Some(result.run.ending), &result.verdict))?;
				let doubt = result.enter_in(&mut tally)?;
				if let Some(doubt) = &doubt {
					say!("note: {doubt}")?;
				}
				if !result.verdict.passed() && tally.failed == 1 {
					self.help_with(problem, &solution, &result, doubt.is_some())?;
				}
			}
		}
		tally.close()
	}

	/// A line for each file. Whatever goes wrong with one costs only its line.
	fn several_files(&self, problem: &Problem, chosen: &Chosen) -> Result<bool> {
		let mut roster = Roster::new(self.submission.files.iter().map(escaped));
		for file in &self.submission.files {
			if let Err(error) = self.one_of_several(file, problem, chosen, &mut roster) {
				check_interrupt()?;
				roster.add_unjudged(&escaped(file), &error)?;
			}
		}
		roster.close()
	}

	fn one_of_several(
		&self,
		file: &Path,
		problem: &Problem,
		chosen: &Chosen,
		roster: &mut Roster,
	) -> Result<()> {
		let name = escaped(file);
		let options = BuildOptions { is_quiet: true, ..self.submission.build_options(problem)? };
		let solver = match build::build(file, &problem.runner, options)? {
			Build::Ready(solver) => solver,
			Build::Failed(error) => {
				return roster.add_unbuilt(&name, chosen.score.points(), &error);
			}
		};
		let mut tally = Tally::new(chosen.score.clone());
		for case in &chosen.cases_by_crate[0] {
			if !self.fails_fast(case, &mut tally)? && can_change_line(case, &tally)? {
				CaseResult::new(problem, case, &solver, self.submission.limits)?
					.enter_in(&mut tally)?;
			}
		}
		roster.add(&name, &tally)
	}

	/// Whether `--fail-fast` leaves this case out.
	fn fails_fast(&self, case: &Case, tally: &mut Tally) -> Result<bool> {
		let is_left_out = self.options.fail_fast && tally.failed > 0;
		if is_left_out {
			tally.score.count(case, Outcome::LeftOut)?;
		}
		Ok(is_left_out)
	}

	fn help_with(
		&self,
		problem: &Problem,
		solution: &Solution,
		result: &CaseResult,
		is_doubtful: bool,
	) -> Result<()> {
		let CaseResult { case, input, run, verdict, .. } = result;
		let expected = &result.expected()?;
		let is_small = Failure { input, expected, run, verdict, margin: "    " }.show(problem)?;
		let whole = match &case.input {
			CaseInput::Stored { input: file, .. } | CaseInput::User { file, .. } => file.clone(),
			CaseInput::Generated { .. } => {
				self.project.save(input, &format!("check/{}.in", case.name))?
			}
		};
		say!("\nThe whole input is in {}", escaped(whole))?;

		let choice = match &self.options.input {
			Some(file) => format!("--input {}", quoted(file)),
			None if self.options.all => format!("--all --case {}", quoted(&case.name)),
			None => format!("--case {}", quoted(&case.name)),
		};
		let advice = Advice {
			project: self.project,
			krate: problem.krate,
			submission: &self.submission,
			solution,
		};
		advice.run_again("To run this case again", &choice)?;
		if !is_doubtful {
			advice.debug(run, verdict, &choice)?;
		}
		// A small input is no help against a solver that is too slow or too large.
		if !is_small && !verdict.was_stopped() {
			advice.stress()?;
		}
		Ok(say!("")?)
	}
}

/// The first failure settles a file's verdict. After that only its score is open.
fn can_change_line(case: &Case, tally: &Tally) -> Result<bool> {
	Ok(tally.first_failure.is_none() || tally.score.depends_on(case)?)
}
