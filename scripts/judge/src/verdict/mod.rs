//! What a run deserves.

mod cause;
pub mod compare;
mod wording;

use std::path::Path;

use anyhow::Result;

use crate::run::{Ending, Run};
use compare::{Comparison, compare};
pub use wording::shows_a_fault;
use wording::{crash, excess, lateness, mismatch, output_to_file, thread_crash};

#[derive(Clone, Copy, PartialEq)]
pub enum Grade {
	Accepted,
	/// Accepted too: the expected tokens, but on other lines.
	OtherLines,
	WrongAnswer,
	RuntimeError,
	TimeLimit,
	MemoryLimit,
	CompileError,
}

#[derive(Clone)]
pub struct Verdict {
	pub grade: Grade,
	/// The rest of its line, which may be empty for a pass.
	pub cause: String,
}

impl Verdict {
	pub const ACCEPTED: Verdict = Verdict { grade: Grade::Accepted, cause: String::new() };

	/// With the remarks that any run may need.
	fn new(grade: Grade, cause: &str, run: &Run) -> Result<Verdict> {
		let mut verdict = Verdict { grade, cause: cause.to_string() + &output_to_file(run)? };
		// Two runs that a limit stopped tell the same story.
		if let Some(first) = &run.first_run
			&& !(verdict.was_stopped() && first.ending.is_over_a_limit())
		{
			let with_them = Verdict::of_ending(first)?.cause;
			verdict.cause += &format!("; the heavy checks were left out; with them: {with_them}");
		}
		verdict.cause = verdict.cause.trim_start_matches("; ").into();
		Ok(verdict)
	}

	/// From how the run ended alone: MLE, TLE, RE, or so far AC.
	pub fn of_ending(run: &Run) -> Result<Verdict> {
		let Ending { limits, status, time, .. } = run.ending;
		if is_too_large(run, status != 0 || limits.is_too_late(time))? {
			Verdict::new(Grade::MemoryLimit, &excess(run)?, run)
		} else if limits.is_too_late(time) {
			Verdict::new(Grade::TimeLimit, &lateness(run)?, run)
		} else if status != 0 {
			Verdict::new(Grade::RuntimeError, &crash(run)?, run)
		} else {
			Verdict::new(Grade::Accepted, "", run)
		}
	}

	pub fn of_answer(run: &Run, expected: &Path) -> Result<Verdict> {
		let verdict = Verdict::of_ending(run)?;
		if !verdict.passed() {
			return Ok(verdict);
		}
		match compare(&run.output, expected)? {
			Comparison::Same => Ok(verdict),
			Comparison::OtherLines => Ok(Verdict { grade: Grade::OtherLines, ..verdict }),
			_ if is_too_large(run, true)? => Verdict::new(Grade::MemoryLimit, &excess(run)?, run),
			Comparison::Different(difference) => Verdict::new(
				Grade::WrongAnswer,
				&(mismatch(&difference) + &thread_crash(run)?),
				run,
			),
		}
	}

	/// A bad input must get status 1, no output, and the expected message.
	pub fn of_refusal(run: &Run, message: &Path) -> Result<Verdict> {
		let verdict = Verdict::of_ending(run)?;
		let wrong = |cause: &str| Verdict::new(Grade::WrongAnswer, cause, run);
		if verdict.passed() {
			wrong("status 0, expected a refusal")
		} else if verdict.grade != Grade::RuntimeError || run.ending.status != 1 {
			Ok(verdict)
		} else if run.output.metadata()?.len() > 0 {
			wrong("printed something before the refusal")
		} else if let Comparison::Different(difference) = compare(&run.errors, message)? {
			wrong(&format!("in the message, {}", mismatch(&difference)))
		} else {
			Verdict::new(Grade::Accepted, "", run)
		}
	}

	pub fn passed(&self) -> bool {
		matches!(self.grade, Grade::Accepted | Grade::OtherLines)
	}

	/// Whether a limit ended the run, perhaps in the middle of a right answer.
	pub fn was_stopped(&self) -> bool {
		matches!(self.grade, Grade::TimeLimit | Grade::MemoryLimit)
	}

	pub fn word(&self) -> &'static str {
		match self.grade {
			Grade::Accepted | Grade::OtherLines => "AC",
			Grade::WrongAnswer => "WA",
			Grade::RuntimeError => "RE",
			Grade::TimeLimit => "TLE",
			Grade::MemoryLimit => "MLE",
			Grade::CompileError => "CE",
		}
	}
}

/// A full heap is only an exception, and costs nothing unless the run fails by it.
fn is_too_large(run: &Run, has_failed: bool) -> Result<bool> {
	let Ending { limits, status, time, peak, .. } = run.ending;
	if !run.program.limits_its_heap {
		return Ok(limits.is_too_large(peak));
	}
	let is_silent = run.output.metadata()?.len() == 0;
	let gave_up = !limits.is_too_late(time) && (status != 0 || is_silent);
	Ok(has_failed && cause::is_full_heap(&run.error_lines()?, gave_up))
}
