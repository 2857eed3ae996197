//! The processes of a run: what they use, and ending them. Without /proc, only the first is seen.

use std::io::{self, ErrorKind};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, mem};

use rustix::process::{self, Pid, Signal};

#[derive(Default)]
pub struct Family {
	/// In bytes, of the largest process.
	pub peak: u64,
	pub processor: Duration,
}

impl Family {
	/// The status of a child that has ended, or of any child for -1.
	pub fn reap(&mut self, child: libc::pid_t, options: i32) -> io::Result<Option<ExitStatus>> {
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
			0 => Ok(None),
			_ => {
				self.peak = self.peak.max(usage.ru_maxrss as u64 * UNIT);
				for time in [usage.ru_utime, usage.ru_stime] {
					self.processor += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
				}
				Ok(Some(ExitStatus::from_raw(status)))
			}
		}
	}

	/// Raises the peak to the present size of every process that descends from the judge.
	pub fn weigh(&mut self) {
		let all = processes();
		let mut parents = vec![process::getpid()];
		while let Some(parent) = parents.pop() {
			for child in all.iter().filter(|it| it.parent == parent) {
				self.peak = self.peak.max(child.resident);
				parents.push(child.id);
			}
		}
	}

	/// Kills our children until there are none, as each leaves its own to us.
	pub fn end_orphans(&mut self) {
		while let Ok(ended) = self.reap(-1, libc::WNOHANG) {
			if ended.is_some() {
				continue;
			}
			let us = process::getpid();
			let mut killed = processes();
			killed
				.retain(|it| it.parent == us && process::kill_process(it.id, Signal::KILL).is_ok());
			if killed.is_empty() {
				// They are another user's, or there is no /proc.
				break;
			}
			killed.iter().for_each(|it| drop(self.reap(it.id.as_raw_pid(), 0)));
		}
	}
}

struct Process {
	id: Pid,
	parent: Pid,
	resident: u64,
}

fn processes() -> Vec<Process> {
	let process = |entry: fs::DirEntry| {
		let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
		let stat = fs::read(entry.path().join("stat")).ok()?;
		// After the name come the state, the parent and, twenty fields on, the resident pages.
		let stat = String::from_utf8_lossy(&stat);
		let mut fields = stat.rsplit_once(") ")?.1.split(' ');
		let parent = Pid::from_raw(fields.nth(1)?.parse().ok()?)?;
		let pages: u64 = fields.nth(19)?.parse().ok()?;
		Some(Process { id, parent, resident: pages * rustix::param::page_size() as u64 })
	};
	fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(process).collect()
}
