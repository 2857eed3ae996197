//! A failure in full, and the commands that help with it.

use std::path::Path;

use anyhow::Result;

use crate::files::excerpt;
use crate::files::text::quoted;
use crate::problem::examples::Examples;
use crate::run::limits::Limits;
use crate::run::runner::Run;
use crate::verdict::Verdict;
use crate::verdict::compare::Token;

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
		let difference = match self.verdict {
			Verdict::WrongAnswer(difference) => Some(difference),
			_ => None,
		};
		self.answer("Expected", self.expected, difference.map(|it| &it.expected))?;
		self.answer("Found", &self.run.output, difference.map(|it| &it.found))?;
		let errors = excerpt::ends(&self.run.errors, 10)?;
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
pub fn command(
	script: &Path,
	crate_name: &str,
	solution: Option<String>,
	limits: Limits,
) -> String {
	let mut command = format!("{} {crate_name}", quoted(script));
	command.extend(solution.map(|arguments| format!(" {arguments}")));
	if limits.seconds != Limits::USUAL.seconds {
		command += &format!(" --time-limit {}", limits.seconds);
	}
	if let Some(mebibytes) = limits.mebibytes {
		command += &format!(" --memory-limit {mebibytes}");
	}
	command
}
