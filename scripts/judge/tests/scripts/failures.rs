//! The help that follows the first failure.

use std::fs;

use crate::sandbox::{CRATES, INPUT, Ran, Sandbox, TARGET, example, planted, quoted};

#[test]
fn only_the_first_failure_is_shown_in_full() {
	let sandbox = Sandbox::new();
	sandbox.case("other.in", INPUT).case("other.out", "2 2 3");
	let ran = sandbox.judged("echo AC 2 3; echo debugging >&2", &[]);
	ran.status(1).has_exactly(2, "^WA ").has_exactly(0, "^AC |stress.sh");
	ran.has_exactly(1, "^Input:\n +3 3 2\n +WEW\n +2 0 1$");
	ran.has("^Expected:\n +2 2 3$").has("^Found:\n +AC 2 3$").has("^Standard error:\n +debugging$");
	assert_eq!(fs::read_to_string(ran.find("^The whole input is in (.*)")).unwrap(), INPUT);
}

#[test]
fn the_sample_is_run_first() {
	for name in CRATES {
		let ran = Sandbox::real().run("check", &[name, "--solver", "true", "--fail-fast"]);
		ran.status(1).has(&format!("^WA .*  {name}/sample  "));
	}
}

#[test]
fn answers_are_shown_only_where_they_differ() {
	let sandbox = Sandbox::real();
	let right = planted("cola", "none");
	let large = ["--case", "mixed-1000-6"];
	let crashed = sandbox.judged(&format!("{right}; exit 1"), &large);
	crashed
		.status(1)
		.has("^The answer that it printed is right")
		.has_exactly(0, "^Expected|^Found");

	// However little it has printed by then, that is right.
	let limited = [&large[..], &["--time-limit", "0.5"]].concat();
	for solver in [format!("{right}; sleep 600"), format!("{right} | head -c 999; sleep 600")] {
		let late = sandbox.judged(&solver, &limited);
		late.status(1).has("^TLE ").has_exactly(0, "^Expected|^Found|small input");
	}
}

#[test]
fn a_small_failure_is_explained_turn_by_turn() {
	let sandbox = Sandbox::real();
	let small = sandbox.judged("echo 1", &["--case", "spare-cola"]);
	small.status(1).has("^Turn by turn:\n +person .*\n +1 W +1 2 3 +2 +2 +2 1 2$");
	for large in ["mixed-40-1", "dry-1000-10"] {
		sandbox.judged("echo 1", &["--case", large]).status(1).has_exactly(0, "Turn by|explain");
	}
	let stress = sandbox.run("stress", &["uno-cards", "--solver", "echo 0", "--seed", "1"]);
	stress.status(1).has("^Turn by turn:\nturn +player");
}

#[test]
fn the_printed_command_runs_that_case_again() {
	let sandbox = Sandbox::new();
	sandbox.case("lenient/it's.in", INPUT).case("lenient/it's.out", "9");
	let ran = sandbox
		.judged("echo '2 2' \"3\"", &["--all", "--time-limit", "9.5", "--memory-limit", "99"]);
	let again = ran.status(1).has("--time-limit 9.5 --memory-limit 99").find("again:\n(.*)");
	sandbox.shell(&again).status(1).has("^WA .*/it's  token 1: found \"2\"").has("^0 passed, 1 f");
}

#[test]
fn a_large_failure_is_cut_around_its_difference() {
	let (sandbox, numbers) = (Sandbox::new(), || (1..=9000).map(|n| n.to_string()));
	for separator in ["\n", " "] {
		sandbox.case("my case.out", numbers().collect::<Vec<_>>().join(separator));
		let solver =
			format!("seq 9000 | sed s/^5000$/oops/ | tr '\\n' '{separator}'; seq 7000 >&2");
		let ran = sandbox.judged(&solver, &[]);
		ran.status(1).has(r"4999\s+5000\s+5001").has(r"4999\s+oops\s+5001").has(r"6999\s+7000$");
		ran.has(r"^Standard error:\s+1\s+2$");
		assert!(ran.text.lines().count() < 70 && ran.text.len() < 3000, "{}", ran.text);
	}
}

#[test]
fn a_generated_input_is_kept_and_a_large_one_leads_to_stress() {
	let sandbox = Sandbox::real();
	for (solver, verdict) in [("echo 0", "^WA "), ("exit 1", "^RE ")] {
		let ran = sandbox.judged(solver, &["--case", "mixed-1000-6"]);
		let kept = quoted(ran.status(1).has(verdict).find("^The whole input is in (.*)"));
		let generate = quoted(example("cola-generate"));
		sandbox.shell(&format!("{generate} mixed 1000 6 | cmp - {kept} && rm {kept}")).status(0);
		sandbox
			.shell(&ran.find("small input that fails:\n(.*)"))
			.status(1)
			.has(verdict)
			.has("size 1,");
	}
}

#[test]
fn the_command_that_stress_prints_means_the_same() {
	let sandbox = Sandbox::new();
	for solver in ["echo \"$(cat)\"", "cat # note", "true\r; cat 2>&1"] {
		let ran = sandbox.run("stress", &["cola", "--solver", solver]);
		let found = ran.status(1).has_exactly(0, "\r").find("^Found:\n(.*\n.*\n.*)");
		let again = sandbox.shell(&ran.has(" --input ").find("again:\n(.*)"));
		again.status(1).has(&format!("^Found:\n +{}$", found.replace('\n', "\n +")));
	}
}

#[test]
fn a_name_is_escaped_wherever_it_is_printed() {
	let (sandbox, name) = (Sandbox::empty(), "x\rAC \x1b[2K\n");
	sandbox.case(&format!("{name}.in"), "0").case(&format!("{name}.IN"), "");
	let plain = |ran: &Ran| _ = ran.has(r"x\\rAC").has_exactly(0, "[\r\x1b]");
	plain(sandbox.judged("echo 1", &[]).status(2));
	sandbox.case(&format!("{name}.out"), "2");
	let ran = sandbox.judged("echo 1", &[]);
	plain(ran.status(1));
	plain(sandbox.shell(&ran.find("again:\n(.*)")).status(1));
	plain(sandbox.run("export", &["cola", name]).status(0));
	plain(sandbox.run("check", &["cola", &format!("{name}.rs")]).status(2));
}

#[test]
fn only_the_validator_decides_what_is_strict() {
	let sandbox = Sandbox::new();
	sandbox.judged("exit 1", &[]).status(1).has_exactly(0, "invalid");
	sandbox.case("my case.in", INPUT.replace('W', "w"));
	let ran = sandbox.judged("exit 1", &[]);
	ran.status(1).has("^note: cola/my case is invalid: the queue .* Mend it, or .* on purpose");

	let cola = quoted(TARGET.join("release/cola"));
	let solver = format!("read n rest; [ $n -le 1000 ] && {{ echo $n $rest; cat; }} | {cola}");
	let options = ["cola", "--solver", &solver, "--max-size", "1500", "--rounds", "1"];
	let ran = sandbox.run("stress", &options);
	ran.status(1).has("^note: .* is invalid: N is \"1280\"");
	fs::create_dir(sandbox.case_path("lenient")).unwrap();
	sandbox.shell(&ran.find("^  (cp .*/cola/lenient\")$")).status(0);
	sandbox.shell(&ran.find("again:\n(.*)")).status(1).has("^RE .*cola/lenient/.*-1280-");
}
