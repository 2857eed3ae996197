//! The runs of one solution, and the lines that close them.

use std::collections::BTreeMap;

use anyhow::Result;

use super::score::Score;
use crate::files::escaped;
use crate::run::{Ending, Run};
use crate::verdict::{Grade, Verdict};

#[derive(Default)]
pub struct Tally {
	pub passed: u64,
	pub failed: u64,
	pub score: Score,
	/// An ending with the greatest time and the greatest peak so far.
	pub greatest: Option<Ending>,
	/// The first failure on a case that is not itself in doubt.
	pub first_failure: Option<FailedCase>,
	/// The name of the first failed case that is in doubt.
	pub first_doubtful: Option<String>,
	/// What is wrong with each doubtful case.
	pub doubts: Vec<String>,
	/// The note on each finding, from the first case that had it.
	notes: BTreeMap<&'static str, String>,
}

pub struct FailedCase {
	pub name: String,
	pub verdict: Verdict,
}

impl Tally {
	pub fn new(score: Score) -> Tally {
		Tally { score, ..Tally::default() }
	}

	/// `doubt` says what is wrong with the case, if a failure may be its fault.
	pub fn count(&mut self, name: &str, run: &Run, verdict: Verdict, doubt: Option<String>) {
		self.measure(run.ending);
		if verdict.grade == Grade::OtherLines {
			let finding = "an answer and the expected one have the same tokens on different lines";
			self.note(finding, name, "That passes here, but stricter judges want the same lines.");
		}
		if run.first_run.is_some() && !verdict.was_stopped() {
			let meaning = "A bad pointer or an unset index could pass unseen there.";
			self.note("a run did without the heavy checks", name, meaning);
		}
		if verdict.passed() {
			self.passed += 1;
			return;
		}
		self.failed += 1;
		if let Some(doubt) = doubt {
			self.first_doubtful.get_or_insert(name.into());
			self.doubts.push(doubt);
		} else {
			self.first_failure.get_or_insert(FailedCase { name: name.into(), verdict });
		}
	}

	fn measure(&mut self, ending: Ending) {
		let greatest = self.greatest.get_or_insert(ending);
		// A time is shown by the limit of its own run.
		let slower = if ending.time > greatest.time { ending } else { *greatest };
		*greatest = Ending { peak: greatest.peak.max(ending.peak), ..slower };
	}

	fn note(&mut self, finding: &'static str, name: &str, meaning: &str) {
		let text = format!("{finding} (first in {}). {meaning}", escaped(name));
		self.notes.entry(finding).or_insert(text);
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
