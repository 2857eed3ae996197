//! `bench.sh`. No test here depends on how long anything takes.

use std::collections::BTreeSet;
use std::fs;

use crate::sandbox::{Ran, Sandbox, has_tool, planted};

fn raced(sandbox: &Sandbox, rivals: &[&str]) -> Ran {
	let rivals = rivals.iter().flat_map(|rival| ["--rival", rival]);
	sandbox.run("bench", &["cola", "--rounds", "1"].into_iter().chain(rivals).collect::<Vec<_>>())
}

#[test]
fn it_times_a_right_rival_and_refuses_a_wrong_one() {
	let sandbox = Sandbox::new();
	let ran = raced(&sandbox, &[&planted("cola", "none")]);
	ran.status(0)
		.has(r"^\|  \| .*cola-mistake'? none. \| [0-9.]+ ms \| [0-9.]+ \| [0-9.]+ MiB \|$");
	ran.has(r"^\| mixed 1000 \| `cola` \| [0-9.]+ ms \| 1\.00 \|")
		.has_exactly(0, "through bash|\r");
	raced(&sandbox, &[&planted("cola", "any-valid-answer")]).status(1).has("^WA ");
}

#[test]
fn a_rival_is_timed_as_it_was_checked() {
	let sandbox = Sandbox::for_a_benchmark();
	// Another shell would take `&>` for a job in the background, and not know `[[`.
	let rival = format!("{} &>/dev/stdout && [[ -n x ]] && echo >> runs", planted("cola", "none"));
	raced(&sandbox, &[&rival]).status(0).has("every program was timed through bash");
	assert!(fs::read(sandbox.path("runs")).unwrap().len() > 1);
	let once = format!("mkdir once && {}", planted("cola", "none"));
	raced(&sandbox, &[&once]).status(1).has("^RE ");
}

#[test]
fn a_shell_is_started_for_all_or_for_none() {
	let sandbox = Sandbox::for_a_benchmark();
	sandbox.program("note.sh", "echo \"$BASH_EXECUTION_STRING\" >> started\n");
	let started_with = |rival: &str| {
		let mut command = sandbox.command("bench", &["cola", "--rounds", "1", "--rival", rival]);
		crate::sandbox::ran(command.env("BASH_ENV", sandbox.path("note.sh"))).status(0);
		sandbox.shell("touch started; cat started; rm started")
	};
	let rival = planted("cola", "none");
	started_with(&rival).status(0).has_exactly(0, "cola|read-input");
	let all = started_with(&format!("{rival} | cat"));
	all.has("/cola'?$").has("/cola-reference'?$").has("/read-input'?$");
}

#[test]
#[cfg(target_os = "linux")]
fn rivals_share_one_core_in_a_changing_order() {
	let sandbox = Sandbox::for_a_benchmark();
	let answer = format!("[ -e answer ] || {} > answer; cat answer", planted("cola", "none"));
	let rival =
		|name| format!("echo {name} $(grep Cpus_allowed_list /proc/$$/status) >> log; {answer}");
	raced(&sandbox, &["a", "b", "c", "d"].map(rival).each_ref().map(String::as_str)).status(0);
	let log = sandbox.shell("cat log");
	log.has_exactly(log.count("^."), "^[a-d] Cpus_allowed_list: [0-9]+$");
	let order: String = log.text.lines().map(|line| &line[..1]).collect();
	// The first pass only checks the answers. On a busy machine a rival may drop out of the last ones.
	let passes: BTreeSet<_> = order.as_bytes().chunks_exact(4).skip(1).collect();
	assert!(passes.len() > 2, "{order}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_sees_progress() {
	let sandbox = Sandbox::for_a_benchmark();
	// util-linux's `script` lends a terminal.
	if has_tool("script") {
		let ran = sandbox.shell("script -qec 'it*/scripts/bench.sh cola --rounds 2' /dev/null");
		ran.status(0).has("\rround 2 of 2");
	}
}
