//! What Linux's /proc tells of a process. It tells nothing of one that has gone, or on another system.

use std::fs;
use std::time::Duration;

use rustix::param::clock_ticks_per_second;
use rustix::process::{Pid, Signal};

fn threads(process: Pid) -> impl Iterator<Item = Pid> {
	let entries = fs::read_dir(format!("/proc/{}/task", process.as_raw_pid()));
	entries.into_iter().flatten().flatten().filter_map(|entry| pid(entry.file_name().to_str()?))
}

pub fn children(parent: Pid) -> Vec<Pid> {
	let mut children = Vec::new();
	for thread in threads(parent) {
		let list = read(parent, &format!("task/{}/children", thread.as_raw_pid()));
		children.extend(list.split_whitespace().filter_map(pid));
	}
	children
}

/// The threads that have a processor or wait for one.
pub fn busy_threads(process: Pid) -> impl Iterator<Item = Pid> {
	threads(process).filter(move |thread| {
		let stat = read(process, &format!("task/{}/stat", thread.as_raw_pid()));
		fields_after_name(&stat).next() == Some("R")
	})
}

/// In bytes. All threads give the same, but a main thread that has ended before the others gives none.
pub fn peak(process: Pid) -> Option<u64> {
	threads(process).find_map(|thread| {
		let status = read(process, &format!("task/{}/status", thread.as_raw_pid()));
		Some(status_field(&status, "VmHWM")?.parse::<u64>().ok()? * 1024)
	})
}

pub fn ignores(process: Pid, signal: Signal) -> bool {
	let status = read(process, "status");
	let mask = status_field(&status, "SigIgn").and_then(|it| u64::from_str_radix(it, 16).ok());
	// The lowest bit is that of signal 1.
	mask.is_some_and(|mask| mask & (1 << (signal.as_raw() - 1)) != 0)
}

/// Without its unit.
fn status_field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
	status.split_once(&format!("\n{name}:"))?.1.split_whitespace().next()
}

/// It includes the threads that have ended, and the children that the process has collected.
pub fn processor_time(process: Pid) -> Duration {
	let ticks = ticks_used(&read(process, "stat"));
	Duration::from_millis(1000 * ticks / clock_ticks_per_second())
}

/// The sum of `utime`, `stime`, `cutime` and `cstime`.
fn ticks_used(stat: &str) -> u64 {
	const BEFORE_UTIME: usize = 11;
	fields_after_name(stat).skip(BEFORE_UTIME).take(4).flat_map(str::parse::<u64>).sum()
}

/// The name is in brackets, and may itself hold brackets and spaces.
fn fields_after_name(stat: &str) -> impl Iterator<Item = &str> {
	stat.rsplit(')').next().unwrap_or_default().split_whitespace()
}

fn read(process: Pid, file: &str) -> String {
	let bytes = fs::read(format!("/proc/{}/{file}", process.as_raw_pid()));
	String::from_utf8_lossy(&bytes.unwrap_or_default()).into()
}

fn pid(text: &str) -> Option<Pid> {
	Pid::from_raw(text.parse().ok()?)
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_stat_line_gives_the_state_and_four_times_whatever_the_name() {
		let stat = "70 (a) S (b) R 60 70 50 0 -1 4194304 102 9 9 9 1000 200 30 4 20 0 1 0\n";
		assert_eq!(fields_after_name(stat).next(), Some("R"));
		assert_eq!(ticks_used(stat), 1234);
		assert_eq!(ticks_used(""), 0);
	}
}
