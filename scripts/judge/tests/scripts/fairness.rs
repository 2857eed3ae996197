//! Limits, and the processes of a run.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use rustix::process::{self, Pid, Signal};

use crate::sandbox::{INPUT, Ran, Sandbox, has_tool, planted};

/// Fills as many MiB as its argument says, and answers after as many seconds as a second one does.
const HUNGRY: &str = r#"fn main() {
	let argument = |place| std::env::args().nth(place).map_or(0, |it| it.parse().unwrap());
	let held = std::hint::black_box(vec![1_u8; argument(1) << 20]);
	std::thread::sleep(std::time::Duration::from_secs(argument(2) as u64));
	println!("2 2 3");
	drop(held);
}"#;

#[track_caller]
fn assert_gone(pid: Pid) {
	// Except on Linux, it is for the system to collect what the judge has killed.
	let patience = if cfg!(target_os = "linux") { 0 } else { 1000 };
	thread::sleep(Duration::from_millis(patience));
	let is_alive = process::kill_process(pid, Signal::KILL).is_ok();
	assert!(!is_alive, "{pid:?} survived");
}

/// For a solver that must get somewhere within its time limit: a busy machine gets longer limits.
fn patiently(sandbox: &Sandbox, solver: &str, got_there: impl Fn(&Ran) -> bool) -> Ran {
	let attempt = |seconds| {
		let _ = fs::remove_file(sandbox.path("pid"));
		sandbox.judged(solver, &["--time-limit", seconds])
	};
	let has_started = || fs::metadata(sandbox.path("pid")).is_ok_and(|it| it.len() > 0);
	let mut attempts = ["0.5", "2.5", "10.5"].into_iter().map(attempt);
	attempts.find(|ran| has_started() && got_there(ran)).unwrap_or_else(|| attempt("60.5"))
}

#[test]
fn a_hang_is_stopped_with_its_children() {
	let sandbox = Sandbox::new();
	let ran = patiently(&sandbox, "sleep 600 & echo $! > pid; sleep 600", |_| true);
	ran.status(1).has(r"^TLE .* >\d+\.5 s  cola/my case  stopped after \d+\.5 s");
	if cfg!(target_os = "linux") {
		ran.has("so it was waiting or the machine is busy$");
	}
	assert_gone(sandbox.noted());
}

#[test]
fn a_late_solver_is_told_how_much_it_printed() {
	let sandbox = Sandbox::new();
	let after = |printing: &str| {
		patiently(&sandbox, &format!("{printing}; echo $$ > pid; sleep 600"), |_| true)
	};
	after("yes | head -c 3145728").status(1).has(r"^TLE .* s; it had printed 3\.0 MiB$");
	after("echo 2 2").status(1).has("^TLE .* s; it had printed 4 bytes");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_stops_the_solver_and_its_clock() {
	let sandbox = Sandbox::new();
	let state = |pid: Pid| {
		fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_pid())).unwrap_or_default()
	};
	let solver = "echo $$ > pid; until [ -e go ]; do :; done; echo 2 2 3";
	let passes = |seconds: u64| {
		let _ = fs::remove_file(sandbox.path("go"));
		let arguments = ["cola", "--solver", solver, "--time-limit", &seconds.to_string()];
		let mut command = sandbox.command("check", &arguments);
		let judge = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
		let (group, child) = (Pid::from_child(&judge), sandbox.noted());
		process::kill_process_group(group, Signal::TSTP).unwrap();
		thread::sleep(Duration::from_millis(1000 * seconds + 200));
		let was_stopped = state(group).contains(") T ") && state(child).contains(") T ");
		fs::write(sandbox.path("go"), "").unwrap();
		process::kill_process_group(group, Signal::CONT).unwrap();
		judge.wait_with_output().unwrap().status.success() && was_stopped
	};
	assert!([3, 30].into_iter().any(passes));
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
		let ran = patiently(&sandbox, solver, |ran| ran.count("^TLE ") == 1);
		ran.status(1).has("^TLE .*my case").has("^AC .*next$");
		assert_gone(sandbox.noted());
	}
}

#[test]
fn a_signal_stops_the_run_and_its_children() {
	let sandbox = Sandbox::new();
	let solver = ["cola", "--solver", "sleep 600 & echo $! > pid; wait", "--time-limit", "600"];
	for (script, signal) in
		[("check", Signal::INT), ("check", Signal::TERM), ("stress", Signal::INT)]
	{
		let mut command = sandbox.command(script, &solver);
		let judge = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
		let (judge, child) = (judge.unwrap(), sandbox.noted());
		process::kill_process_group(Pid::from_child(&judge), signal).unwrap();
		let output = judge.wait_with_output().unwrap();
		assert_eq!(output.status.signal(), Some(signal.as_raw()));
		Ran::from(output).has_exactly(0, r"^(RE|TLE|WA) |passed|\.sh: ");
		assert_gone(child);
		sandbox.assert_tidy();
	}
}

#[test]
fn ctrl_c_at_any_moment_gives_no_verdict() {
	let sandbox = Sandbox::new();
	let solver = format!("echo $$ > pid; exec {}", planted("cola", "none"));
	for delay in 0..12 {
		let mut command =
			sandbox.command("stress", &["cola", "--solver", &solver, "--rounds", "999"]);
		let judge = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
		sandbox.noted();
		thread::sleep(Duration::from_micros(700 * delay));
		let judge = judge.unwrap();
		process::kill_process_group(Pid::from_child(&judge), Signal::INT).unwrap();
		let output = judge.wait_with_output().unwrap();
		assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
		Ran::from(output).has_exactly(0, r"^(RE|TLE|WA) |passed|\.sh: ");
		let _ = fs::remove_file(sandbox.path("pid"));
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
fn ctrl_c_does_not_wait_for_a_comparison() {
	let sandbox = Sandbox::new();
	// The solver puts a FIFO in place of the file in which the judge has stored its answer.
	let solver = "echo answer; until stored=$(grep -ls answer tmp/*); do :; done
		mkfifo blanks; ln -f blanks $stored; echo $$ > pid";
	let mut command = sandbox.command("check", &["cola", "--solver", solver]);
	let judge = command.stdout(Stdio::piped()).spawn().unwrap();
	sandbox.noted();
	let mut blanks = File::options().write(true).open(sandbox.path("blanks")).unwrap();
	process::kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
	let written = blanks.write_all(&vec![b' '; 8 << 20]);
	assert_eq!(written.map_err(|it| it.kind()), Err(ErrorKind::BrokenPipe), "the judge read on");
	Ran::from(judge.wait_with_output().unwrap()).has_exactly(0, "^(AC|WA) ");
}
