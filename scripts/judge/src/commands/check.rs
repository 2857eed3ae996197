//! `check.sh`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::advice::{self, whereabouts};
use super::case_result::CaseResult;
use super::submission::Submission;
use super::trial::Trial;
use super::values::NotEmpty;
use crate::files::{escaped, quoted};
use crate::interrupt::check_interrupt;
use crate::problem::cases::{self, Case, Kind};
use crate::problem::{Crate, Problem, Project, user_input::UserInput};
use crate::report::roster::{self, Roster};
use crate::report::score::{Outcome, Score};
use crate::report::{details, line, tally::Tally};
use crate::verdict::Grade;

/// Judges the solvers, by default all three, on the cases in testdata/, a line a case. Given one
/// CRATE and a FILE, judges that on the strict cases instead. Several files get a line each.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/check.sh [CRATE...] [FILE...] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every case passed, 1 if one failed, 2 if they could not be judged."
)]
pub struct Options {
	#[command(flatten)]
	submission: Submission,
	/// Give FILE or COMMAND the lenient and the refused cases too
	#[arg(long)]
	all: bool,
	/// Only the cases whose name contains TEXT
	#[arg(long, value_name = "TEXT", value_parser = NotEmpty::new())]
	case: Option<String>,
	/// Judge this input instead, by the reference's answer; - is standard input; may be repeated
	#[arg(long, value_name = "FILE", conflicts_with_all = ["all", "case"])]
	input: Vec<PathBuf>,
	/// Stop at the first failure
	#[arg(long)]
	fail_fast: bool,
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let check = Check { project, options, submission: options.submission.resolved(project)? };
	let parts = check.submission.parts();
	// First, so that neither a mistake in the cases nor the typing of an input waits for a build.
	let (problems, chosen) = if options.input.is_empty() {
		let crates = check.submission.crates(project)?;
		let chosen = check.choose_cases(&crates)?;
		(Problem::build(project, &crates, parts)?, chosen)
	} else {
		let krate = project.choose_one(&check.submission.crate_names, "--input")?;
		let inputs = options.input.iter().map(|path| UserInput::read(path));
		let inputs = inputs.collect::<Result<Vec<_>>>()?;
		let problems = Problem::build(project, &[krate], parts)?;
		let cases = inputs.into_iter().map(|input| input.into_case(&problems[0]));
		let cases_by_crate = vec![cases.collect::<Result<_>>()?];
		(problems, Chosen { cases_by_crate, score: Score::default() })
	};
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
			let solver = match self.submission.solver(problem)? {
				Ok(solver) => solver,
				Err(error) => return roster::unbuilt(error),
			};
			let trial = Trial { problem, submission: &self.submission, solver };
			self.judge_cases(&trial, cases, &mut tally)?;
		}
		tally.close()
	}

	fn judge_cases(&self, trial: &Trial, cases: &[Case], tally: &mut Tally) -> Result<()> {
		let mut was_late = false;
		for (done, case) in (1..).zip(cases) {
			if self.fails_fast(case, tally.failed > 0, &mut tally.score)? {
				continue;
			}
			let result = CaseResult::new(trial, case)?;
			say!("{}", line(&case.name, Some(result.run.ending), &result.verdict))?;
			let doubt = result.enter_in(tally)?;
			if let Some(doubt) = &doubt {
				say!("note: {doubt}")?;
			}
			if result.verdict.passed() && case.is_users() {
				let input = trial.problem.case_input(case)?;
				result.details(&input).show_pass(trial.problem)?;
			} else if !result.verdict.passed() && (tally.failed == 1 || case.is_users()) {
				self.help_with(&result, doubt.is_some())?;
			}
			let is_late = result.verdict.grade == Grade::TimeLimit;
			if is_late && !was_late && done < cases.len() && !self.options.fail_fast {
				say!(
					"note: each TLE takes the whole limit; --fail-fast stops at the first failure"
				)?;
			}
			was_late |= is_late;
		}
		if tally.failed == 0 {
			details::show_clean_checks(trial.solver.build(), details::MARGIN)?;
		}
		Ok(())
	}

	/// A line for each file. Whatever goes wrong with one costs only its line.
	fn several_files(&self, problem: &Problem, chosen: &Chosen) -> Result<bool> {
		let mut roster = Roster::new(self.submission.files.iter().map(escaped));
		let mut builder = problem.builder(self.submission.is_debug)?;
		for file in &self.submission.files {
			let name = escaped(file);
			let judged = builder.build(file).and_then(|build| match build {
				Ok(solver) => {
					let trial = Trial { problem, submission: &self.submission, solver };
					self.one_of_several(&name, &trial, chosen, &mut roster)
				}
				Err(error) => roster.add_unbuilt(error, chosen.score.points()),
			});
			if let Err(error) = judged {
				check_interrupt()?;
				roster.add_unjudged(&name, &error.root_cause().to_string())?;
			}
		}
		roster.close()
	}

	fn one_of_several(
		&self,
		name: &str,
		trial: &Trial,
		chosen: &Chosen,
		roster: &mut Roster,
	) -> Result<()> {
		let mut tally = Tally::new(chosen.score.clone());
		for case in &chosen.cases_by_crate[0] {
			// A case that is at fault must not hide a failure of the file's own.
			let has_failed = tally.first_failure.is_some();
			if self.fails_fast(case, has_failed, &mut tally.score)?
				|| !can_change_line(case, &tally)?
			{
				continue;
			}
			let result = CaseResult::new(trial, case)?;
			result.enter_in(&mut tally)?;
			if !result.verdict.passed() && case.is_piped() {
				let place = whereabouts(&result.input_file(&trial.problem.case_input(case)?))?;
				roster.note(format!("{} came through a pipe. {place}", case.name));
			}
		}
		roster.add(name, &tally)
	}

	/// Whether `--fail-fast` leaves this case out.
	fn fails_fast(&self, case: &Case, has_failed: bool, score: &mut Score) -> Result<bool> {
		let is_left_out = self.options.fail_fast && has_failed;
		if is_left_out {
			score.count(case, Outcome::LeftOut)?;
		}
		Ok(is_left_out)
	}

	fn help_with(&self, result: &CaseResult, is_doubtful: bool) -> Result<()> {
		let CaseResult { trial, case, verdict, .. } = result;
		let input = trial.problem.case_input(case)?;
		let details = result.details(&input);
		let is_small =
			details.show_failure(trial.problem, &trial.problem.expected_result(case)?)?;
		let file = result.input_file(&input);
		say!("\n{}", whereabouts(&file)?)?;

		let choice = match file {
			Ok(file) if case.is_users() => Some(format!("--input {}", quoted(file))),
			Err(_) if case.is_users() => None,
			_ if self.options.all => Some(format!("--all --case {}", quoted(&case.name))),
			_ => Some(format!("--case {}", quoted(&case.name))),
		};
		if let Some(choice) = choice {
			advice::run_again(trial, "To run this case again", &choice)?;
			if !is_doubtful {
				advice::debug(trial, &details, is_small, &choice)?;
			}
		}
		// A small input is no help against a solver that is too slow or too large.
		if !is_small && !verdict.was_stopped() {
			advice::stress(trial)?;
		}
		Ok(say!("")?)
	}
}

/// The first failure settles a file's verdict. After that only its score is open.
fn can_change_line(case: &Case, tally: &Tally) -> Result<bool> {
	Ok(tally.first_failure.is_none() || tally.score.depends_on(case)?)
}
