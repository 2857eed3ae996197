//! What a run deserves.

mod cause;
pub mod compare;

use std::path::Path;

use anyhow::Result;

use crate::files::excerpt;
use crate::run::{
	limits::{MIB, MOST_OUTPUT},
	runner::Run,
	system,
};
use compare::{Comparison, Difference, compare};

pub enum Verdict {
	/// `other_lines`: the right tokens, but not on the right lines.
	Accepted {
		other_lines: bool,
	},
	WrongAnswer(Difference),
	/// Of a bad input: what is wrong with the way it was refused.
	WrongRefusal(String),
	RuntimeError {
		status: i32,
		cause: String,
	},
	TimeLimit {
		seconds: f64,
		/// The seconds for which it had a processor, if those are far fewer.
		worked: Option<f64>,
	},
	MemoryLimit {
		mebibytes: u64,
	},
	/// With the compiler's first error.
	CompileError(String),
}

impl Verdict {
	pub const ACCEPTED: Verdict = Verdict::Accepted { other_lines: false };

	/// From how the run ended alone: MLE, TLE, RE, or so far AC.
	pub fn of_ending(run: &Run) -> Result<Verdict> {
		let Run { ending, limits, .. } = run;
		let errors = excerpt::ends(&run.errors, usize::MAX)?;
		let is_too_large = match run.heap_is_full {
			Some(message) => errors.iter().any(|line| line.contains(message)),
			None => limits.is_too_large(ending.peak),
		};
		let printed = run.output.metadata()?.len().max(run.errors.metadata()?.len());
		Ok(if let (true, Some(mebibytes)) = (is_too_large, limits.mebibytes) {
			Verdict::MemoryLimit { mebibytes }
		} else if limits.is_too_late(ending.time) {
			let worked = ending.processor.map(|time| time.as_secs_f64());
			let worked = worked.filter(|&worked| worked < limits.seconds / 2.0);
			Verdict::TimeLimit { seconds: limits.seconds, worked }
		} else if printed > MOST_OUTPUT {
			let cause = format!("over {} MiB of output", MOST_OUTPUT / MIB);
			Verdict::RuntimeError { status: ending.status, cause }
		} else if ending.status != 0 {
			Verdict::RuntimeError { status: ending.status, cause: cause::cause(&errors).into() }
		} else {
			Verdict::ACCEPTED
		})
	}

	pub fn of_failed_build(message: &[String]) -> Verdict {
		let error = message.iter().find(|line| line.contains("rror:") || line.contains("error["));
		Verdict::CompileError(error.or(message.last()).cloned().unwrap_or_default())
	}

	pub fn of_answer(run: &Run, expected: &Path) -> Result<Verdict> {
		Ok(match Verdict::of_ending(run)? {
			Verdict::Accepted { .. } => match compare(&run.output, expected)? {
				Comparison::Same { other_lines } => Verdict::Accepted { other_lines },
				Comparison::Different(difference) => Verdict::WrongAnswer(difference),
			},
			failure => failure,
		})
	}

	/// A bad input must get status 1, no output, and the expected message.
	pub fn of_refusal(run: &Run, message: &Path) -> Result<Verdict> {
		Ok(Verdict::WrongRefusal(match Verdict::of_ending(run)? {
			Verdict::Accepted { .. } => "status 0, expected a refusal".into(),
			Verdict::RuntimeError { status: 1, .. } if run.output.metadata()?.len() > 0 => {
				"printed something before the refusal".into()
			}
			Verdict::RuntimeError { status: 1, .. } => match compare(&run.errors, message)? {
				Comparison::Same { .. } => return Ok(Verdict::ACCEPTED),
				Comparison::Different(it) => format!("in the message, {}", described(&it)),
			},
			failure => return Ok(failure),
		}))
	}

	pub fn passed(&self) -> bool {
		matches!(self, Verdict::Accepted { .. })
	}

	pub fn word(&self) -> &'static str {
		match self {
			Verdict::Accepted { .. } => "AC",
			Verdict::WrongAnswer(_) | Verdict::WrongRefusal(_) => "WA",
			Verdict::RuntimeError { .. } => "RE",
			Verdict::TimeLimit { .. } => "TLE",
			Verdict::MemoryLimit { .. } => "MLE",
			Verdict::CompileError(_) => "CE",
		}
	}

	pub fn detail(&self) -> String {
		match self {
			Verdict::Accepted { .. } => String::new(),
			Verdict::WrongAnswer(difference) => described(difference),
			Verdict::WrongRefusal(fault) | Verdict::CompileError(fault) => fault.clone(),
			Verdict::RuntimeError { status, cause } => {
				let signal = system::signal_name(*status).map(|name| format!(" ({name})"));
				let colon = if cause.is_empty() { "" } else { ": " };
				format!("status {status}{}{colon}{cause}", signal.unwrap_or_default())
			}
			Verdict::TimeLimit { seconds, worked: None } => format!("stopped after {seconds} s"),
			Verdict::TimeLimit { seconds, worked: Some(worked) } => format!(
				"stopped after {seconds} s; it had the processor for only {worked:.2} s, \
				so it was waiting or the machine is busy"
			),
			Verdict::MemoryLimit { mebibytes } => format!("over {mebibytes} MiB"),
		}
	}
}

fn described(Difference { place, found, expected }: &Difference) -> String {
	let (found, expected) = (&found.bytes, &expected.bytes);
	let (found, expected) = (excerpt::token(found, expected), excerpt::token(expected, found));
	format!("token {place}: found {found}, expected {expected}")
}
