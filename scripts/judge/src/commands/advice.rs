//! The commands that a report offers after a failure, ready to paste.

use std::path::PathBuf;

use anyhow::Result;

use super::submission::Submission;
use crate::build::Solver;
use crate::files::escaped;
use crate::interrupt::check_interrupt;
use crate::problem::{Problem, Project};
use crate::run::Limits;
use crate::verdict::Verdict;

pub struct Advice<'a> {
	pub project: &'a Project,
	pub problem: &'a Problem<'a>,
	pub submission: &'a Submission,
	pub solver: &'a Solver,
	/// The arguments that give the solver to a script again.
	pub arguments: &'a str,
}

/// A sentence on where a failing input is. That it could not be saved is no reason to stop.
pub fn whereabouts(saved: &Result<PathBuf>) -> Result<String> {
	check_interrupt()?;
	Ok(match saved {
		Ok(file) => format!("The whole input is in {}", escaped(file)),
		Err(error) => format!("The input could not be saved: {error:#}"),
	})
}

impl Advice<'_> {
	/// `choice` is the options that make `check.sh` take the input that failed.
	pub fn run_again(&self, title: &str, choice: &str) -> Result<()> {
		let command = self.command("check.sh", self.submission.limits, self.submission.is_debug);
		Ok(say!("{title}:\n  {command} {choice}")?)
	}

	/// Only where the checks could tell more.
	pub fn debug(&self, verdict: &Verdict, choice: &str) -> Result<()> {
		let needs_checks = self.solver.language.is_some_and(|it| it.needs_checks);
		if !needs_checks || self.submission.is_debug || verdict.was_stopped() {
			return Ok(());
		}
		// The checks take time and memory, and a limit must not stop them short of the fault.
		let seconds = self.submission.limits.seconds.max(Limits::DEBUG.seconds);
		let command = self.command("check.sh", Limits { seconds, mebibytes: None }, true);
		Ok(say!("To look for an overflow or a bad index, and its line:\n  {command} {choice}")?)
	}

	pub fn stress(&self) -> Result<()> {
		let command = self.command("stress.sh", self.submission.limits, self.submission.is_debug);
		Ok(say!("To look for a small input that fails:\n  {command}")?)
	}

	fn command(&self, script: &str, limits: Limits, is_debug: bool) -> String {
		let script = self.project.script_named(script);
		let mut text = format!("{script} {}{}", self.problem.krate.name, self.arguments);
		if is_debug {
			text += " --debug";
		}
		if limits.seconds != Limits::by_default(is_debug).seconds {
			text += &format!(" --time-limit {}", limits.seconds);
		}
		if let Some(most) = limits.mebibytes {
			text += &format!(" --memory-limit {most}");
		}
		text
	}
}
