//! The cases must catch every planted mistake, and pass every correct solution.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::exported::exported;
use crate::sandbox::{CRATES, Sandbox, TARGET, example, planted, quoted, repository};

/// The start of a case's name, and mistakes that it is known to catch. This only saves time: the
/// other cases are tried after it.
const TRIED_FIRST: &[(&str, &str)] = &[
	(
		"late-bottle-",
		"any-valid-answer replay-by-number three-amounts two-then-lowest 97-then-lowest",
	),
	(
		"far-reaching-",
		"sees-half sees-200 sees-975 backtracking backtracking-memo backtracking-kinds",
	),
	("many-dead-ends", "backtracking-pairs"),
	("few-", "no-reverse-for-two"),
	("crowd-", "first-m-players"),
	("full-", "short-output"),
	("gap-2", "walk trimmed-walk trimmed-walk-cw trimmed-walk-ccw uncompressed uncompressed-cw"),
	("gap-back-", "uncompressed-ccw"),
	("middle-", "cached-walk erase-from-deque scan-from-nearer"),
	("middle-", "erase-ccw erase-backwards-cw erase-from-deque-cw erase-from-deque-ccw"),
	("reverses-", "turn-round turn-round-cw turn-round-ccw"),
	("skips-2", "walk-cw cached-walk-cw"),
	("skips-back-", "walk-ccw cached-walk-ccw"),
	("solo-", "hand-capped 19-bit-hands"),
	("sweep-2", "erase erase-cw"),
	("sweep-back-", "erase-backwards erase-backwards-ccw"),
	("heaviest-131328-", "3n-nodes 3.9n-nodes"),
	("ends-", "scan-from-last"),
	("every-one-", "above-1-by-tenths above-1-by-powers"),
	("extremes-", "rounds-to-one powers-to-308"),
	("falling-", "guess-walk-left"),
	("rising-", "guess-walk-right"),
	("light-edges-", "epsilon-off epsilon-on"),
	("light-ends-", "snaps-to-0 snaps-to-1"),
	("longest-", "64-bit-digits short-input short-output"),
	("ones-", "scan-from-left walk-for-one"),
	("second-2", "gap-from-left"),
	("second-last-", "gap-from-right"),
	("spellings-", "32-characters lower-case-e negative-exponent 8-bit-exponent leading-digit"),
	("thirds-", "scan-from-nearest"),
	("zeros-", "scan-from-right walk-for-zero"),
];

/// An export already fails unless each recipe's checksum is that of the reference's answer.
#[test]
fn the_references_give_the_stored_answers() {
	for name in CRATES {
		for case in Case::all(&exported(name).folder, name).iter().filter(|case| case.is_stored) {
			let reference = Command::new(example(&format!("{name}-reference")));
			assert!(!case.fails(reference), "{:?}", case.input);
		}
	}
}

/// An input, with its answer beside it.
struct Case {
	input: PathBuf,
	/// What the input begins with, or for UNO the greater of its two counts.
	size: u64,
	is_stored: bool,
	is_readable: bool,
}

impl Case {
	fn new(input: PathBuf, name: &str) -> Case {
		let header = BufReader::new(File::open(&input).unwrap()).lines().next().unwrap().unwrap();
		let counts = header.split(' ').map(|it| it.parse().unwrap());
		let size = counts.take(if name == "cola" { 1 } else { 2 }).max().unwrap();
		let stored = repository().join("testdata").join(name).join(input.file_name().unwrap());
		let is_readable = stored.metadata().is_ok_and(|it| it.len() <= 400);
		Case { input, size, is_stored: stored.exists(), is_readable }
	}

	/// The cases in a folder, from the smallest up.
	fn all(folder: &Path, name: &str) -> Vec<Case> {
		let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
		let inputs = paths.filter(|path| path.extension() == Some("in".as_ref()));
		let mut cases: Vec<_> = inputs.map(|input| Case::new(input, name)).collect();
		cases.sort_by_key(|case| case.size);
		cases
	}

	fn is_tried_first_for(&self, mistake: &str) -> bool {
		let name = self.input.file_name().unwrap().to_string_lossy();
		let mut rows = TRIED_FIRST.iter().filter(|(start, _)| name.starts_with(start));
		rows.any(|(_, mistakes)| mistakes.split_whitespace().any(|it| it == mistake))
	}

	fn catches(&self, name: &str, mistake: &str) -> bool {
		let mut solver = Command::new(example(&format!("{name}-mistake")));
		solver.arg(mistake);
		self.fails(solver)
	}

	fn fails(&self, mut solver: Command) -> bool {
		let ran = solver.stdin(File::open(&self.input).unwrap()).output().unwrap();
		let answer = fs::read_to_string(self.input.with_extension("out")).unwrap();
		let found = String::from_utf8_lossy(&ran.stdout);
		!ran.status.success()
			|| (found != answer && !found.split_whitespace().eq(answer.split_whitespace()))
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
	let mut faults = Vec::new();
	let cases = Case::all(&exported(name).folder, name);
	for (mistake, shows) in mistakes(name) {
		let mut cases: Vec<_> = cases.iter().collect();
		cases.sort_by_key(|case| !case.is_tried_first_for(&mistake));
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
			"rare" => caught(&|case| case.size <= 1000),
			"between" => caught(&|case| (1001..large).contains(&case.size)),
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

/// Gives our solver one round of a stress test. Returns the inputs that another solver would get too.
fn stress_inputs(sandbox: &Sandbox, name: &str) -> Vec<Case> {
	let ours = TARGET.join("release").join(name);
	let copying = format!(
		"#!/bin/sh\necho $$ >> order; cat > $$.in; {} < $$.in > $$.out && exec cat $$.out",
		quoted(&ours)
	);
	sandbox.program("copying", &copying);
	sandbox.redirect("rustc", &ours, &sandbox.path("copying"));
	let options = [name, "--rounds", "1", "--max-size", "1000", "--seed", "1"];
	let count = sandbox.run("stress", &options).status(0).find("^([0-9]+) passed");
	let order = fs::read_to_string(sandbox.path("order")).unwrap();
	assert_eq!(order.lines().count().to_string(), count);

	let shapes =
		sandbox.shell(&format!("{} --shapes", quoted(example(&format!("{name}-generate")))));
	let runs = order.lines().zip(shapes.text.lines().cycle());
	let strict = runs.filter(|(_, shape)| shape.contains(" strict "));
	strict.map(|(run, _)| Case::new(sandbox.path(&format!("{run}.in")), name)).collect()
}

/// What needs more than size 1,000 is caught by a recipe, whose shape a full stress test tries too.
#[test]
fn a_stress_test_catches_each_mistake_of_its_sizes() {
	for name in CRATES {
		let sandbox = Sandbox::empty();
		let cases = stress_inputs(&sandbox, name);
		for (mistake, shows) in mistakes(name) {
			let catches = |case: &Case| case.catches(name, &mistake);
			let holds = match &shows[..] {
				// The shapes keep the margin around a tie.
				"never" if mistake.starts_with("nudge") => !cases.iter().any(catches),
				"never" => continue,
				"between" | "large" if name != "cola" => continue,
				// Its case came from a long search, which no shape can match.
				"large" if mistake == "backtracking-pairs" => continue,
				"rare" | "medium" | "large" => cases.iter().rev().any(catches),
				_ => cases.iter().any(catches),
			};
			assert!(holds, "a stress test of {name} does not do as the table says for {mistake}");
		}
	}
}

#[test]
fn a_lenient_case_catches_a_tie_that_goes_right() {
	let solver = planted("monkeys", "strictly-greater");
	Sandbox::real()
		.run("check", &["monkeys", "--solver", &solver, "--all", "--case", "tie-"])
		.status(1)
		.has("^WA .*lenient/tie-goes-left");
}

#[test]
fn a_nudge_can_change_an_answer() {
	// A tie goes left, so only a number just past one can be nudged down to another monkey.
	for (nudge, r) in [("nudge-up", "0.5"), ("nudge-down", "0.50000000000005")] {
		let solver = planted("monkeys", nudge);
		let answer = |solver: &str| {
			let ran = Sandbox::empty().shell(&format!("echo 2 A B 1 1 {r} | {solver}"));
			ran.status(0).find("^(A B|B A)$")
		};
		assert_ne!(answer(&solver), answer(&planted("monkeys", "none")), "{nudge} does nothing");
	}
}
