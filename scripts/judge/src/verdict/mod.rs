//! What a run deserves.

mod cause;
pub mod compare;

use std::path::Path;

use anyhow::Result;

use crate::files::excerpt;
use crate::run::{Ending, MIB, MOST_OUTPUT, Run, system};
use compare::{Comparison, Difference, compare};

pub enum Verdict {
	Accepted,
	/// Accepted too: the right tokens, but not on the right lines.
	OtherLines,
	WrongAnswer(Difference),
	/// The others hold their cause. This one is a bad input that was not refused as expected.
	WrongRefusal(String),
	RuntimeError(String),
	TimeLimit(String),
	MemoryLimit(String),
	CompileError(String),
}

impl Verdict {
	/// From how the run ended alone: MLE, TLE, RE, or so far AC.
	pub fn of_ending(run: &Run) -> Result<Verdict> {
		let Ending { limits, status, time, processor, peak } = run.ending;
		let errors = excerpt::ends(&run.errors, usize::MAX)?;
		let is_too_large = match run.limits_its_heap {
			true => errors.iter().any(|line| line.contains("OutOfMemoryError")),
			false => limits.is_too_large(peak),
		};
		Ok(if let (true, Some(mebibytes)) = (is_too_large, limits.mebibytes) {
			Verdict::MemoryLimit(format!("over {mebibytes} MiB"))
		} else if limits.is_too_late(time) {
			let idle = processor.filter(|&it| !limits.is_too_late(2 * it)).map(|it| {
				let why = "so it was waiting or the machine is busy";
				format!("; it had the processor for only {:.2} s, {why}", it.as_secs_f64())
			});
			let idle = idle.unwrap_or_default();
			Verdict::TimeLimit(format!("stopped after {} s{idle}", limits.seconds))
		} else if status != 0 {
			let signal = system::signal_name(status).map_or("".into(), |name| format!(" ({name})"));
			let printed = run.output.metadata()?.len().max(run.errors.metadata()?.len());
			Verdict::RuntimeError(match cause::cause(&errors) {
				_ if printed > MOST_OUTPUT => {
					format!("status {status}{signal}: over {} MiB of output", MOST_OUTPUT / MIB)
				}
				"" => format!("status {status}{signal}"),
				cause => format!("status {status}{signal}: {cause}"),
			})
		} else {
			Verdict::Accepted
		})
	}

	pub fn of_answer(run: &Run, expected: &Path) -> Result<Verdict> {
		Ok(match Verdict::of_ending(run)? {
			Verdict::Accepted => match compare(&run.output, expected)? {
				Comparison::Same => Verdict::Accepted,
				Comparison::OtherLines => Verdict::OtherLines,
				Comparison::Different(difference) => Verdict::WrongAnswer(difference),
			},
			failure => failure,
		})
	}

	/// A bad input must get status 1, no output, and the expected message.
	pub fn of_refusal(run: &Run, message: &Path) -> Result<Verdict> {
		let verdict = Verdict::of_ending(run)?;
		Ok(if verdict.passed() {
			Verdict::WrongRefusal("status 0, expected a refusal".into())
		} else if !matches!(verdict, Verdict::RuntimeError(_)) || run.ending.status != 1 {
			verdict
		} else if run.output.metadata()?.len() > 0 {
			Verdict::WrongRefusal("printed something before the refusal".into())
		} else if let Comparison::Different(difference) = compare(&run.errors, message)? {
			Verdict::WrongRefusal(format!("in the message, {}", described(&difference)))
		} else {
			Verdict::Accepted
		})
	}

	pub fn passed(&self) -> bool {
		matches!(self, Verdict::Accepted | Verdict::OtherLines)
	}

	pub fn word(&self) -> &'static str {
		match self {
			Verdict::Accepted | Verdict::OtherLines => "AC",
			Verdict::WrongAnswer(_) | Verdict::WrongRefusal(_) => "WA",
			Verdict::RuntimeError(_) => "RE",
			Verdict::TimeLimit(_) => "TLE",
			Verdict::MemoryLimit(_) => "MLE",
			Verdict::CompileError(_) => "CE",
		}
	}

	pub fn cause(&self) -> String {
		match self {
			Verdict::Accepted | Verdict::OtherLines => String::new(),
			Verdict::WrongAnswer(difference) => described(difference),
			Verdict::WrongRefusal(cause)
			| Verdict::RuntimeError(cause)
			| Verdict::TimeLimit(cause)
			| Verdict::MemoryLimit(cause)
			| Verdict::CompileError(cause) => cause.clone(),
		}
	}
}

fn described(Difference { place, found, expected }: &Difference) -> String {
	let (found, expected) = (&found.bytes, &expected.bytes);
	let (found, expected) = (excerpt::token(found, expected), excerpt::token(expected, found));
	format!("token {place}: found {found}, expected {expected}")
}
