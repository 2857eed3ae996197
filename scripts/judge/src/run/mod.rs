//! Running one program on one input, under limits.
//!
//! A child's peak memory counts what the judge held when it forked. So inputs and answers stay in
//! files, and the judge holds none of them while a solver runs.

mod built_source;
mod environment;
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

use crate::files::{excerpt, open, scratch};
use crate::interrupt::check_interrupt;
pub use built_source::BuiltSource;
use environment::NodePreload;
pub use limits::{Ending, Limits, MIB, MOST_OUTPUT};
pub use program::Program;
use program::{Home, Streams};
use system::Supervisor;

/// Each run has files of its own, so nothing that it leaves behind can write to the next one's.
pub struct Run {
	pub ending: Ending,
	pub output: TempPath,
	pub errors: TempPath,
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
}

pub struct Runner {
	supervisor: Supervisor,
	node_preload: NodePreload,
}

impl Runner {
	/// From here on the judge answers for its children, so build first: cargo's may be daemons.
	pub fn new() -> Result<Runner> {
		Ok(Runner { supervisor: Supervisor::new()?, node_preload: NodePreload::new()? })
	}

	/// It is an error, and no verdict, if the program cannot even start.
	pub fn run(&self, program: &Program, input: Option<&Path>, limits: Limits) -> Result<Run> {
		let (output_file, output) = scratch()?;
		let (errors_file, errors) = scratch()?;
		let streams = Streams {
			input: input.map(open).transpose()?.map_or(Stdio::null(), Stdio::from),
			output: if program.is_muted { None } else { Some(output_file) },
			errors: errors_file,
		};
		let source = program.source().cloned();
		let clean = source.as_ref().map(|source| source.clean_folder()).transpose()?;
		let clean = clean.as_ref().map(TempDir::path);
		let ending = self.supervisor.run(program, self.command(program, clean), limits, streams)?;
		check_interrupt()?;
		let is_first = !program.has_run.replace(true);
		// A shell, a loader or a wrapper says so with one of these statuses and a message.
		if is_first && [126, 127].contains(&ending.status) && output.metadata()?.len() == 0 {
			let reason = excerpt::last_line(&errors)?;
			ensure!(reason.is_empty(), program.cannot_start(reason));
		}
		let written_file = source.as_ref().and_then(|source| source.written_in(clean?));
		Ok(Run { ending, output, errors, source, written_file })
	}

	fn command(&self, program: &Program, clean_folder: Option<&Path>) -> Command {
		let mut command = program.command();
		let folder = match &program.home {
			Home::UsersFolder => None,
			Home::Build(folder) => Some(folder.as_path()),
			Home::Source(_) => clean_folder,
		};
		let node_options = match folder {
			Some(folder) => {
				environment::isolate(&mut command, folder);
				None
			}
			None => env::var_os("NODE_OPTIONS"),
		};
		command.env("NODE_OPTIONS", self.node_preload.after(node_options.unwrap_or_default()));
		if program.source().is_some_and(|source| source.is_debug) {
			command.envs(environment::FOR_CHECKS);
		}
		command
	}

	/// The output of an example that must succeed.
	pub fn output(&self, program: &Program, input: Option<&Path>) -> Result<TempPath> {
		let Run { ending, output, errors, .. } = self.run(program, input, Limits::NONE)?;
		let message = excerpt::ends(&errors, 12)?.join("\n");
		ensure!(ending.status == 0, "status {}\n{message}", ending.status);
		Ok(output)
	}
}
