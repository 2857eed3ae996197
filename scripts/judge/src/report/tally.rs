//! The runs of one solution, and the lines that close them.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{memory, score::Score};
use crate::files::escaped;
use crate::problem::Crate;
use crate::run::{Ending, Limits, Run};
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Tally {
	pub passed: u64,
	pub failed: u64,
	pub score: Score,
	/// An ending with the greatest time and the greatest peak so far.
	pub greatest: Option<Ending>,
	/// The first failure on a case that is not itself in doubt.
	pub first_failure: Option<FailedCase>,
	pub first_doubtful: Option<FailedCase>,
	/// What is wrong with each doubtful case.
	pub doubts: Vec<String>,
	/// Only the first note on each topic is kept.
	notes: BTreeMap<Topic, String>,
}

pub struct FailedCase {
	pub name: String,
	pub verdict: Verdict,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
	Lines,
	Memory,
	Time,
}

impl Tally {
	pub fn new(score: Score) -> Tally {
		Tally { score, ..Tally::default() }
	}

	pub fn count(&mut self, name: &str, ending: Ending, verdict: Verdict) {
		self.measure(ending);
		if let Verdict::OtherLines = verdict {
			let text = format!(
				"an answer has the right tokens on the wrong lines (first in {}). \
				That passes here, but stricter judges reject it.",
				escaped(name)
			);
			self.note(Topic::Lines, text);
		}
		if verdict.passed() {
			self.passed += 1;
		} else {
			self.failed += 1;
			self.first_failure.get_or_insert(FailedCase { name: name.into(), verdict });
		}
	}

	/// A failure that may be the case's fault.
	pub fn count_doubtful(&mut self, name: &str, ending: Ending, verdict: Verdict, doubt: String) {
		self.measure(ending);
		self.failed += 1;
		self.first_doubtful.get_or_insert(FailedCase { name: name.into(), verdict });
		self.doubts.push(doubt);
	}

	fn measure(&mut self, ending: Ending) {
		let greatest = self.greatest.get_or_insert(ending);
		greatest.time = greatest.time.max(ending.time);
		greatest.peak = greatest.peak.max(ending.peak);
	}

	/// Notes a run that passed here, but not within the limits of the problem itself.
	pub fn hold_to_limits(&mut self, name: &str, run: &Run, krate: &Crate) {
		if run.is_debug() {
			return;
		}
		let seconds = krate.settings.time_limit;
		let mebibytes = krate.settings.memory_limit;
		let limits = Limits { seconds, mebibytes: Some(mebibytes) };
		let name = escaped(name);
		let over =
			|used, limit| format!("{name} passed with {used}, over the problem's own {limit}.");
		if limits.is_too_late(run.ending.time) {
			let used = format!("{:.3} s", run.ending.time.as_secs_f64());
			self.note(Topic::Time, over(used, format!("time limit of {seconds} s")));
		}
		if limits.is_too_large(run.ending.peak) && !run.limits_its_heap() {
			let used = memory(run.ending.peak);
			self.note(Topic::Memory, over(used, format!("memory limit of {mebibytes} MiB")));
		}
	}

	fn note(&mut self, topic: Topic, text: String) {
		self.notes.entry(topic).or_insert(text);
	}

	pub fn notes(&self) -> impl Iterator<Item = &String> {
		self.notes.values()
	}

	/// Prints the last lines, and tells whether everything passed.
	pub fn close(self) -> Result<bool> {
		for text in self.notes() {
			say!("note: {text}")?;
		}
		self.score.show()?;
		say!("{} passed, {} failed", self.passed, self.failed)?;
		Ok(self.failed == 0)
	}
}
