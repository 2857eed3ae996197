//! The stand-in for `unix.rs` elsewhere: a time limit, but no larger stack and no peak memory.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Result;

use super::limits::{Ending, Limits};

pub struct Supervisor;

impl Supervisor {
	pub fn new() -> Result<Supervisor> {
		Ok(Supervisor)
	}

	/// Ctrl-C ends the judge and its children by itself.
	pub fn go_on(&self) -> Result<()> {
		Ok(())
	}

	pub fn run(&self, mut command: Command, limits: Limits) -> io::Result<Ending> {
		let start = Instant::now();
		let mut child = command.spawn()?;
		loop {
			if let Some(status) = child.try_wait()? {
				let status = status.code().unwrap_or(-1);
				return Ok(Ending { status, time: start.elapsed(), peak: None });
			}
			if limits.is_too_late(start.elapsed()) {
				let _ = child.kill();
			}
			thread::sleep(Duration::from_micros(100));
		}
	}
}

pub fn die_if_interrupted() {}

pub fn signal_name(_status: i32) -> Option<&'static str> {
	None
}

pub fn keep_to_one_core() {}
