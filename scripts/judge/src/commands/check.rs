//! `check.sh`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::advice::Advice;
use super::solution::{Entry, EntryOptions, NotEmpty, Solution};
use super::trial::Trial;
use crate::files::{escaped, go_on, quoted};
use crate::problem::cases::{self, Case, Kind, Source};
use crate::problem::{Crate, Problem, Project, given};
use crate::report::roster::{self, Roster};
use crate::report::{failure::Failure, line, score::Score, tally::Tally};
use crate::run::BuildOptions;
use crate::run::source::{self, Build};

/// Judges the solvers, by default all three, on the cases in testdata/, a line a case. Given one
/// CRATE and a FILE, judges that on the strict cases instead. Several files get a line each.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/check.sh [CRATE...] [FILE...] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every case passed, 1 if one failed, 2 if they could not be judged."
)]
pub struct Options {
	#[command(flatten)]
	entry: EntryOptions,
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
	let check = Check { project, options, entry: Entry::new(project, &options.entry)? };
	let problems;
	let chosen;
	if let Some(file) = &options.input {
		problems =
			Problem::build(project, &[project.choose_one(&check.entry.crate_names, "--input")?])?;
		chosen = Chosen { cases: vec![vec![given::case(&problems[0], file)?]], score: None };
	} else {
		let crates = check.entry.crates(project)?;
		// First, so that a mistake in the cases does not wait for a build.
		chosen = check.choose_cases(&crates)?;
		problems = Problem::build(project, &crates)?;
	}
	if check.entry.files.len() > 1 {
		check.several_files(&problems[0], &chosen)
	} else {
		check.one_solution(&problems, &chosen)
	}
}

struct Check<'a> {
	project: &'a Project,
	options: &'a Options,
	entry: Entry,
}

struct Chosen {
	/// Of each crate.
	cases: Vec<Vec<Case>>,
	/// With nothing counted yet. There is none if a strict case is left out.
	score: Option<Score>,
}

impl Check<'_> {
	fn choose_cases(&self, crates: &[&Crate]) -> Result<Chosen> {
		let is_strict = !self.entry.is_ours() && !self.options.all;
		let kinds = if is_strict { &[Kind::Strict] } else { Kind::ALL };
		let mut cases = cases::find(self.project, crates, kinds)?;

		let text = self.options.case.as_deref().unwrap_or_default();
		let is_left_out = |case: &Case| case.kind == Kind::Strict && !case.name.contains(text);
		let sets = &crates[0].settings.test_sets;
		let is_scored = !self.entry.is_ours()
			&& !self.entry.is_debug
			&& !sets.is_empty()
			&& !cases[0].iter().any(is_left_out);

		for cases in &mut cases {
			cases.retain(|case| case.name.contains(text));
		}
		let hint = if is_strict { "; --all adds the lenient and the refused cases" } else { "" };
		ensure!(cases.iter().flatten().count() > 0, "no case's name contains {text:?}{hint}");
		Ok(Chosen { cases, score: is_scored.then(|| Score::new(sets)) })
	}

	/// A line for each case. Our own solvers count as one solution.
	fn one_solution(&self, problems: &[Problem], chosen: &Chosen) -> Result<bool> {
		let mut tally = Tally::new(chosen.score.clone());
		for (problem, cases) in problems.iter().zip(&chosen.cases) {
			let solution = self.entry.solution(self.project, problem)?;
			let solver = match &solution.build {
				Build::Ready(solver) => solver,
				Build::Failed(error) => return roster::unbuilt(&solution.name, error),
			};
			for case in cases {
				if self.fails_fast(case, &mut tally) {
					continue;
				}
				let trial = Trial::new(problem, case, solver, self.entry.limits)?;
				say!("{}", line(&case.name, Some(trial.run.ending), &trial.verdict))?;
				let doubt = trial.enter_in(&mut tally)?;
				if let Some(doubt) = &doubt {
					say!("note: {doubt}")?;
				}
				if !trial.verdict.passed() && tally.failed == 1 {
					self.help_with(problem, &solution, &trial, doubt.is_some())?;
				}
			}
		}
		tally.close()
	}

	/// A line for each file. Whatever goes wrong with one costs only its line.
	fn several_files(&self, problem: &Problem, chosen: &Chosen) -> Result<bool> {
		let mut roster = Roster::new(self.entry.files.iter().map(escaped));
		for file in &self.entry.files {
			if let Err(error) = self.one_of_several(file, problem, chosen, &mut roster) {
				go_on()?;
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
		let options = BuildOptions { is_quiet: true, ..self.entry.build_options(problem)? };
		let solver = match source::build(file, &problem.runner, options)? {
			Build::Ready(solver) => solver,
			Build::Failed(error) => {
				return roster.add_unbuilt(&name, chosen.score.as_ref(), &error);
			}
		};
		let mut tally = Tally::new(chosen.score.clone());
		for case in &chosen.cases[0] {
			if !self.fails_fast(case, &mut tally) && can_change_line(case, &tally)? {
				Trial::new(problem, case, &solver, self.entry.limits)?.enter_in(&mut tally)?;
			}
		}
		roster.add(&name, &tally)
	}

	/// Whether `--fail-fast` leaves this case out, and so perhaps the score too.
	fn fails_fast(&self, case: &Case, tally: &mut Tally) -> bool {
		let is_left_out = self.options.fail_fast && tally.failed > 0;
		if is_left_out && case.kind == Kind::Strict {
			tally.score = None;
		}
		is_left_out
	}

	fn help_with(
		&self,
		problem: &Problem,
		solution: &Solution,
		trial: &Trial,
		is_doubtful: bool,
	) -> Result<()> {
		let Trial { case, input, run, verdict, .. } = trial;
		let expected = &trial.expected()?;
		let is_small = Failure { input, expected, run, verdict, margin: "    " }.show(problem)?;
		let whole = match &case.source {
			Source::Stored { input: file, .. } | Source::Given { file, .. } => file.clone(),
			Source::Generated { .. } => {
				self.project.keep(input, &format!("check/{}.in", case.name))?
			}
		};
		say!("\nThe whole input is in {}", escaped(whole))?;

		let choice = match &self.options.input {
			Some(file) => format!("--input {}", quoted(file)),
			None if self.options.all => format!("--all --case {}", quoted(&case.name)),
			None => format!("--case {}", quoted(&case.name)),
		};
		let advice =
			Advice { project: self.project, krate: problem.krate, entry: &self.entry, solution };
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
	if tally.first_failure.is_none() {
		return Ok(true);
	}
	match &tally.score {
		Some(score) if case.kind == Kind::Strict => {
			Ok(case.size()?.is_some_and(|size| score.depends_on(size)))
		}
		_ => Ok(false),
	}
}
