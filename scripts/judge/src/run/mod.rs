//! Running one program on one input, under limits.
//!
//! A child's peak memory counts what the judge held when it forked. So inputs and answers stay in
//! files, and the judge holds none of them while a solver runs.

mod built_source;
pub mod environment;
mod limits;
pub mod program;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
pub mod system;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

use anyhow::{Result, ensure};
use tempfile::{TempDir, TempPath};

use crate::files::{excerpt, open, scratch, scratch_with};
pub use built_source::BuiltSource;
use environment::NodePreload;
pub use limits::{Ending, Limits, MIB, MOST_OUTPUT};
pub use program::Program;
use program::{Home, Streams};

/// Each run has files of its own, so nothing that it leaves behind can write to the next one's.
pub struct Run {
	pub ending: Ending,
	pub output: TempPath,
	pub errors: TempPath,
	/// What the program printed when it was stopped and asked where it was.
	trace: Option<TempPath>,
	/// Present if the program was built from a source file.
	pub source: Option<Rc<BuiltSource>>,
	/// A file that such a program added to its clean folder.
	pub written_file: Option<PathBuf>,
}

impl Run {
	pub fn is_debug(&self) -> bool {
		self.source.as_ref().is_some_and(|source| source.is_debug)
	}

	pub fn limits_its_heap(&self) -> bool {
		self.source.as_ref().is_some_and(|source| source.limits_its_heap)
	}

	/// Standard error, in which a source file goes by its bare name.
	pub fn error_lines(&self) -> Result<Vec<String>> {
		match &self.source {
			Some(source) => source.copy.message(&self.errors),
			None => excerpt::message(&self.errors),
		}
	}

	pub fn trace_lines(&self) -> Result<Vec<String>> {
		match (&self.source, &self.trace) {
			(Some(source), Some(trace)) => source.copy.message(trace),
			_ => Ok(Vec::new()),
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

	/// A solver gets a copy of the input, as it could write to the file through `/dev/stdin`.
	pub fn run_solver(&self, solver: &Program, input: &Path, limits: Limits) -> Result<Run> {
		self.run_tool(solver, Some(&scratch_with(open(input)?)?), limits)
	}

	/// For a compiler or an example. It is an error, and no verdict, if the program cannot even start.
	pub fn run_tool(&self, program: &Program, input: Option<&Path>, limits: Limits) -> Result<Run> {
		let (output_file, output) = scratch()?;
		let (errors_file, errors) = scratch()?;
		let source = program.source().cloned();
		let is_traced = source.as_ref().is_some_and(|source| source.traces_on_abort);
		let (trace_file, trace) = is_traced.then(scratch).transpose()?.unzip();
		let streams = Streams {
			input: input.map(open).transpose()?.map_or(Stdio::null(), Stdio::from),
			output: if program.is_muted { None } else { Some(output_file) },
			errors: errors_file,
			trace: trace_file,
		};
		let clean = source.as_ref().map(|source| source.clean_folder()).transpose()?;
		let clean = clean.as_ref().map(TempDir::path);
		let ending = system::run(program, self.command(program, clean), limits, streams)?;
		let written_file = source.as_ref().and_then(|source| source.written_in(clean?));
		let run = Run { ending, output, errors, trace, source, written_file };
		ensure_started(program, &run)?;
		Ok(run)
	}

	fn command(&self, program: &Program, clean_folder: Option<&Path>) -> Command {
		let mut command = program.command(clean_folder);
		match (&program.home, clean_folder) {
			(Home::Tool { temporary, variables }, _) => {
				environment::isolate(&mut command, variables.clone(), temporary);
			}
			(Home::Source(source), Some(folder)) => {
				environment::isolate(&mut command, source.variables.clone(), folder);
				command.current_dir(folder);
				command.env("NODE_OPTIONS", self.node_preload.after("".into()));
			}
			_ => {
				let users = env::var_os("NODE_OPTIONS").unwrap_or_default();
				command.env("NODE_OPTIONS", self.node_preload.after(users));
			}
		}
		command
	}

	/// The output of an example that must succeed.
	pub fn output(&self, program: &Program, input: Option<&Path>) -> Result<TempPath> {
		let run = self.run_tool(program, input, Limits::NONE)?;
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
