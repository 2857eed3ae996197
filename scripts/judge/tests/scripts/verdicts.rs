//! The line for each run.

use crate::sandbox::{INPUT, Sandbox, quoted};

#[test]
fn a_wrong_run_gets_its_verdict_and_its_cause() {
	let sandbox = Sandbox::new();
	for (solver, line) in [
		("echo 2 02 3", r#"^WA .*token 2: found "02", expected "2"$"#),
		("echo 2 2", r#"^WA .*token 3: found nothing, expected "3"$"#),
		("echo 2 2 3 1", r#"^WA .*token 4: found "1", expected nothing$"#),
		(r"printf '2 2 3\0'", r#"^WA .*found "3\\0", expected "3"$"#),
		(r"printf '\357\273\2772 2 3'", r#"^WA .*found "\\u\{feff\}2", expected "2"$"#),
		(r"printf '2\302\2402 3'", r#"^WA .*found "2\\u\{a0\}2""#),
		("echo 2 2 3; echo oh no >&2; exit 3", "^RE .*status 3: oh no$"),
		("seq 9000 >&2; echo 'IndexError: x' >&2; echo >&2; exit 1", "^RE .*1: IndexError: x$"),
		("kill -SEGV $$", r"^RE .*status 139 \(SIGSEGV\)$"),
		("sh -c 'kill -SEGV $$'; exit", r"^RE .*status 139 \(SIGSEGV\)"),
		("exit 127", "^RE .*status 127$"),
	] {
		sandbox.judged(solver, &[]).status(1).has(line).has("^0 passed, 1 failed$");
	}
}

#[test]
fn long_tokens_are_shown_where_they_differ() {
	let (sandbox, long) = (Sandbox::new(), "7".repeat(500));
	let ran = sandbox.case("my case.out", format!("{long}a")).judged(&format!("echo {long}b"), &[]);
	ran.status(1).has(r#"found "\.\.\.7{34}b", expected "\.\.\.7{34}a"$"#);
}

#[test]
fn only_our_solver_gets_the_lenient_and_the_refused_cases() {
	let sandbox = Sandbox::new();
	sandbox.case("lenient/odd.in", "1 1 1\nw\n0\n").case("lenient/odd.out", "1\n");
	sandbox.case("refused/bad.in", "1 1 1\nX\n0\n");
	sandbox.case("refused/bad.err", "cola: person 1 of 1 is \"X\"; expected W or E\n");
	sandbox.run("check", &["cola"]).status(0).has("^3 passed, 0 failed$");
	sandbox.judged("echo 2 2 3", &[]).status(0).has("^1 passed, 0 failed$");

	let partial =
		format!("echo 1; cat {} >&2; exit 1", quoted(sandbox.case_path("refused/bad.err")));
	for (solver, line) in [
		("echo 1", "^WA .*bad  status 0"),
		("echo no >&2; exit 1", "^WA .*bad  in the message"),
		(&partial, "^WA .*bad  printed something"),
		("exit 2", "^RE .*bad  status 2"),
	] {
		sandbox.judged(solver, &["--all"]).status(1).has(line);
	}
}

#[test]
fn the_expected_tokens_on_other_lines_pass_with_one_note() {
	let sandbox = Sandbox::new();
	sandbox.case("other.in", INPUT).case("other.out", "2 2 3\r\n");
	let ran = sandbox.judged(r"printf '2\n2\n3\n'", &[]);
	ran.status(0).has_exactly(1, "^note: .*stricter judges").has(r"^2 passed, 0 failed\n\z");
	sandbox.judged(r"printf '2  2 3 \n\n'", &[]).status(0).has_exactly(0, "stricter judges");
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
	let sandbox = Sandbox::new();
	for (name, answer) in [("a", "1"), ("b", "2")] {
		sandbox.case(&format!("{name}.in"), INPUT).case(&format!("{name}.out"), answer);
	}
	sandbox.judged("echo 1", &[]).status(1).has("^1 passed, 2 failed$");
	sandbox.judged("echo 1", &["--fail-fast"]).status(1).has("^1 passed, 1 failed$");
}

#[test]
fn the_first_tle_names_fail_fast() {
	let sandbox = Sandbox::empty();
	for name in ["a", "b", "c"] {
		sandbox.case(&format!("{name}.in"), INPUT).case(&format!("{name}.out"), "2 2 3");
	}
	let late = |options: &[&str]| {
		sandbox.judged("sleep 600", &[&["--time-limit", "0.05"], options].concat())
	};
	late(&[]).has_exactly(1, "--fail-fast").has("^note: .*--fail-fast.*\nTLE .*cola/b ");
	late(&["--fail-fast"]).has_exactly(1, "^TLE ").has_exactly(0, "--fail-fast");
}
