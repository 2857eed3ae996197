//! Where an input comes from: `--input`, and the generated ones that are cached.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Stdio;

use crate::sandbox::{INPUT, Ran, Sandbox, TARGET, example, planted, quoted, ran};

#[test]
fn an_input_is_judged_for_a_file_a_command_and_our_solver() {
	let sandbox = Sandbox::empty();
	sandbox.program("my.in", INPUT);
	sandbox.program("a.rs", "fn main() { print!(\"2 2 3\") }");
	for solution in [&["a.rs"][..], &["--solver", "echo 2 2 3"], &[]] {
		let ran = sandbox.run("check", &[&["cola", "--input", "my.in"], solution].concat());
		ran.status(0).has("^AC .* s  my.in\n\nOutput:\n +2 2 3\n\nTurn by turn:$");
		ran.has(r"^1 passed, 0 failed\n\z");
	}
	let noisy = "echo 2 2 3; echo a note >&2";
	sandbox.judged(noisy, &["--input", "my.in"]).status(0).has("^Standard error:\n +a note$");
	Sandbox::new()
		.judged(noisy, &[])
		.status(0)
		.has(r"\AAC .*\n(note: .*\n)?1 passed, 0 failed\n\z");
	let wrong = sandbox.judged("echo 2 2 1", &["--input", "my.in"]);
	wrong.status(1).has("^Expected:\n +2 2 3$").has("^Turn by turn:").has("input is in my.in$");
	sandbox.shell(&wrong.find("again:\n(.*)")).status(1).has(r#"^WA .*my.in  token 3: found "1""#);
	sandbox.assert_tidy();
}

#[test]
fn each_of_several_inputs_is_judged() {
	let sandbox = Sandbox::empty();
	sandbox.program("a.in", "1 1 1\nW\n0\n");
	sandbox.program("b.in", INPUT);
	let ran = sandbox.judged("echo 2 2 3", &["--input", "a.in", "--input", "b.in"]);
	ran.status(1).has("^WA .* a.in ").has("^AC .* b.in$").has("^1 passed, 1 failed$");
}

#[test]
fn a_failing_input_from_a_pipe_is_saved() {
	let sandbox = Sandbox::empty();
	sandbox.program("my.in", INPUT);
	let check = "it*/scripts/check.sh cola --time-limit 600";
	for given in ["- < <(cat my.in)", "<(cat my.in)", "/dev/stdin < my.in"] {
		let ran = sandbox.shell(&format!("{check} --solver 'echo 2 2 1' --input {given}"));
		let saved = ran.status(1).find("^The whole input is in (.*)");
		sandbox.shell(&ran.find("again:\n(.*)")).status(1).has(r#"^WA .*token 3: found "1""#);
		assert_eq!(fs::read_to_string(&saved).unwrap(), INPUT);
		fs::remove_file(saved).unwrap();
	}
	sandbox.program("a.rs", "fn main() {}");
	let several = sandbox.shell(&format!("{check} a.rs a.rs --input - < my.in"));
	several.status(1).has_exactly(1, "^note: standard input came through a pipe.* is in .*input-");
}

#[test]
fn an_input_that_cannot_be_saved_stops_nothing() {
	let sandbox = Sandbox::empty();
	sandbox.program("no folder", "");
	sandbox.redirect("metadata", &TARGET, &sandbox.path("no folder"));
	sandbox.case("generated", "mixed 40 1 4042114127-95");
	sandbox.case("lenient/next.in", INPUT).case("lenient/next.out", "2 2 3");
	let unsaved = "^The input could not be saved: cannot write .*no folder";
	let ran = sandbox.judged("echo 2 2 3", &["--all"]);
	ran.status(1).has(unsaved).has("again:\n.*--case").has("^1 passed, 1 failed$");
	let stress = sandbox.run("stress", &["cola", "--solver", "true"]);
	sandbox.shell(&stress.status(1).has(unsaved).find("make it again:\n(.*)")).has("^[WE]$");
}

#[test]
fn a_large_input_does_not_count_towards_the_peak() {
	let sandbox = Sandbox::empty();
	let generate = quoted(example("monkeys-generate"));
	sandbox.shell(&format!("{generate} longest 200000 1 > my.in")).status(0);
	sandbox.run("check", &["monkeys", "--input", "my.in", "--memory-limit", "12"]).status(0);
}

#[test]
fn an_input_that_the_problem_does_not_allow_gets_no_verdict() {
	let sandbox = Sandbox::empty();
	sandbox.program("my.in", "3 3 2\nWEW\n2 2 2\n");
	fs::write(sandbox.path("long.in"), "W".repeat(33 << 20)).unwrap();
	sandbox.program("light.in", "1\nA\n0");
	for (line, message) in [
		("cola --input my.in", "my.in is invalid: no way of drinking"),
		("monkeys --input light.in", "light.in is invalid: weight 1 is"),
		("cola --input /dev/null", "N, M and K has 0 items"),
		("cola --input absent.in", "cannot read absent.in"),
		("cola --input tmp", "cannot read tmp"),
		("cola --input /dev/zero", "too large"),
		("cola --input long.in", "long.in is invalid: the input is too large, at over 32 MiB"),
		("--input my.in", "--input needs exactly one of"),
		("cola --input my.in --case sample", "cannot be used with"),
	] {
		let ran = sandbox.run("check", &line.split(' ').collect::<Vec<_>>());
		ran.status(2).has(message).has_exactly(0, "^(RE|WA) |passed");
	}
	sandbox.case("alone.in", INPUT).run("check", &["cola"]).status(2).has("--input");
}

#[test]
fn a_cached_input_is_used_only_while_it_is_whole_and_current() {
	let sandbox = Sandbox::empty();
	sandbox.redirect("metadata", &TARGET, &sandbox.path("the target"));
	sandbox.case("generated", "mixed 40 1 4042114127-95");
	let check = || sandbox.command("check", &["cola", "--solver", &planted("cola", "none")]);
	let cached = sandbox.path("the target/inputs/cola/mixed-40-1.in");
	let identity = || cached.metadata().map(|it| (it.ino(), it.modified().unwrap())).unwrap();

	let together = [(); 3].map(|()| check().stdout(Stdio::piped()).stderr(Stdio::piped()).spawn());
	for judge in together {
		Ran::from(judge.unwrap().wait_with_output().unwrap()).status(0);
	}
	let built = fs::read_to_string(sandbox.recording("build.arguments")).unwrap();
	assert!(
		built.contains("=cola-generate")
			&& !built.contains("mistake")
			&& !built.contains("--examples")
	);
	let first = identity();
	ran(&mut check()).status(0);
	sandbox.run("export", &["cola", "cases"]).status(0);
	sandbox.judged(&(planted("cola", "none") + "; echo x > /dev/stdin"), &[]).status(0);
	assert_eq!(identity(), first, "it was made again");

	let whole = fs::read_to_string(&cached).unwrap();
	let file = quoted(&cached);
	for damage in [
		format!("rm {file}"),
		format!("echo 40 > {file}"),
		format!("tr WE EW < cases/mixed-40-1.in > {file}"),
		"rm -r 'the target/inputs'".into(),
	] {
		sandbox.shell(&damage).status(0);
		ran(&mut check()).status(0);
		assert_eq!(fs::read_to_string(&cached).unwrap(), whole, "after {damage}");
	}

	let generator = example("cola-generate");
	sandbox.program("changed", &format!("#!/bin/sh\nexec {} mixed 40 2", quoted(&generator)));
	sandbox.redirect("build", &generator, &sandbox.path("changed"));
	ran(&mut check()).status(2).has("the reference gives");
}
