//! The commands that a report offers after a failure, ready to paste.

use std::path::PathBuf;

use anyhow::Result;

use super::submission::Submission;
use crate::build::{Language, Solver};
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

	/// Offers `--debug` where the checks could tell more.
	pub fn debug(&self, verdict: &Verdict, is_small: bool, choice: &str) -> Result<()> {
		let Some(Language { checks, .. }) = self.solver.language else {
			return Ok(());
		};
		// Hardly a method is too slow for a small input, so that is a loop that never ends.
		let is_endless = is_small && matches!(verdict, Verdict::TimeLimit(_));
		if self.submission.is_debug || (verdict.was_stopped() && !is_endless) {
			return Ok(());
		}
		let fault = if is_endless && checks.traces_on_abort {
			"an endless loop"
		} else if checks.finds_silent_faults {
			"an overflow or a bad index"
		} else {
			return Ok(());
		};
		// The checks take time and memory, and a limit must not stop them short of the fault.
		let least = if is_endless { 0.0 } else { Limits::DEBUG.seconds };
		let limits = Limits { seconds: self.submission.limits.seconds.max(least), mebibytes: None };
		let command = self.command("check.sh", limits, true);
		Ok(say!("To look for {fault}, and its line:\n  {command} {choice}")?)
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
