//! A keeper's work: to start a program, hold it to its limits and collect its output.

use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Signal};

use super::drain::Drain;
use super::family::Family;
use super::resources;
use super::signals::{PAUSE, RESUME};
use super::stopwatch::Stopwatch;
use crate::run::limits::{Ending, Limits};
use crate::run::program::{Program, START_OF_A_TRACE, Streams};

/// A program may ignore SIGABRT. One that answers needs a while to find its lines.
const TO_BEGIN_A_TRACE: Duration = Duration::from_secs(1);
const TO_END_A_TRACE: Duration = Duration::from_secs(10);

pub struct Watch {
	family: Family,
	limits: Limits,
	may_be_wrapper: bool,
	limits_its_heap: bool,
	/// When the family is next measured, by the clock.
	next_tick: Duration,
	stopwatch: Stopwatch,
	output: Option<Drain>,
	errors: Drain,
	trace: Option<File>,
	line_from_judge: UnixStream,
	/// It gets a byte when a child ends.
	alarm: UnixStream,
	start: Instant,
	suspended: Duration,
}

impl Watch {
	pub fn start(
		program: &Program,
		mut command: Command,
		limits: Limits,
		streams: Streams,
		line_from_judge: UnixStream,
	) -> Result<Watch> {
		let (alarm, bell) = UnixStream::pair()?;
		alarm.set_nonblocking(true)?;
		signal_hook::low_level::pipe::register(libc::SIGCHLD, bell)?;

		let output = streams.output.map(Drain::new).transpose()?;
		let errors = Drain::new(streams.errors)?;
		command.stdin(streams.input).stderr(errors.inlet()?);
		command.stdout(output.as_ref().map_or(Ok(Stdio::null()), Drain::inlet)?);
		let stack = resources::stack_for(program);
		// SAFETY: between fork and exec this makes system calls only. It also keeps std from using
		// vfork, after which a child's peak would count the judge's code and its past.
		unsafe { command.process_group(0).pre_exec(move || prepare_child(stack)) };

		let start = Instant::now();
		let child = command.spawn().map_err(|error| program.cannot_start(error))?;
		Ok(Watch {
			family: Family::new(Pid::from_child(&child)),
			limits,
			may_be_wrapper: program.may_be_wrapper,
			limits_its_heap: program.limits_its_heap,
			next_tick: tick_length(),
			stopwatch: Stopwatch::default(),
			output,
			errors,
			trace: streams.trace,
			line_from_judge,
			alarm,
			start,
			suspended: Duration::ZERO,
		})
	}

	pub fn finish(mut self) -> Result<Ending> {
		self.ending().inspect_err(|_| self.family.end())
	}

	fn ending(&mut self) -> Result<Ending> {
		self.watch_until(Watch::is_over_a_limit)?;
		let clock = self.clock();
		let trace = self.trace.take().filter(|_| !self.family.has_ended());
		match trace {
			Some(_) => _ = self.family.measure(),
			None => self.family.end(),
		}
		self.drains().try_for_each(Drain::pump_all)?;

		let (status, signal) = self.status_and_signal();
		// What a trace costs is not the program's, so the figures are taken before it.
		let processor = self.family.processor;
		let time = self.stopwatch.time(clock, processor);
		let peak = Some(self.family.peak).filter(|&peak| peak > 0);
		if let Some(file) = trace {
			self.ask_for_trace(file)?;
		}
		let is_whole = cfg!(target_os = "linux") && !self.family.has_lost_time;
		let processor = is_whole.then_some(processor);
		Ok(Ending { limits: self.limits, status, signal, clock, time, processor, peak })
	}

	fn status_and_signal(&self) -> (i32, Option<i32>) {
		let by_signal = |signal| (128 + signal, Some(signal));
		let status = self.family.status;
		match status.and_then(|it| it.code()) {
			// A flood ends as a file that grows too large would.
			_ if self.is_flooded() => by_signal(libc::SIGXFSZ),
			// That is how a shell tells of the signal that ended its child.
			Some(code @ 129..) if self.may_be_wrapper => by_signal(code - 128),
			Some(code) => (code, None),
			None => by_signal(status.and_then(|it| it.signal()).unwrap_or(libc::SIGKILL)),
		}
	}

	fn ask_for_trace(&mut self, file: File) -> Result<()> {
		// A full stack may have begun one at the same moment, which a second signal would cut off.
		if !self.errors.has_lately_got(START_OF_A_TRACE)? {
			self.errors.switch_to(file);
			self.family.abort();
		}
		let asked = self.time();
		self.watch_until(|watch| {
			let patience = if watch.errors.is_empty() { TO_BEGIN_A_TRACE } else { TO_END_A_TRACE };
			watch.time() > asked + patience
		})?;
		self.family.end();
		self.errors.pump_all()
	}

	/// Returns sooner if the program ends.
	fn watch_until(&mut self, is_done: impl Fn(&Watch) -> bool) -> Result<()> {
		loop {
			if self.wait() {
				self.obey_judge()?;
			}
			if self.family.has_ended() {
				return Ok(());
			}
			for drain in self.drains() {
				drain.pump()?;
			}
			if self.clock() >= self.next_tick {
				self.tick()?;
			}
			if is_done(self) {
				return Ok(());
			}
		}
	}

	fn tick(&mut self) -> Result<()> {
		// A program that waits for room in a pipe would seem asleep.
		self.drains().try_for_each(Drain::pump_all)?;
		let activity = self.family.measure();
		// So would one that has ended meanwhile.
		if !self.family.has_ended() {
			self.stopwatch.tick(self.clock(), activity);
		}
		self.next_tick = self.clock() + tick_length();
		Ok(())
	}

	fn is_over_a_limit(&self) -> bool {
		let is_too_large =
			!self.limits_its_heap && self.limits.is_too_large(Some(self.family.peak));
		self.limits.is_too_late(self.time()) || is_too_large || self.is_flooded()
	}

	/// Waits for output, a child's end, the judge or the next tick. Tells whether the judge spoke.
	fn wait(&self) -> bool {
		let mut all = vec![
			PollFd::new(&self.line_from_judge, PollFlags::IN),
			PollFd::new(&self.alarm, PollFlags::IN),
			PollFd::new(&self.errors.pipe, PollFlags::IN),
		];
		all.extend(self.output.as_ref().map(|drain| PollFd::new(&drain.pipe, PollFlags::IN)));
		// With a whole tick after each event, ticks would fall on writes, when even a sleeper is awake.
		let until_tick = self.next_tick.saturating_sub(self.clock());
		let _ = poll(&mut all, until_tick.try_into().ok().as_ref());
		let _ = (&self.alarm).read(&mut [0; 64]);
		!all[0].revents().is_empty()
	}

	/// Anything but a pause ends the run, as does the judge's death.
	fn obey_judge(&mut self) -> Result<()> {
		ensure!(self.next_order()? == PAUSE, "interrupted");
		self.family.signal(Signal::STOP);
		let pause = Instant::now();
		ensure!(self.next_order()? == RESUME, "interrupted");
		self.suspended += pause.elapsed();
		self.family.signal(Signal::CONT);
		Ok(())
	}

	fn next_order(&mut self) -> io::Result<u8> {
		let mut order = [0];
		self.line_from_judge.read_exact(&mut order).map(|()| order[0])
	}

	fn clock(&self) -> Duration {
		self.start.elapsed() - self.suspended
	}

	fn time(&self) -> Duration {
		self.stopwatch.time(self.clock(), self.family.processor)
	}

	fn is_flooded(&self) -> bool {
		self.errors.is_flooded() || self.output.as_ref().is_some_and(Drain::is_flooded)
	}

	fn drains(&mut self) -> impl Iterator<Item = &mut Drain> {
		iter::once(&mut self.errors).chain(&mut self.output)
	}
}

/// How long until a running program is next measured and held to its limits.
/// It varies, as even ticks can fall in step with a program's naps and always find it awake.
fn tick_length() -> Duration {
	Duration::from_micros(fastrand::u64(10_000..30_000))
}

fn prepare_child(stack: u64) -> io::Result<()> {
	resources::set_limits(stack);
	// In case the keeper is killed too.
	#[cfg(target_os = "linux")]
	rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
	Ok(())
}
