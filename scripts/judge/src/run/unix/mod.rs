//! Running a program on Unix.

#![allow(unsafe_code)]

mod drain;
mod family;
mod keeper;
mod procfs;
mod resources;
mod signals;
mod stopwatch;
mod watch;

use std::process::Command;

use anyhow::Result;

use super::limits::{Ending, Limits};
use super::program::{Program, Streams};
pub use resources::{keep_to_one_core, stack_size};
pub use signal_hook::low_level::signal_name;
pub use signals::{die_if_interrupted, listen_for_signals};
use watch::Watch;

/// Returns when the program and all that it started are gone.
pub fn run(
	program: &Program,
	command: Command,
	limits: Limits,
	streams: Streams,
) -> Result<Ending> {
	let ending =
		keeper::run(|line| Watch::start(program, command, limits, streams, line)?.finish())?;
	Ok(Ending { limits, ..ending })
}
