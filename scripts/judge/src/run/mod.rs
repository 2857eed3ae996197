//! Running one program on one input, under limits.
//!
//! A child's peak memory counts what the judge held when it forked. So inputs and answers stay in
//! files, and the judge holds none of them while a solver runs.

pub mod environment;
mod limits;
pub mod program;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
pub mod system;

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Result, ensure};
use tempfile::{TempDir, TempPath};

use crate::files::{excerpt, message, open, scratch};
use environment::NodePreload;
pub use limits::{Ending, Limits, MIB, MOST_OUTPUT};
pub use program::Program;
use program::{START_OF_A_TRACE, Streams};

/// Each run has files of its own, so nothing that it leaves behind can write to the next one's.
pub struct Run {
	pub program: Program,
	pub ending: Ending,
	pub output: TempPath,
	pub errors: TempPath,
	/// What the program printed when it was stopped and asked where it was.
	trace: Option<TempPath>,
	/// A file that the program added to its run folder.
	pub written_file: Option<PathBuf>,
	/// The run with all the checks of `--debug`, if this one repeats it without the heavy ones.
	pub first_run: Option<Box<Run>>,
}

impl Run {
	pub fn error_lines(&self) -> Result<Vec<String>> {
		self.lines_of(&self.errors)
	}

	/// Where it was stopped. A build without the heavy checks may not tell, and the first run then does.
	pub fn trace_lines(&self) -> Result<Vec<String>> {
		if !self.ending.is_over_a_limit() {
			return self.asked_trace();
		}
		match (self.any_trace()?, &self.first_run) {
			(lines, Some(first)) if lines.is_empty() => first.any_trace(),
			(lines, _) => Ok(lines),
		}
	}

	fn asked_trace(&self) -> Result<Vec<String>> {
		self.trace.as_ref().map_or(Ok(Vec::new()), |trace| self.lines_of(trace))
	}

	/// A full stack makes the sanitizer print one without being asked.
	fn any_trace(&self) -> Result<Vec<String>> {
		let errors = self.error_lines()?.into_iter();
		let unasked = errors.skip_while(|line| !line.contains(START_OF_A_TRACE));
		Ok(unasked.chain(self.asked_trace()?).collect())
	}

	/// A source file goes by its bare name in them.
	fn lines_of(&self, file: &Path) -> Result<Vec<String>> {
		match self.program.build_folder() {
			Some(folder) => message::lines(file, folder),
			None => excerpt::message(file),
		}
	}
}

pub struct Runner {
	node_preload: NodePreload,
}

impl Runner {
	/// From here on Ctrl-C only asks the judge to stop, so nothing may wait for the user any more.
	pub fn new() -> Result<Runner> {
		system::listen_for_signals()?;
		Ok(Runner { node_preload: NodePreload::new()? })
	}

	/// It is an error, and no verdict, if the program cannot even start.
	pub fn run(&self, program: &Program, input: Option<&Path>, limits: Limits) -> Result<Run> {
		let (output_file, output) = scratch()?;
		let (errors_file, errors) = scratch()?;
		let (trace_file, trace) = program.traces_on_abort.then(scratch).transpose()?.unzip();
		let streams = Streams {
			input: input.map(open).transpose()?.map_or(Stdio::null(), Stdio::from),
			output: if program.is_muted { None } else { Some(output_file) },
			errors: errors_file,
			trace: trace_file,
		};
		let folder = program.build_folder();
		let run_folder = folder.map(|folder| folder.new_run_folder()).transpose()?;
		let run_folder = run_folder.as_ref().map(TempDir::path);
		let mut command = program.command(run_folder);
		program.environment.apply(&mut command, run_folder, &self.node_preload);
		let ending = system::run(program, command, limits, streams)?;
		let written_file = folder.and_then(|folder| folder.written_in(run_folder?));
		let run = Run {
			program: program.clone(),
			ending,
			output,
			errors,
			trace,
			written_file,
			first_run: None,
		};
		ensure_started(program, &run)?;
		Ok(run)
	}

	/// The output of an example that must succeed.
	pub fn output(&self, program: &Program, input: Option<&Path>) -> Result<TempPath> {
		let run = self.run(program, input, Limits::NONE)?;
		let message = excerpt::ends(&run.error_lines()?, 12).join("\n");
		ensure!(run.ending.status == 0, "status {}\n{message}", run.ending.status);
		Ok(run.output)
	}
}

/// A shell, a wrapper or the loader ends with status 126 or 127 and a message if it cannot start a
/// program. From a program that the judge started itself, these are statuses like any other.
fn ensure_started(program: &Program, run: &Run) -> Result<()> {
	let is_first = !program.has_run.replace(true);
	if is_first && [126, 127].contains(&run.ending.status) && run.output.metadata()?.len() == 0 {
		let reason = excerpt::last_line(&run.errors)?;
		let is_loaders = reason.contains(": error while loading shared libraries: ");
		let is_wrappers = program.may_be_wrapper && !reason.is_empty();
		ensure!(!is_loaders && !is_wrappers, program.cannot_start(reason));
	}
	Ok(())
}
