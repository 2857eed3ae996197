//! What counts as a run's time, whatever its threads and processes, and the machine's, are doing.

#![cfg(target_os = "linux")]

use std::process::Command;

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::sandbox::{Ran, Sandbox, TARGET, has_tool, quoted};

const SPIN: &str = "while :; do :; done";

/// The start of a program in C.
const WORK: &str = "#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
long long microseconds(clockid_t clock) {
	struct timespec time;
	clock_gettime(clock, &time);
	return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}
void work(int length) {
	long long end = microseconds(CLOCK_THREAD_CPUTIME_ID) + length;
	while (microseconds(CLOCK_THREAD_CPUTIME_ID) < end) {}
}
";

/// With the program `./a.out`, which may call `work`.
fn with_program(source: &str) -> Sandbox {
	let sandbox = Sandbox::new();
	sandbox.compile_c(&format!("{WORK}{source}"));
	sandbox
}

/// It holds for this test's thread and its children.
fn keep_to_one_core() {
	let mut core = CpuSet::new();
	core.set(sched_getcpu());
	sched_setaffinity(None, &core).unwrap();
}

fn beside_busy_loops(count: usize, run: impl FnOnce() -> Ran) -> Ran {
	let spin = |_| Command::new("sh").args(["-c", SPIN]).spawn().unwrap();
	let loops: Vec<_> = (0..count).map(spin).collect();
	let ran = run();
	for mut other in loops {
		other.kill().and_then(|()| other.wait()).unwrap();
	}
	ran
}

#[test]
fn work_in_turn_is_not_charged_for_other_programs() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = with_program(
		"void *turn(void *none) { work(20000); return none; }
		int main() {
			pthread_t thread;
			for (int i = 0; i < 3; i++) pthread_create(&thread, 0, turn, 0), pthread_join(thread, 0);
		}",
	);
	keep_to_one_core();
	// This is 0.12 s of work, which takes about 1 s by the clock.
	let solver = "./a.out; ./a.out; echo 2 2 3";
	let ran = beside_busy_loops(7, || sandbox.judged(solver, &["--time-limit", "0.5"]));
	ran.status(0).has(r"^AC .* 0\.[1-5]\d\d s  cola");
}

#[test]
fn more_threads_than_cores_buy_no_time() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = with_program(
		"void *turn(void *none) { work(20000); return none; }
		int main() {
			pthread_t threads[8];
			for (int i = 0; i < 8; i++) pthread_create(&threads[i], 0, turn, 0);
			for (int i = 0; i < 8; i++) pthread_join(threads[i], 0);
		}",
	);
	keep_to_one_core();
	// This is 0.48 s of work.
	let ran = sandbox.judged("./a.out; ./a.out; ./a.out; echo 2 2 3", &["--time-limit", "0.3"]);
	ran.status(1).has(r"^TLE .*  stopped after 0\.3 s$");
}

#[test]
fn threads_that_take_turns_at_a_lock_buy_no_time() {
	if !has_tool("gcc") {
		return;
	}
	// It takes 0.2 s by both measures. Its turns are so short that the threads look ready together.
	let sandbox = with_program(
		r#"pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
		long long start;
		void *turns(void *none) {
			while (microseconds(CLOCK_MONOTONIC) - start < 200000
				|| microseconds(CLOCK_PROCESS_CPUTIME_ID) < 200000) {
				pthread_mutex_lock(&lock);
				work(1);
				pthread_mutex_unlock(&lock);
			}
			return none;
		}
		int main() {
			start = microseconds(CLOCK_MONOTONIC);
			pthread_t threads[4];
			for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, turns, 0);
			for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
			puts("2 2 3");
		}"#,
	);
	let ran = sandbox.judged("./a.out", &["--time-limit", "0.19"]);
	ran.status(1).has(r"^TLE .*  stopped after 0\.19 s");
}

#[test]
fn a_jvms_compilers_are_charged_only_while_the_solution_waits_for_them() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = with_program(
		r#"void *compile(void *none) {
			prctl(PR_SET_NAME, "C2 CompilerThread0");
			work(150000);
			return none;
		}
		int main(int count, char **words) {
			pthread_t compiler;
			pthread_create(&compiler, 0, compile, 0);
			if (count > 1) pthread_join(compiler, 0);
			else {
				for (int i = 0; i < 2; i++) pthread_create(&compiler, 0, compile, 0);
				work(100000);
			}
			puts("2 2 3");
		}"#,
	);
	keep_to_one_core();
	let judged = |solver| sandbox.judged(solver, &["--time-limit", "0.3"]);
	let within_the_limit = r"^AC .* 0\.[12]\d\d s  cola";
	// The four threads share the core, so together they take 0.4 s. The run's first process is bash.
	judged("./a.out; true").status(0).has(within_the_limit);
	// A wait for 0.15 s of compiling, which the loops stretch to 0.6 s by the clock.
	judged("./a.out wait").status(0).has(within_the_limit);
	beside_busy_loops(3, || judged("./a.out wait")).status(0).has(within_the_limit);
}

#[test]
fn a_parent_that_ignores_sigchld_is_charged_for_its_children() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = with_program(
		r#"int main() {
			signal(SIGCHLD, SIG_IGN);
			for (int i = 0; i < 100; i++) {
				if (fork() == 0) work(20000), _exit(0);
				wait(0);
			}
			puts("2 2 3");
		}"#,
	);
	// Its processor time is unknown, so the line must not say that it was asleep.
	let ran = sandbox.judged("./a.out", &["--time-limit", "0.2"]);
	ran.status(1).has(r"^TLE .*  stopped after 0\.2 s$");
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
