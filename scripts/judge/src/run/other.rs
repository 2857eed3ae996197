//! The stand-in for `unix/` elsewhere: a time limit, but no pipes, larger stack or peak memory.

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::limits::{Ending, Limits};
use super::program::{Program, Streams};

/// Ctrl-C ends the judge and its children by itself.
pub fn listen_for_signals() -> Result<()> {
	Ok(())
}

pub fn run(
	program: &Program,
	mut command: Command,
	limits: Limits,
	streams: Streams,
) -> Result<Ending> {
	command.stdin(streams.input).stderr(streams.errors);
	command.stdout(streams.output.map_or(Stdio::null(), Stdio::from));
	let start = Instant::now();
	let mut child = command.spawn().map_err(|error| program.cannot_start(error))?;
	loop {
		let time = start.elapsed();
		if let Some(status) = child.try_wait()? {
			let status = status.code().unwrap_or(-1);
			return Ok(Ending {
				limits,
				status,
				signal: None,
				clock: time,
				time,
				processor: None,
				peak: None,
			});
		}
		if limits.is_too_late(time) {
			let _ = child.kill();
		}
		thread::sleep(Duration::from_micros(100));
	}
}

pub fn stack_size() -> Option<u64> {
	None
}

pub fn die_if_interrupted() {}

pub fn signal_name(_signal: i32) -> Option<&'static str> {
	None
}

pub fn keep_to_one_core() {}
