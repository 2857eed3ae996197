//! The commands that a report offers after a failure, ready to paste.

use std::path::PathBuf;

use anyhow::Result;

use super::submission::Submission;
use super::trial::Trial;
use crate::build::Language;
use crate::files::escaped;
use crate::interrupt::check_interrupt;
use crate::report::details::Details;
use crate::run::Limits;
use crate::verdict::Grade;

/// A sentence on where a failing input is. That it could not be saved is no reason to stop.
pub fn whereabouts(saved: &Result<PathBuf>) -> Result<String> {
	check_interrupt()?;
	Ok(match saved {
		Ok(file) => format!("The whole input is in {}", escaped(file)),
		Err(error) => format!("The input could not be saved: {error:#}"),
	})
}

/// `choice` is the options that make `check.sh` take the input that failed.
pub fn run_again(trial: &Trial, title: &str, choice: &str) -> Result<()> {
	Ok(say!("{title}:\n  {} {choice}", command(trial, "check.sh", trial.submission))?)
}

/// Offers `--debug` where the checks could tell more.
pub fn debug(trial: &Trial, failure: &Details, is_small: bool, choice: &str) -> Result<()> {
	let Some(build) = failure.build.filter(|_| !trial.submission.is_debug) else {
		return Ok(());
	};
	// The checks take time and memory, and a limit must not stop them short of the fault.
	let mut offer = trial.submission.clone();
	offer.is_debug = true;
	offer.time_limit.take_if(|seconds| *seconds < Limits::DEBUG.seconds);
	offer.memory_limit.take_if(|mebibytes| *mebibytes < Limits::DEBUG.mebibytes);

	let Language { checks, limits_its_heap, .. } = build.options.language;
	let limits = failure.run.ending.limits;
	let fault = match failure.verdict.grade {
		Grade::MemoryLimit if checks.traces_on_abort || *limits_its_heap => {
			offer.memory_limit = Some(limits.mebibytes);
			"what takes the memory"
		}
		Grade::MemoryLimit => return Ok(()),
		// Hardly a method is too slow for a small input, so that is a loop that never ends.
		Grade::TimeLimit if is_small && checks.traces_on_abort => {
			offer.time_limit = Some(limits.seconds);
			"an endless loop"
		}
		Grade::TimeLimit if !is_small => return Ok(()),
		_ if checks.finds_silent_faults => "an overflow or a bad index",
		_ => return Ok(()),
	};
	let command = command(trial, "check.sh", &offer);
	Ok(say!("To look for {fault}, and its line:\n  {command} {choice}")?)
}

pub fn stress(trial: &Trial) -> Result<()> {
	let command = command(trial, "stress.sh", trial.submission);
	Ok(say!("To look for a small input that fails:\n  {command}")?)
}

fn command(trial: &Trial, script: &str, submission: &Submission) -> String {
	let script = trial.problem.project.script_named(script);
	format!("{script} {}{}", trial.problem.krate.name, submission.arguments())
}
