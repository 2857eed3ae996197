//! Running one program on one input, under limits.
//!
//! A child's peak memory counts what the judge held when it forked. So inputs and answers stay in
//! files, and the judge only ever streams them.

use std::cell::Cell;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Result, bail};
use tempfile::TempPath;

use super::limits::{Ending, Limits};
use super::program::Program;
use super::system::Supervisor;
use crate::files::disk::{open, scratch};
use crate::files::excerpt;

/// Each run has files of its own, so nothing that it leaves behind can write to the next one's.
pub struct Run {
	pub ending: Ending,
	pub limits: Limits,
	pub output: TempPath,
	pub errors: TempPath,
}

pub struct Runner {
	supervisor: Supervisor,
	/// The command that last showed that it can start.
	started: Cell<String>,
}

impl Runner {
	/// From here on the judge answers for its children, so build first: cargo's may be daemons.
	pub fn new() -> Result<Runner> {
		Ok(Runner { supervisor: Supervisor::new()?, started: Cell::default() })
	}

	/// Runs a solution. It is an error, and no verdict, if the solution cannot even start.
	pub fn run(&self, program: &Program, input: &Path, limits: Limits) -> Result<Run> {
		let run = self.start(program, Some(input), limits, true)?;
		let is_first = self.started.replace(program.text.clone()) != program.text;
		// A shell, a loader or a wrapper says so with one of these statuses and a message.
		if is_first && [126, 127].contains(&run.ending.status) && run.output.metadata()?.len() == 0
		{
			let reason = excerpt::last_line(&run.errors)?;
			if !reason.is_empty() {
				return Err(program.cannot_start(&reason));
			}
		}
		Ok(run)
	}

	/// The same, with the output thrown away.
	pub fn time(&self, program: &Program, input: &Path, limits: Limits) -> Result<Run> {
		self.start(program, Some(input), limits, false)
	}

	/// Runs one of the examples, which may take its time and may fail.
	pub fn ask(&self, program: &Program, input: Option<&Path>) -> Result<Run> {
		self.start(program, input, Limits::NONE, true)
	}

	/// The output of an example that must succeed.
	pub fn output(&self, program: &Program, input: Option<&Path>) -> Result<TempPath> {
		let run = self.ask(program, input)?;
		if run.ending.status != 0 {
			let message = excerpt::beginning(&run.errors)?.lines.join("\n");
			bail!("status {}\n{message}", run.ending.status);
		}
		Ok(run.output)
	}

	fn start(
		&self,
		program: &Program,
		input: Option<&Path>,
		limits: Limits,
		keep_output: bool,
	) -> Result<Run> {
		let ((output_file, output), (errors_file, errors)) = (scratch()?, scratch()?);
		let mut command = program.command();
		command.stdin(input.map(open).transpose()?.map_or(Stdio::null(), Stdio::from));
		command.stdout(if keep_output { output_file.into() } else { Stdio::null() });
		command.stderr(errors_file);
		let ending = self.supervisor.run(command, limits);
		let ending = ending.map_err(|error| program.cannot_start(&error.to_string()))?;
		self.supervisor.go_on()?;
		Ok(Run { ending, limits, output, errors })
	}
}
