//! Running one program on one input, under limits.
//!
//! A child's peak memory counts what the judge held when it forked. So inputs and answers stay in
//! files, and the judge only ever streams them.

mod java;
mod language;
mod limits;
mod program;
pub mod source;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
pub mod system;

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Result, ensure};
use tempfile::TempPath;

use crate::files::{excerpt, go_on, open, scratch};
pub use limits::{Ending, Limits, MIB, MOST_OUTPUT, count};
pub use program::Program;
use program::Streams;
pub use source::Build;
use system::Supervisor;

/// Each run has files of its own, so nothing that it leaves behind can write to the next one's.
pub struct Run {
	pub ending: Ending,
	pub limits_its_heap: bool,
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
		let (output_file, output) = scratch()?;
		let (errors_file, errors) = scratch()?;
		let streams = Streams {
			input: input.map(open).transpose()?.map_or(Stdio::null(), Stdio::from),
			output: if program.is_muted { None } else { Some(output_file) },
			errors: errors_file,
		};
		let ending = self.supervisor.run(program, limits, streams)?;
		go_on()?;
		let is_first = self.started.borrow_mut().insert(program.text.clone());
		// A shell, a loader or a wrapper says so with one of these statuses and a message.
		if is_first && [126, 127].contains(&ending.status) && output.metadata()?.len() == 0 {
			let reason = excerpt::last_line(&errors)?;
			ensure!(reason.is_empty(), program.cannot_start(reason));
		}
		Ok(Run { ending, limits_its_heap: program.limits_its_heap, output, errors })
	}

	/// The output of an example that must succeed.
	pub fn output(&self, program: &Program, input: Option<&Path>) -> Result<TempPath> {
		let Run { ending, output, errors, .. } = self.run(program, input, Limits::NONE)?;
		let message = excerpt::ends(&errors, 12)?.join("\n");
		ensure!(ending.status == 0, "status {}\n{message}", ending.status);
		Ok(output)
	}
}
