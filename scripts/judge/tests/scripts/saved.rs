//! Inputs and answers as people type or save them: which get a clean copy, and which keep their bytes.

use std::fs;

use crate::sandbox::{INPUT, Sandbox, example};

/// The usual input, in each form that a clean copy mends. The last two mix several.
fn forms() -> [Vec<u8>; 9] {
	[
		INPUT.replace('\n', "\r\n").into(),
		INPUT.replace('\n', "\r").into(),
		format!("\u{feff}{INPUT}").into(),
		format!("\u{feff}{INPUT}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
		INPUT.trim_end().into(),
		" 3\t3  2 \nWEW\n2\u{a0}0 1\n".into(),
		"\n3 3 2\n\nWEW\n2 0 1\n\n\x1a".into(),
		"\u{feff}3 3 2\r\nWEW\r\n2 0 1".into(),
		" 3\t3  2 \n\nWEW\n2\u{a0}0 1\n\n\x1a".into(),
	]
}

const IF_CLEAN: &str = "cmp - clean && echo 2 2 3";

#[test]
fn an_input_of_the_users_reaches_the_solver_clean() {
	let sandbox = Sandbox::empty();
	sandbox.program("clean", INPUT);
	for form in forms() {
		fs::write(sandbox.path("my.in"), form).unwrap();
		sandbox.judged(IF_CLEAN, &["--input", "my.in"]).status(0);
	}
	sandbox.program("clean", "1\nA\n1\n\n");
	sandbox.program("my.in", "1\nA\n1");
	let options = ["monkeys", "--input", "my.in", "--solver", "cmp - clean && echo A"];
	sandbox.run("check", &options).status(0).has_exactly(0, "^score");
}

#[test]
fn a_stored_strict_case_is_clean_in_a_run_and_in_an_export() {
	let sandbox = Sandbox::empty();
	sandbox.program("clean", INPUT);
	for (k, form) in forms().iter().enumerate() {
		sandbox.case(&format!("{k}.in"), form).case(&format!("{k}.out"), "2 2 3");
	}
	sandbox.judged(IF_CLEAN, &[]).status(0).has("^9 passed");
	sandbox.run("export", &["cola", "cases"]).status(0).has_exactly(0, "warning");
	for (k, form) in forms().iter().enumerate() {
		assert_eq!(fs::read_to_string(sandbox.path(&format!("cases/{k}.in"))).unwrap(), INPUT);
		assert_eq!(&fs::read(sandbox.case_path(&format!("{k}.in"))).unwrap(), form);
	}
}

#[test]
fn a_stored_strict_answer_is_clean_in_a_run_and_in_an_export() {
	let sandbox = Sandbox::empty();
	let forms = [
		"0\u{a0}\n7\n\u{a0}4",
		"0\r7\r4\r",
		"\n0\n7\n4\n",
		"0\r\n7\r\n4\r\n\x1a",
		"0 7 4",
		"0\t7\n4\n",
	];
	for (k, form) in forms.iter().enumerate() {
		sandbox.pair(&format!("uno-cards/{k}"), "3 2\n1 5 5\nDC\n", form);
	}
	let ran = sandbox.run("check", &["uno-cards"]);
	ran.status(0).has("^6 passed").has_exactly(0, "^note");
	let ran = sandbox.run("check", &["uno-cards", "--case", "4", "--solver", "echo 0 7 4"]);
	ran.status(0).has("^note: .*stricter judges");
	sandbox.run("export", &["uno-cards", "cases"]).status(0).has_exactly(0, "warning");
	for (k, form) in forms.iter().enumerate() {
		let read = |path| fs::read_to_string(path).unwrap();
		assert_eq!(read(sandbox.path(&format!("cases/{k}.out"))), "0\n7\n4\n");
		assert_eq!(read(sandbox.case_path(&format!("../uno-cards/{k}.out"))), *form);
	}
}

#[test]
fn an_answer_gets_one_line_where_the_statement_asks_for_one() {
	let sandbox = Sandbox::empty();
	sandbox.pair("cola/mine", INPUT, "2\r\n2\r\n3\r\n\x1a");
	sandbox.pair("monkeys/mine", "2\nA B\n1 1\n1\n", "B\nA\n");
	for (name, answer) in [("cola", "2 2 3\n"), ("monkeys", "B A\n")] {
		sandbox.run("check", &[name]).status(0).has_exactly(0, "^note");
		sandbox.run("export", &[name, name]).status(0).has_exactly(0, "warning");
		assert_eq!(fs::read_to_string(sandbox.path(name).join("mine.out")).unwrap(), answer);
	}
}

#[test]
fn a_problem_that_sets_no_layout_keeps_an_answers_lines_and_does_not_blame_them() {
	let sandbox = Sandbox::new();
	sandbox.rewrite("metadata", r#""answer-layout":"one-line","#, "");
	sandbox.case("my case.out", "2  2\r\n3");
	sandbox.run("export", &["cola", "cases"]).status(0).has_exactly(0, "warning");
	assert_eq!(fs::read_to_string(sandbox.path("cases/my case.out")).unwrap(), "2 2\n3\n");
}

#[test]
fn neither_a_solvers_output_nor_a_lenient_answer_is_cleaned() {
	let sandbox = Sandbox::new();
	sandbox.case("lenient/odd.in", INPUT).case("lenient/odd.out", "2\u{a0}2 3");
	let ran = sandbox.judged("echo '2\u{a0}2 3'", &["--all"]);
	ran.status(1).has("^WA .* cola/my case ").has("^AC .* cola/lenient/odd$");
}

#[test]
fn any_other_case_keeps_its_bytes() {
	let sandbox = Sandbox::empty();
	let valid = INPUT.replace('\n', "\r\n");
	let latin = [valid.as_bytes(), &vec![b'W'; 12 << 20], b"\xe9"].concat();
	let cases = [
		("huge", (valid.clone() + &" ".repeat(64 << 20)).into_bytes()),
		("invalid", valid.replace('W', "X").into()),
		("latin-1", latin.clone()),
		("latin-2", latin),
		("lenient/crlf", valid.clone().into()),
		("refused/crlf", valid.clone().into()),
	];
	for (name, bytes) in &cases {
		let result = if name.starts_with("refused") { "err" } else { "out" };
		sandbox.case(&format!("{name}.in"), bytes);
		sandbox.case(&format!("{name}.{result}"), bytes.len().to_string());
	}
	let solver = "length=$(wc -c); echo $length >> lengths; echo $length";
	let ran = sandbox.judged(solver, &["--all"]);
	let lengths = cases.map(|(_, bytes)| format!("{}\n", bytes.len())).concat();
	assert_eq!(fs::read_to_string(sandbox.path("lengths")).unwrap(), lengths);
	// An allocator may keep the second large buffer that is freed, which a solver would be charged for.
	ran.has(r"^AC +\d\.\d MiB .*lenient/crlf$");
}

#[test]
fn an_invalid_case_is_told_its_fault_and_not_its_line_ends() {
	let sandbox = Sandbox::new();
	sandbox.case("my case.in", INPUT.replace('\n', "\r\n").replace('W', "X"));
	let fault = "cola/my case is invalid: the queue ";
	sandbox.judged("exit 1", &[]).status(1).has(fault);
	sandbox.run("export", &["cola", "cases"]).status(0).has(fault);
}

#[test]
fn an_invalid_case_is_exported_with_its_own_bytes_and_its_answer_is_not_blamed() {
	let sandbox = Sandbox::empty();
	// The reference would take the tab for the end of the cards.
	let input = "3 2\r\n1 5 5\r\nD\tC\r\n";
	sandbox.pair("uno-cards/tab", input, "0\n7\n4\n");
	let ran = sandbox.run("export", &["uno-cards", "cases"]);
	ran.status(0).has_exactly(1, "^warning").has("^warning: uno-cards/tab is invalid: .* Mend it");
	assert_eq!(fs::read_to_string(sandbox.path("cases/tab.in")).unwrap(), input);
}

#[test]
fn a_clean_case_needs_no_validator() {
	let sandbox = Sandbox::with_three_sizes();
	sandbox.redirect("build", &example("monkeys-validate"), &sandbox.path("absent"));
	sandbox.run("check", &["monkeys"]).status(0);
}

#[test]
fn a_case_joins_its_test_set_whatever_its_line_ends_and_spacing() {
	let sandbox = Sandbox::with_three_sizes();
	sandbox.pair("monkeys/mine", "1\rA\r5000\r", "A");
	sandbox.pair("monkeys/spaced", &("\n\u{a0}".repeat(300) + "1\nA\n5000\n"), "A");
	let ran = sandbox.run("check", &["monkeys", "--solver", "read n; head -n 1"]);
	ran.status(0).has("^set A: .* passed 4 of 4$");
}
