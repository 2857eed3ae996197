//! The cases must catch every planted mistake, and pass every correct solution.

use crate::sandbox::{CRATES, Ran, Sandbox, example, planted, quoted};

fn tried(script: &str, name: &str, solver: &str, options: &[&str]) -> Ran {
	let arguments = [&[name, "--time-limit", "60", "--solver", solver], options].concat();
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

#[test]
fn the_solutions_without_their_mistakes_pass() {
	for name in CRATES {
		tried("check", name, &planted(name, "none"), &[]).status(0).has(" 0 failed$");
	}
}

#[test]
fn each_mistake_is_caught() {
	for (name, mistake) in [
		("cola", "cola-to-spare"),
		("cola", "any-valid-answer"),
		("uno-cards", "last-card-is-normal"),
		("uno-cards", "leaver-draws"),
		("uno-cards", "reverse-skips-for-two"),
		("monkeys", "32-bit-total"),
		("monkeys", "f32"),
	] {
		tried("check", name, &planted(name, mistake), &["--fail-fast"]).status(1).has("^WA ");
	}
	let solver = planted("monkeys", "strictly-greater");
	tried("check", "monkeys", &solver, &["--all", "--case", "tie-"])
		.status(1)
		.has("^WA .*lenient/tie-goes-left");
}

#[test]
fn the_monkeys_cases_keep_the_margin() {
	for nudge in ["nudge-up", "nudge-down"] {
		let solver = planted("monkeys", nudge);
		tried("check", "monkeys", &solver, &[]).status(0).has(" 0 failed$");
		let options = ["--rounds", "1", "--max-size", "1000", "--seed", "1"];
		tried("stress", "monkeys", &solver, &options).status(0).has(" 0 failed$");
	}
}
