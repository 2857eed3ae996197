//! A verdict must not depend on chance, on the user's shell or on an earlier case.

use std::fs;

use crate::sandbox::{INPUT, Sandbox, has_tool, ran};

#[test]
fn node_loses_no_output_to_a_hasty_exit() {
	if !has_tool("node") {
		return;
	}
	let sandbox = Sandbox::new();
	// Without the judge's help, this much is cut in every run.
	sandbox.program("a.js", "console.log(' '.repeat(2e7), '2 2 3'); process.exit()");
	sandbox.run("check", &["cola", "a.js"]).status(0);
	sandbox.judged("node a.js", &[]).status(0);

	fs::create_dir(sandbox.path("a \"tmp\"")).unwrap();
	let mut command = sandbox.command("check", &["cola", "--solver", "node -p process.title"]);
	command.env("NODE_OPTIONS", "--title=\"2 2 3\"").env("TMPDIR", "a \"tmp\"");
	ran(&mut command).status(0);
}

#[test]
fn a_source_file_inherits_no_setting_and_a_command_all() {
	if !["gcc", "g++", "javac", "node", "python3"].into_iter().all(has_tool) {
		return;
	}
	let sandbox = Sandbox::new();
	let settings = [
		("LOCAL", "1"),
		("MALLOC_PERTURB_", "1"),
		("RUST_MIN_STACK", "20000"),
		("JAVA_TOOL_OPTIONS", "-Duser.language=de"),
		("PYTHONUNBUFFERED", "1"),
		("FORCE_COLOR", "1"),
		("NODE_OPTIONS", "--no-such-option"),
	];
	let c = "#include <stdio.h>\n#include <stdlib.h>\nint main() {
		if (!getenv(\"LOCAL\") && !*(volatile char *)malloc(99999)) puts(\"2 2 3\"); }";
	let sources = [
		("a.c", c),
		("a.cpp", c),
		(
			"a.rs",
			"fn main() { std::thread::spawn(|| { std::hint::black_box([1_u8; 99999]); }).join().unwrap();
			println!(\"2 2 3\") }",
		),
		(
			"A.java",
			"class A { public static void main(String[] words) {
			System.out.print(String.format(\"2 %.1f\", 2.3).replace('.', ' ')); } }",
		),
		("a.py", "import sys\nif not sys.stdout.write_through: print(2, 2, 3)"),
		("heapq.py", "import sys\nif sys.version_info >= (3, 11): import heapq\nprint(2, 2, 3)"),
		("a.js", "console.log(2, 2, 3)"),
	];
	for (name, source) in sources {
		sandbox.program(name, source);
		ran(sandbox.command("check", &["cola", name]).envs(settings)).status(0);
	}
	let mut command = sandbox.command("check", &["cola", "--solver", "echo 2 2 $((LOCAL + 2))"]);
	ran(command.envs(settings)).status(0);
}

#[test]
fn a_source_files_stack_follows_the_system_and_not_the_shell() {
	if !has_tool("node") {
		return;
	}
	let sandbox = Sandbox::new();
	let limits = "--time-limit 600 --memory-limit 2048";
	let under = |limit: &str, file: &str| {
		sandbox.shell(&format!("ulimit {limit}; it*/scripts/check.sh cola {limits} {file}"))
	};
	sandbox.program("endless.js", "const f = n => f(n + 1) + 1; f(0)");
	for limit in ["-Ss 8000", "-Ss 8000; ulimit -Hs 65520", "-s 8000"] {
		under(limit, "endless.js").status(1).has("^RE .*RangeError: Maximum call stack");
	}
	if sandbox.shell("ulimit -Hs").count("unlimited") == 1 {
		let source = "require('child_process').execSync('ulimit -s', { stdio: 'inherit' })";
		sandbox.program("limit.js", source);
		under("-s unlimited", "limit.js").status(1).has("found \"262144\"");
	}
}

#[test]
fn each_case_starts_in_a_new_folder() {
	if !has_tool("python3") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.case("next.in", INPUT).case("next.out", "2 2 3");
	let source = "import os, tempfile
open('here', 'x')
open(os.path.dirname(os.path.abspath(__file__)) + '/beside', 'x')
open(tempfile.gettempdir() + '/temporary', 'x')
open(__file__, 'w')
print(2, 2, 3)";
	sandbox.program("a.py", source);
	sandbox.run("check", &["cola", "a.py"]).status(0).has("^2 passed");
	sandbox.assert_tidy();
}

#[test]
fn a_verdict_names_the_file_that_got_the_answer() {
	let sandbox = Sandbox::new();
	let with_ending = |ending: &str| {
		let start = "std::fs::write(\"output.txt\", \"2 2 3\").unwrap()";
		sandbox.program("a.rs", &format!("fn main() {{ {start}; {ending} }}"));
		sandbox.run("check", &["cola", "a.rs"])
	};
	with_ending("").status(1).has("^WA .*printed nothing, but wrote the file output.txt$");
	with_ending("panic!()").status(1).has("^RE .*wrote the file output.txt$");
	with_ending("print!(\"1\")").status(1).has_exactly(0, "output.txt");
	sandbox.program("a.rs", "fn main() {}");
	sandbox.run("check", &["cola", "a.rs"]).status(1).has_exactly(0, "wrote");
}
