//! Running one program on one input, under limits.
//!
//! A child's peak memory counts what the judge held when it forked. So inputs and answers stay in
//! files, and the judge only ever streams them.

use std::cell::Cell;
use std::fs::File;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tempfile::{NamedTempFile, TempPath};

use crate::program::Program;
use crate::system::Supervisor;
use crate::{arguments, excerpt};

pub const MIB: u64 = 1 << 20;

#[derive(clap::Args, Clone, Copy)]
pub struct Limits {
	/// For each input
	#[arg(long = "time-limit", value_name = "SECONDS", value_parser = arguments::seconds)]
	#[arg(default_value_t = Limits::USUAL.seconds)]
	pub seconds: f64,
	/// The verdict is MLE above this peak [default: none]
	#[arg(long = "memory-limit", value_name = "MIB", value_parser = arguments::count)]
	pub mebibytes: Option<u64>,
}

impl Limits {
	/// The most time that any of the problems' judges is known to allow.
	pub const USUAL: Limits = Limits { seconds: 3.0, mebibytes: None };
	const NONE: Limits = Limits { seconds: f64::INFINITY, mebibytes: None };

	pub fn is_too_late(self, time: Duration) -> bool {
		time.as_secs_f64() > self.seconds
	}

	pub fn is_too_large(self, bytes: Option<u64>) -> bool {
		self.mebibytes.zip(bytes).is_some_and(|(most, bytes)| bytes > most.saturating_mul(MIB))
	}
}

pub struct Ending {
	/// As a shell gives it: 128 and the number for a signal.
	pub status: i32,
	pub time: Duration,
	/// In bytes, of the largest process.
	pub peak: Option<u64>,
}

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

/// A new file, which goes when its path is dropped.
pub fn scratch() -> Result<(File, TempPath)> {
	Ok(NamedTempFile::with_prefix("judge.").context("cannot make a temporary file")?.into_parts())
}

pub fn open(path: &Path) -> Result<File> {
	File::open(path).with_context(|| format!("cannot read {}", path.display()))
}
