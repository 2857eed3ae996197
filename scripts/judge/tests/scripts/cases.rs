//! Which files are cases, and how they are read.

use std::fs;

use crate::sandbox::{INPUT, Sandbox, example, quoted};

#[test]
fn half_a_case_or_none_is_an_error() {
	let sandbox = Sandbox::empty();
	let check = || sandbox.run("check", &["cola"]);
	check().status(2).has("no cases in");
	sandbox.case("my case.in", INPUT);
	check().status(2).has("my case.in has no .out");
	sandbox.case("my case.out", "2 2 3\n").case("stray.out", "2 2 3\n");
	check().status(2).has("stray.out has no .in");
	fs::remove_file(sandbox.case_path("stray.out")).unwrap();
	check().status(0).has("^AC .* s  cola/my case$").has("^1 passed, 0 failed$");
}

#[test]
fn a_golden_file_is_read_however_it_was_saved() {
	let sandbox = Sandbox::new();
	let goldens: [&[u8]; 6] = [
		b"2 2 3 \r\n\r\n",
		b"2\n2\n3",
		b"2 2 3\r\n\x1a",
		b"\xef\xbb\xbf2 2 3",
		b"\xff\xfe2\0 \x002\0 \x003\0",
		b"\xfe\xff\x002\0 \x002\0 \x003",
	];
	for golden in goldens {
		sandbox.case("my case.out", golden).run("check", &["cola"]).status(0).has("^1 passed");
	}
	sandbox.case("my case.out", b"Zo\xeb");
	sandbox.judged(r"printf 'Zo\353'", &[]).status(0);
	sandbox.judged(r"printf 'Zo\351'", &[]).status(1).has(r#"found "Zo\\xe9", expected "Zo\\xeb""#);
}

#[test]
fn an_ans_serves_where_there_is_no_out() {
	let sandbox = Sandbox::new();
	sandbox.case("other.in", INPUT).case("other.ans", "2 2 3");
	sandbox.run("check", &["cola"]).status(0).has("^AC .*cola/other$").has_exactly(0, "warning");
	sandbox.case("other.ans", "1").run("check", &["cola"]).status(1).has("^WA .*cola/other ");
}

#[test]
fn files_that_only_look_like_cases_are_named() {
	let sandbox = Sandbox::new();
	let strays = [
		"mine/b.in",
		"A.IN",
		"a.in.txt",
		"my case.ans",
		".hidden.in",
		"generated.txt",
		"input1.txt",
		"refused/c.out",
		"../colla/d.in",
	];
	for file in strays.into_iter().chain(["notes.md", "../monkeys/not asked.IN"]) {
		sandbox.case(file, "wrong");
	}
	let ran = sandbox.run("check", &["cola"]);
	ran.status(0).has("^1 passed, 0 failed$").has_exactly(strays.len(), "^warning: ");
	for stray in strays {
		ran.has(&format!("^warning: .*/{} is not judged", stray.trim_start_matches("../")));
	}
	Sandbox::real().run("check", &["--case", "sample"]).status(0).has_exactly(0, "warning");
}

#[test]
fn a_generated_case_is_held_to_its_checksum() {
	let sandbox = Sandbox::new();
	let missing = sandbox.case("generated", "mixed 300 1\n").run("check", &["cola"]);
	let named = missing.status(2).find("the reference gives ([0-9]+-[0-9]+)$");
	let (generate, reference) =
		(quoted(example("cola-generate")), quoted(example("cola-reference")));
	let by_hand =
		format!("{{ echo; {generate} mixed 300 1 | {reference} | tr ' ' '\\n'; }} | cksum");
	sandbox.shell(&by_hand).has(&format!("^{}$", named.replace('-', r"\s+")));

	sandbox.case("generated", format!("\u{feff}# A comment\r\n\r\nmixed 300 1 {named}\r\n"));
	sandbox.run("check", &["cola"]).status(0).has("^AC .*cola/mixed-300-1$");
	sandbox.judged("echo x", &[]).status(1).has("^WA .*mixed-300-1  token 1: found \"x\"");
	sandbox.case("generated", "round 3 1").run("check", &["cola"]).status(2).has("cannot generate");
}

#[test]
fn case_chooses_by_a_part_of_the_name() {
	let sandbox = Sandbox::real();
	let ran = sandbox.run("check", &["--case", "utf16-p"]);
	ran.status(0).has_exactly(3, "^AC .*/lenient/utf16-powershell$").has("^3 passed");
	sandbox.run("check", &["cola", "--case", "-333-"]).status(0).has("^1 passed");
	sandbox.run("check", &["--case", "absent"]).status(2).has("no case's name contains");
	sandbox.judged("cat", &["--case", "crlf"]).status(2).has("--all");
}
