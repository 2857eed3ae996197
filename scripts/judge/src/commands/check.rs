//! `check.sh`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::options::{LimitOptions, NotEmpty};
use super::solution::{self, Solution};
use crate::files::disk::as_text;
use crate::files::text::{escaped, quoted};
use crate::problem::cases::{self, Case, Kind, Source};
use crate::problem::workspace::{Crate, Project};
use crate::problem::{examples::Examples, recipe::checksum};
use crate::report::failure::{self, Failure};
use crate::report::line::{Usage, line};
use crate::report::tally::Tally;
use crate::run::program::Program;
use crate::run::runner::{Run, Runner};
use crate::verdict::Verdict;

/// Judges the solvers on the cases in testdata/, a line a case. Given one CRATE and a source FILE,
/// builds that and judges it on the strict cases instead. Several files get a line each.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/check.sh [CRATE...] [FILE...] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every case passed, 1 if one failed, 2 if they could not be judged."
)]
pub struct Options {
	/// cola, uno-cards or monkeys [default: all three]; C, C++, Rust, Java, Python or JavaScript
	#[arg(value_name = "CRATE|FILE")]
	words: Vec<PathBuf>,
	/// Judge this shell command instead, for one CRATE, on the strict cases
	#[arg(long, value_name = "COMMAND", value_parser = NotEmpty::new())]
	solver: Option<String>,
	/// Give FILE or COMMAND the lenient and the refused cases too
	#[arg(long)]
	all: bool,
	/// Only the cases whose name contains TEXT
	#[arg(long, value_name = "TEXT", value_parser = NotEmpty::new())]
	case: Option<String>,
	/// Stop at the first failure
	#[arg(long)]
	fail_fast: bool,
	#[command(flatten)]
	limits: LimitOptions,
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let (crates, solutions) = solution::choose(project, &options.words, options.solver.as_deref())?;
	let is_strict = !solutions.is_empty() && !options.all;
	let mut cases =
		cases::find(project, &crates, if is_strict { &[Kind::Strict] } else { Kind::ALL })?;
	if let Some(text) = &options.case {
		cases.iter_mut().for_each(|cases| cases.retain(|case| case.name.contains(text)));
		let hint = if is_strict { "; --all adds the lenient and the refused cases" } else { "" };
		ensure!(cases.iter().flatten().count() > 0, "no case's name contains {text:?}{hint}");
	}

	let programs = project.build(&crates)?;
	let (runner, mut tally, limits) = (Runner::new()?, Tally::default(), options.limits.get());
	let judge = |of, solver, solution| -> Result<Judge> {
		let (examples, is_brief) = (Examples::new(&runner, &programs, of)?, solutions.len() > 1);
		Ok(Judge { project, options, of, runner: &runner, solver, solution, examples, is_brief })
	};
	// All are built first, so that a missing compiler shows before any verdict.
	let built = solutions.iter().map(|solution| solution.build(&runner, &programs, limits));
	let mut built = built.collect::<Result<Vec<_>>>()?;
	match &solutions[..] {
		[] => {
			for (&of, cases) in crates.iter().zip(&cases) {
				judge(of, programs.solver(of)?, None)?.all(cases, &mut tally)?;
			}
		}
		[solution] => match built.remove(0) {
			Ok(solver) => judge(crates[0], solver, Some(solution))?.all(&cases[0], &mut tally)?,
			Err(verdict) => return Tally::unbuilt(&solution.name(), verdict),
		},
		several => {
			let width = several.iter().map(|it| it.name().chars().count()).max().unwrap_or(0);
			for (solution, built) in several.iter().zip(built) {
				let mut own = Tally::default();
				match built {
					Ok(solver) => judge(crates[0], solver, None)?.all(&cases[0], &mut own)?,
					Err(verdict) => own.count("", Usage::default(), verdict),
				}
				say!("{}", own.summary(&format!("{:width$}", solution.name()), limits))?;
				tally.absorb(&solution.name(), own);
			}
		}
	}
	tally.close()
}

/// Of one solver on one crate's cases.
struct Judge<'a> {
	project: &'a Project,
	options: &'a Options,
	of: &'a Crate,
	runner: &'a Runner,
	solver: Program,
	solution: Option<&'a Solution>,
	examples: Examples<'a>,
	/// Whether to print nothing but what is wrong with a case itself.
	is_brief: bool,
}

impl Judge<'_> {
	fn all(&self, cases: &[Case], tally: &mut Tally) -> Result<()> {
		for case in cases {
			if !self.options.fail_fast || tally.failed == 0 {
				self.case(case, tally).with_context(|| escaped(&case.name))?;
			}
		}
		Ok(())
	}

	fn case(&self, case: &Case, tally: &mut Tally) -> Result<()> {
		let generated;
		let input: &Path = match &case.source {
			Source::Stored { input, .. } => input,
			Source::Generated { recipe, .. } => {
				generated = self.examples.input(recipe)?;
				&generated
			}
		};
		let run = self.runner.run(&self.solver, Some(input), self.options.limits.get())?;
		let may_show = tally.failed == 0 && !self.is_brief;
		let (verdict, expected) = self.verdict(case, input, &run, may_show)?;
		if !self.is_brief {
			say!("{}", line(&case.name, Usage::of(&run), run.limits, &verdict))?;
		}
		if !verdict.passed()
			&& case.kind == Kind::Strict
			&& let Some(objection) = self.examples.objection(input)?
		{
			say!("note: {} is {objection}. It belongs in lenient/.", escaped(&case.name))?;
		}
		if let (false, true, Some(expected)) = (verdict.passed(), may_show, &expected) {
			let failure = Failure { input, expected, run: &run, verdict: &verdict, margin: "    " };
			self.help_with(case, &failure)?;
		}
		tally.count(&case.name, Usage::of(&run), verdict);
		Ok(())
	}

	/// With the expected result, where it was needed.
	fn verdict(
		&self,
		case: &Case,
		input: &Path,
		run: &Run,
		may_show: bool,
	) -> Result<(Verdict, Option<TempPath>)> {
		let expected = match &case.source {
			Source::Stored { result, .. } => as_text(result)?,
			Source::Generated { recipe, checksum: stored } => {
				// The reference is slow, so it runs only when there is something to explain.
				let verdict = Verdict::of_ending(run)?;
				let is_settled =
					if verdict.passed() { checksum(&run.output)? == *stored } else { !may_show };
				if is_settled {
					return Ok((verdict, None));
				}
				self.examples.checked_answer(recipe, input, stored)?
			}
		};
		let verdict = match (case.kind, &case.source) {
			(Kind::Refused, Source::Stored { .. }) => Verdict::of_refusal(run, &expected)?,
			_ => Verdict::of_answer(run, &expected)?,
		};
		Ok((verdict, Some(expected)))
	}

	fn help_with(&self, case: &Case, failure: &Failure) -> Result<()> {
		let is_small = failure.show(&self.examples)?;
		let input = match case.source {
			Source::Stored { .. } => failure.input.to_path_buf(),
			Source::Generated { .. } => {
				self.project.keep(failure.input, &format!("check/{}.in", case.name))?
			}
		};
		say!("\nThe whole input is in {}", escaped(input))?;
		let (solution, limits) =
			(self.solution.map(Solution::arguments), self.options.limits.get());
		let command = |script| {
			failure::command(
				&self.project.script_named(script),
				&self.of.name,
				solution.clone(),
				limits,
			)
		};
		let all = if self.options.all { " --all" } else { "" };
		say!(
			"To run this case again:\n  {}{all} --case {}",
			command("check.sh"),
			quoted(&case.name)
		)?;
		if !is_small {
			say!("To look for a small input that fails:\n  {}", command("stress.sh"))?;
		}
		Ok(say!("")?)
	}
}
