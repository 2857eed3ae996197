//! `check.sh`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::solution::{Entry, NotEmpty, Solution};
use crate::files::{as_text, escaped, quoted};
use crate::problem::cases::{self, Case, Kind, Source};
use crate::problem::{Problem, Project, checksum};
use crate::report::tally::{self, Tally};
use crate::report::{failure::Failure, line, score::Score};
use crate::run::{Program, Run};
use crate::verdict::Verdict;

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
	let is_strict = !options.entry.is_ours() && !options.all;
	let mut cases =
		cases::find(project, &crates, if is_strict { &[Kind::Strict] } else { Kind::ALL })?;
	let text = options.case.as_deref().unwrap_or_default();
	let is_left_out = |case: &Case| case.kind == Kind::Strict && !case.name.contains(text);
	let sets = &crates[0].settings.test_sets;
	let is_scored =
		!options.entry.is_ours() && !sets.is_empty() && !cases[0].iter().any(is_left_out);
	if !text.is_empty() {
		cases.iter_mut().for_each(|cases| cases.retain(|case| case.name.contains(text)));
		let hint = if is_strict { "; --all adds the lenient and the refused cases" } else { "" };
		ensure!(cases.iter().flatten().count() > 0, "no case's name contains {text:?}{hint}");
	}

	let mut tally = Tally::default();
	for (problem, cases) in Problem::build(project, &crates)?.iter().zip(&cases) {
		let solutions = options.entry.solutions(project, problem)?;
		let width = solutions.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
		for solution in &solutions {
			let judge =
				Judge { project, options, problem, solution, is_brief: solutions.len() > 1 };
			let mut own = Tally::default();
			own.score = is_scored.then(|| Score::new(sets));
			let label = format!("{:width$}", solution.name);
			match (&solution.program, judge.is_brief) {
				(Err(error), true) => tally.absorb(&label, own.unbuilt(error))?,
				(Ok(solver), true) => tally.absorb(&label, judge.all(solver, cases, own)?)?,
				(Err(error), false) => return tally::unbuilt(&label, error),
				(Ok(solver), false) => {
					tally.score = own.score;
					tally = judge.all(solver, cases, tally)?;
				}
			}
		}
	}
	tally.close()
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
	fn all(&self, solver: &Program, cases: &[Case], mut tally: Tally) -> Result<Tally> {
		for case in cases {
			if !self.options.fail_fast || tally.failed == 0 {
				self.case(solver, case, &mut tally).with_context(|| escaped(&case.name))?;
			} else if case.kind == Kind::Strict {
				tally.score = None;
			}
		}
		Ok(tally)
	}

	fn case(&self, solver: &Program, case: &Case, tally: &mut Tally) -> Result<()> {
		let input: &Path = match &case.source {
			Source::Stored { input, .. } => input,
			Source::Generated { recipe, .. } => &self.problem.input(recipe)?,
		};
		let run = self.problem.runner.run(solver, Some(input), self.options.entry.limits)?;
		let may_show = tally.failed == 0 && !self.is_brief;
		let (verdict, expected) = match &case.source {
			Source::Stored { result, .. } => {
				let is_refused = case.kind == Kind::Refused;
				let judge = if is_refused { Verdict::of_refusal } else { Verdict::of_answer };
				let expected = as_text(result)?;
				(judge(&run, &expected)?, Some(expected))
			}
			// The reference is slow, so it runs only when there is something to explain.
			Source::Generated { recipe, checksum: stored } => match Verdict::of_ending(&run)? {
				ending if ending.passed() && checksum(&run.output)? == *stored => (ending, None),
				ending if !ending.passed() && !may_show => (ending, None),
				_ => {
					let expected = self.problem.checked_answer(recipe, input, stored)?;
					(Verdict::of_answer(&run, &expected)?, Some(expected))
				}
			},
		};
		if !self.is_brief {
			say!("{}", line(&case.name, Some(run.ending), &verdict))?;
		}
		if case.kind == Kind::Strict {
			self.weigh(case, input, &run, verdict.passed(), tally)?;
		}
		if let (false, true, Some(expected)) = (verdict.passed(), may_show, &expected) {
			let failure = Failure { input, expected, run: &run, verdict: &verdict, margin: "    " };
			self.help_with(case, &failure)?;
		}
		tally.count(&case.name, run.ending, verdict);
		Ok(())
	}

	/// Holds a strict case to the problem's own limits and sets, unless the case is at fault.
	fn weigh(
		&self,
		case: &Case,
		input: &Path,
		run: &Run,
		passed: bool,
		tally: &mut Tally,
	) -> Result<()> {
		if passed {
			tally.hold_to_limits(&case.name, run, self.problem.of);
		} else if let Some(objection) = self.problem.objection(input)? {
			return Ok(say!(
				"note: {} is {objection}. It belongs in lenient/.",
				escaped(&case.name)
			)?);
		}
		if let Some(score) = &mut tally.score
			&& let Some(size) = cases::size(input)?
		{
			score.count(&case.name, size, passed);
		}
		Ok(())
	}

	fn help_with(&self, case: &Case, failure: &Failure) -> Result<()> {
		let is_small = failure.show(self.problem)?;
		let input = match case.source {
			Source::Stored { .. } => failure.input.to_path_buf(),
			Source::Generated { .. } => {
				self.project.keep(failure.input, &format!("check/{}.in", case.name))?
			}
		};
		say!("\nThe whole input is in {}", escaped(input))?;
		let again = self.options.entry.again(self.problem.of, self.solution);
		let [check, stress] = ["check.sh", "stress.sh"].map(|it| self.project.script_named(it));
		let all = if self.options.all { " --all" } else { "" };
		say!("To run this case again:\n  {check} {again}{all} --case {}", quoted(&case.name))?;
		if !is_small {
			say!("To look for a small input that fails:\n  {stress} {again}")?;
		}
		Ok(say!("")?)
	}
}
