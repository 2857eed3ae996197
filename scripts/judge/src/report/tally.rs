//! The lines that close a run of many inputs.

use anyhow::Result;

use super::line::{Usage, line};
use crate::files::text::escaped;
use crate::run::limits::Limits;
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Tally {
	pub passed: u64,
	pub failed: u64,
	greatest: Usage,
	first_failure: Option<(String, Verdict)>,
	/// The first input whose answer had the right tokens on other lines.
	other_lines: Option<String>,
}

impl Tally {
	pub fn count(&mut self, name: &str, usage: Usage, verdict: Verdict) {
		*if verdict.passed() { &mut self.passed } else { &mut self.failed } += 1;
		self.greatest.time = self.greatest.time.max(usage.time);
		self.greatest.peak = self.greatest.peak.max(usage.peak);
		match verdict {
			Verdict::Accepted { other_lines: false } => {}
			Verdict::Accepted { .. } => _ = self.other_lines.get_or_insert(escaped(name)),
			failure => _ = self.first_failure.get_or_insert((name.into(), failure)),
		}
	}

	/// Prints CE for a solution that could not be built, as the whole of its run.
	pub fn unbuilt(name: &str, verdict: Verdict) -> Result<bool> {
		say!("{}", line(name, Usage::default(), Limits::NONE, &verdict))?;
		Tally { failed: 1, ..Tally::default() }.close()
	}

	/// The one line for a solution among several.
	pub fn summary(&self, label: &str, limits: Limits) -> String {
		let (case, verdict) =
			self.first_failure.as_ref().map_or(("", &Verdict::ACCEPTED), |it| (&it.0, &it.1));
		line(format!("{label}  {case}").trim_end(), self.greatest, limits, verdict)
	}

	/// Counts a whole solution as one.
	pub fn absorb(&mut self, name: &str, own: Tally) {
		*if own.failed == 0 { &mut self.passed } else { &mut self.failed } += 1;
		self.other_lines = self.other_lines.take().or(own.other_lines.map(|_| name.into()));
	}

	/// Prints the last line, and tells whether everything passed.
	pub fn close(self) -> Result<bool> {
		if let Some(name) = self.other_lines {
			say!(
				"note: an answer has the right tokens on the wrong lines (first in {name}). \
				That passes here, but stricter judges reject it."
			)?;
		}
		say!("{} passed, {} failed", self.passed, self.failed)?;
		Ok(self.failed == 0)
	}
}
