//! Everything that needs Unix: limits, peak memory, signals, and ending a tree of processes.

#![allow(unsafe_code)]

use std::io::{self, ErrorKind, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{fs, mem};

use anyhow::{Result, ensure};
use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};

use super::limits::{Ending, Limits, MIB};

const STACK: u64 = 256 * MIB;
/// It stops a solver that prints in a loop before the disk is full.
const OUTPUT: u64 = 512 * MIB;
/// How often a running child is held to its limits.
const TICK: Duration = Duration::from_millis(20);

/// The signal that asked the judge to stop, or 0.
static INTERRUPTED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub struct Supervisor {
	/// Each signal sends a byte here, so none is missed between a look and a wait.
	alarm: UnixStream,
}

impl Supervisor {
	pub fn new() -> Result<Supervisor> {
		let (alarm, bell) = UnixStream::pair()?;
		alarm.set_read_timeout(Some(TICK))?;
		// SAFETY: this installs no handler. It tells whether `nohup` is in force.
		let is_nohup = unsafe { libc::signal(SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
		for signal in [SIGINT, SIGQUIT, SIGTERM].into_iter().chain((!is_nohup).then_some(SIGHUP)) {
			flag::register_usize(signal, INTERRUPTED.clone(), signal as usize)?;
			low_level::pipe::register(signal, bell.try_clone()?)?;
		}
		low_level::pipe::register(SIGCHLD, bell)?;
		// Orphans then become our children, even those that left their process group.
		#[cfg(target_os = "linux")]
		process::set_child_subreaper(Some(process::getpid()))?;
		Ok(Supervisor { alarm })
	}

	/// Fails once the judge has been asked to stop.
	pub fn go_on(&self) -> Result<()> {
		ensure!(INTERRUPTED.load(SeqCst) == 0, "interrupted");
		Ok(())
	}

	/// Returns when the command and all that it started are gone.
	pub fn run(&self, mut command: Command, limits: Limits) -> io::Result<Ending> {
		// SAFETY: between fork and exec this makes system calls only. It also keeps std from using
		// vfork, after which a child's peak would count the judge's code and its past.
		unsafe { command.process_group(0).pre_exec(set_limits) };
		let start = Instant::now();
		let child = Pid::from_child(&command.spawn()?);
		let mut seen = None;
		let (status, peak) = loop {
			let _ = (&self.alarm).read(&mut [0; 64]);
			if let Some(ended) = reap(child.as_raw_pid(), libc::WNOHANG)? {
				break ended;
			}
			seen = seen.max(limits.mebibytes.and_then(|_| resident(child)));
			let is_over = limits.is_too_late(start.elapsed()) || limits.is_too_large(seen);
			if is_over || self.go_on().is_err() {
				let _ = process::kill_process(child, Signal::KILL);
			}
		};
		let time = start.elapsed();
		let _ = process::kill_process_group(child, Signal::KILL);
		let status = status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0));
		Ok(Ending { status, time, peak: seen.max(Some(peak.max(end_orphans()))) })
	}
}

fn set_limits() -> io::Result<()> {
	let stack = process::getrlimit(Resource::Stack).current.unwrap_or(u64::MAX).max(STACK);
	for (resource, most) in
		[(Resource::Stack, stack), (Resource::Fsize, OUTPUT), (Resource::Core, 0)]
	{
		let maximum = process::getrlimit(resource).maximum;
		let current = Some(most.min(maximum.unwrap_or(u64::MAX)));
		// Where the system refuses, the solver runs with what there is.
		let _ = process::setrlimit(resource, Rlimit { current, maximum });
	}
	Ok(())
}

/// The status and the peak of a child that has ended, or of any child for -1.
fn reap(child: libc::pid_t, options: libc::c_int) -> io::Result<Option<(ExitStatus, u64)>> {
	const UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
	// SAFETY: `rusage` is plain numbers, and both pointers are to locals.
	let (reaped, status, usage) = unsafe {
		let (mut status, mut usage) = (0, mem::zeroed::<libc::rusage>());
		(libc::wait4(child, &mut status, options, &mut usage), status, usage)
	};
	match reaped {
		-1 if io::Error::last_os_error().kind() == ErrorKind::Interrupted => reap(child, options),
		-1 => Err(io::Error::last_os_error()),
		0 => Ok(None),
		_ => Ok(Some((ExitStatus::from_raw(status), usage.ru_maxrss as u64 * UNIT))),
	}
}

/// Kills our children until there are none, as each leaves its own to us. Returns their peak.
fn end_orphans() -> u64 {
	let (us, mut peak) = (Some(u64::from(std::process::id())), 0);
	while let Ok(ended) = reap(-1, libc::WNOHANG) {
		if let Some((_, theirs)) = ended {
			peak = peak.max(theirs);
			continue;
		}
		let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
		let all =
			entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
		let ours = all.filter(|&pid| status_field(pid, "PPid:") == us);
		let killed: Vec<_> =
			ours.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok()).collect();
		if killed.is_empty() {
			// They are another user's, or there is no /proc.
			break;
		}
		for pid in killed {
			peak = reap(pid.as_raw_pid(), 0).ok().flatten().map_or(peak, |ended| peak.max(ended.1));
		}
	}
	peak
}

fn resident(pid: Pid) -> Option<u64> {
	Some(status_field(pid, "VmRSS:")? * 1024)
}

fn status_field(pid: Pid, label: &str) -> Option<u64> {
	let status = fs::read(format!("/proc/{}/status", pid.as_raw_pid())).ok()?;
	let status = String::from_utf8_lossy(&status);
	status
		.lines()
		.find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
}

/// Ends by the same signal, so that a shell's loop around the judge stops too.
pub fn die_if_interrupted() {
	if let signal @ 1.. = INTERRUPTED.load(SeqCst) {
		let _ = low_level::emulate_default_handler(signal as i32);
	}
}

pub fn signal_name(status: i32) -> Option<&'static str> {
	low_level::signal_name(status.checked_sub(128)?)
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
