//! Source files: how each language is built and run, and what goes wrong with them.

use std::fs;
use std::path::PathBuf;

use crate::sandbox::{INPUT, Ran, Sandbox, has_tool, ran};

/// Saves `source` in a folder of its own, and judges it on cola. Nothing may appear beside it.
fn judged(sandbox: &Sandbox, name: &str, source: &str, options: &[&str]) -> Ran {
	fs::create_dir(sandbox.path("mine")).unwrap();
	fs::write(sandbox.path("mine").join(name), source).unwrap();
	let ran = sandbox.run("check", &[&["cola", &format!("mine/{name}")], options].concat());
	fs::remove_file(sandbox.path("mine").join(name)).unwrap();
	fs::remove_dir(sandbox.path("mine")).unwrap();
	sandbox.assert_tidy();
	ran
}

#[test]
fn c_and_cpp_get_the_judges_flags() {
	if !has_tool("gcc") || !has_tool("g++") {
		return;
	}
	let sandbox = Sandbox::new();
	let source = "\u{feff}#include <math.h>\r\n#include <stdio.h>
		#if defined(ONLINE_JUDGE) && defined(__OPTIMIZE__)
		int main() { double n; scanf(\"%lf\", &n); printf(\"2 2 %.0f\", cbrt(n * 9)); }\n#endif\n";
	sandbox.case("next.in", INPUT).case("next.out", "2 2 3");
	for (name, compiler) in [("-it's mine.c", "gcc"), ("a.cpp", r"g\+\+")] {
		let ran = judged(&sandbox, name, source, &[]);
		ran.status(0).has_exactly(1, &format!("{compiler} -O2 ")).has("^2 passed, 0 failed$");
		judged(&sandbox, name, "int main() { return oops; }", &[])
			.status(1)
			.has("^CE .*mine/.*error: .*oops")
			.has_exactly(0, " as C")
			.has("^0 passed, 1 failed$");
	}
	sandbox.program(
		"over.c",
		"void *malloc(unsigned long);\nint main() { return ((char *)malloc(1))[1]; }",
	);
	sandbox.shell("gcc -fsanitize=address over.c").status(0);
	sandbox.judged("./a.out", &[]).status(1).has("^RE .*heap-buffer-overflow$");
}

#[test]
fn rust_may_use_proconio() {
	let sandbox = Sandbox::new();
	let source =
		"#[proconio::fastout] fn main() { proconio::input!(n: u8); println!(\"2 2 {}\", n); }";
	judged(&sandbox, "my try.2.rs", source, &[]).status(0).has("^1 passed");
	let crash = "fn main() { let at = std::env::args().count(); println!(\"{}\", vec![1][at]); }";
	judged(&sandbox, "a.rs", crash, &[]).status(1).has("^RE .*101: index out of bounds");
}

/// As it does when it is given a target.
#[test]
fn cargo_may_keep_proconios_macros_in_another_folder() {
	let sandbox = Sandbox::new();
	let built = sandbox.shell("cat .recordings/build");
	let library = PathBuf::from(built.find(r#""([^"]*/libproconio-\w+\.rlib)""#));
	let moved = sandbox.path(library.file_name().unwrap().to_str().unwrap());
	fs::copy(&library, &moved).unwrap();
	sandbox.redirect("build", &library, &moved);
	let source = "fn main() { proconio::input!(n: u8); println!(\"2 2 {n}\"); }";
	judged(&sandbox, "a.rs", source, &[]).status(0);
}

#[test]
fn a_file_gets_the_first_standard_that_builds_it() {
	let sandbox = Sandbox::new();
	let rust = "fn main() { if let Some(n) = Some(3) && n > 0 { print!(\"2 2 {n}\") } }";
	judged(&sandbox, "a.rs", rust, &[])
		.status(0)
		.has("--edition 2024")
		.has_exactly(0, "2021 |error");
	judged(&sandbox, "a.rs", WRONG, &[]).status(0).has("--edition 2021");
	// Under 2024 the first error would be that `gen` is a keyword.
	let neither = judged(&sandbox, "a.rs", "fn main() { let gen = oops; }", &[]);
	let both = "as Rust edition 2021, .*cannot find value `oops`.*; as Rust edition 2024, .*`gen`";
	neither.status(1).has("--edition 2021").has(&format!("^CE .*a.rs  {both}"));
	let constant = rust.replace("print!", "n = 3; print!");
	judged(&sandbox, "a.rs", &constant, &[])
		.has("--edition 2024")
		.has("^CE .*a.rs  as Rust edition 2024, .*cannot assign twice");

	if has_tool("g++") {
		let cpp = "#include <istream>\n#include <cstdio>
			void f(std::istream &in, char *s) { in >> (s + 1); } int main() { puts(\"2 2 3\"); }";
		sandbox.program("a.cpp", cpp);
		let mut command = sandbox.command("check", &["cola", "a.cpp"]);
		ran(&mut command).status(0).has(r"-std=gnu\+\+17").has_exactly(0, r"\+\+20|error");
		ran(command.env("CXX", "g++ -std=gnu++20")).status(1).has("^CE .*>>");
		let unfinished = judged(&sandbox, "a.cpp", &cpp.replace("\"); }", "\") }"), &[]);
		let both = r"as C\+\+17, .*expected .;. .*; as C\+\+20, .*>>";
		unfinished.has(r"-std=gnu\+\+17").has(&format!("^CE .*a.cpp  {both}"));
	}
}

#[test]
fn java_has_any_name_a_deep_stack_and_a_limited_heap() {
	if !has_tool("javac") {
		return;
	}
	let (sandbox, limit) = (Sandbox::new(), ["--memory-limit", "40"]);
	let class = |start: &str, body: &str| {
		format!(
			"{start} {{ static Object kept; static int f(int n) {{ return n == 0 ? 0 : f(n - 1) + 1; }}
			public static void main(String[] words) {{ {body}; System.out.println(\"2 2 3\"); }} }}"
		)
	};
	let start = "package a.b; /* public class No { */ class Helper { char c = '{'; }
		// public class Nor\n public final class Deep";
	let garbage = "f(200000); kept = new byte[30 << 20]; for (int i = 0; i < 200; i++) kept = new byte[1 << 20];
		try { kept = new byte[50 << 20]; } catch (Error error) { error.printStackTrace(); }";
	judged(&sandbox, "my try.java", &class(start, garbage), &limit).status(0);
	let hog = class("class Hog", "kept = new byte[50 << 20]");
	judged(&sandbox, "a.java", &hog, &limit)
		.status(1)
		.has("^MLE .*  Java's heap of 40 MiB had no room$");
	let ran = judged(&sandbox, "a.java", &class("public class Main", "f(-1)"), &[]);
	ran.status(1).has("^RE .*1: java.lang.StackOverflowError$");
	ran.has("^Standard error:\n.*StackOverflowError\n(.*\n)+ +\\.\\.\\.\n +at Main.f");
}

#[test]
fn node_has_a_deep_stack_and_a_pipe() {
	if !has_tool("node") {
		return;
	}
	let sandbox = Sandbox::new();
	let source = "const f = n => n ? f(n - 1) + 1 : 0; f(200000);
		for (const part of ['2 2', ' 3']) require('fs').writeFileSync('/dev/stdout', part);";
	judged(&sandbox, "a.js", source, &[]).status(0);
	let ran = judged(&sandbox, "a.js", "null.x", &[]);
	ran.status(1).has("^RE .*1: TypeError: ").has(" --max-semi-space-size=16 ");
}

#[test]
fn node_ignores_the_users_package_json() {
	if !has_tool("node") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.program("package.json", "");
	sandbox.program("a.js", "console.log('2 2 3')");
	sandbox.run("check", &["cola", "a.js"]).status(0);

	// Node would warn of a `package.json` that names no type.
	sandbox.program("tmp/package.json", "{}");
	sandbox.program("a.js", "import 'fs'; process.exit(3)");
	sandbox.run("check", &["cola", "a.js"]).status(1).has_exactly(0, "MODULE_TYPELESS");
}

/// Windows would take `./main` from the user's directory.
#[test]
fn a_built_file_is_started_by_its_whole_path() {
	let source =
		"fn main() { assert!(std::env::args().all(|it| it.starts_with('/'))); print!(\"2 2 3\") }";
	judged(&Sandbox::new(), "a.rs", source, &[]).status(0);
}

#[test]
fn python_is_a_source_file_unless_it_can_start_as_a_command() {
	if !has_tool("python3") {
		return;
	}
	let sandbox = Sandbox::new();
	let source = "import os\nopen('notes', 'w')\nprint(2, 2, 3 * ('ONLINE_JUDGE' in os.environ))";
	judged(&sandbox, "a.py", source, &[]).status(0);
	judged(&sandbox, "a.py", "[][1]", &[]).status(1).has("^RE .*IndexError: list index");

	sandbox.program("own.py", "#!/bin/sh\necho 2 2 3\n");
	sandbox.judged("./own.py", &[]).status(0).has_exactly(0, "python3");
	sandbox.judged("own.py", &[]).status(1).has("^CE ");
	assert!(!sandbox.path("notes").exists());
}

const WRONG: &str = "fn main() { println!(\"2 2 3\") }";

#[test]
fn every_script_takes_a_file_and_never_a_stale_build() {
	let sandbox = Sandbox::for_a_benchmark();
	sandbox.program("a b.rs", WRONG);
	for solver in ["a b.rs", "'./a b.rs'"] {
		sandbox.judged(solver, &[]).status(0);
	}
	let stress = sandbox.run("stress", &["cola", "a b.rs"]);
	let cause = stress.status(1).find("^WA .*  (token .*)");
	let again = sandbox.shell(&stress.find("again:\n(.* --input .*)"));
	assert_eq!(again.status(1).find("^WA .*  (token .*)"), cause);
	sandbox.run("bench", &["cola", "--rival", "a b.rs"]).status(1).has("^WA .*a b.rs");

	sandbox.program("a b.rs", &WRONG.replace('3', "4"));
	let again = sandbox.run("check", &["cola", "a b.rs"]).status(1).find("again:\n(.*)");
	sandbox.shell(&again).status(1).has("^WA .*found \"4\"");
	sandbox.program("a b.rs", "oops");
	sandbox.run("stress", &["cola", "--solver", "a b.rs"]).status(1).has("^CE ");
	sandbox.run("bench", &["cola", "--rival", "a b.rs"]).status(1).has("^CE ");
	let right = "it*/scripts/bench.sh cola --rounds 1 --rival \"$(echo it*/cola/src/main.rs)\"";
	sandbox.shell(right).status(0).has(r"main.rs` \| [0-9.]+ ms");
}

#[test]
fn what_cannot_be_built_at_all_is_status_2() {
	let sandbox = Sandbox::new();
	sandbox.program("mine.go", "package main\n");
	sandbox.program("mine.cpp", "int main() {}\n");
	for (line, message) in [
		("check cola absent.cpp", "cannot read absent.cpp"),
		("check cola mine.go", "mine.go.*--solver"),
		("check cola ./a.out", "a.out.*--solver"),
		("check mine.cpp", "exactly one of"),
		("check cola mine.cpp --solver cat", "not both"),
		("stress cola mine.cpp mine.cpp", "one file"),
	] {
		let words: Vec<_> = line.split(' ').collect();
		sandbox.run(words[0], &words[1..]).status(2).has(message);
	}
	let tools = "mkdir bin; ln -s $(type -P cargo rustc) bin";
	sandbox.shell_with_cargo(tools).status(0);
	let mut command = sandbox.command("check", &["cola", "mine.cpp"]);
	ran(command.env("PATH", sandbox.path("bin"))).status(2).has(r"cannot start g\+\+");
}
