//! What a run deserves.

use std::path::Path;

use anyhow::Result;

use crate::compare::{Comparison, Difference, compare};
use crate::runner::Run;
use crate::{excerpt, system};

pub struct Verdict {
	pub word: &'static str,
	pub detail: String,
	/// With the expected answer, if it came to that.
	pub comparison: Option<Comparison>,
}

impl Verdict {
	/// From how the run ended alone: MLE, TLE, RE, or so far AC.
	pub fn of_ending(run: &Run) -> Result<Verdict> {
		let Run { ending, limits, .. } = run;
		Ok(if limits.is_too_large(ending.peak) {
			Verdict::new("MLE", format!("over {} MiB", limits.mebibytes.unwrap_or_default()))
		} else if limits.is_too_late(ending.time) {
			Verdict::new("TLE", format!("stopped after {} s", limits.seconds))
		} else if ending.status != 0 {
			let mut detail = format!("status {}", ending.status);
			if let Some(signal) = system::signal_name(ending.status) {
				detail += &format!(" ({signal})");
			}
			let message = excerpt::last_line(&run.errors)?;
			Verdict::new("RE", if message.is_empty() { detail } else { detail + ": " + &message })
		} else {
			Verdict::new("AC", "")
		})
	}

	pub fn of_answer(run: &Run, expected: &Path) -> Result<Verdict> {
		let mut verdict = Verdict::of_ending(run)?;
		if verdict.passed() {
			let comparison = compare(&run.output, expected)?;
			if let Comparison::Different(difference) = &comparison {
				verdict = Verdict::new("WA", described(difference));
			}
			verdict.comparison = Some(comparison);
		}
		Ok(verdict)
	}

	/// A bad input must get status 1, no output, and the expected message.
	pub fn of_refusal(run: &Run, message: &Path) -> Result<Verdict> {
		let verdict = Verdict::of_ending(run)?;
		Ok(if verdict.passed() {
			Verdict::new("WA", "status 0, expected a refusal")
		} else if verdict.word != "RE" || run.ending.status != 1 {
			verdict
		} else if run.output.metadata()?.len() > 0 {
			Verdict::new("WA", "printed something before the refusal")
		} else if let Comparison::Different(difference) = compare(&run.errors, message)? {
			Verdict::new("WA", format!("in the message, {}", described(&difference)))
		} else {
			Verdict::new("AC", "")
		})
	}

	pub fn passed(&self) -> bool {
		self.word == "AC"
	}

	fn new(word: &'static str, detail: impl Into<String>) -> Verdict {
		Verdict { word, detail: detail.into(), comparison: None }
	}
}

fn described(Difference { place, found, expected }: &Difference) -> String {
	let (found, expected) = (&found.bytes, &expected.bytes);
	let (found, expected) = (excerpt::token(found, expected), excerpt::token(expected, found));
	format!("token {place}: found {found}, expected {expected}")
}
