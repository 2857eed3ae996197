//! Several solutions, with one line for all the runs of each.

use anyhow::{Result, ensure};

use super::{line, line_without_verdict, tally::Tally};
use crate::build::CompileError;
use crate::run::Ending;
use crate::verdict::{Grade, Verdict};

#[derive(Default)]
pub struct Roster {
	name_width: usize,
	passed: u64,
	failed: u64,
	unjudged: u64,
	notes: Vec<String>,
}

impl Roster {
	pub fn new(names: impl Iterator<Item = String>) -> Roster {
		let name_width = names.map(|name| name.chars().count()).max().unwrap_or(0);
		Roster { name_width, ..Roster::default() }
	}

	pub fn add(&mut self, name: &str, tally: &Tally) -> Result<()> {
		self.notes.extend(tally.notes().map(|text| format!("{name}: {text}")));
		for text in &tally.doubts {
			self.note(text.clone());
		}
		let label = self.label(name, tally.score.points());
		match (&tally.first_failure, &tally.first_doubtful) {
			(Some(case), _) => {
				self.row(&format!("{label}  {}", case.name), tally.greatest, &case.verdict)
			}
			(None, Some(case)) => self.row_without_verdict(
				&label,
				&format!("it failed only where the case is at fault, first on {case}"),
			),
			(None, None) => self.row(&label, tally.greatest, &Verdict::ACCEPTED),
		}
	}

	/// For a note on a case, which several solutions may meet.
	pub fn note(&mut self, text: String) {
		if !self.notes.contains(&text) {
			self.notes.push(text);
		}
	}

	pub fn add_unbuilt(&mut self, error: CompileError, points: Option<f64>) -> Result<()> {
		let verdict = Verdict { grade: Grade::CompileError, cause: error.cause };
		self.row(&self.label(&error.file, points), None, &verdict)
	}

	pub fn add_unjudged(&mut self, name: &str, reason: &str) -> Result<()> {
		self.row_without_verdict(&self.label(name, None), reason)
	}

	fn label(&self, name: &str, points: Option<f64>) -> String {
		let name = format!("{name:0$}", self.name_width);
		match points {
			Some(points) => format!("{name}  score: {points:<4}"),
			None => name,
		}
	}

	fn row(&mut self, label: &str, ending: Option<Ending>, verdict: &Verdict) -> Result<()> {
		if verdict.passed() {
			self.passed += 1;
		} else {
			self.failed += 1;
		}
		Ok(say!("{}", line(label.trim_end(), ending, verdict))?)
	}

	fn row_without_verdict(&mut self, label: &str, reason: &str) -> Result<()> {
		self.unjudged += 1;
		Ok(say!("{}", line_without_verdict(label, reason))?)
	}

	/// Prints the last lines, and tells whether every solution passed. One that was not judged is an error.
	pub fn close(self) -> Result<bool> {
		for text in &self.notes {
			say!("note: {text}")?;
		}
		say!("{} passed, {} failed", self.passed, self.failed)?;
		let all = self.passed + self.failed + self.unjudged;
		ensure!(self.unjudged == 0, "{} of {all} files could not be judged", self.unjudged);
		Ok(self.failed == 0)
	}
}

/// Prints the line CE, as the whole of a run.
pub fn unbuilt(error: CompileError) -> Result<bool> {
	let mut roster = Roster::default();
	roster.add_unbuilt(error, None)?;
	roster.close()
}
