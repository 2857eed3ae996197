//! `judges.sh`.

use std::fs;
use std::os::unix::fs::symlink;

use crate::sandbox::{Sandbox, TARGET, quoted, ran, repository};

#[test]
fn it_needs_a_compiler() {
	let sandbox = Sandbox::new();
	let mut command = sandbox.command("judges", &[]);
	ran(command.env("RUSTC", "no-such-rustc")).status(2).has("cannot run the compiler");
}

#[test]
fn it_fails_a_bad_submission() {
	let sandbox = Sandbox::new();
	fs::remove_file(sandbox.root.join("cola")).unwrap();
	sandbox.shell(&format!("cp -R {} it*", quoted(repository().join("cola")))).status(0);
	// This solver must not reach the shared target folder. A relative one is tested on the way.
	fs::create_dir(sandbox.path("the target")).unwrap();
	symlink(TARGET.join("judge"), sandbox.path("the target/judge")).unwrap();
	let submit = |source: &str, options: &[&str]| {
		fs::write(sandbox.root.join("cola/src/main.rs"), source).unwrap();
		ran(sandbox.command("judges", options).arg("cola").env("CARGO_TARGET_DIR", "the target"))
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
