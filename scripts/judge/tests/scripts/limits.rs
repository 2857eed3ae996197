//! The limits that hold when no option gives one.

use crate::sandbox::{Ran, Sandbox, has_tool, planted, ran};

/// A right solver of cola that first takes this much memory.
fn taking(mebibytes: u64) -> String {
	let fill = format!("dd if=/dev/zero of=/dev/null bs={} count=1", mebibytes << 20);
	format!("{fill}; {}", planted("cola", "none"))
}

fn endless(sandbox: &Sandbox, script: &str, options: &[&str]) -> Ran {
	ran(sandbox.without_options(script).args(["cola", "--solver", "sleep 600"]).args(options))
}

#[test]
fn they_are_the_statements() {
	let sandbox = Sandbox::new();
	for script in ["check", "stress"] {
		let late = endless(&sandbox, script, &[]);
		late.status(1).has("^TLE .*stopped after 1 s").has_exactly(0, "-limit");
		let large = sandbox.run(script, &["cola", "--solver", &taking(130)]);
		large.status(1).has("^MLE .*over 128 MiB$").has_exactly(0, "--memory-limit");
	}
	sandbox.judged(&taking(130), &["--memory-limit", "140"]).status(0).has_exactly(0, "^note");
	let monkeys = Sandbox::with_three_sizes();
	let ran = monkeys.run("check", &["monkeys", "--solver", &taking(260), "--fail-fast"]);
	ran.status(1).has("^MLE .*over 256 MiB");
}

#[test]
fn an_input_that_is_larger_than_the_statement_allows_gets_more() {
	let sandbox = Sandbox::real();
	let larger = ["--all", "--case", "lenient/mixed-3000"];
	endless(&sandbox, "check", &larger).status(1).has("^TLE .*stopped after 3 s");
	sandbox.judged(&taking(130), &larger).status(0);
	sandbox.judged(&taking(130), &["--all", "--case", "crlf"]).status(1).has("^MLE ");

	let sandbox = Sandbox::empty();
	sandbox.pair("uno-cards/lenient/long", "2 200001\n", "1");
	let solver = taking(260) + "; echo 1";
	sandbox.run("check", &["uno-cards", "--all", "--solver", &solver]).status(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_rival_may_not_take_all_memory() {
	let rival = "dd if=/dev/zero of=/dev/null bs=2100M iflag=fullblock";
	Sandbox::new().run("bench", &["cola", "--rival", rival]).status(1).has("^MLE .*over 2048 MiB");
}

#[test]
fn an_mle_offers_debug_which_names_the_line() {
	if !["gcc", "javac", "node", "python3"].into_iter().all(has_tool) {
		return;
	}
	let sandbox = Sandbox::new();
	let c = "int f(volatile int n) {\n\n return f(n + 1) + n; } int main() { return f(0); }";
	for (name, source, line) in [
		("a.c", c, r"^RE .*  a\.c:[13]\b.*stack-overflow"),
		("a.js", "\nconst f = n => f(n + 1) + 1; f(0)", r"^RE .*  a\.js:2\b.*RangeError"),
	] {
		sandbox.program(name, source);
		let ran = sandbox.run("check", &["cola", name]);
		sandbox.shell(&ran.has("^MLE ").find("and its line:\n(.*)")).status(1).has(line);
	}
	let java =
		"class A { public static void main(String[] words) {\nwords = new String[1 << 26]; } }";
	let python = "queue = []\nwhile True: queue.append(' ' * len(queue))";
	for (name, source) in [("A.java", java), ("a.py", python)] {
		sandbox.program(name, source);
		let ran = sandbox.run("check", &["cola", name, "--debug", "--memory-limit", "40"]);
		ran.status(1).has(&format!("^MLE .*over 40 MiB, at {name}:2$"));
	}
}
