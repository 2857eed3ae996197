//! What Linux's /proc tells of a process. It tells nothing of one that has gone, or on another system.

use std::fs;
use std::time::Duration;

use rustix::param::clock_ticks_per_second;
use rustix::process::{Pid, Signal};

/// Those of HotSpot's two compilers, GraalVM's and OpenJ9's. Linux keeps 15 bytes of a name, and from
/// JDK 26 on HotSpot keeps only the first 7 of a longer one, as in `C2 Comp..hread0`.
const STARTS_OF_COMPILERS_NAMES: [&str; 4] = ["C1 Comp", "C2 Comp", "JVMCI", "JIT Compilation"];

pub struct Thread {
	pub id: Pid,
	/// Whether it has a processor or waits for one.
	pub is_busy: bool,
	/// Whether a JVM compiles in it.
	pub is_compiler: bool,
	pub processor_time: Duration,
}

impl Thread {
	fn new(id: Pid, stat: &Stat) -> Thread {
		Thread {
			id,
			is_busy: stat.is_busy,
			is_compiler: STARTS_OF_COMPILERS_NAMES.iter().any(|start| stat.name.starts_with(start)),
			processor_time: duration(stat.own_ticks),
		}
	}
}

/// The file `stat` of a process or a thread.
struct Stat<'a> {
	name: &'a str,
	is_busy: bool,
	/// `utime` plus `stime`.
	own_ticks: u64,
	/// `cutime` plus `cstime`. A thread shows those of its whole process.
	childrens_ticks: u64,
}

impl Stat<'_> {
	fn parse(text: &str) -> Option<Stat<'_>> {
		const BETWEEN_STATE_AND_UTIME: usize = 10;
		// The name may itself hold brackets and spaces.
		let (name, rest) = text.split_once('(')?.1.rsplit_once(')')?;
		let mut fields = rest.split_whitespace();
		let is_busy = fields.next()? == "R";
		let mut times = fields.skip(BETWEEN_STATE_AND_UTIME).flat_map(str::parse::<u64>);
		let own_ticks = times.next()? + times.next()?;
		let childrens_ticks = times.next()? + times.next()?;
		Some(Stat { name, is_busy, own_ticks, childrens_ticks })
	}
}

pub fn threads(process: Pid) -> impl Iterator<Item = Thread> {
	thread_ids(process).filter_map(move |id| {
		let text = read(process, &format!("task/{}/stat", id.as_raw_pid()));
		Some(Thread::new(id, &Stat::parse(&text)?))
	})
}

fn thread_ids(process: Pid) -> impl Iterator<Item = Pid> {
	let entries = fs::read_dir(format!("/proc/{}/task", process.as_raw_pid()));
	entries.into_iter().flatten().flatten().filter_map(|entry| pid(entry.file_name().to_str()?))
}

pub fn children(parent: Pid) -> Vec<Pid> {
	let mut children = Vec::new();
	for thread in thread_ids(parent) {
		let list = read(parent, &format!("task/{}/children", thread.as_raw_pid()));
		children.extend(list.split_whitespace().filter_map(pid));
	}
	children
}

/// In bytes. All threads give the same, but a main thread that has ended before the others gives none.
pub fn peak(process: Pid) -> Option<u64> {
	thread_ids(process).find_map(|thread| {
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
	let text = read(process, "stat");
	duration(Stat::parse(&text).map_or(0, |stat| stat.own_ticks + stat.childrens_ticks))
}

fn duration(ticks: u64) -> Duration {
	Duration::from_millis(1000 * ticks / clock_ticks_per_second())
}

fn read(process: Pid, file: &str) -> String {
	let bytes = fs::read(format!("/proc/{}/{file}", process.as_raw_pid()));
	String::from_utf8_lossy(&bytes.unwrap_or_default()).into()
}

fn pid(text: &str) -> Option<Pid> {
	Pid::from_raw(text.parse().ok()?)
}

#[cfg(all(test, target_os = "linux"))]
#[path = "../../../tests/scripts/has_tool.rs"]
mod has_tool;

#[cfg(all(test, target_os = "linux"))]
mod tests {
	use std::io::Read;
	use std::process::{Command, Stdio};

	use super::has_tool::has_tool;
	use super::*;

	fn stat_line(name: &str) -> String {
		format!("70 ({name}) R 60 70 50 0 -1 4194304 102 9 9 9 1000 200 30 4 20 0 1 0\n")
	}

	fn thread(name: &str) -> Thread {
		Thread::new(Pid::INIT, &Stat::parse(&stat_line(name)).unwrap())
	}

	#[test]
	fn a_stat_line_gives_the_state_and_four_times_whatever_the_name() {
		let line = stat_line("a) S (b");
		let Stat { name, is_busy, own_ticks, childrens_ticks } = Stat::parse(&line).unwrap();
		assert_eq!((name, is_busy, own_ticks, childrens_ticks), ("a) S (b", true, 1200, 34));
		assert!(Stat::parse("").is_none());
	}

	#[test]
	fn a_threads_time_leaves_out_the_children_of_its_process() {
		assert_eq!(thread("java").processor_time, duration(1200));
	}

	#[test]
	fn a_compiler_is_known_by_the_start_of_its_name() {
		for name in [
			"C1 CompilerThre",
			"C2 CompilerThre",
			"C2 Comp..hread0",
			"C1 Comp..read12",
			"JVMCI CompilerT",
			"JVMCI-native Co",
			"JIT Compilation",
		] {
			assert!(thread(name).is_compiler, "{name}");
		}
		for name in [
			"java",
			"VM Thread",
			"GC Thread#0",
			"My CompilerThre",
			"JIT Sampler",
			"My C2 Compiler",
			"",
		] {
			assert!(!thread(name).is_compiler, "{name}");
		}
	}

	#[test]
	fn this_machines_java_has_a_thread_that_is_known_as_a_compiler() {
		// `java` runs a source file only if it belongs to a JDK.
		if !has_tool("java") || !has_tool("javac") {
			return;
		}
		let source = tempfile::Builder::new().suffix(".java").tempfile().unwrap();
		let waiting = "class A { public static void main(String[] words) throws Exception {
			System.out.println(); System.in.read(); } }";
		fs::write(&source, waiting).unwrap();
		let mut command = Command::new("java");
		command.arg(source.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
		let mut java = command.spawn().unwrap();
		// With its first byte, the JVM has started.
		java.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
		let has_compiler = threads(Pid::from_child(&java)).any(|thread| thread.is_compiler);
		java.wait().unwrap();
		assert!(has_compiler, "this JVM has other names for its compiler threads");
	}
}
