//! The limits that hold when no option gives one.

use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox, has_tool};

/// A solver that takes this much memory, and then gives the answer of the usual case.
fn taking(mebibytes: u64) -> String {
	format!("dd if=/dev/zero of=/dev/null bs={} count=1; echo 2 2 3", mebibytes << 20)
}

/// With two lenient cases. A count on the first line of `large` is more than the statement allows.
fn with_two_sizes() -> Sandbox {
	let sandbox = Sandbox::new();
	sandbox.pair("cola/lenient/small", "3 3 2\r\n", "2 2 3");
	sandbox.pair("cola/lenient/large", "3 1001 2\n", "2 2 3");
	sandbox
}

#[test]
fn the_time_is_the_statements_unless_the_input_is_larger_than_it_allows() {
	let sandbox = with_two_sizes();
	let rows: [(&str, &[&str], &str); 4] = [
		("stress", &[], "1 s"),
		("check", &[], "1 s"),
		("check", &["--all", "--case", "small"], "1 s"),
		("check", &["--all", "--case", "large"], "3 s"),
	];
	let judges = rows.map(|(script, options, limit)| {
		let mut command = sandbox.without_options(script);
		command.args(["cola", "--solver", "sleep 600"]).args(options);
		(command.stdout(Stdio::piped()).spawn().unwrap(), limit)
	});
	for (judge, limit) in judges {
		let ran = Ran::from(judge.wait_with_output().unwrap());
		ran.status(1).has(&format!("^TLE .*stopped after {limit}")).has_exactly(0, "-limit");
	}
}

#[test]
fn the_memory_is_the_statements_unless_the_input_is_larger_than_it_allows() {
	let sandbox = with_two_sizes();
	let ran = sandbox.judged(&taking(130), &["--all"]);
	ran.has_exactly(2, "^MLE .*over 128 MiB$").has("^AC .*large$").has_exactly(0, "--memory-limit");
	sandbox.run("stress", &["cola", "--solver", &taking(130)]).status(1).has("^MLE ");
	sandbox.judged(&taking(130), &["--memory-limit", "140"]).status(0).has_exactly(0, "^note");
}

/// Java's command shows the limit, which would take seconds to fill.
#[test]
fn debug_and_the_benchmark_allow_2_gib() {
	if !has_tool("javac") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.program("A.java", "class A {}");
	sandbox.run("bench", &["cola", "--rival", "A.java"]).has(" -Xmx2048m ");
	sandbox.run("check", &["cola", "A.java", "--debug"]).has(" -Xmx2048m ");
}

#[test]
fn an_mle_offers_debug_where_that_names_the_line() {
	if !["gcc", "javac", "node", "python3"].into_iter().all(has_tool) {
		return;
	}
	let sandbox = Sandbox::new();
	let with_an_mle = |name, source| {
		sandbox.program(name, source);
		let ran = sandbox.run("check", &["cola", name, "--memory-limit", "40"]);
		ran.status(1).has("^MLE ");
		ran
	};
	let c = "\nint f(volatile int n) { return f(n + 1) + n; }\nint main() { return f(0); }";
	let java = "class A { public static void main(String[] w) {\nw = new String[1 << 26]; } }";
	let python = "import time\nqueue = ' ' * (60 << 20); time.sleep(9)";
	for (name, source, cause) in [
		("a.c", c, "over 40 MiB"),
		("A.java", java, "Java's heap of 40 MiB had no room"),
		("a.py", python, "over 40 MiB"),
	] {
		let offer = with_an_mle(name, source).find("the memory, and its line:\n(.*)");
		sandbox.shell(&offer).status(1).has(&format!(r"^MLE .*  {cause}, at {name}:2\b"));
	}
	let rust = "fn main() { std::hint::black_box(vec![1_u8; 60 << 20]); }";
	for (name, source) in [("a.js", "Buffer.alloc(60 << 20, 1)"), ("a.rs", rust)] {
		with_an_mle(name, source).has_exactly(0, "--debug");
	}
}
