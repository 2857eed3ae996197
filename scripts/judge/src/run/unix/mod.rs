//! Running a program on Unix: its limits, and its output through pipes.

#![allow(unsafe_code)]

mod family;
mod signals;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use super::limits::{Ending, Limits, MIB, MOST_OUTPUT};
use super::program::{Home, Program, Streams};
use crate::files::scratch_failure;
use crate::interrupt::check_interrupt;
use family::Family;
pub use signals::{die_if_interrupted, signal_name};

const STACK: u64 = 256 * MIB;
/// How often a running child is held to its limits.
const TICK: Duration = Duration::from_millis(20);

pub struct Supervisor {
	alarm: UnixStream,
}

impl Supervisor {
	pub fn new() -> Result<Supervisor> {
		// Orphans then become our children, even those that left their process group.
		#[cfg(target_os = "linux")]
		process::set_child_subreaper(Some(process::getpid()))?;
		Ok(Supervisor { alarm: signals::listen()? })
	}

	/// Returns when the program and all that it started are gone.
	pub fn run(
		&self,
		program: &Program,
		mut command: Command,
		limits: Limits,
		streams: Streams,
	) -> Result<Ending> {
		let mut drains = Vec::new();
		let mut pipe_to = |file| drain(file, &mut drains);
		command.stdin(streams.input).stderr(pipe_to(streams.errors)?);
		command.stdout(streams.output.map_or(Ok(Stdio::null()), pipe_to)?);
		let stack = stack_for(program);
		// SAFETY: between fork and exec this makes system calls only. It also keeps std from using
		// vfork, after which a child's peak would count the judge's code and its past.
		unsafe { command.process_group(0).pre_exec(move || set_limits(stack)) };
		let mut clock = signals::Clock::start();
		let child = Pid::from_child(&command.spawn().map_err(|error| program.cannot_start(error))?);
		signals::RUNNING.store(child.as_raw_pid(), SeqCst);

		let mut family = Family::default();
		let is_weighed = limits.mebibytes.is_some()
			&& !program.source().is_some_and(|source| source.limits_its_heap);
		let mut weighed = Duration::ZERO;
		let mut written = Ok(0);
		let status = loop {
			self.wait(&drains);
			if let Some(status) = family.reap(child.as_raw_pid(), libc::WNOHANG)? {
				break status;
			}
			written = written.and_then(|_| pump(&mut drains));
			let time = clock.read();
			if is_weighed && time >= weighed + TICK {
				family.weigh();
				weighed = time;
			}
			let is_over = limits.is_too_late(time) || limits.is_too_large(Some(family.peak));
			if is_over || is_flooded(&drains) || written.is_err() || check_interrupt().is_err() {
				let _ = process::kill_process(child, Signal::KILL);
			}
		};
		let time = clock.read();
		signals::RUNNING.store(0, SeqCst);
		let _ = process::kill_process_group(child, Signal::KILL);
		family.end_orphans();
		written?;
		while pump(&mut drains)? > 0 && !is_flooded(&drains) {}
		// A flood ends as a file that grows too large would.
		let signal = if is_flooded(&drains) { Some(libc::SIGXFSZ) } else { status.signal() };
		let status = signal.map_or(status.code().unwrap_or(0), |signal| 128 + signal);
		let processor = cfg!(target_os = "linux").then_some(family.processor);
		Ok(Ending { limits, status, time, processor, peak: Some(family.peak) })
	}

	/// For output, a signal or the next tick.
	fn wait(&self, drains: &[Drain]) {
		let pipes = drains.iter().map(|drain| PollFd::new(&drain.pipe, PollFlags::IN));
		let mut all: Vec<_> = pipes.chain([PollFd::new(&self.alarm, PollFlags::IN)]).collect();
		let _ = poll(&mut all, TICK.try_into().ok().as_ref());
		let _ = (&self.alarm).read(&mut [0; 64]);
	}
}

/// A pipe that the judge empties into a file. A full disk is then the judge's error, not a crash.
struct Drain {
	pipe: PipeReader,
	/// With this end open, an empty pipe never wakes the judge.
	_writer: PipeWriter,
	file: File,
	bytes: u64,
}

fn drain(file: File, drains: &mut Vec<Drain>) -> io::Result<Stdio> {
	let (pipe, writer) = io::pipe()?;
	rustix::io::ioctl_fionbio(&pipe, true)?;
	#[cfg(target_os = "linux")]
	let _ = rustix::pipe::fcntl_setpipe_size(&pipe, MIB as usize);
	drains.push(Drain { pipe, _writer: writer.try_clone()?, file, bytes: 0 });
	Ok(writer.into())
}

/// Moves what has arrived, and returns how much that was.
fn pump(drains: &mut [Drain]) -> Result<usize> {
	let mut buffer = [0; 1 << 16];
	let mut moved = 0;
	for Drain { pipe, file, bytes, .. } in drains {
		// The only error is that the pipe is empty.
		let length = pipe.read(&mut buffer).unwrap_or(0);
		file.write_all(&buffer[..length]).with_context(scratch_failure)?;
		*bytes += length as u64;
		moved += length;
	}
	Ok(moved)
}

fn is_flooded(drains: &[Drain]) -> bool {
	drains.iter().any(|drain| drain.bytes > MOST_OUTPUT)
}

/// What a source file gets, in bytes.
pub fn stack_size() -> Option<u64> {
	Some(STACK.min(process::getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX)))
}

/// Only a command keeps a larger stack that the user's shell has set.
fn stack_for(program: &Program) -> u64 {
	match program.home {
		Home::UsersFolder => {
			STACK.max(process::getrlimit(Resource::Stack).current.unwrap_or(u64::MAX))
		}
		Home::Build(_) | Home::Source(_) => STACK,
	}
}

fn set_limits(stack: u64) -> io::Result<()> {
	for (resource, most) in
		[(Resource::Stack, stack), (Resource::Fsize, MOST_OUTPUT), (Resource::Core, 0)]
	{
		let maximum = process::getrlimit(resource).maximum;
		let current = Some(most.min(maximum.unwrap_or(u64::MAX)));
		// Where the system refuses, the solver runs with what there is.
		let _ = process::setrlimit(resource, Rlimit { current, maximum });
	}
	Ok(())
}

/// Keeps the judge and its children to the core that it is on, where the system can.
pub fn keep_to_one_core() {
	#[cfg(target_os = "linux")]
	{
		let mut core = rustix::thread::CpuSet::new();
		core.set(rustix::thread::sched_getcpu());
		let _ = rustix::thread::sched_setaffinity(None, &core);
	}
}
