//! Running one program on one input, under limits.
//!
//! A child's peak memory counts what the judge held when it forked. So inputs and answers stay in
//! files, and the judge only ever streams them.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Result, bail};
use tempfile::TempPath;

use super::limits::{Ending, Limits};
use super::program::Program;
use super::system::Supervisor;
use crate::files::disk::{go_on, open, scratch};
use crate::files::excerpt;

/// Each run has files of its own, so nothing that it leaves behind can write to the next one's.
pub struct Run {
	pub ending: Ending,
	pub limits: Limits,
	/// As in `Program`.
	pub heap_is_full: Option<&'static str>,
	pub output: TempPath,
	pub errors: TempPath,
}

pub struct Runner {
	supervisor: Supervisor,
	/// The commands that have shown that they can start.
	started: RefCell<HashSet<String>>,
}

impl Runner {
	/// From here on the judge answers for its children, so build first: cargo's may be daemons.
	pub fn new() -> Result<Runner> {
		Ok(Runner { supervisor: Supervisor::new()?, started: RefCell::default() })
	}

	/// It is an error, and no verdict, if the program cannot even start.
	pub fn run(&self, program: &Program, input: Option<&Path>, limits: Limits) -> Result<Run> {
		let run = self.start(program, input, limits, true)?;
		let is_first = self.started.borrow_mut().insert(program.text.clone());
		// A shell, a loader or a wrapper says so with one of these statuses and a message.
		if is_first && [126, 127].contains(&run.ending.status) && run.output.metadata()?.len() == 0
		{
			let reason = excerpt::last_line(&run.errors)?;
			if !reason.is_empty() {
				return Err(program.cannot_start(reason));
			}
		}
		Ok(run)
	}

	/// The same, with the output thrown away.
	pub fn time(&self, program: &Program, input: &Path, limits: Limits) -> Result<Run> {
		self.start(program, Some(input), limits, false)
	}

	/// The output of an example that must succeed.
	pub fn output(&self, program: &Program, input: Option<&Path>) -> Result<TempPath> {
		let run = self.run(program, input, Limits::NONE)?;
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
		let input = input.map(open).transpose()?.map_or(Stdio::null(), Stdio::from);
		let streams = (input, keep_output.then_some(output_file), errors_file);
		let heap_is_full = program.heap_is_full;
		let mebibytes = limits.mebibytes.filter(|_| heap_is_full.is_none());
		let ending = self.supervisor.run(program, Limits { mebibytes, ..limits }, streams)?;
		go_on()?;
		Ok(Run { ending, limits, heap_is_full, output, errors })
	}
}
