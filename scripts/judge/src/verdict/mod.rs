//! What a run deserves.

mod cause;
pub mod compare;
mod wording;

use std::path::Path;

use anyhow::Result;

use crate::files::excerpt;
use crate::run::{Ending, Run};
use compare::{Comparison, compare};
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
		let Ending { limits, status, time, peak, .. } = run.ending;
		let errors = excerpt::message(&run.errors)?;
		let is_too_large = match run.limits_its_heap() {
			true => errors.iter().any(|line| line.contains("OutOfMemoryError")),
			false => limits.is_too_large(peak),
		};
		Ok(if is_too_large && let Some(mebibytes) = limits.mebibytes {
			Verdict::MemoryLimit(format!("over {mebibytes} MiB{}", output_to_file(run)?))
		} else if limits.is_too_late(time) {
			Verdict::TimeLimit(lateness(run)? + &output_to_file(run)?)
		} else if status != 0 {
			Verdict::RuntimeError(crash(run, &errors)? + &output_to_file(run)?)
		} else {
			Verdict::Accepted
		})
	}

	pub fn of_answer(run: &Run, expected: &Path) -> Result<Verdict> {
		let verdict = Verdict::of_ending(run)?;
		if !verdict.passed() {
			return Ok(verdict);
		}
		Ok(match compare(&run.output, expected)? {
			Comparison::Same => Verdict::Accepted,
			Comparison::OtherLines => Verdict::OtherLines,
			Comparison::Different(difference) => Verdict::WrongAnswer(
				mismatch(&difference) + &thread_crash(run)? + &output_to_file(run)?,
			),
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
