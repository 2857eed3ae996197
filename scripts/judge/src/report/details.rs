//! One run in full.

use std::path::Path;

use anyhow::Result;

use crate::build::Solver;
use crate::files::excerpt;
use crate::problem::Problem;
use crate::run::Run;
use crate::verdict::Verdict;
use crate::verdict::compare::{Comparison, Token, compare};

pub struct Details<'a> {
	pub input: &'a Path,
	pub solver: &'a Solver,
	pub run: &'a Run,
	pub verdict: &'a Verdict,
	/// Put before each line of a file, which might itself begin with a verdict.
	pub margin: &'a str,
}

impl Details<'_> {
	/// Returns whether the input could be shown whole.
	pub fn show_failure(&self, problem: &Problem, expected: &Path) -> Result<bool> {
		let input = excerpt::beginning(self.input)?;
		self.section("Input", &input.lines)?;
		self.answers(expected)?;
		let errors = excerpt::ends(&self.run.error_lines()?, 10);
		if !errors.is_empty() {
			self.section("Standard error", &errors)?;
		}
		self.warnings()?;
		if let Some(table) = problem.explanation(self.input)? {
			self.section("Turn by turn", &table)?;
		}
		Ok(input.is_whole)
	}

	fn warnings(&self) -> Result<()> {
		const MOST: usize = 5;
		let all = &self.solver.warnings;
		let mut lines: Vec<_> = all.iter().take(MOST).cloned().collect();
		if all.len() > MOST {
			lines.push(format!("and {} more", all.len() - MOST));
		}
		if lines.is_empty() { Ok(()) } else { self.section("The compiler's warnings", &lines) }
	}

	/// Long answers are shown only where they differ.
	fn answers(&self, expected: &Path) -> Result<()> {
		let found = &self.run.output;
		let Comparison::Different(difference) = compare(found, expected)? else {
			return Ok(say!("\nThe answer that it printed is right.")?);
		};
		if self.verdict.was_stopped() && difference.is_cut_short(found.metadata()?.len()) {
			return Ok(());
		}
		self.answer("Expected", expected, &difference.expected)?;
		self.answer("Found", found, &difference.found)
	}

	fn answer(&self, title: &str, file: &Path, wrong: &Token) -> Result<()> {
		let start = excerpt::beginning(file)?;
		if start.is_whole {
			return self.section(title, &start.lines);
		}
		let title = format!("{title}, around the difference on line {}", wrong.line);
		self.section(&title, &excerpt::around(file, wrong.offset)?)
	}

	fn section(&self, title: &str, lines: &[String]) -> Result<()> {
		say!("\n{title}:{}", if lines.is_empty() { " nothing" } else { "" })?;
		Ok(lines.iter().try_for_each(|line| say!("{}{line}", self.margin))?)
	}
}
