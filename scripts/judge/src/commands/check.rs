//! `check.sh`.

use anyhow::{Context, Result, ensure};

use super::solution::{Entry, NotEmpty, Solution};
use super::trial::Trial;
use crate::files::{escaped, quoted};
use crate::problem::cases::{self, Case, Kind, Source};
use crate::problem::{Crate, Problem, Project};
use crate::report::roster::{self, Roster};
use crate::report::{failure::Failure, line, score::Score, tally::Tally};
use crate::run::{Build, Program};

/// Judges the solvers, by default all three, on the cases in testdata/, a line a case. Given one
/// CRATE and a FILE, judges that on the strict cases instead. Several files get a line each.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/check.sh [CRATE...] [FILE...] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every case passed, 1 if one failed, 2 if they could not be judged."
)]
pub struct Options {
	#[command(flatten)]
	entry: Entry,
	/// Give FILE or COMMAND the lenient and the refused cases too
	#[arg(long)]
	all: bool,
	/// Only the cases whose name contains TEXT
	#[arg(long, value_name = "TEXT", value_parser = NotEmpty::new())]
	case: Option<String>,
	/// Stop at the first failure
	#[arg(long)]
	fail_fast: bool,
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let crates = options.entry.crates(project)?;
	let chosen = choose_cases(project, options, &crates)?;
	let problems = Problem::build(project, &crates)?;
	if options.entry.files().len() > 1 {
		several_solutions(project, options, &problems[0], &chosen)
	} else {
		one_solution(project, options, &problems, &chosen)
	}
}

struct Chosen {
	/// Of each crate.
	cases: Vec<Vec<Case>>,
	/// With nothing counted yet. There is none if a strict case is left out.
	score: Option<Score>,
}

fn choose_cases(project: &Project, options: &Options, crates: &[&Crate]) -> Result<Chosen> {
	let is_strict = !options.entry.is_ours() && !options.all;
	let kinds = if is_strict { &[Kind::Strict] } else { Kind::ALL };
	let mut cases = cases::find(project, crates, kinds)?;

	let text = options.case.as_deref().unwrap_or_default();
	let is_left_out = |case: &Case| case.kind == Kind::Strict && !case.name.contains(text);
	let sets = &crates[0].settings.test_sets;
	let is_scored =
		!options.entry.is_ours() && !sets.is_empty() && !cases[0].iter().any(is_left_out);

	for cases in &mut cases {
		cases.retain(|case| case.name.contains(text));
	}
	let hint = if is_strict { "; --all adds the lenient and the refused cases" } else { "" };
	ensure!(cases.iter().flatten().count() > 0, "no case's name contains {text:?}{hint}");
	Ok(Chosen { cases, score: is_scored.then(|| Score::new(sets)) })
}

/// A line for each case. Our own solvers count as one solution.
fn one_solution(
	project: &Project,
	options: &Options,
	problems: &[Problem],
	chosen: &Chosen,
) -> Result<bool> {
	let mut tally = Tally::new(chosen.score.clone());
	for (problem, cases) in problems.iter().zip(&chosen.cases) {
		let solution = &options.entry.solutions(project, problem)?.remove(0);
		let judge = Judge { project, options, problem, solution, is_brief: false };
		match &solution.build {
			Build::Ready(solver) => judge.all(solver, cases, &mut tally)?,
			Build::Failed(error) => return roster::unbuilt(&solution.name, error),
		}
	}
	tally.close()
}

/// A line for each solution.
fn several_solutions(
	project: &Project,
	options: &Options,
	problem: &Problem,
	chosen: &Chosen,
) -> Result<bool> {
	let solutions = options.entry.solutions(project, problem)?;
	let mut roster = Roster::new(solutions.iter().map(|solution| solution.name.clone()));
	for solution in &solutions {
		let judge = Judge { project, options, problem, solution, is_brief: true };
		match &solution.build {
			Build::Ready(solver) => {
				let mut tally = Tally::new(chosen.score.clone());
				judge.all(solver, &chosen.cases[0], &mut tally)?;
				roster.add(&solution.name, &tally)?;
			}
			Build::Failed(error) => {
				roster.add_unbuilt(&solution.name, chosen.score.as_ref(), error)?
			}
		}
	}
	roster.close()
}

/// Of one solution on one crate's cases.
struct Judge<'a> {
	project: &'a Project,
	options: &'a Options,
	problem: &'a Problem<'a>,
	solution: &'a Solution,
	/// Whether to print nothing but what is wrong with a case itself.
	is_brief: bool,
}

impl Judge<'_> {
	fn all(&self, solver: &Program, cases: &[Case], tally: &mut Tally) -> Result<()> {
		for case in cases {
			if !self.options.fail_fast || tally.failed == 0 {
				self.case(solver, case, tally).with_context(|| escaped(&case.name))?;
			} else if case.kind == Kind::Strict {
				tally.score = None;
			}
		}
		Ok(())
	}

	fn case(&self, solver: &Program, case: &Case, tally: &mut Tally) -> Result<()> {
		let trial = Trial::new(self.problem, case, solver, self.options.entry.limits)?;
		if !self.is_brief {
			say!("{}", line(&case.name, Some(trial.run.ending), &trial.verdict))?;
		}
		if case.kind == Kind::Strict {
			self.weigh(case, &trial, tally)?;
		}
		if !trial.verdict.passed() && tally.failed == 0 && !self.is_brief {
			self.help_with(case, &trial)?;
		}
		tally.count(&case.name, trial.run.ending, trial.verdict);
		Ok(())
	}

	/// Holds a strict case to the problem's own limits and sets, unless the case is at fault.
	fn weigh(&self, case: &Case, trial: &Trial, tally: &mut Tally) -> Result<()> {
		let passed = trial.verdict.passed();
		if passed {
			tally.hold_to_limits(&case.name, &trial.run, self.problem.krate);
		} else if let Some(objection) = self.problem.objection(&trial.input)? {
			say!("note: {} is {objection}. It belongs in lenient/.", escaped(&case.name))?;
			return Ok(());
		}
		if let Some(score) = &mut tally.score
			&& let Some(size) = cases::size(&trial.input)?
		{
			score.count(&case.name, size, passed);
		}
		Ok(())
	}

	fn help_with(&self, case: &Case, trial: &Trial) -> Result<()> {
		let Trial { input, run, verdict, .. } = trial;
		let expected = &trial.expected(self.problem, case)?;
		let is_small =
			Failure { input, expected, run, verdict, margin: "    " }.show(self.problem)?;
		let input = match case.source {
			Source::Stored { .. } => input.to_path_buf(),
			Source::Generated { .. } => {
				self.project.keep(input, &format!("check/{}.in", case.name))?
			}
		};
		say!("\nThe whole input is in {}", escaped(input))?;
		let again = self.options.entry.again(self.problem.krate, self.solution);
		let check = self.project.script_named("check.sh");
		let all = if self.options.all { " --all" } else { "" };
		say!("To run this case again:\n  {check} {again}{all} --case {}", quoted(&case.name))?;
		if !is_small {
			let stress = self.project.script_named("stress.sh");
			say!("To look for a small input that fails:\n  {stress} {again}")?;
		}
		Ok(say!("")?)
	}
}
