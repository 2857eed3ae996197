//! The lines that close a run of many inputs.

use anyhow::Result;

use crate::verdict::Verdict;

#[derive(Default)]
pub struct Tally {
	pub passed: u64,
	pub failed: u64,
	/// The first input whose answer had the right tokens on other lines.
	other_lines: Option<String>,
}

impl Tally {
	pub fn count(&mut self, name: &str, verdict: &Verdict) {
		*if verdict.passed() { &mut self.passed } else { &mut self.failed } += 1;
		if let Verdict::Accepted { other_lines: true } = verdict {
			self.other_lines.get_or_insert_with(|| name.to_string());
		}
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
