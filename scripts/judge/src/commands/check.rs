//! `check.sh`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::solution::{Entry, NotEmpty, Solution};
use crate::files::{as_text, escaped, quoted};
use crate::problem::cases::{self, Case, Kind, Source};
use crate::problem::{Problem, Project, checksum};
use crate::report::{failure::Failure, line, tally::Tally};
use crate::run::Program;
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
	if let Some(text) = &options.case {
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
			let label = format!("{:width$}", solution.name);
			match &solution.program {
				Err(error) => {
					tally.absorb(&solution.name, Tally::unbuilt(error).summarise(&label)?)
				}
				Ok(solver) if judge.is_brief => {
					let own = judge.all(solver, cases, Tally::default())?;
					tally.absorb(&solution.name, own.summarise(&label)?)
				}
				Ok(solver) => tally = judge.all(solver, cases, tally)?,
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
		let expected = match &case.source {
			Source::Stored { result, .. } => Some(as_text(result)?),
			// The reference is slow, so it runs only when there is something to explain.
			Source::Generated { recipe, checksum: stored } => {
				let ended_well = Verdict::of_ending(&run)?.passed();
				let is_needed =
					if ended_well { checksum(&run.output)? != *stored } else { may_show };
				is_needed.then(|| self.problem.checked_answer(recipe, input, stored)).transpose()?
			}
		};
		let verdict = match (&expected, case.kind, &case.source) {
			(None, ..) => Verdict::of_ending(&run)?,
			(Some(it), Kind::Refused, Source::Stored { .. }) => Verdict::of_refusal(&run, it)?,
			(Some(it), ..) => Verdict::of_answer(&run, it)?,
		};
		if !self.is_brief {
			say!("{}", line(&case.name, Some(run.ending), &verdict))?;
		}
		let is_suspect = !verdict.passed() && case.kind == Kind::Strict;
		if is_suspect && let Some(objection) = self.problem.objection(input)? {
			say!("note: {} is {objection}. It belongs in lenient/.", escaped(&case.name))?;
		}
		if let (false, true, Some(expected)) = (verdict.passed(), may_show, &expected) {
			let failure = Failure { input, expected, run: &run, verdict: &verdict, margin: "    " };
			self.help_with(case, &failure)?;
		}
		tally.count(&case.name, run.ending, verdict);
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
