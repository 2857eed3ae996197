//! The processes of a run: what they use, and ending them.
//!
//! They are found from the keeper down, so the machine's other processes cost no time. Without Linux's
//! lists of children in /proc, only the first process and its group can be reached.

use std::io::{self, ErrorKind};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, mem};

use rustix::process::{self, Pid, Signal};

pub struct Family {
	first: Pid,
	/// The status of the first process, once it has ended.
	pub status: Option<ExitStatus>,
	/// The size of the largest process, in bytes.
	pub peak: u64,
	pub processor: Duration,
	/// How long the busiest thread has waited for a processor.
	pub waiting: Duration,
}

impl Family {
	/// `first` is our only child, and leads a process group.
	pub fn new(first: Pid) -> Family {
		Family { first, status: None, peak: 0, processor: Duration::ZERO, waiting: Duration::ZERO }
	}

	pub fn has_ended(&mut self) -> bool {
		if self.status.is_none() {
			let _ = self.reap(self.first.as_raw_pid(), libc::WNOHANG);
		}
		self.status.is_some()
	}

	/// Raises the peak and the waiting to those of the living processes, whose figures go with them.
	pub fn measure(&mut self) {
		let mut members = descendants();
		// The system may have no lists of children.
		if members.is_empty() {
			members.push(self.first);
		}
		self.peak = members.iter().copied().filter_map(peak_of).fold(self.peak, u64::max);
		let schedules = members.into_iter().flat_map(threads).filter_map(schedule_of);
		if let Some(busiest) = schedules.max_by_key(|it| it.running) {
			self.waiting = self.waiting.max(busiest.waiting);
		}
	}

	pub fn signal(&self, signal: Signal) {
		let _ = process::kill_process_group(self.first, signal);
		for member in descendants() {
			let _ = process::kill_process(member, signal);
		}
	}

	/// Linux hands the signal to the thread that is named, so the trace is that of a busy one.
	pub fn abort(&self) {
		let is_busy = |thread: &Pid| read(*thread, "status").contains("\nState:\tR");
		let thread = threads(self.first).find(is_busy).unwrap_or(self.first);
		let _ = process::kill_process(thread, Signal::ABORT);
	}

	/// Kills our children until there are none, as each leaves its own to us.
	pub fn end(&mut self) {
		let _ = process::kill_process_group(self.first, Signal::KILL);
		if self.status.is_none() {
			self.kill_child(self.first);
		}
		while let Ok(has_reaped) = self.reap(-1, libc::WNOHANG) {
			if has_reaped {
				continue;
			}
			let orphans = children(process::getpid()).into_iter();
			if orphans.filter(|&orphan| self.kill_child(orphan)).count() == 0 {
				// They are another user's, or cannot be listed.
				break;
			}
		}
	}

	fn kill_child(&mut self, child: Pid) -> bool {
		process::kill_process(child, Signal::KILL).is_ok()
			&& self.reap(child.as_raw_pid(), 0).is_ok()
	}

	/// Collects that child, or any child for -1. Tells whether one had ended.
	fn reap(&mut self, child: libc::pid_t, options: i32) -> io::Result<bool> {
		const UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
		// SAFETY: `rusage` is plain numbers, and both pointers are to locals.
		let (reaped, status, usage) = unsafe {
			let (mut status, mut usage) = (0, mem::zeroed::<libc::rusage>());
			(libc::wait4(child, &mut status, options, &mut usage), status, usage)
		};
		match reaped {
			-1 if io::Error::last_os_error().kind() == ErrorKind::Interrupted => {
				self.reap(child, options)
			}
			-1 => Err(io::Error::last_os_error()),
			0 => Ok(false),
			_ => {
				self.peak = self.peak.max(usage.ru_maxrss as u64 * UNIT);
				for time in [usage.ru_utime, usage.ru_stime] {
					self.processor += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
				}
				if reaped == self.first.as_raw_pid() {
					self.status = Some(ExitStatus::from_raw(status));
				}
				Ok(true)
			}
		}
	}
}

fn descendants() -> Vec<Pid> {
	let mut found = Vec::new();
	let mut waiting = children(process::getpid());
	while let Some(member) = waiting.pop() {
		waiting.extend(children(member));
		found.push(member);
	}
	found
}

fn children(parent: Pid) -> Vec<Pid> {
	let mut children = Vec::new();
	for thread in threads(parent) {
		let list = read(parent, &format!("task/{}/children", thread.as_raw_pid()));
		children.extend(list.split_whitespace().filter_map(pid));
	}
	children
}

fn threads(process: Pid) -> impl Iterator<Item = Pid> {
	let entries = fs::read_dir(format!("/proc/{}/task", process.as_raw_pid()));
	entries.into_iter().flatten().flatten().filter_map(|entry| pid(entry.file_name().to_str()?))
}

fn peak_of(process: Pid) -> Option<u64> {
	let status = read(process, "status");
	let kibibytes = status.split_once("\nVmHWM:")?.1.split_whitespace().next()?;
	Some(kibibytes.parse::<u64>().ok()? * 1024)
}

/// A thread's time on a processor, and in the queue for one.
struct Schedule {
	running: Duration,
	waiting: Duration,
}

fn schedule_of(thread: Pid) -> Option<Schedule> {
	let text = read(thread, "schedstat");
	let mut times = text.split_whitespace().flat_map(str::parse).map(Duration::from_nanos);
	Some(Schedule { running: times.next()?, waiting: times.next()? })
}

/// A file of the process in /proc, which is empty if the process has gone.
fn read(process: Pid, file: &str) -> String {
	let bytes = fs::read(format!("/proc/{}/{file}", process.as_raw_pid()));
	String::from_utf8_lossy(&bytes.unwrap_or_default()).into()
}

fn pid(text: &str) -> Option<Pid> {
	Pid::from_raw(text.parse().ok()?)
}
