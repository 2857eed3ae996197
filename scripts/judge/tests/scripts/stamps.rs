//! Our solvers are built from the text that the checkout has now, whatever cargo makes of its dates.

use std::fs;

use crate::sandbox::{Ran, Sandbox, path_with, quoted, ran, repository};

/// A workspace whose one crate is quick to build. Its solver prints the text of `src/answer`.
fn tiny_workspace() -> Sandbox {
	let sandbox = Sandbox::new();
	let manifest = fs::read_to_string(repository().join("cola/Cargo.toml")).unwrap();
	let settings = &manifest[manifest.find("[package.metadata").unwrap()..];
	let settings = settings.split("[[test]]").next().unwrap();
	sandbox.program("manifest", &format!("[package]\nname = 'cola'\nedition = '2021'\n{settings}"));
	let script = r#"cd it*; rm cola Cargo.lock; mkdir -p cola/{src,examples}
		mv ../manifest cola/Cargo.toml
		printf '[workspace]\nmembers = ["cola"]\nresolver = "2"' > Cargo.toml
		echo 'fn main() { print!(include_str!("answer")) }' > cola/src/main.rs
		echo 2 2 3 > cola/src/answer
		for role in generate reference validate explain; do
			echo 'fn main() { std::process::exit(42) }' > cola/examples/cola-$role.rs
		done
		touch -t 200001010000 cola/*/*"#;
	sandbox.shell(script).status(0);
	sandbox
}

/// With the real cargo, and a target folder of the sandbox's own.
fn check(sandbox: &Sandbox) -> Ran {
	let mut command = sandbox.command("check", &[]);
	ran(command.env("PATH", std::env::var("PATH").unwrap()).env("CARGO_TARGET_DIR", "target"))
}

/// A shell command that changes the answer, as `mv` from an older file would.
fn backdated(answer: &str) -> String {
	format!("echo {answer} | tee it*/cola/src/answer; touch -t 200001010000 it*/cola/src/answer")
}

#[test]
fn neither_an_old_date_nor_another_build_hides_the_text() {
	let sandbox = tiny_workspace();
	check(&sandbox).status(0).has("Compiling cola");
	check(&sandbox).status(0).has_exactly(0, "Compiling");

	sandbox.shell(&backdated("1")).status(0);
	check(&sandbox).status(1).has("^WA .*found \"1\"").has_exactly(1, "Compiling");

	// The sources then fit the stamp again, and the program does not.
	let by_hand = "echo 2 2 3 | tee it*/cola/src/answer; cd it*; cargo build --release --target-dir ../target";
	sandbox.shell(by_hand).status(0).has("Compiling cola");
	sandbox.shell(&backdated("1")).status(0);
	check(&sandbox).status(1).has("^WA .*found \"1\"");
}

#[test]
fn an_edit_during_a_build_is_not_taken_for_the_text_before_it() {
	let sandbox = tiny_workspace();
	sandbox.shell("mkdir bin").status(0);
	let cargo = quoted(env!("CARGO"));
	let edit = backdated("1");
	sandbox.program(
		"bin/cargo",
		&format!("#!/bin/sh\n[ $1 != build ] || {{ {edit}; }}\nexec {cargo} \"$@\""),
	);
	let mut command = sandbox.command("check", &[]);
	command.env("PATH", path_with(&sandbox.path("bin"))).env("CARGO_TARGET_DIR", "target");
	ran(&mut command).status(1).has("^WA ");

	sandbox.shell(&backdated("2 2 3")).status(0);
	check(&sandbox).status(0);
}
