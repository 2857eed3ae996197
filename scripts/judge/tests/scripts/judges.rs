//! `judges.sh`.

use std::fs;

use crate::sandbox::{Sandbox, quoted, ran};

#[test]
fn it_needs_a_compiler() {
	let sandbox = Sandbox::new();
	let mut command = sandbox.script("judges", &[]);
	ran(command.env("RUSTC", "no-such-rustc")).status(2).has("cannot run the compiler");
}

#[test]
fn it_fails_a_bad_submission() {
	// The cases run in a second project, so that no test waits for a build of the changed crate.
	let (sandbox, whole) = (Sandbox::empty(), Sandbox::new());
	sandbox.shell("cd it*; rm cola; mkdir -p cola/src").status(0);
	let check = format!("exec bash {} \"$@\"", quoted(whole.root.join("scripts/check.sh")));
	fs::write(sandbox.root.join("scripts/check.sh"), check).unwrap();
	sandbox.program(
		"only-2015",
		"#!/bin/sh\ncase $* in *edition\\ 2018* | *edition\\ 202*) exit 1; esac; exec rustc \"$@\"",
	);
	let submit = |source: &str, options: &[&str]| {
		fs::write(sandbox.root.join("cola/src/main.rs"), source).unwrap();
		ran(sandbox.script("judges", options).arg("cola").env("RUSTC", "./only-2015"))
	};

	let wrong = "// caf\u{e9}\nfn main() { let unused = 1; }\n";
	submit(wrong, &[])
		.status(1)
		.has("^FAIL  cola, edition 2015")
		.has("^ +WA ")
		.has("^FAIL  cola is ASCII")
		.has("^This compiler does not know edition 2024");
	submit(wrong, &["--deny-warnings"]).status(1).has("error: unused variable");
	submit(&"\n".repeat(25_000), &[]).has("^ok    cola is ASCII and within 50000 bytes");
	submit(&"\n".repeat(25_001), &[]).has("^FAIL  cola is ASCII").has("50002 bytes with CRLF");
}
