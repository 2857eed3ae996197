//! Whether a test can run here. The judge's unit tests include this file too.

use std::env;
use std::io::{self, Write};
use std::process::Command;

/// A test that needs a missing tool says that it skips. `.ci/run` makes that a failure.
pub fn has_tool(tool: &str) -> bool {
	let is_found = Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success());
	if !is_found {
		assert!(env::var_os("SKIP_NOTHING").is_none(), "{tool} is missing");
		// `eprintln!` would show only if the test failed.
		let _ = writeln!(io::stderr(), "skipped: a test needs {tool}");
	}
	is_found
}
