//! Limits, and the processes of a run.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{self, Pid, Signal};

use crate::sandbox::{INPUT, Ran, Sandbox, planted};

/// Fills as many MiB as its argument says, and answers after as many seconds as a second one does.
const HUNGRY: &str = r#"fn main() {
	let argument = |place| std::env::args().nth(place).map_or(0, |it| it.parse().unwrap());
	let held = std::hint::black_box(vec![1_u8; argument(1) << 20]);
	std::thread::sleep(std::time::Duration::from_secs(argument(2) as u64));
	println!("2 2 3");
	drop(held);
}"#;

/// The process whose number a solver wrote to the file `pid`, once it has.
fn noted(sandbox: &Sandbox) -> Pid {
	for _ in 0..60_000 {
		if let Ok(Ok(pid)) = fs::read_to_string(sandbox.path("pid")).map(|it| it.trim().parse()) {
			fs::remove_file(sandbox.path("pid")).unwrap();
			return Pid::from_raw(pid).unwrap();
		}
		thread::sleep(Duration::from_millis(5));
	}
	panic!("the solver never started");
}

#[track_caller]
fn assert_gone(pid: Pid) {
	// Except on Linux, it is for the system to collect what the judge has killed.
	let patience = if cfg!(target_os = "linux") { 0 } else { 1000 };
	thread::sleep(Duration::from_millis(patience));
	let is_alive = process::kill_process(pid, Signal::KILL).is_ok();
	assert!(!is_alive, "{pid:?} survived");
}

#[test]
fn a_hang_is_stopped_with_its_children() {
	let sandbox = Sandbox::new();
	let ran = sandbox.judged("sleep 600 & echo $! > pid; sleep 600", &["--time-limit", "1.5"]);
	ran.status(1).has(r"^TLE .* >1\.5 s  cola/my case  stopped after 1\.5 s$");
	assert_gone(noted(&sandbox));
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
		let ran = sandbox.judged(solver, &["--time-limit", "2"]);
		ran.status(1).has("^TLE .*my case").has("^AC .*next$");
		assert_gone(noted(&sandbox));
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
		let (judge, child) = (judge.unwrap(), noted(&sandbox));
		process::kill_process_group(Pid::from_child(&judge), signal).unwrap();
		let output = judge.wait_with_output().unwrap();
		assert_eq!(output.status.signal(), Some(signal.as_raw()));
		Ran::from(output).has_exactly(0, r"^(RE|TLE|WA) |passed|\.sh: ");
		assert_gone(child);
		assert_eq!(sandbox.path("tmp").read_dir().unwrap().count(), 0, "temporary files are left");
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
		noted(&sandbox);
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
		sandbox.shell(&format!("ulimit {limit}; it*/scripts/check.sh cola --solver '{solver}'"))
	};
	under("-Ss 8000", "./deep").status(0);
	under("-s 8000", "ulimit -s").status(1).has("found \"8000\"");
	if cfg!(target_os = "linux") && sandbox.shell("ulimit -Hs").count("unlimited") == 1 {
		under("-Ss 8000", "ulimit -s").status(1).has("found \"262144\"");
	}
}

#[test]
fn endless_output_and_core_files_are_limited() {
	let ran = Sandbox::new().judged("echo $(ulimit -c)/$(ulimit -f)", &[]);
	ran.status(1).has("found \"0/524288\"");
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
		if cfg!(target_os = "linux") && Path::new("/usr/bin/time").exists() {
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
		sandbox.judged("./hungry 40 9999", &limit).status(1).has(r"^MLE .* [0-9.]+ s  cola");
	}
}

#[test]
fn a_command_that_cannot_start_ends_the_run_with_one_hint() {
	let sandbox = Sandbox::new();
	sandbox.case("next.in", INPUT).case("next.out", "2 2 3");
	sandbox.program("mine.cpp", "int main() {}\n");
	sandbox.program("crlf.sh", "#!/bin/sh\r\necho 2 2 3\r\n");
	fs::write(sandbox.path("mine.py"), "print(2, 2, 3)").unwrap();
	for solver in
		["./absent", "mine.cpp", "./mine.cpp", "./mine.py", "./crlf.sh", "env absent", "'"]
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
