//! `stress.sh`.

use std::iter;
use std::path::Path;

use anyhow::{Result, ensure};

use super::advice::{Advice, whereabouts};
use super::submission::{Submission, SubmissionOptions};
use super::values::count;
use crate::build::Build;
use crate::files::quoted;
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
	submission: SubmissionOptions,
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
	let submission = Submission::new(project, &options.submission)?;
	let krate = project.choose_one(&submission.crate_names, "a stress test")?;
	ensure!(submission.files.len() <= 1, "a stress test takes one file");
	let max_size = options.max_size.unwrap_or(krate.settings.largest_size);
	let first_seed = options.seed.unwrap_or_else(|| fastrand::u64(1..1 << 30));

	let problem = Problem::build(project, &[krate])?.remove(0);
	let solution = submission.solution(project, &problem)?;
	let solver = match &solution.build {
		Build::Ready(solver) => solver,
		Build::Failed(error) => return roster::unbuilt(&solution.name, error),
	};
	let shapes = problem.shapes(!submission.is_ours())?;
	let mut tally = Tally::default();

	say!("{}: sizes 1 to {max_size}, seeds from {first_seed}", krate.name)?;
	for size in sizes(max_size) {
		for shape in (0..options.rounds).flat_map(|_| &shapes) {
			let seed = first_seed + tally.passed;
			let recipe = Recipe::new(shape, size, seed);
			let input = &problem.input(&recipe)?;
			let expected = &problem.answer(&recipe, input)?;
			let run = &solver.run(&problem.runner, input, submission.limits)?;
			let verdict = Verdict::of_answer(run, expected)?;
			let name = format!("shape {shape}, size {size}, seed {seed}");
			if !verdict.passed() {
				say!("{}", line(&name, Some(run.ending), &verdict))?;
				let details = Details { input, run, verdict: &verdict, solver, margin: "" };
				let advice = Advice {
					project,
					problem: &problem,
					submission: &submission,
					solver,
					arguments: &solution.arguments,
				};
				help_with(&recipe, &details, expected, &advice)?;
			} else if size <= krate.settings.largest_size {
				tally.hold_to_limits(&name, run, krate);
			}
			tally.count(&name, run.ending, verdict);
			if tally.failed > 0 {
				return tally.close();
			}
		}
		say!("size {size}: {} inputs agree so far", tally.passed)?;
	}
	if submission.is_debug {
		show_clean_checks(solver, "")?;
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

fn help_with(recipe: &Recipe, details: &Details, expected: &Path, advice: &Advice) -> Result<()> {
	let Advice { project, problem, .. } = advice;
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
		return advice.run_again("After that, to run it again", &choice);
	}
	let choice = format!("--input {}", quoted(&input));
	advice.run_again("To run it again", &choice)?;
	advice.debug(details.verdict, is_small, &choice)?;
	Ok(keep_as(Kind::Strict)?)
}
