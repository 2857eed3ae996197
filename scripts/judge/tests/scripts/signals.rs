//! Ctrl-C, Ctrl-Z and SIGKILL, and the processes of the user's shell.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use rustix::process::{self, Pid, Signal};

use crate::sandbox::{INPUT, Ran, Sandbox, assert_gone, eventually, planted};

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

#[test]
fn a_signal_ends_the_wait_for_an_input() {
	let sandbox = Sandbox::empty();
	sandbox.shell("mkfifo my.in").status(0);
	// A shell's background job ignores SIGINT. The judge would inherit that, but not a handler.
	signal_hook::flag::register_conditional_default(libc::SIGINT, Arc::new(true.into())).unwrap();
	for signal in [Signal::INT, Signal::TERM] {
		let mut judge = sandbox.command("check", &["cola", "--input", "my.in"]).spawn().unwrap();
		let _writer = File::options().write(true).open(sandbox.path("my.in")).unwrap();
		process::kill_process(Pid::from_child(&judge), signal).unwrap();
		eventually("the judge ended", || judge.try_wait().unwrap().is_some());
		assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
		sandbox.assert_tidy();
	}
}

#[cfg(target_os = "linux")]
fn is_stopped(pid: Pid) -> bool {
	fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_pid())).unwrap().contains(") T ")
}

/// The solver presses Ctrl-Z itself, as the first thing that it does. It goes on for `pause`.
#[cfg(target_os = "linux")]
fn suspended(cases: usize, seconds: &str, pause: Duration) -> Ran {
	let sandbox = Sandbox::empty();
	for case in 0..cases {
		sandbox.case(&format!("{case}.in"), INPUT).case(&format!("{case}.out"), "2 2 3");
	}
	let solver = "until read judge < judge; do :; done; echo $$ > pid; kill -TSTP -$judge
		read < go; echo 2 2 3";
	// It waits asleep, as the clock counts only for a sleeper.
	sandbox.shell("mkfifo go").status(0);
	// With both ends open all along, no write waits for a solver, and no solver meets the end of the file.
	let mut go = File::options().read(true).write(true).open(sandbox.path("go")).unwrap();
	let mut command =
		sandbox.command("check", &["cola", "--solver", solver, "--time-limit", seconds]);
	let judge = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
	let group = Pid::from_child(&judge);
	fs::write(sandbox.path("judge"), format!("{}\n", judge.id())).unwrap();
	for _ in 0..cases {
		let child = sandbox.noted();
		eventually("both stopped", || is_stopped(group) && is_stopped(child));
		thread::sleep(pause);
		process::kill_process_group(group, Signal::CONT).unwrap();
		thread::sleep(pause / 10);
		go.write_all(b"\n").unwrap();
	}
	Ran::from(judge.wait_with_output().unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_stops_a_solver_that_has_only_just_started() {
	suspended(40, "600", Duration::ZERO).status(0).has("^40 passed");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_stops_the_clock() {
	suspended(1, "0.5", Duration::from_millis(600)).status(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_does_not_outlive_a_killed_judge() {
	let sandbox = Sandbox::new();
	let solver = "setsid sh -c 'echo $$ > pid; exec sleep 600' & wait";
	for kill in [process::kill_process, process::kill_process_group] {
		let mut command = sandbox.command("check", &["cola", "--solver", solver]);
		let mut judge = command.process_group(0).spawn().unwrap();
		let daemon = sandbox.noted();
		kill(Pid::from_child(&judge), Signal::KILL).unwrap();
		judge.wait().unwrap();
		eventually("the solver ended", || process::test_kill_process(daemon).is_err());
	}
}

#[test]
fn the_shells_own_processes_live_and_are_not_weighed() {
	let sandbox = Sandbox::new();
	// One job is large, and the other leaves an orphan while the solver runs.
	let script = r#"dd if=/dev/zero bs=60000000 count=1 2>&- > >(head -c 1 > full; exec sleep 600 2>&-) &
		echo $! > large
		(until [ -e started ]; do sleep 0.01; done; sleep 600 & echo $! > orphan) >&- 2>&- &
		until [ -s full ]; do sleep 0.01; done
		solver='touch started; until [ -s orphan ]; do sleep 0.01; done; sleep 0.1; echo 2 2 3'
		exec it*/scripts/check.sh cola --time-limit 600 --memory-limit 30 --solver "$solver" > >(tee log)"#;
	let mut shell = sandbox.bash();
	shell.args(["-c", script]).process_group(0).stdout(Stdio::null());
	let mut shell = shell.spawn().unwrap();
	let status = shell.wait().unwrap();
	let are_alive = sandbox.shell("kill -0 $(cat large) && kill -0 $(cat orphan)");
	let log = || fs::read_to_string(sandbox.path("log")).unwrap();
	if status.success() {
		eventually("the log was written", || log().ends_with("1 passed, 0 failed\n"));
	}
	let _ = process::kill_process_group(Pid::from_child(&shell), Signal::KILL);
	assert!(status.success(), "{status}: {}", log());
	are_alive.status(0);
}
