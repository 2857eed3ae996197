//! `stress.sh`.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::options::{self, LimitOptions, NotEmpty};
use super::solution::{self, Solution};
use crate::files::text::{escaped, quoted};
use crate::problem::workspace::{Crate, Project};
use crate::problem::{cases::Kind, examples::Examples, recipe::Recipe};
use crate::report::failure::{self, Failure};
use crate::report::line::{Usage, line};
use crate::report::tally::Tally;
use crate::run::runner::Runner;
use crate::verdict::Verdict;

/// Runs a solver against the reference on generated inputs of growing size. Shows and saves the
/// first one that fails, which is therefore a small one.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/stress.sh CRATE [FILE] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every answer agreed, 1 if one did not, 2 if the test could not be run."
)]
pub struct Options {
	/// cola, uno-cards or monkeys; a source file to test instead, on the strict shapes
	#[arg(value_name = "CRATE|FILE")]
	words: Vec<PathBuf>,
	/// Test this shell command instead, on the strict shapes
	#[arg(long, value_name = "COMMAND", value_parser = NotEmpty::new())]
	solver: Option<String>,
	/// Inputs of each shape and size
	#[arg(long, value_name = "N", value_parser = options::count, default_value_t = 3)]
	rounds: u64,
	/// [default: the statement's largest]
	#[arg(long, value_name = "N", value_parser = options::count)]
	max_size: Option<u64>,
	/// The first seed [default: a new one each time]
	#[arg(long, value_name = "N", value_parser = options::count)]
	seed: Option<u64>,
	#[command(flatten)]
	limits: LimitOptions,
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let (crates, solutions) = solution::choose(project, &options.words, options.solver.as_deref())?;
	let (&[of], [] | [_]) = (&crates[..], &solutions[..]) else {
		bail!("a stress test needs exactly one of: {}, and at most one file", project.names());
	};
	let (solution, limits) = (solutions.first(), options.limits.get());
	let max_size = options.max_size.unwrap_or(of.settings.largest_size);
	let first_seed = options.seed.unwrap_or_else(|| fastrand::u64(1..1 << 30));

	let programs = project.build(&[of])?;
	let (runner, mut tally) = (Runner::new()?, Tally::default());
	let examples = Examples::new(&runner, &programs, of)?;
	let mut shapes = examples.shapes()?;
	shapes.retain(|shape| shape.is_strict || solution.is_none());
	let solver = match solution {
		None => programs.solver(of)?,
		Some(solution) => match solution.build(&runner, &programs, limits)? {
			Ok(solver) => solver,
			Err(verdict) => return Tally::unbuilt(&solution.name(), verdict),
		},
	};

	say!("{}: sizes 1 to {max_size}, seeds from {first_seed}", of.name)?;
	for size in sizes(max_size) {
		for shape in (0..options.rounds).flat_map(|_| &shapes) {
			let seed = first_seed + tally.passed;
			let recipe = Recipe::new(&shape.name, size, seed);
			let input = examples.input(&recipe)?;
			let expected = examples.answer(&recipe, &input)?;
			let run = runner.run(&solver, Some(&input), limits)?;
			let verdict = Verdict::of_answer(&run, &expected)?;
			let name = format!("shape {}, size {size}, seed {seed}", shape.name);
			if !verdict.passed() {
				say!("{}", line(&name, Usage::of(&run), limits, &verdict))?;
				let (input, expected, run, verdict) = (&*input, &*expected, &run, &verdict);
				let failure = Failure { input, expected, run, verdict, margin: "" };
				failure.show(&examples)?;
				let again = |input: &Path| match solution {
					// Its build goes with this run, so the run is repeated from the start.
					Some(file @ Solution::File(_)) => {
						let script = project.script_named("stress.sh");
						let command =
							failure::command(&script, &of.name, Some(file.arguments()), limits);
						format!(
							"{command} --rounds {} --max-size {size} --seed {first_seed}",
							options.rounds
						)
					}
					_ => format!("{} < {}", solver.pasted(), quoted(input)),
				};
				save(project, of, &recipe, &failure, &examples, again)?;
			}
			tally.count(&name, Usage::of(&run), verdict);
			if tally.failed > 0 {
				return tally.close();
			}
		}
		say!("size {size}: {} inputs agree so far", tally.passed)?;
	}
	tally.close()
}

/// Every small size, where most mistakes show, and then doubling.
fn sizes(most: u64) -> impl Iterator<Item = u64> {
	let next = move |&size: &u64| {
		(size < most).then(|| most.min(if size < 10 { size + 1 } else { size * 2 }))
	};
	iter::successors(Some(1), next)
}

fn save(
	project: &Project,
	of: &Crate,
	recipe: &Recipe,
	failure: &Failure,
	examples: &Examples,
	again: impl Fn(&Path) -> String,
) -> Result<()> {
	let name = format!("stress/{}/{}", of.name, recipe.name());
	let input = project.keep(failure.input, &format!("{name}.in"))?;
	project.keep(failure.expected, &format!("{name}.out"))?;
	say!("\nThe whole input is in {}", escaped(&input))?;
	say!("To run it again:\n  {}", again(&input))?;
	let objection = examples.objection(&input)?;
	if let Some(objection) = &objection {
		say!("note: this input is {objection}. A correct solution may fail it.")?;
	}
	let kind = if objection.is_none() { Kind::Strict } else { Kind::Lenient };
	let folder = project.root.join("testdata").join(kind.folder(of));
	let pair = quoted(input.with_extension(""));
	Ok(say!("To keep it as a case:\n  cp {pair}.{{in,out}} {}", quoted(folder))?)
}
