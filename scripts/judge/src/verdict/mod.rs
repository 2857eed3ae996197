//! What a run deserves.

mod cause;
pub mod compare;
mod wording;

use std::path::Path;

use anyhow::Result;

use crate::run::{Ending, Run};
use compare::{Comparison, compare};
pub use wording::shows_a_fault;
use wording::{crash, lateness, mismatch, output_to_file, thread_crash};

/// Each failure holds its cause.
#[derive(Clone)]
pub enum Verdict {
	Accepted,
	/// Accepted too: the right tokens, but not on the right lines.
	OtherLines,
	WrongAnswer(String),
	RuntimeError(String),
	TimeLimit(String),
	MemoryLimit(String),
	CompileError(String),
}

impl Verdict {
	/// From how the run ended alone: MLE, TLE, RE, or so far AC.
	pub fn of_ending(run: &Run) -> Result<Verdict> {
		let Ending { limits, status, time, .. } = run.ending;
		let has_failed = status != 0 || limits.is_too_late(time);
		Ok(if let Some(verdict) = Verdict::of_memory(run, has_failed)? {
			verdict
		} else if limits.is_too_late(time) {
			Verdict::TimeLimit(lateness(run)? + &output_to_file(run)?)
		} else if status != 0 {
			Verdict::RuntimeError(crash(run)? + &output_to_file(run)?)
		} else {
			Verdict::Accepted
		})
	}

	/// MLE or nothing. A full heap is only an exception, and costs nothing unless the run fails by it.
	fn of_memory(run: &Run, has_failed: bool) -> Result<Option<Verdict>> {
		let Ending { limits, status, time, peak, .. } = run.ending;
		let Some(mebibytes) = limits.mebibytes else {
			return Ok(None);
		};
		let is_too_large = if run.limits_its_heap() {
			let is_silent = run.output.metadata()?.len() == 0;
			let gave_up = !limits.is_too_late(time) && (status != 0 || is_silent);
			has_failed && cause::is_full_heap(&run.error_lines()?, gave_up)
		} else {
			limits.is_too_large(peak)
		};
		let cause = format!("over {mebibytes} MiB{}", output_to_file(run)?);
		Ok(is_too_large.then_some(Verdict::MemoryLimit(cause)))
	}

	pub fn of_answer(run: &Run, expected: &Path) -> Result<Verdict> {
		let verdict = Verdict::of_ending(run)?;
		if !verdict.passed() {
			return Ok(verdict);
		}
		Ok(match compare(&run.output, expected)? {
			Comparison::Same => Verdict::Accepted,
			Comparison::OtherLines => Verdict::OtherLines,
			Comparison::Different(difference) => {
				let cause = mismatch(&difference) + &thread_crash(run)? + &output_to_file(run)?;
				Verdict::of_memory(run, true)?.unwrap_or(Verdict::WrongAnswer(cause))
			}
		})
	}

	/// A bad input must get status 1, no output, and the expected message.
	pub fn of_refusal(run: &Run, message: &Path) -> Result<Verdict> {
		let verdict = Verdict::of_ending(run)?;
		Ok(if verdict.passed() {
			Verdict::WrongAnswer("status 0, expected a refusal".into())
		} else if !matches!(verdict, Verdict::RuntimeError(_)) || run.ending.status != 1 {
			verdict
		} else if run.output.metadata()?.len() > 0 {
			Verdict::WrongAnswer("printed something before the refusal".into())
		} else if let Comparison::Different(difference) = compare(&run.errors, message)? {
			Verdict::WrongAnswer(format!("in the message, {}", mismatch(&difference)))
		} else {
			Verdict::Accepted
		})
	}

	pub fn passed(&self) -> bool {
		matches!(self, Verdict::Accepted | Verdict::OtherLines)
	}

	/// Whether a limit ended the run, perhaps in the middle of a right answer.
	pub fn was_stopped(&self) -> bool {
		matches!(self, Verdict::TimeLimit(_) | Verdict::MemoryLimit(_))
	}

	pub fn word(&self) -> &'static str {
		match self {
			Verdict::Accepted | Verdict::OtherLines => "AC",
			Verdict::WrongAnswer(_) => "WA",
			Verdict::RuntimeError(_) => "RE",
			Verdict::TimeLimit(_) => "TLE",
			Verdict::MemoryLimit(_) => "MLE",
			Verdict::CompileError(_) => "CE",
		}
	}

	pub fn cause(&self) -> &str {
		match self {
			Verdict::Accepted | Verdict::OtherLines => "",
			Verdict::WrongAnswer(cause)
			| Verdict::RuntimeError(cause)
			| Verdict::TimeLimit(cause)
			| Verdict::MemoryLimit(cause)
			| Verdict::CompileError(cause) => cause,
		}
	}
}
