//! Our solvers are built from the text that the checkout has now, and no build takes a program away.

use std::fs;
use std::process::{Command, Stdio};

use crate::sandbox::{INPUT, Ran, Sandbox, planted, ran, repository, with_cargo};

/// A workspace whose one crate is quick to build. Every input has the answer `2 2 3`.
fn tiny_workspace() -> Sandbox {
	let sandbox = Sandbox::new();
	let manifest = fs::read_to_string(repository().join("cola/Cargo.toml")).unwrap();
	let settings = &manifest[manifest.find("[package.metadata").unwrap()..];
	let settings = settings.split("[[test]]").next().unwrap();
	sandbox.program("manifest", &format!("[package]\nname = 'cola'\nedition = '2021'\n{settings}"));
	let script = r#"cd it*; rm cola Cargo.lock; mkdir -p cola/{src,examples}
		mv ../manifest cola/Cargo.toml
		printf '[workspace]\nmembers = ["cola"]\nresolver = "2"' > Cargo.toml
		cd cola/examples
		echo 'fn main() { print!("plain strict") }' > cola-generate.rs
		echo 'fn main() { std::process::exit(42) }' | tee cola-validate.rs > cola-explain.rs
		echo 'fn main() { print!("2 2 3") }' | tee cola-reference.rs mine.rs > ../src/main.rs"#;
	sandbox.shell(script).status(0);
	sandbox
}

/// With the real cargo, and a target folder of the sandbox's own.
fn script(sandbox: &Sandbox, name: &str, options: &[&str]) -> Command {
	let mut command = sandbox.command(name, options);
	with_cargo(&mut command).env("CARGO_TARGET_DIR", "target");
	command
}

fn in_sources(sandbox: &Sandbox, commands: &str) -> Ran {
	sandbox.shell_with_cargo(&format!(
		"set -e; export CARGO_TARGET_DIR=$PWD/target; cd it*/cola/src; {commands}"
	))
}

const KEEP_A_WRONG_ONE: &str =
	r#"echo 'fn main() { print!("1") }' > main.rs.new; touch -t 200001010000 main.rs.new"#;
const MOVE_IT_IN: &str = "mv main.rs main.old; mv main.rs.new main.rs";

#[test]
fn neither_a_rename_nor_the_users_own_build_hides_the_text() {
	let sandbox = tiny_workspace();
	let check = || ran(&mut script(&sandbox, "check", &[]));
	in_sources(&sandbox, KEEP_A_WRONG_ONE).status(0);
	check().status(0).has("Compiling cola");
	check().status(0).has_exactly(0, "Compiling");

	in_sources(&sandbox, &format!("cargo build --release; {MOVE_IT_IN}")).status(0);
	check().status(1).has("^WA .*found \"1\"").has_exactly(1, "Compiling");
	in_sources(&sandbox, "cargo build --release; mv main.old main.rs").status(0);
	check().status(0);
}

#[test]
fn a_build_target_does_not_hide_the_text() {
	let sandbox = tiny_workspace();
	let host = sandbox.shell("rustc -vV").find("^host: (.*)");
	let check = || ran(script(&sandbox, "check", &[]).env("CARGO_BUILD_TARGET", &host));
	check().status(0);
	in_sources(&sandbox, &format!("{KEEP_A_WRONG_ONE}; {MOVE_IT_IN}")).status(0);
	check().status(1).has("^WA .*found \"1\"");
}

#[test]
fn a_solver_that_does_not_build_stops_only_what_uses_it() {
	let sandbox = Sandbox::new();
	// The recorded cargo then fails to build a solver.
	fs::remove_file(sandbox.recording("rustc")).unwrap();
	sandbox.program("my.in", INPUT);
	let right = planted("cola", "none");
	sandbox.judged(&right, &[]).status(0);
	sandbox.judged(&right, &["--input", "my.in"]).status(0);
	sandbox
		.run("stress", &["cola", "--solver", &right, "--max-size", "1", "--rounds", "1"])
		.status(0);
	sandbox.run("export", &["cola", "cases"]).status(0);

	for name in ["check", "stress", "bench"] {
		sandbox.run(name, &["cola"]).status(2).has("the build failed");
	}
	sandbox.run("export", &["cola", "package", "--package"]).status(2).has("the build failed");
	assert!(!sandbox.path("package").exists());
}

#[test]
fn a_build_deletes_no_program_of_the_user_or_of_another_script() {
	let sandbox = tiny_workspace();
	let start = |name, options: &[&str]| {
		let mut command = script(&sandbox, name, options);
		command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
	};
	let one_round = ["cola", "--rounds", "1", "--max-size", "3"];
	in_sources(&sandbox, "cargo build --release --example mine").status(0);
	let users = ["cola", "--solver", "target/release/examples/mine"];
	for judge in [start("check", &users), start("stress", &one_round)] {
		Ran::from(judge.wait_with_output().unwrap()).status(0);
	}

	// This solver holds a stress test up until the next script's build is over.
	let waiting = r#"fn main() { std::fs::write("pid", std::process::id().to_string()).unwrap();
		while std::fs::metadata("go").is_err() { std::thread::sleep(std::time::Duration::from_millis(9)) }
		print!("2 2 3") }"#;
	let main = sandbox.root.join("cola/src/main.rs");
	fs::write(&main, waiting).unwrap();
	let stress = start("stress", &one_round);
	sandbox.noted();
	let examples = || sandbox.shell("ls -i target/release/examples").text;
	let before = examples();
	fs::write(&main, r#"fn main() { println!("2 2 3") }"#).unwrap();
	let check = ran(&mut script(&sandbox, "check", &[]));
	sandbox.shell("touch go").status(0);
	check.status(0).has_exactly(1, "Compiling");
	Ran::from(stress.wait_with_output().unwrap()).status(0).has("^3 passed");
	assert_eq!(examples(), before, "an edit of the solver built the examples again");
}
