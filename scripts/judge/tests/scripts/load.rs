//! A run is timed as an idle machine would time it.

#![cfg(target_os = "linux")]

use std::process::Command;
use std::thread;

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::sandbox::{Ran, Sandbox, TARGET, quoted};

const SPIN: &str = "while :; do :; done";

/// Each argument starts that many threads and waits for them. A thread needs a processor for 20 ms.
const THREADS: &str = r#"fn work() {
	let schedule = || std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
	while schedule().split(' ').next().unwrap().parse::<u64>().unwrap() < 20_000_000 {}
}
fn main() {
	for count in std::env::args().skip(1) {
		std::thread::scope(|scope| (0..count.parse().unwrap()).for_each(|_| drop(scope.spawn(work))));
	}
}"#;

/// It holds for this test's thread and its children.
fn keep_to_one_core() {
	let mut core = CpuSet::new();
	core.set(sched_getcpu());
	sched_setaffinity(None, &core).unwrap();
}

fn beside_seven_busy_processes(sandbox: &Sandbox, solver: &str, seconds: &str) -> Ran {
	let others = [(); 7].map(|()| Command::new("sh").args(["-c", SPIN]).spawn().unwrap());
	let ran = sandbox.judged(solver, &["--time-limit", seconds]);
	for mut other in others {
		other.kill().and_then(|()| other.wait()).unwrap();
	}
	ran
}

#[test]
fn work_in_turn_is_not_charged_for_other_programs() {
	let sandbox = Sandbox::new();
	sandbox.compile("threads", THREADS);
	keep_to_one_core();
	// This is 0.12 s of work, which takes about 1 s by the clock.
	let solver = "./threads 1 1 1; ./threads 1 1 1; echo 2 2 3";
	let ran = beside_seven_busy_processes(&sandbox, solver, "0.5");
	ran.status(0).has(r"^AC .* 0\.[1-5]\d\d s  cola");
}

#[test]
fn more_cores_buy_time_and_more_threads_do_not() {
	let sandbox = Sandbox::new();
	sandbox.compile("threads", THREADS);
	// This is 0.48 s of work.
	let solver = "./threads 8 8 8; echo 2 2 3";
	if thread::available_parallelism().unwrap().get() > 1 {
		beside_seven_busy_processes(&sandbox, solver, "0.47").status(0);
	}
	keep_to_one_core();
	let ran = sandbox.judged(solver, &["--time-limit", "0.3"]);
	ran.status(1).has(r"^TLE .*  stopped after 0\.3 s$");
}

#[test]
fn a_sleeper_is_late_though_it_is_awake_at_each_write() {
	let sandbox = Sandbox::new();
	let source = "use std::time::{Duration, Instant};
		fn main() { for _ in 0..200 {
			eprint!(\"awake\");
			let start = Instant::now();
			while start.elapsed() < Duration::from_millis(1) {}
			std::thread::sleep(Duration::from_millis(8));
		} }";
	sandbox.compile("sleeper", source);
	let ran = sandbox.judged("./sleeper", &["--time-limit", "0.4"]);
	ran.status(1).has("^TLE .* it had printed");
}

#[test]
fn a_benchmark_keeps_the_plain_clock() {
	let work = "until read had _ < /proc/$$/schedstat; ((had > 50000000)); do :; done";
	// The rival shares the benchmark's one core with three children, and works for 50 ms.
	let crowd = format!("for _ in 1 2 3; do {SPIN} & done");
	let rival = format!("{crowd}; {work}; {}", quoted(TARGET.join("release/cola")));
	let ran =
		Sandbox::for_a_benchmark().run("bench", &["cola", "--rounds", "1", "--rival", &rival]);
	let milliseconds: f64 = ran.status(0).find(r"schedstat.* \| ([0-9.]+) ms").parse().unwrap();
	assert!(milliseconds > 120.0, "{}", ran.text);
}
