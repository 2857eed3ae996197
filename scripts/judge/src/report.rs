//! What the user reads: a line for each run, and a failure in full.

use std::path::Path;

use anstyle::AnsiColor;
use anyhow::Result;

use crate::compare::{Comparison, Token};
use crate::examples::Examples;
use crate::excerpt;
use crate::program::quoted;
use crate::runner::{Limits, MIB, Run};
use crate::verdict::Verdict;

pub fn line(name: &str, run: &Run, verdict: &Verdict) -> String {
	let style = if verdict.passed() { AnsiColor::Green } else { AnsiColor::Red }.on_default();
	let seconds = match run.limits.is_too_late(run.ending.time) {
		true => format!(">{}", run.limits.seconds),
		false => format!("{:.3}", run.ending.time.as_secs_f64()),
	};
	let (word, memory) = (verdict.word, memory(run));
	let line = format!("{style}{word:3}{style:#} {memory:>10} {seconds:>6} s  {name}");
	if verdict.detail.is_empty() { line } else { line + "  " + &verdict.detail }
}

pub fn memory(run: &Run) -> String {
	run.ending.peak.map_or("unknown".into(), |peak| format!("{:.1} MiB", peak as f64 / MIB as f64))
}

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
		if let Some(Comparison::OtherLines) = verdict.comparison {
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

pub struct Failure<'a> {
	pub input: &'a Path,
	pub expected: &'a Path,
	pub run: &'a Run,
	pub verdict: &'a Verdict,
	/// Put before each line of a file, which might itself begin with a verdict.
	pub margin: &'a str,
}

impl Failure<'_> {
	/// Returns whether the input could be shown whole.
	pub fn show(&self, examples: &Examples) -> Result<bool> {
		let input = excerpt::beginning(self.input)?;
		self.section("Input", &input.lines)?;
		let difference = match &self.verdict.comparison {
			Some(Comparison::Different(difference)) => Some(difference),
			_ => None,
		};
		self.answer("Expected", self.expected, difference.map(|it| &it.expected))?;
		self.answer("Found", &self.run.output, difference.map(|it| &it.found))?;
		let errors = excerpt::end(&self.run.errors)?;
		if !errors.is_empty() {
			self.section("Standard error", &errors)?;
		}
		if let Some(table) = examples.explanation(self.input)? {
			self.section("Turn by turn", &table)?;
		}
		Ok(input.is_whole)
	}

	fn answer(&self, title: &str, file: &Path, wrong: Option<&Token>) -> Result<()> {
		let start = excerpt::beginning(file)?;
		match wrong {
			Some(token) if !start.is_whole => {
				let title = format!("{title}, around the difference on line {}", token.line);
				self.section(&title, &excerpt::around(file, token.offset)?)
			}
			_ => self.section(title, &start.lines),
		}
	}

	fn section(&self, title: &str, lines: &[String]) -> Result<()> {
		say!("\n{title}:{}", if lines.is_empty() { " nothing" } else { "" })?;
		Ok(lines.iter().try_for_each(|line| say!("{}{line}", self.margin))?)
	}
}

/// A command that runs a script on the same solver, under the same limits.
pub fn command(script: &Path, crate_name: &str, solver: Option<&str>, limits: Limits) -> String {
	let mut command = format!("{} {crate_name}", quoted(script));
	if let Some(solver) = solver {
		command += &format!(" --solver {}", quoted(solver));
	}
	if limits.seconds != Limits::USUAL.seconds {
		command += &format!(" --time-limit {}", limits.seconds);
	}
	if let Some(mebibytes) = limits.mebibytes {
		command += &format!(" --memory-limit {mebibytes}");
	}
	command
}
