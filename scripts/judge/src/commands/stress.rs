//! `stress.sh`.

use std::iter;
use std::path::Path;

use anyhow::{Result, ensure};

use super::advice::{self, whereabouts};
use super::submission::Submission;
use super::trial::Trial;
use super::values::count;
use crate::files::{private_copy, quoted};
use crate::problem::{Problem, Project, Recipe, cases::Kind};
use crate::report::details::{Details, show_clean_checks};
use crate::report::{line, roster, tally::Tally};
use crate::verdict::Verdict;

/// Runs a solver against the reference on generated inputs of growing size. Shows and saves the
/// first one that fails, which may still be large. A FILE gets only the strict shapes.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/stress.sh CRATE [FILE] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if every answer agreed, 1 if one did not, 2 if the test could not be run."
)]
pub struct Options {
	#[command(flatten)]
	submission: Submission,
	/// Inputs of each shape and size
	#[arg(long, value_name = "N", value_parser = count, default_value_t = 3)]
	rounds: u64,
	/// [default: the statement's largest]
	#[arg(long, value_name = "N", value_parser = count)]
	max_size: Option<u64>,
	/// The first seed [default: a new one each time]
	#[arg(long, value_name = "N", value_parser = count)]
	seed: Option<u64>,
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let submission = options.submission.resolved(project)?;
	let krate = project.choose_one(&submission.crate_names, "a stress test")?;
	ensure!(submission.files.len() <= 1, "a stress test takes one file");
	let max_size = options.max_size.unwrap_or(krate.settings.largest_size);
	let first_seed = options.seed.unwrap_or_else(|| fastrand::u64(1..1 << 30));

	let problem = Problem::build(project, &[krate], submission.parts())?.remove(0);
	let solver = match submission.solver(&problem)? {
		Ok(solver) => solver,
		Err(error) => return roster::unbuilt(error),
	};
	let trial = Trial { problem: &problem, submission: &submission, solver };
	let build = trial.solver.build();
	let shapes = problem.shapes(!submission.is_ours())?;
	let mut tally = Tally::default();

	say!("{}: sizes 1 to {max_size}, seeds from {first_seed}", krate.name)?;
	for size in sizes(max_size) {
		for shape in (0..options.rounds).flat_map(|_| &shapes) {
			let seed = first_seed + tally.passed;
			let recipe = Recipe::new(shape, size, seed);
			let input = &problem.input(&recipe)?;
			let expected = &problem.answer(&recipe, input)?;
			let run = &trial.run(Some(size), || private_copy(input))?;
			let verdict = Verdict::of_answer(run, expected)?;
			let name = format!("shape {shape}, size {size}, seed {seed}");
			if !verdict.passed() {
				say!("{}", line(&name, Some(run.ending), &verdict))?;
				let details = Details { input, run, verdict: &verdict, build, margin: "" };
				help_with(&recipe, &details, expected, &trial)?;
			}
			tally.count(&name, run, verdict, None);
			if tally.failed > 0 {
				return tally.close();
			}
		}
		say!("size {size}: {} inputs agree so far", tally.passed)?;
	}
	show_clean_checks(build, "")?;
	tally.close()
}

/// Every small size, where most mistakes show, and then doubling.
fn sizes(most: u64) -> impl Iterator<Item = u64> {
	let next = move |&size: &u64| {
		(size < most).then(|| most.min(if size < 10 { size + 1 } else { size * 2 }))
	};
	iter::successors(Some(1), next)
}

fn help_with(recipe: &Recipe, details: &Details, expected: &Path, trial: &Trial) -> Result<()> {
	let problem @ Problem { project, .. } = trial.problem;
	let is_small = details.show_failure(problem, expected)?;
	let stem = format!("stress/{}/{}", problem.krate.name, recipe.name());
	let saved = project
		.save(expected, &format!("{stem}.out"))
		.and_then(|_| project.save(details.input, &format!("{stem}.in")));
	say!("\n{}", whereabouts(&saved)?)?;
	let objection = problem.objection(details.input)?;
	if let Some(objection) = &objection {
		say!("note: this input is {objection}. A correct solution may fail it.")?;
	}
	let Ok(input) = saved else {
		return Ok(say!("To make it again:\n  {}", problem.generator(recipe)?.text)?);
	};

	let keep_as = |kind: Kind| {
		let pair = quoted(input.with_extension(""));
		let folder = quoted(project.root.join("testdata").join(kind.folder(problem.krate)));
		say!("To keep it as a case:\n  cp {pair}.{{in,out}} {folder}")
	};
	// `--input` takes only what the problem allows.
	if objection.is_some() {
		keep_as(Kind::Lenient)?;
		let choice = format!("--all --case {}", quoted(recipe.name()));
		return advice::run_again(trial, "After that, to run it again", &choice);
	}
	let choice = format!("--input {}", quoted(&input));
	advice::run_again(trial, "To run it again", &choice)?;
	advice::debug(trial, details, is_small, &choice)?;
	Ok(keep_as(Kind::Strict)?)
}
