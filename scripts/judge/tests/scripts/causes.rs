//! From a failure to the faulty line: `--debug`, warnings, and the cause on a verdict's line.

use crate::sandbox::{Sandbox, has_tool, ran};

/// Its sixth line is `body`, and by then `n` is 3.
fn cpp(body: &str) -> String {
	format!(
		"#include <cstdio>\n#include <numeric>\n#include <vector>\nint global[3];\n\
		int main() {{ int n; scanf(\"%d\", &n);\n{body};\n}}"
	)
}

#[test]
fn debug_names_the_line_in_c_and_cpp() {
	if !has_tool("gcc") || !has_tool("g++") {
		return;
	}
	let sandbox = Sandbox::new();
	for (body, fault) in [
		("return n + 2147483647", "runtime error: signed integer overflow"),
		("return global[n]", "runtime error: index 3 out of bounds"),
		("int local[3] = {}; return local[n]", "runtime error: index 3 out of bounds"),
		("return (global + 1)[n]", "(AddressSanitizer: global-buffer-overflow|runtime error)"),
		("std::vector<int> v(n); v.reserve(9); return v[n]", "index out of bounds$"),
		("return std::vector<int>(n).at(n)", "what"),
		("return 1 / (n - 3)", "runtime error: division by zero"),
		(
			"std::vector<int> v(n, 1 << 30); return std::accumulate(v.begin(), v.end(), 0)",
			"runtime error: signed integer overflow",
		),
	] {
		sandbox.program("my try.cpp", &cpp(body));
		let ran = sandbox.run("check", &["cola", "my try.cpp", "--debug"]);
		ran.status(1).has(&format!(r"^RE .*my case  my try\.cpp:6(:\d+)?: {fault}"));
		ran.has("again:\n.* --debug ").has_exactly(0, "and its line");
	}
	sandbox.program("a.c", "int main(int count, char **words) {\nreturn count + 2147483647; }");
	let stress = sandbox.run("stress", &["cola", "a.c", "--debug"]);
	stress.status(1).has(r"^RE .*  a\.c:2:\d+: runtime error: signed integer overflow");
}

#[test]
fn debug_names_the_line_in_rust_and_java() {
	let sandbox = Sandbox::new();
	// The second fails inside the library, which has a file of the same name.
	for (body, fault) in [
		("n - 4", "attempt to subtract with overflow"),
		("[n, u32::MAX].iter().sum::<u32>()", "attempt to add with overflow"),
		("debug_assert!(n > 3)", "assertion failed"),
	] {
		let source =
			format!("fn main() {{ proconio::input!(n: u32);\nprint!(\"{{:?}}\", {body}) }}");
		sandbox.program("accum.rs", &source);
		let ran = sandbox.run("check", &["cola", "accum.rs", "--debug"]);
		ran.status(1).has(&format!(r"^RE .*  accum\.rs:2:\d+: {fault}"));
	}
	if has_tool("javac") {
		let source = "class Main { public static void main(String[] words) {
			assert false; System.out.print(\"2 2 3\"); } }";
		sandbox.program("a.java", source);
		sandbox.run("check", &["cola", "a.java"]).status(0);
		let ran = sandbox.run("check", &["cola", "a.java", "--debug"]);
		ran.status(1).has(r"^RE .*  a\.java:2: java.lang.AssertionError$");
	}
}

#[test]
fn debug_passes_a_leak_and_gives_no_score_or_note() {
	if !has_tool("g++") {
		return;
	}
	let sandbox = Sandbox::with_three_sizes();
	let body = "volatile char *leak = new char[300 << 20];
		for (int at = 0; at < 300 << 20; at += 4096) leak[at] = 1;
		while (n--) printf(\"A \")";
	sandbox.program("a.cpp", &cpp(body));
	sandbox.run("check", &["monkeys", "a.cpp"]).status(0).has("^score: 100").has("memory limit");
	let ran = sandbox.run("check", &["monkeys", "a.cpp", "--debug"]);
	ran.status(0).has("^3 passed").has_exactly(0, "^(score|set |note)");
}

#[test]
fn debug_has_a_longer_time_limit() {
	let sandbox = Sandbox::new();
	let nap = "std::thread::sleep(std::time::Duration::from_millis(3100))";
	sandbox.program("a.rs", &format!("fn main() {{ {nap}; print!(\"2 2 3\") }}"));
	sandbox.shell("it*/scripts/check.sh cola a.rs --debug").status(0);
	sandbox
		.run("check", &["cola", "a.rs", "--debug", "--time-limit", "0.1"])
		.status(1)
		.has("^TLE ");
}

#[test]
fn a_failure_offers_debug_where_it_can_help() {
	let sandbox = Sandbox::new();
	sandbox.program("a.rs", "fn main() { print!(\"{}\", std::env::args().count() - 2) }");
	for script in ["check", "stress"] {
		let ran = sandbox.run(script, &["cola", "a.rs", "--memory-limit", "20"]);
		let offer = ran.status(1).has("^WA ").find("and its line:\n(.*)");
		sandbox.shell(&offer).status(1).has(r"^RE .*  a\.rs:1:\d+: attempt to subtract");
	}
	sandbox.judged("echo 1", &[]).status(1).has_exactly(0, "--debug");
	sandbox.judged("echo 1", &["--debug"]).status(2).has("--debug needs a source file");
	sandbox.run("stress", &["cola", "--debug"]).status(2).has("--debug needs a source file");
}

#[test]
fn missing_sanitizers_are_no_fault_of_the_source() {
	if !has_tool("gcc") {
		return;
	}
	let sandbox = Sandbox::new();
	let without = "case $* in *-fsanitize*) exec gcc \"$@\" -lno-asan;; *) exec gcc \"$@\";; esac";
	sandbox.program("cc", &format!("#!/bin/sh\n{without}"));
	sandbox.program("a.c", "int main() {}");
	let ran = ran(sandbox.command("check", &["cola", "a.c", "--debug"]).env("CC", "./cc"));
	ran.status(2).has("sanitizers, which are not installed: .*no-asan").has_exactly(0, "^CE ");
}

#[test]
fn warnings_are_shown_briefly_and_only_after_a_failure() {
	let sandbox = Sandbox::new();
	let unused = (0..9).map(|at| format!("let v{at} = 1;\n")).collect::<String>();
	let with_answer = |answer: &str| {
		sandbox.program("a.rs", &format!("fn main() {{\n{unused}print!(\"{answer}\") }}"));
		sandbox.run("check", &["cola", "a.rs"])
	};
	with_answer("2 2 3").status(0).has_exactly(0, "warning");
	let ran = with_answer("1");
	ran.has("warnings:\n.*`v0`, at a.rs:2:5$").has_exactly(5, "warning: ").has("and 4 more$");

	if has_tool("gcc") && has_tool("g++") {
		for name in ["a.c", "a.cpp"] {
			sandbox.program(name, "int f(int n) { if (n > 9) return 1;\n}\nint main() { f(1); }");
			let ran = sandbox.run("check", &["cola", name]);
			ran.status(1).has(&format!(r"^ +{name}:2:\d+: warning: .*Wreturn-type"));
		}
	}
}

#[test]
fn a_line_names_the_cause() {
	if !["g++", "javac", "node", "python3"].into_iter().all(has_tool) {
		return;
	}
	let sandbox = Sandbox::new();
	let thread = "class A { public static void main(String[] w) {
		new Thread(() -> { throw new IllegalStateException(\"oops\"); }).start(); } }";
	let nothing = "^WA .*found nothing, expected \"2\"";
	for (name, source, line) in [
		("a.cpp", "int f(); int main() { return f(); }", r"^CE .*undefined reference to .f\(\)"),
		("a.cpp", "char *s = \"error: no\";\nint t = oops;", r"^CE .*a\.cpp:2:\d+: error: .*oops"),
		("a.rs", "fn main() {\noops }", r"^CE .*, at a\.rs:2:1$"),
		("a.py", "\ndef", r"^CE .*SyntaxError.*, at a\.py:2$"),
		("a.js", "\n1 +* 2", r"^CE .*SyntaxError.*, at a\.js:2$"),
		("A.java", "class A {}", "^RE .*there is no main method"),
		("A.java", thread, &format!("{nothing}; after java.lang.IllegalStateException: oops$")),
		(
			"a.py",
			"import threading\nthreading.Thread(target=lambda: [][1]).start()",
			&format!("{nothing}; after IndexError: list index out of range$"),
		),
		("a.py", "import sys\nprint('a note', file=sys.stderr)", &format!("{nothing}$")),
	] {
		sandbox.program(name, source);
		sandbox.run("check", &["cola", name]).status(1).has(line);
	}
}
