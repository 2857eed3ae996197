//! What a run deserves.

pub mod compare;

use std::path::Path;

use anyhow::Result;

use crate::files::excerpt;
use crate::run::runner::Run;
use crate::run::system;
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
	},
	MemoryLimit {
		mebibytes: u64,
	},
}

impl Verdict {
	const ACCEPTED: Verdict = Verdict::Accepted { other_lines: false };

	/// From how the run ended alone: MLE, TLE, RE, or so far AC.
	pub fn of_ending(run: &Run) -> Result<Verdict> {
		let Run { ending, limits, .. } = run;
		Ok(if limits.is_too_large(ending.peak) {
			Verdict::MemoryLimit { mebibytes: limits.mebibytes.unwrap_or_default() }
		} else if limits.is_too_late(ending.time) {
			Verdict::TimeLimit { seconds: limits.seconds }
		} else if ending.status != 0 {
			Verdict::RuntimeError { status: ending.status, cause: excerpt::last_line(&run.errors)? }
		} else {
			Verdict::ACCEPTED
		})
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
		}
	}

	pub fn detail(&self) -> String {
		match self {
			Verdict::Accepted { .. } => String::new(),
			Verdict::WrongAnswer(difference) => described(difference),
			Verdict::WrongRefusal(fault) => fault.clone(),
			Verdict::RuntimeError { status, cause } => {
				let signal = system::signal_name(*status).map(|name| format!(" ({name})"));
				let colon = if cause.is_empty() { "" } else { ": " };
				format!("status {status}{}{colon}{cause}", signal.unwrap_or_default())
			}
			Verdict::TimeLimit { seconds } => format!("stopped after {seconds} s"),
			Verdict::MemoryLimit { mebibytes } => format!("over {mebibytes} MiB"),
		}
	}
}

fn described(Difference { place, found, expected }: &Difference) -> String {
	let (found, expected) = (&found.bytes, &expected.bytes);
	let (found, expected) = (excerpt::token(found, expected), excerpt::token(expected, found));
	format!("token {place}: found {found}, expected {expected}")
}
