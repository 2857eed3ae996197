//! The time that a solver spends waiting for a processor.

#![cfg(target_os = "linux")]

use std::process::Command;

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::sandbox::{Sandbox, TARGET, quoted};

const SPIN: &str = "while :; do :; done";

/// A bash command that ends when its shell has had a processor for this long.
fn working_for(milliseconds: u64) -> String {
	format!("until read had _ < /proc/$$/schedstat; ((had > {milliseconds}000000)); do :; done")
}

#[test]
fn it_does_not_count_towards_the_limit() {
	let sandbox = Sandbox::new();
	sandbox.program("work", &format!("#!/usr/bin/env bash\n{}", working_for(100)));
	// Only this thread and its children keep to the core.
	let mut core = CpuSet::new();
	core.set(sched_getcpu());
	sched_setaffinity(None, &core).unwrap();

	// Beside seven others, the work takes 0.8 s by the clock.
	let others = [(); 7].map(|()| Command::new("sh").args(["-c", SPIN]).spawn().unwrap());
	let ran = sandbox.judged("./work; echo 2 2 3", &["--time-limit", "0.6"]);
	for mut other in others {
		other.kill().and_then(|()| other.wait()).unwrap();
	}
	ran.status(0).has(r"^AC .* 0\.[1-6]\d\d s  cola");
}

#[test]
fn it_counts_in_a_benchmark() {
	// The rival shares the benchmark's one core with three children.
	let crowd = format!("for _ in 1 2 3; do {SPIN} & done");
	let rival = format!("{crowd}; {}; {}", working_for(50), quoted(TARGET.join("release/cola")));
	let ran =
		Sandbox::for_a_benchmark().run("bench", &["cola", "--rounds", "1", "--rival", &rival]);
	let milliseconds: f64 = ran.status(0).find(r"schedstat.* \| ([0-9.]+) ms").parse().unwrap();
	assert!(milliseconds > 120.0, "{}", ran.text);
}
