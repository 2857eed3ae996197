//! `stress.sh`.

use crate::sandbox::{Sandbox, example, planted, quoted};

fn stressed(sandbox: &Sandbox, solver: &str, options: &[&str]) -> crate::sandbox::Ran {
	sandbox.run("stress", &[&["cola", "--solver", solver], options].concat())
}

#[test]
fn it_finds_a_crash_and_a_hang() {
	let sandbox = Sandbox::new();
	stressed(&sandbox, "exit 9", &["--seed", "7"]).status(1).has("^RE .*size 1, seed 7  status 9");
	stressed(&sandbox, "sleep 600", &["--seed", "7", "--time-limit", "0.2"]).status(1).has("^TLE ");
}

#[test]
fn it_shows_and_saves_a_small_wrong_answer() {
	let (sandbox, wrong) = (Sandbox::new(), planted("cola", "any-valid-answer"));
	let ran = stressed(&sandbox, &format!("echo thinking >&2; {wrong}"), &["--seed", "7"]);
	ran.status(1).has("^WA .*size [1-9], seed").has("^[WE]+$").has("^Standard error:\nthinking$");
	let found = ran.find("^Found:\n(.*)");
	sandbox.shell(&ran.find("again:\n(.*)")).status(1).has(&format!("^Found:\n +{found}$"));

	sandbox.shell(&ran.find("^  (cp .*)")).status(0);
	sandbox.run("check", &["cola"]).status(0).has("^2 passed, 0 failed$");
	sandbox.judged(&wrong, &[]).status(1).has("^WA .*cola/[a-z]+-[1-9]-[0-9]+ ");
}

#[test]
fn sizes_grow_and_another_solver_gets_only_the_strict_shapes() {
	let sandbox = Sandbox::new();
	let arguments = ["uno-cards", "--rounds", "1", "--max-size", "25", "--seed", "1"];
	let shapes = sandbox.shell(&format!("{} --shapes", quoted(example("uno-cards-generate"))));
	let ran = sandbox.run("stress", &arguments);
	ran.status(0).has("^size 10: .*\nsize 20: .*\nsize 25: ");
	ran.has(&format!("^{} passed, 0 failed$", 12 * shapes.count("^.")));
	let solver = planted("uno-cards", "none");
	let ran = sandbox.run("stress", &["uno-cards", "--solver", &solver, "--max-size", "1"]);
	ran.status(0).has(&format!("^{} passed, 0 failed$", 3 * shapes.count(" strict ")));
}
