//! One run in full.

use std::path::Path;

use anyhow::Result;

use super::sanitizer;
use crate::build::Build;
use crate::files::excerpt;
use crate::problem::Problem;
use crate::run::Run;
use crate::verdict::compare::{Comparison, Token, compare};
use crate::verdict::{Verdict, shows_a_fault};

/// Put before each line of a file in `check.sh`, as the line might itself begin with a verdict.
pub const MARGIN: &str = "    ";

pub struct Details<'a> {
	pub input: &'a Path,
	pub run: &'a Run,
	pub verdict: &'a Verdict,
	/// Present if the solver was built from a source file.
	pub build: Option<&'a Build>,
	pub margin: &'a str,
}

impl Details<'_> {
	/// Returns whether the input could be shown whole.
	pub fn show_failure(&self, problem: &Problem, expected: &Path) -> Result<bool> {
		let input = excerpt::beginning(self.input)?;
		section("Input", &input.lines, self.margin)?;
		self.answers(expected)?;
		self.errors()?;
		self.stopping_place()?;
		if let Some(build) = self.build {
			section_if_any(
				"The compiler's warnings",
				&first(&build.warnings.others, 5),
				self.margin,
			)?;
			conversions(build, self.margin)?;
		}
		self.turns(problem)?;
		if let Some(build) = self.build
			&& !shows_a_fault(self.run)?
		{
			blind_spots(build, self.margin)?;
		}
		Ok(input.is_whole)
	}

	pub fn show_pass(&self, problem: &Problem) -> Result<()> {
		section("Output", &excerpt::beginning(&self.run.output)?.lines, self.margin)?;
		self.errors()?;
		self.turns(problem)?;
		Ok(say!("")?)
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
			return section(title, &start.lines, self.margin);
		}
		let title = format!("{title}, around the difference on line {}", wrong.line);
		section(&title, &excerpt::around(file, wrong.offset)?, self.margin)
	}

	fn errors(&self) -> Result<()> {
		let all = self.run.error_lines()?;
		let (own, report) = sanitizer::split(&all);
		let report = sanitizer::condensed(report, self.file_name());
		let lines = [excerpt::ends(own, 10), excerpt::ends(&report, 10)].concat();
		section_if_any("Standard error", &lines, self.margin)
	}

	fn stopping_place(&self) -> Result<()> {
		const MOST: usize = 5;
		let Some(file) = self.file_name() else {
			return Ok(());
		};
		let pythons = format!("File \"{file}\"");
		let call = |line: &String| {
			let call = sanitizer::users_frame(line, file);
			call.or_else(|| line.contains(&pythons).then(|| line.clone()))
		};
		let trace = self.run.trace_lines()?;
		let calls = trace.iter().filter_map(call).take(MOST).map(|it| excerpt::line(it.trim()));
		let title = "Where it was stopped, from the innermost call";
		section_if_any(title, &calls.collect::<Vec<_>>(), self.margin)
	}

	fn turns(&self, problem: &Problem) -> Result<()> {
		let table = problem.explanation(self.input)?;
		section_if_any("Turn by turn", &table.unwrap_or_default(), self.margin)
	}

	fn file_name(&self) -> Option<&str> {
		self.build.map(|build| &build.folder.file_name[..])
	}
}

/// For runs under `--debug` that all passed, which clears the program of less than it seems to.
pub fn show_clean_checks(build: Option<&Build>, margin: &str) -> Result<()> {
	let Some(build) = build.filter(|build| build.options.checks.is_some()) else {
		return Ok(());
	};
	conversions(build, margin)?;
	blind_spots(build, margin)?;
	Ok(say!("")?)
}

/// A build without checks has none to show.
fn blind_spots(build: &Build, margin: &str) -> Result<()> {
	let Some(flags) = &build.options.checks else {
		return Ok(());
	};
	let language = build.options.language;
	let title = format!("The checks found nothing. In {} they cannot see", language.name);
	section(&title, &language.checks.blind_spots(flags), margin)
}

fn conversions(build: &Build, margin: &str) -> Result<()> {
	// Most are harmless, so more of them are shown than of other warnings.
	let lines = first(&build.warnings.conversions, 20);
	section_if_any("Conversions that may change a value", &lines, margin)
}

fn first(all: &[String], most: usize) -> Vec<String> {
	let mut lines: Vec<_> = all.iter().take(most).cloned().collect();
	if all.len() > most {
		lines.push(format!("and {} more", all.len() - most));
	}
	lines
}

fn section_if_any(title: &str, lines: &[String], margin: &str) -> Result<()> {
	if lines.is_empty() { Ok(()) } else { section(title, lines, margin) }
}

fn section(title: &str, lines: &[String], margin: &str) -> Result<()> {
	say!("\n{title}:{}", if lines.is_empty() { " nothing" } else { "" })?;
	Ok(lines.iter().try_for_each(|line| say!("{margin}{line}"))?)
}
