//! Limits, and the processes of a run.

use std::fs;

use crate::sandbox::{INPUT, Ran, Sandbox, assert_gone, example, has_tool, quoted, ran};

/// Fills as many MiB as its argument says, and answers after as many seconds as a second one does.
const HUNGRY: &str = r#"fn main() {
	let argument = |place| std::env::args().nth(place).map_or(0, |it| it.parse().unwrap());
	let held = std::hint::black_box(vec![1_u8; argument(1) << 20]);
	std::thread::sleep(std::time::Duration::from_secs(argument(2) as u64));
	println!("2 2 3");
	drop(held);
}"#;

fn for_half_a_second(sandbox: &Sandbox, solver: &str) -> Ran {
	sandbox.judged(solver, &["--time-limit", "0.5"])
}

#[test]
fn a_hang_is_stopped_with_its_children() {
	let sandbox = Sandbox::new();
	let ran = for_half_a_second(&sandbox, "sleep 600 & echo $! > pid; sleep 600");
	ran.status(1).has(r"^TLE .* >0\.5 s  cola/my case  stopped after 0\.5 s");
	if cfg!(target_os = "linux") {
		ran.has("so it was mostly asleep or blocked$");
	}
	assert_gone(sandbox.noted());
}

#[test]
fn a_late_solver_is_told_how_much_it_printed() {
	let sandbox = Sandbox::new();
	let after = |printing: &str| for_half_a_second(&sandbox, &format!("{printing}; sleep 600"));
	after("yes | head -c 3145728").status(1).has(r"^TLE .* s; it had printed 3\.0 MiB$");
	after("echo 2 2").status(1).has("^TLE .* s; it had printed 4 bytes");
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_of_one_case_reaches_the_next() {
	let sandbox = Sandbox::new();
	sandbox.case("next.in", INPUT).case("next.out", "2 2 3");
	sandbox.program(
		"slow.sh",
		"#!/bin/sh
		if [ -e pid ]; then kill -0 $(cat pid) || echo 2 2 3; exit; fi
		echo $$ > pid; while sleep 0.01; do echo late; done",
	);
	// Each leaves the process group that it was started in.
	for solver in ["timeout 600 ./slow.sh; true", "setsid ./slow.sh & wait"] {
		let ran = for_half_a_second(&sandbox, solver);
		ran.status(1).has("^TLE .*my case").has("^AC .*next$");
		assert_gone(sandbox.noted());
	}
}

#[test]
fn the_solver_gets_a_large_stack_where_the_system_allows() {
	let sandbox = Sandbox::new();
	let deep = "fn main() { std::hint::black_box(&mut [1_u8; 10 << 20]); println!(\"2 2 3\") }";
	sandbox.compile("deep", deep);
	let under = |limit: &str, solver: &str| {
		sandbox.shell(&format!(
			"ulimit {limit}; it*/scripts/check.sh cola --time-limit 600 --solver '{solver}'"
		))
	};
	under("-Ss 8000", "./deep").status(0);
	under("-s 8000", "ulimit -s").status(1).has("found \"8000\"");
	if cfg!(target_os = "linux") && sandbox.shell("ulimit -Hs").count("unlimited") == 1 {
		under("-Ss 8000", "ulimit -s").status(1).has("found \"262144\"");
	}
}

#[test]
fn endless_output_and_core_files_are_limited() {
	let sandbox = Sandbox::new();
	sandbox.judged("echo $(ulimit -c)/$(ulimit -f)", &[]).status(1).has("found \"0/524288\"");
	// Like Java and Node, it goes on after a failed write. The next case shows a judge that swelled.
	let flood = "read n _; [ $n = 3 ] || exec echo 1; trap '' XFSZ; cat /dev/zero; sleep 600";
	let ran = sandbox.case("next.in", "1 1 1\nW\n0\n").case("next.out", "1").judged(flood, &[]);
	ran.status(1).has(r"^RE .*\(SIGXFSZ\): over 512 MiB of output$").has(r"^AC +\d\.\d MiB");
}

#[test]
fn a_full_disk_is_no_fault_of_the_solver() {
	// To the judge, a limit on a file's size is the same as a full disk.
	let script =
		"ulimit -f 9000; it*/scripts/stress.sh cola --time-limit 600 --solver 'seq 3000000'";
	let ran = Sandbox::new().shell(script);
	ran.status(2).has("the disk of the temporary folder .*/tmp: ").has_exactly(0, "^RE |passed");
}

#[test]
fn the_peak_is_the_solvers_own_and_can_be_limited() {
	let sandbox = Sandbox::new();
	sandbox.compile("hungry", HUNGRY);
	let peak = |ran: &Ran, case: &str| -> f64 {
		ran.find(&format!(r"^\w+ +([0-9.]+) MiB .* s  cola/{case}")).parse().unwrap()
	};
	// After a case whose answer would swell a judge that held it.
	sandbox.case("large.in", INPUT).case("large.out", "2 2 3".to_string() + &" ".repeat(9 << 20));
	let [small, large] = ["0", "40"].map(|size| {
		let peak = peak(sandbox.judged(&format!("./hungry {size}"), &[]).status(0), "my case");
		if cfg!(target_os = "linux") && has_tool("/usr/bin/time") {
			let timed = sandbox.shell(&format!("/usr/bin/time -f '%M KiB' ./hungry {size}"));
			let theirs = timed.find("^([0-9]+) KiB").parse::<f64>().unwrap() / 1024.0;
			assert!((peak - theirs).abs() < 0.7, "{peak} MiB against {theirs}");
		}
		peak
	});
	assert!(small < 5.0 && (39.0..42.0).contains(&(large - small)), "{small} and {large} MiB");

	let limit = ["--memory-limit", "30", "--time-limit", "600", "--case", "my"];
	sandbox.judged("./hungry 20", &limit).status(0);
	sandbox.judged("./hungry 40 | cat", &limit).status(1).has("^MLE .*over 30 MiB$");
	let stress = ["cola", "--solver", "./hungry 40", "--memory-limit", "30", "--seed", "900"];
	sandbox.run("stress", &stress).status(1).has("^MLE ");
	if cfg!(target_os = "linux") {
		for solver in
			["./hungry 40 9999", "./hungry 40 9999; true", "setsid -w ./hungry 40 9999; true"]
		{
			sandbox.judged(solver, &limit).status(1).has(r"^MLE .* [0-9.]+ s  cola");
		}
	}
}

#[test]
#[cfg(target_os = "linux")]
fn each_limit_stops_a_program_whose_main_thread_has_ended() {
	if !has_tool("gcc") {
		return;
	}
	let source = "#include <pthread.h>
		#include <stdlib.h>
		#include <string.h>
		#include <unistd.h>
		void *fill(void *main_thread) {
			pthread_join((pthread_t)main_thread, 0);
			memset(malloc(40 << 20), 1, 40 << 20);
			sleep(10);
		}
		int main() {
			pthread_t thread;
			pthread_create(&thread, 0, fill, (void *)pthread_self());
			pthread_exit(0);
		}";
	let sandbox = Sandbox::new();
	sandbox.compile_c(source);
	// A run that only the time limit stopped would show `>5 s`.
	let ran = sandbox.judged("./a.out", &["--memory-limit", "30", "--time-limit", "5"]);
	ran.status(1).has(r"^MLE .* [0-9.]+ s  cola/my case  over 30 MiB$");
	let ran = sandbox.judged("./a.out", &["--time-limit", "0.2"]);
	ran.status(1).has(r"^TLE .*  stopped after 0\.2 s");
}

#[test]
fn a_command_that_cannot_start_ends_the_run_with_one_hint() {
	let sandbox = Sandbox::new();
	sandbox.case("next.in", INPUT).case("next.out", "2 2 3");
	sandbox.program("mine.cpp", "int main() {}\n");
	sandbox.program("crlf.sh", "#!/bin/sh\r\necho 2 2 3\r\n");
	fs::write(sandbox.path("mine.rb"), "print 2").unwrap();
	for solver in
		["./absent", "absent.cpp", "./mine.cpp 3", "./mine.rb", "./crlf.sh", "env absent", "'"]
	{
		sandbox
			.judged(solver, &[])
			.status(2)
			.has_exactly(1, "^hint: ")
			.has_exactly(0, "^RE |passed");
	}
	sandbox.run("stress", &["cola", "--solver", "./absent"]).status(2).has("^hint: ");
	sandbox.run("bench", &["cola", "--rival", "./absent"]).status(2).has("^hint: ");
}

#[test]
fn a_command_means_what_it_means_to_bash() {
	let sandbox = Sandbox::new();
	sandbox.program("bare", "two=(2 2); echo ${two[@]} 3");
	sandbox.program("echo", "#!/bin/sh\necho $1 $2 $LAST");
	for solver in
		["./bare", "./echo '2 2' 3", r"./echo 2\ 2 3", "LAST=3 ./echo 2 2", "./echo 2 2\\ $((1+2))"]
	{
		sandbox.judged(solver, &[]).status(0);
	}
}

#[test]
fn a_program_that_has_started_may_end_with_any_status() {
	let sandbox = Sandbox::new();
	sandbox.compile("a", "fn main() { eprintln!(\"not found\"); std::process::exit(127) }");
	for solver in ["a.rs", "./a"] {
		sandbox.judged(solver, &[]).status(1).has("^RE .*status 127: not found$");
	}
	sandbox.compile("a", "fn main() { std::process::exit(139) }");
	for solver in ["a.rs", "./a"] {
		sandbox.judged(solver, &[]).status(1).has("^RE .*status 139$");
	}
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_that_cannot_be_loaded_is_no_fault_of_the_source() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox
		.shell("echo 'int f() { return 0; }' | gcc -shared -fPIC -x c - -o libmine.so")
		.status(0);
	sandbox.program("a.c", "int f(); int main() { return f(); }");
	let mut command = sandbox.command("check", &["cola", "a.c"]);
	command.env("CC", "gcc -L. -Wl,--no-as-needed -lmine");
	ran(&mut command).status(2).has("cannot start ./main: .*libmine.so");
	ran(command.env("LD_LIBRARY_PATH", ".")).status(1).has("^WA ");
}

#[test]
fn a_solver_cannot_change_an_input() {
	let sandbox = Sandbox::for_a_benchmark();
	let (right, vandal) = (quoted(example("cola-reference")), "echo oops > /dev/stdin");
	sandbox.judged(&format!("{right}; {vandal}"), &[]).status(0);
	assert_eq!(fs::read_to_string(sandbox.case_path("my case.in")).unwrap(), INPUT);

	let source = "fn main() { proconio::input!(n: u8); print!(\"2 2 {n}\");
		let _ = std::fs::write(\"/dev/stdin\", \"9\"); }";
	sandbox.program("a.rs", source);
	sandbox.program("my.in", INPUT);
	sandbox.run("check", &["cola", "a.rs", "a.rs", "--input", "my.in"]).status(0).has("^2 passed");
	let stress = sandbox.run("stress", &["cola", "--solver", vandal]);
	stress.status(1).has("^Input:\n1 ").has_exactly(0, "invalid");
	let rival = format!("{right}; {vandal}");
	sandbox.run("bench", &["cola", "--rounds", "1", "--rival", &rival]).status(0);
}

#[test]
fn a_validator_that_crashes_excuses_nothing() {
	let sandbox = Sandbox::with_three_sizes();
	sandbox.program("crash", "#!/bin/sh\necho oops >&2; exit 101");
	sandbox.redirect("build", &example("monkeys-validate"), &sandbox.path("crash"));
	let ran = sandbox.run("check", &["monkeys", "--solver", "true"]);
	ran.status(2).has("the validator failed with status 101: oops").has_exactly(0, "score|note");
}

#[test]
#[cfg(target_os = "linux")]
fn weighing_a_solver_takes_no_look_at_other_processes() {
	// The solver's parent watches it. Each of its waits may be followed by one look.
	let solver = "sleep 0.3; grep -hE '^(syscr|voluntary)' /proc/$PPID/{io,status} > counts";
	let sandbox = Sandbox::new();
	let mut command =
		sandbox.command("check", &["cola", "--memory-limit", "99", "--solver", solver]);
	let idle = || std::process::Command::new("sleep").arg("600").spawn().unwrap();
	let others: Vec<_> = (0..200).map(|_| idle()).collect();
	let ran = ran(&mut command);
	for mut other in others {
		other.kill().and_then(|()| other.wait()).unwrap();
	}
	ran.status(1).has("^WA ");
	let counts = sandbox.shell("cat counts");
	let count = |name| counts.find(&format!(r"^{name}\w*:\s+(\d+)")).parse::<u64>().unwrap();
	assert!(count("syscr") < 100 * count("voluntary"), "{}", counts.text);
}
