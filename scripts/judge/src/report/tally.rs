//! The lines that close a run of many inputs.

use anyhow::Result;

use super::line;
use crate::files::escaped;
use crate::run::Ending;
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Tally {
	pub passed: u64,
	pub failed: u64,
	/// With the greatest time and the greatest peak so far.
	greatest: Option<Ending>,
	first_failure: Option<(String, Verdict)>,
	/// The first input whose answer had the right tokens on other lines.
	other_lines: Option<String>,
}

impl Tally {
	pub fn count(&mut self, name: &str, ending: Ending, verdict: Verdict) {
		*if verdict.passed() { &mut self.passed } else { &mut self.failed } += 1;
		let greatest = self.greatest.get_or_insert(ending);
		greatest.time = greatest.time.max(ending.time);
		greatest.peak = greatest.peak.max(ending.peak);
		match verdict {
			Verdict::Accepted => {}
			Verdict::OtherLines => _ = self.other_lines.get_or_insert(escaped(name)),
			failure => _ = self.first_failure.get_or_insert((name.into(), failure)),
		}
	}

	/// Of a solution that could not be built.
	pub fn unbuilt(error: &str) -> Tally {
		let first_failure = Some((String::new(), Verdict::CompileError(error.into())));
		Tally { failed: 1, first_failure, ..Tally::default() }
	}

	/// One line for all of a solution's runs.
	pub fn summarise(self, label: &str) -> Result<Tally> {
		let (case, verdict) =
			self.first_failure.as_ref().map_or(("", &Verdict::Accepted), |it| (&it.0, &it.1));
		say!("{}", line(format!("{label}  {case}").trim_end(), self.greatest, verdict))?;
		Ok(self)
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
