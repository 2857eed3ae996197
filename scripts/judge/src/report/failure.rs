//! A failure in full.

use std::path::Path;

use anyhow::Result;

use crate::files::excerpt;
use crate::problem::Problem;
use crate::run::Run;
use crate::verdict::{Verdict, compare::Token};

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
	pub fn show(&self, problem: &Problem) -> Result<bool> {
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
		if let Some(table) = problem.explanation(self.input)? {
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
