//! The cases must catch every planted mistake, and pass every correct solution.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use crate::sandbox::{CRATES, Ran, Sandbox, example, planted, quoted, repository};

fn tried(script: &str, name: &str, solver: &str, options: &[&str]) -> Ran {
	let arguments = [&[name, "--solver", solver], options].concat();
	Sandbox::real().run(script, &arguments)
}

/// This also shows that every stored answer and checksum is the reference's.
#[test]
fn the_references_pass() {
	for name in CRATES {
		let reference = quoted(example(&format!("{name}-reference")));
		tried("check", name, &reference, &[]).status(0).has(" 0 failed$");
	}
}

/// An exported case.
struct Case {
	input: PathBuf,
	/// What the input begins with, or for UNO the greater of its two counts.
	size: u64,
	is_readable: bool,
}

impl Case {
	fn all(sandbox: &Sandbox, name: &str) -> Vec<Case> {
		sandbox.run("export", &[name, name]).status(0);
		let paths = sandbox.path(name).read_dir().unwrap().map(|entry| entry.unwrap().path());
		let case = |input: PathBuf| {
			let text = fs::read_to_string(&input).unwrap();
			let counts = text.lines().next().unwrap().split(' ').map(|it| it.parse().unwrap());
			let size = counts.take(if name == "cola" { 1 } else { 2 }).max().unwrap();
			let stored = repository().join("testdata").join(name).join(input.file_name().unwrap());
			Case { input, size, is_readable: stored.exists() && text.len() <= 400 }
		};
		paths.filter(|path| path.extension() == Some("in".as_ref())).map(case).collect()
	}

	fn catches(&self, name: &str, mistake: &str) -> bool {
		let mut solver = Command::new(example(&format!("{name}-mistake")));
		let ran = solver.arg(mistake).stdin(File::open(&self.input).unwrap()).output().unwrap();
		let answer = fs::read_to_string(self.input.with_extension("out")).unwrap();
		let found = String::from_utf8_lossy(&ran.stdout);
		!ran.status.success() || !found.split_whitespace().eq(answer.split_whitespace())
	}
}

/// The name of each mistake, and where it shows: see `scripts/support/planted.rs`.
fn mistakes(name: &str) -> Vec<(String, String)> {
	let table = Sandbox::empty().shell(&planted(name, "--list"));
	let row = |row: &str| {
		let mut words = row.split_whitespace().map(String::from);
		(words.next().unwrap(), words.next().unwrap())
	};
	table.status(0).has("^none +never").text.lines().map(row).collect()
}

fn assert_each_mistake_is_caught(name: &str, large: u64) {
	let (sandbox, mut faults) = (Sandbox::real(), Vec::new());
	let cases = Case::all(&sandbox, name);
	for (mistake, shows) in mistakes(name) {
		let caught = |among: &dyn Fn(&Case) -> bool| {
			cases.iter().any(|case| among(case) && case.catches(name, &mistake))
		};
		let by_a_readable = || caught(&|case| case.is_readable);
		let by_a_large = || caught(&|case| case.size >= large);
		let holds = match &shows[..] {
			"never" => !caught(&|_| true),
			"single" => by_a_readable(),
			"small" => by_a_readable() && by_a_large(),
			"medium" => caught(&|case| case.size <= 1000) && by_a_large(),
			"large" => by_a_large(),
			_ => false,
		};
		if !holds {
			faults.push((mistake, shows));
		}
	}
	assert!(faults.is_empty(), "the cases of {name} do not do as the table says for {faults:?}");
}

#[test]
fn the_cola_cases_catch_each_mistake() {
	assert_each_mistake_is_caught("cola", 900);
}

#[test]
fn the_uno_cases_catch_each_mistake() {
	assert_each_mistake_is_caught("uno-cards", 100_000);
}

#[test]
fn the_monkeys_cases_catch_each_mistake() {
	assert_each_mistake_is_caught("monkeys", 100_000);
}

/// What needs more than size 1,000 is caught by a recipe, whose shape a full stress test tries too.
#[test]
fn a_stress_test_catches_each_mistake_of_its_sizes() {
	for name in CRATES {
		for (mistake, shows) in mistakes(name) {
			if shows != "never" && (shows != "large" || name == "cola") {
				let options = ["--max-size", "1000", "--seed", "1"];
				tried("stress", name, &planted(name, &mistake), &options).status(1);
			}
		}
	}
}

#[test]
fn a_lenient_case_catches_a_tie_that_goes_right() {
	let solver = planted("monkeys", "strictly-greater");
	tried("check", "monkeys", &solver, &["--all", "--case", "tie-"])
		.status(1)
		.has("^WA .*lenient/tie-goes-left");
}

#[test]
fn the_monkeys_shapes_keep_the_margin() {
	// A tie goes left, so only a number just past one can be nudged down to another monkey.
	for (nudge, r) in [("nudge-up", "0.5"), ("nudge-down", "0.50000000000005")] {
		let solver = planted("monkeys", nudge);
		let answer = |solver: &str| {
			let ran = Sandbox::empty().shell(&format!("echo 2 A B 1 1 {r} | {solver}"));
			ran.status(0).find("^(A B|B A)$")
		};
		assert_ne!(answer(&solver), answer(&planted("monkeys", "none")), "{nudge} does nothing");

		let options = ["--rounds", "1", "--max-size", "1000", "--seed", "1"];
		tried("stress", "monkeys", &solver, &options).status(0).has(" 0 failed$");
	}
}
