//! The lines that close a run of many inputs.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{line, memory, score::Score};
use crate::files::escaped;
use crate::problem::Crate;
use crate::run::{Ending, Limits, Run};
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Tally {
	pub passed: u64,
	pub failed: u64,
	/// Only for a run that leaves out no case.
	pub score: Option<Score>,
	/// With the greatest time and the greatest peak so far.
	greatest: Option<Ending>,
	first_failure: Option<(String, Verdict)>,
	/// By topic, as only the first on each is printed.
	notes: BTreeMap<String, String>,
}

impl Tally {
	pub fn count(&mut self, name: &str, ending: Ending, verdict: Verdict) {
		*if verdict.passed() { &mut self.passed } else { &mut self.failed } += 1;
		let greatest = self.greatest.get_or_insert(ending);
		greatest.time = greatest.time.max(ending.time);
		greatest.peak = greatest.peak.max(ending.peak);
		if let Verdict::OtherLines = verdict {
			let fault =
				format!("has the right tokens on the wrong lines (first in {})", escaped(name));
			self.note(
				"lines",
				format!("an answer {fault}. That passes here, but stricter judges reject it."),
			);
		} else if !verdict.passed() {
			self.first_failure.get_or_insert((name.into(), verdict));
		}
	}

	/// Notes a run that passed here, but not within the limits of the problem itself.
	pub fn hold_to_limits(&mut self, name: &str, run: &Run, of: &Crate) {
		let (seconds, mebibytes) = (of.settings.time_limit, of.settings.memory_limit);
		let (limits, name) = (Limits { seconds, mebibytes: Some(mebibytes) }, escaped(name));
		let over =
			|used, limit| format!("{name} passed with {used}, over the problem's own {limit}.");
		if limits.is_too_late(run.ending.time) {
			let used = format!("{:.3} s", run.ending.time.as_secs_f64());
			self.note("time", over(used, format!("time limit of {seconds} s")));
		}
		if limits.is_too_large(run.ending.peak) && !run.limits_its_heap {
			self.note(
				"memory",
				over(memory(run.ending.peak), format!("memory limit of {mebibytes} MiB")),
			);
		}
	}

	fn note(&mut self, topic: &str, text: String) {
		self.notes.entry(topic.into()).or_insert(text);
	}

	/// The same tally, for a solution that could not be built.
	pub fn unbuilt(self, error: &str) -> Tally {
		let first_failure = Some((String::new(), Verdict::CompileError(error.into())));
		Tally { failed: 1, first_failure, ..self }
	}

	/// Prints one line for all of a solution's runs, and counts the solution as one.
	pub fn absorb(&mut self, label: &str, own: Tally) -> Result<()> {
		let (case, verdict) = own.first_failure.unwrap_or((String::new(), Verdict::Accepted));
		let score = own.score.map_or("".into(), |it| format!("  score: {:<4}", it.points()));
		say!("{}", line(format!("{label}{score}  {case}").trim_end(), own.greatest, &verdict))?;
		*if verdict.passed() { &mut self.passed } else { &mut self.failed } += 1;
		for (topic, text) in own.notes {
			self.note(&format!("{label} {topic}"), format!("{}: {text}", label.trim_end()));
		}
		Ok(())
	}

	/// Prints the last lines, and tells whether everything passed.
	pub fn close(self) -> Result<bool> {
		self.notes.values().try_for_each(|text| say!("note: {text}"))?;
		self.score.iter().try_for_each(Score::show)?;
		say!("{} passed, {} failed", self.passed, self.failed)?;
		Ok(self.failed == 0)
	}
}

/// Prints the line CE, as the whole of a run.
pub fn unbuilt(name: &str, error: &str) -> Result<bool> {
	let mut tally = Tally::default();
	tally.absorb(name, Tally::default().unbuilt(error))?;
	tally.close()
}
