//! What a compiler or a language has to say, on a verdict's line and in the report.

use crate::sandbox::{Sandbox, has_tool};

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

/// The tables in `cause.rs` and `diagnostics.rs` have the other messages.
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
		("a.rs", "fn main() {\noops }", r"^CE .*, at a\.rs:2:1$"),
		("a.py", "\ndef", r"^CE .*SyntaxError.*, at a\.py:2$"),
		("a.js", "\n1 +* 2", r"^CE .*SyntaxError.*, at a\.js:2$"),
		("A.java", thread, &format!("{nothing}; after java.lang.IllegalStateException: oops$")),
		("a.py", "import sys\nprint('a note', file=sys.stderr)", &format!("{nothing}$")),
	] {
		sandbox.program(name, source);
		sandbox.run("check", &["cola", name]).status(1).has(line).has_exactly(0, r"\\t|judge\.");
	}
}
