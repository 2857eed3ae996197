//! `stress.sh`.

use std::iter;

use anyhow::Result;

use super::options::{self, LimitOptions, NotEmpty};
use crate::files::text::quoted;
use crate::problem::workspace::{Crate, Project};
use crate::problem::{cases::Kind, examples::Examples, recipe::Recipe};
use crate::report::{failure::Failure, line::line, tally::Tally};
use crate::run::{program::Program, runner::Runner};
use crate::verdict::Verdict;

/// Runs a solver against the reference on generated inputs of growing size. Shows and saves the
/// first one that fails, which is therefore a small one.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/stress.sh CRATE [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every answer agreed, 1 if one did not, 2 if the test could not be run."
)]
pub struct Options {
	/// cola, uno-cards or monkeys
	#[arg(value_name = "CRATE")]
	crates: Vec<String>,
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
	let of = project.choose_one(&options.crates, "a stress test")?;
	let typed =
		options.solver.as_ref().map(|text| Program::typed(text, &project.bash)).transpose()?;
	let max_size = options.max_size.unwrap_or(of.settings.largest_size);
	let first_seed = options.seed.unwrap_or_else(|| fastrand::u64(1..1 << 30));

	let programs = project.build(&[of])?;
	let (runner, mut tally) = (Runner::new()?, Tally::default());
	let examples = Examples::new(&runner, &programs, of)?;
	let mut shapes = examples.shapes()?;
	shapes.retain(|shape| shape.is_strict || typed.is_none());
	let solver = typed.map_or_else(|| programs.solver(of), Ok)?;

	say!("{}: sizes 1 to {max_size}, seeds from {first_seed}", of.name)?;
	for size in sizes(max_size) {
		for shape in (0..options.rounds).flat_map(|_| &shapes) {
			let seed = first_seed + tally.passed;
			let recipe = Recipe::new(&shape.name, size, seed);
			let input = examples.input(&recipe)?;
			let expected = examples.answer(&recipe, &input)?;
			let run = runner.run(&solver, &input, options.limits.get())?;
			let verdict = Verdict::of_answer(&run, &expected)?;
			let name = format!("shape {}, size {size}, seed {seed}", shape.name);
			tally.count(&name, &verdict);
			if !verdict.passed() {
				say!("{}", line(&name, &run, &verdict))?;
				let failure = Failure {
					input: &input,
					expected: &expected,
					run: &run,
					verdict: &verdict,
					margin: "",
				};
				failure.show(&examples)?;
				let kind = if shape.is_strict { Kind::Strict } else { Kind::Lenient };
				save(project, of, kind, &recipe, &failure, &solver)?;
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
	kind: Kind,
	recipe: &Recipe,
	failure: &Failure,
	solver: &Program,
) -> Result<()> {
	let name = format!("stress/{}/{}", of.name, recipe.name());
	let input = project.keep(failure.input, &format!("{name}.in"))?;
	project.keep(failure.expected, &format!("{name}.out"))?;
	say!("\nThe whole input is in {}", input.display())?;
	let is_simple = !solver.text.contains(['|', '&', ';', '\n']);
	let command = if is_simple { solver.text.clone() } else { format!("({})", solver.text) };
	say!("To run it again:\n  {command} < {}", quoted(&input))?;
	let folder = project.root.join("testdata").join(kind.folder(of));
	let pair = quoted(input.with_extension(""));
	Ok(say!("To keep it as a case:\n  cp {pair}.{{in,out}} {}", quoted(folder))?)
}
