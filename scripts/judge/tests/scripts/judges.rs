//! `judges.sh`.

use std::fs;

use crate::sandbox::{INPUT, Sandbox, ran};

#[test]
fn it_needs_a_compiler() {
	let sandbox = Sandbox::new();
	let mut command = sandbox.command("judges", &[]);
	ran(command.env("RUSTC", "no-such-rustc")).status(2).has("cannot run the compiler");
}

#[test]
fn it_fails_a_bad_submission() {
	let sandbox = Sandbox::with_its_own_cola();
	sandbox.case("my case.in", INPUT).case("my case.out", "2 2 3\n");
	let submit = |source: &str, options: &[&str]| {
		fs::write(sandbox.root.join("cola/src/main.rs"), source).unwrap();
		ran(sandbox.command("judges", options).arg("cola"))
	};

	let wrong = "// caf\u{e9}\nfn main() { let unused = 1; }\n";
	submit(wrong, &[])
		.status(1)
		.has("^FAIL  cola, edition 2015")
		.has("^ +WA ")
		.has("^FAIL  cola is ASCII");
	assert!(
		sandbox.path("the target/release/cola").exists() && !sandbox.root.join("target").exists()
	);
	submit(wrong, &["--deny-warnings"]).status(1).has("error: unused variable");
	submit(&"\n".repeat(25_000), &[]).has("^ok    cola is ASCII and within 50000 bytes");
	submit(&"\n".repeat(25_001), &[]).has("^FAIL  cola is ASCII").has("50002 bytes with CRLF");
}
