//! `check.sh`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::options::{LimitOptions, NotEmpty};
use crate::files::disk::golden;
use crate::files::text::quoted;
use crate::problem::cases::{self, Case, Kind, Source};
use crate::problem::examples::Examples;
use crate::problem::recipe::checksum;
use crate::problem::workspace::{Crate, Project};
use crate::report::failure::{self, Failure};
use crate::report::{line::line, tally::Tally};
use crate::run::program::Program;
use crate::run::runner::{Run, Runner};
use crate::verdict::Verdict;

/// Builds the solvers and judges them on the cases in testdata/, a line a case.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/check.sh [CRATE...] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every case passed, 1 if one failed, 2 if they could not be judged."
)]
pub struct Options {
	/// cola, uno-cards or monkeys [default: all three]
	#[arg(value_name = "CRATE")]
	crates: Vec<String>,
	/// Judge this shell command instead, for one CRATE, on the strict cases
	#[arg(long, value_name = "COMMAND", value_parser = NotEmpty::new())]
	solver: Option<String>,
	/// Give COMMAND the lenient and the refused cases too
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
	let crates = match options.solver {
		Some(_) => vec![project.choose_one(&options.crates, "--solver")?],
		None => project.choose(&options.crates)?,
	};
	let typed =
		options.solver.as_ref().map(|text| Program::typed(text, &project.bash)).transpose()?;
	let is_strict = typed.is_some() && !options.all;
	let mut cases =
		cases::find(project, &crates, if is_strict { &[Kind::Strict] } else { Kind::ALL })?;
	if let Some(text) = &options.case {
		cases.iter_mut().for_each(|cases| cases.retain(|case| case.name.contains(text)));
		let hint = if is_strict { "; --all adds the lenient and the refused cases" } else { "" };
		ensure!(cases.iter().flatten().count() > 0, "no case's name contains {text:?}{hint}");
	}

	let programs = project.build(&crates)?;
	let (runner, mut tally) = (Runner::new()?, Tally::default());
	for (&of, cases) in crates.iter().zip(cases) {
		let solver = typed.clone().map_or_else(|| programs.solver(of), Ok)?;
		let examples = Examples::new(&runner, &programs, of)?;
		let judge = Judge { project, options, of, runner: &runner, solver, examples };
		for case in &cases {
			judge.case(case, &mut tally).with_context(|| case.name.clone())?;
			if options.fail_fast && tally.failed > 0 {
				return tally.close();
			}
		}
	}
	tally.close()
}

/// Of one crate's cases.
struct Judge<'a> {
	project: &'a Project,
	options: &'a Options,
	of: &'a Crate,
	runner: &'a Runner,
	solver: Program,
	examples: Examples<'a>,
}

impl Judge<'_> {
	fn case(&self, case: &Case, tally: &mut Tally) -> Result<()> {
		let generated;
		let input: &Path = match &case.source {
			Source::Stored { input, .. } => input,
			Source::Generated { recipe, .. } => {
				generated = self.examples.input(recipe)?;
				&generated
			}
		};
		let run = self.runner.run(&self.solver, input, self.options.limits.get())?;
		let expected = match &case.source {
			Source::Stored { result, .. } => golden(result)?,
			Source::Generated { recipe, checksum: stored } => {
				// The reference is slow, so it runs only when there is something to explain.
				let verdict = Verdict::of_ending(&run)?;
				let is_settled = match verdict.passed() {
					true => checksum(&run.output)? == *stored,
					false => tally.failed > 0,
				};
				if is_settled {
					return count(case, &run, &verdict, tally);
				}
				self.examples.checked_answer(recipe, input, stored)?
			}
		};
		let verdict = match (case.kind, &case.source) {
			(Kind::Refused, Source::Stored { .. }) => Verdict::of_refusal(&run, &expected)?,
			_ => Verdict::of_answer(&run, &expected)?,
		};
		count(case, &run, &verdict, tally)?;
		if !verdict.passed() && tally.failed == 1 {
			let failure = Failure {
				input,
				expected: &expected,
				run: &run,
				verdict: &verdict,
				margin: "    ",
			};
			self.help_with(case, &failure)?;
		}
		Ok(())
	}

	fn help_with(&self, case: &Case, failure: &Failure) -> Result<()> {
		let is_small = failure.show(&self.examples)?;
		let input = match case.source {
			Source::Stored { .. } => failure.input.to_path_buf(),
			Source::Generated { .. } => {
				self.project.keep(failure.input, &format!("check/{}.in", case.name))?
			}
		};
		say!("\nThe whole input is in {}", input.display())?;
		let Options { solver, all, limits, .. } = self.options;
		let command = |script| {
			failure::command(
				&self.project.script_named(script),
				&self.of.name,
				solver.as_deref(),
				limits.get(),
			)
		};
		let all = if *all { " --all" } else { "" };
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

fn count(case: &Case, run: &Run, verdict: &Verdict, tally: &mut Tally) -> Result<()> {
	tally.count(&case.name, verdict);
	Ok(say!("{}", line(&case.name, run, verdict))?)
}
