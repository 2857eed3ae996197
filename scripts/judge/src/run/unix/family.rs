//! The processes of a run: what they use, and ending them.
//!
//! They are found from the keeper down, so the machine's other processes cost no time. Without Linux's
//! lists of children in /proc, only the first process and its group can be reached.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::mem;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{self, Pid, Signal};

use super::procfs::{self, Thread, children, threads};
use super::stopwatch::Activity;

pub struct Family {
	first: Pid,
	/// The status of the first process, once it has ended.
	pub status: Option<ExitStatus>,
	/// The size of the largest process, in bytes.
	pub peak: u64,
	/// The processor time of all processes, less `left_out`. It never falls, so a run that was stopped
	/// as late stays late.
	pub processor: Duration,
	/// The whole processor time of the children that we have collected.
	collected: Duration,
	/// The processor time of each of a JVM's compiler threads, when it was last seen.
	compiler_times: HashMap<Pid, Duration>,
	/// What those threads used while the solution was at work beside them.
	left_out: Duration,
	/// Whether `processor` may lack the time of some children.
	pub has_lost_time: bool,
}

impl Family {
	/// `first` is our only child, and leads a process group.
	pub fn new(first: Pid) -> Family {
		Family {
			first,
			status: None,
			peak: 0,
			processor: Duration::ZERO,
			collected: Duration::ZERO,
			compiler_times: HashMap::new(),
			left_out: Duration::ZERO,
			has_lost_time: false,
		}
	}

	pub fn has_ended(&mut self) -> bool {
		if self.status.is_none() {
			let _ = self.reap(self.first.as_raw_pid(), libc::WNOHANG);
		}
		self.status.is_some()
	}

	/// Brings the peak and the processor time up to date.
	pub fn measure(&mut self) -> Activity {
		let mut members = descendants();
		// The system may have no lists of children.
		if members.is_empty() {
			members.push(self.first);
		}
		self.measure_members(&members)
	}

	fn measure_members(&mut self, members: &[Pid]) -> Activity {
		let is_losing_time = loses_time(members);
		self.has_lost_time |= is_losing_time;
		let members = || members.iter().copied();
		// A child that its parent collects between their two reads is missing from this sum.
		let uncollected = members().map(procfs::processor_time).sum();
		// These are read second, so that what a compiler does between the reads is not charged.
		let threads: Vec<_> = members().flat_map(threads).collect();
		self.update_processor(uncollected, &threads);
		self.peak = members().filter_map(procfs::peak).fold(self.peak, u64::max);

		if is_losing_time {
			Activity::LosingTime
		} else if threads.iter().any(|thread| thread.is_busy) {
			Activity::Working
		} else {
			Activity::Asleep
		}
	}

	/// `uncollected` is the whole processor time of the processes to which `threads` belong.
	fn update_processor(&mut self, uncollected: Duration, threads: &[Thread]) {
		let is_solution_busy = threads.iter().any(|thread| thread.is_busy && !thread.is_compiler);
		for compiler in threads.iter().filter(|thread| thread.is_compiler) {
			let earlier = self.compiler_times.insert(compiler.id, compiler.processor_time);
			if is_solution_busy {
				// A new thread may have the number of one that has ended.
				self.left_out +=
					compiler.processor_time.saturating_sub(earlier.unwrap_or_default());
			}
		}
		let own = (self.collected + uncollected).saturating_sub(self.left_out);
		self.processor = self.processor.max(own);
	}

	pub fn signal(&self, signal: Signal) {
		let _ = process::kill_process_group(self.first, signal);
		for member in descendants() {
			let _ = process::kill_process(member, signal);
		}
	}

	/// Linux hands the signal to the thread that is named, so the trace is that of a busy one.
	pub fn abort(&self) {
		let busy = threads(self.first).find(|thread| thread.is_busy);
		let _ = process::kill_process(busy.map_or(self.first, |thread| thread.id), Signal::ABORT);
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
					self.collected += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
				}
				self.update_processor(Duration::ZERO, &[]);
				if reaped == self.first.as_raw_pid() {
					self.status = Some(ExitStatus::from_raw(status));
				}
				Ok(true)
			}
		}
	}
}

/// A parent that ignores SIGCHLD never collects its children, so their processor time goes with them.
fn loses_time(members: &[Pid]) -> bool {
	members.len() > 1 && members.iter().any(|&member| procfs::ignores(member, Signal::CHILD))
}

/// A parent comes before its children, so that no sum over them counts a child twice.
fn descendants() -> Vec<Pid> {
	let mut found = Vec::new();
	let mut waiting = children(process::getpid());
	while let Some(member) = waiting.pop() {
		waiting.extend(children(member));
		found.push(member);
	}
	found
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
	use std::io::Read;
	use std::process::{Command, Stdio};

	use super::*;

	fn compiler(id: i32, seconds: u64) -> Thread {
		let (id, processor_time) = (Pid::from_raw(id).unwrap(), Duration::from_secs(seconds));
		Thread { id, is_busy: true, is_compiler: true, processor_time }
	}

	fn solution(is_busy: bool) -> Thread {
		Thread { is_busy, is_compiler: false, ..compiler(1, 7) }
	}

	/// The processor time of a short run, of which only these threads were seen.
	fn time_when_reaped(threads: &[Thread]) -> Duration {
		let first = Pid::from_child(&Command::new("true").spawn().unwrap());
		let mut family = Family::new(first);
		family.update_processor(Duration::ZERO, threads);
		assert!(family.reap(first.as_raw_pid(), 0).unwrap());
		family.processor
	}

	#[test]
	fn a_run_that_has_ended_has_its_processor_time_less_its_compilers() {
		assert!(time_when_reaped(&[]) > Duration::ZERO);
		assert_eq!(time_when_reaped(&[solution(true), compiler(2, 600)]), Duration::ZERO);
	}

	#[test]
	fn a_compilers_time_is_left_out_only_beside_a_busy_solution_and_the_rest_never_falls() {
		let mut family = Family::new(Pid::INIT);
		let mut seconds_after = |whole: u64, threads: &[Thread]| {
			family.update_processor(Duration::from_secs(whole), threads);
			family.processor.as_secs()
		};
		assert_eq!(
			seconds_after(10, &[solution(true), compiler(2, 1), compiler(3, 2)]),
			10 - 1 - 2
		);
		// Thread 3 has ended.
		assert_eq!(seconds_after(20, &[solution(true), compiler(2, 5)]), 20 - 5 - 2);
		// The solution waits for 4 s of compiling, which stay charged when it goes on.
		assert_eq!(seconds_after(24, &[solution(false), compiler(2, 9)]), 24 - 5 - 2);
		assert_eq!(seconds_after(30, &[solution(true), compiler(2, 10)]), 30 - 6 - 2);
		// This measurement misses the process.
		assert_eq!(seconds_after(0, &[]), 30 - 6 - 2);
	}

	#[test]
	fn time_is_lost_only_where_sigchld_is_ignored_among_several_processes() {
		let mut bash = Command::new("bash");
		bash.args(["-c", "trap '' CHLD; exec cat <(echo) -"]);
		let mut cat = bash.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
		// With its first byte, the trap is set.
		cat.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
		let (ignoring, ordinary) = (Pid::from_child(&cat), process::getpid());
		assert!(!loses_time(&[ignoring]));
		assert!(!loses_time(&[ordinary, ordinary]));

		let mut family = Family::new(ignoring);
		assert_eq!(family.measure_members(&[ordinary, ignoring]), Activity::LosingTime);
		assert_ne!(family.measure_members(&[ignoring]), Activity::LosingTime);
		assert!(family.has_lost_time, "what was lost stays lost");
		cat.wait().unwrap();
	}
}
