//! What builds and runs by hand in the user's folder must do so in the judge.

use std::fs;
use std::path::Path;

use crate::sandbox::{INPUT, Sandbox, has_tool, path_with, quoted, ran};

#[test]
fn what_finds_libraries_is_kept_and_may_be_relative() {
	if !["gcc", "g++", "node", "python3"].into_iter().all(has_tool) {
		return;
	}
	let sandbox = Sandbox::new();
	fs::create_dir(sandbox.path("lib")).unwrap();
	sandbox.program("lib/answer.h", "#define ANSWER \"2 2 3\"");
	sandbox.program("lib/answer.py", "print(2, 2, 3)");
	sandbox.program("lib/answer.js", "console.log('2 2 3')");
	let c = "#include <stdio.h>\n#include <answer.h>\nint main() { puts(ANSWER); }";
	for (name, source, variable) in [
		("a.c", c, "C_INCLUDE_PATH"),
		("a.cpp", c, "CPATH"),
		("a.py", "import answer", "PYTHONPATH"),
		("a.js", "require('answer')", "NODE_PATH"),
	] {
		sandbox.program(name, source);
		ran(sandbox.command("check", &["cola", name]).env(variable, "absent:lib")).status(0);
	}
	let in_a_virtual_environment = "python3 -m venv --without-pip own && . own/bin/activate &&
		cp lib/answer.py own/lib/*/site-packages && it*/scripts/check.sh cola a.py --time-limit 600";
	sandbox.shell(in_a_virtual_environment).status(0);
	sandbox.shell("PATH=own/bin:$PATH it*/scripts/check.sh cola a.py --time-limit 600").status(0);
}

#[test]
fn cc_and_cxx_choose_the_compiler() {
	if !has_tool("gcc") || !has_tool("g++") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.program("wrap", "#!/bin/sh\nexec \"$@\" -DLAST=3");
	for (name, variable, compiler) in [("a.c", "CC", "./wrap gcc"), ("a.cpp", "CXX", "./wrap g++")]
	{
		sandbox.program(name, "#include <stdio.h>\nint main() { printf(\"2 2 %d\", LAST); }");
		let with = |value| ran(sandbox.command("check", &["cola", name]).env(variable, value));
		with(compiler).status(0);
		with("").status(1).has("^CE .*LAST");
		with("absent").status(2).has("cannot start absent");
		with("gcc --no-such-option").status(2).has("even an empty program.*no-such-option");
	}
}

#[test]
fn the_users_flags_win_and_mean_what_they_mean_in_the_users_folder() {
	if !has_tool("g++") {
		return;
	}
	let sandbox = Sandbox::new();
	fs::create_dir(sandbox.path("lib")).unwrap();
	sandbox.program("lib/answer.h", "#define ANSWER \"2 2 3\"");
	let source = "#include <cstdio>\n#include <answer.h>
		#if __cplusplus == 201703 && !defined(__OPTIMIZE__) && defined(ONLINE_JUDGE)
		int main() { puts(ANSWER); }\n#endif";
	sandbox.program("a.cpp", source);
	let mut command = sandbox.command("check", &["cola", "a.cpp"]);
	ran(command.env("CXX", "nice -n 1 g++ -std=gnu++17 -O0 -I lib")).status(0);
}

/// Like those of rustup, pyenv and mise, each shim works only in a folder that has made its choice.
#[test]
fn a_tool_is_the_one_that_the_users_folder_chooses() {
	let tools = ["gcc", "java", "javac", "node", "python3", "rustc"];
	if !tools.into_iter().all(has_tool) {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.case("next.in", INPUT).case("next.out", "2 2 3");
	sandbox.shell("mkdir shims lib; touch .choice").status(0);
	for tool in tools {
		let real = quoted(sandbox.shell(&format!("type -P {tool}")).find("(.+)"));
		let shim = format!(
			"#!/bin/sh\n[ -e .choice ] || exit 1\necho {tool} >> started
			PYTHONPATH=lib NODE_PATH=lib exec {real} \"$@\""
		);
		sandbox.program(&format!("shims/{tool}"), &shim);
	}
	sandbox.program("lib/answer.py", "print(2, 2, 3)");
	sandbox.program("lib/answer.js", "console.log('2 2 3')");
	let sources = [
		("a.c", "int puts(const char *); int main() { puts(\"2 2 3\"); }"),
		(
			"A.java",
			"class A { public static void main(String[] w) { System.out.print(\"2 2 3\"); } }",
		),
		("a.js", "require('answer')"),
		("a.py", "import answer"),
		("b.py", "import answer"),
		("a.rs", "fn main() { proconio::input!(n: u8); print!(\"2 2 {n}\") }"),
	];
	let mut command = sandbox.script("check", &["cola", "--time-limit", "600"]);
	for (name, source) in sources {
		sandbox.program(name, source);
		command.arg(name);
	}
	ran(command.env("PATH", path_with(Path::new("shims")))).status(0).has("^6 passed");
	sandbox.shell("cat started").has_exactly(3, "^(java|node|python3)$");

	let broken = "rm .choice; PATH=shims:$PATH; rm shims/rustc; it*/scripts/check.sh cola a.py";
	sandbox.shell(broken).status(2).has("cannot start python3");
}

#[test]
fn java_finds_the_classes_of_the_classpath_and_no_others() {
	if !has_tool("javac") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.program("Lib.java", "class Lib { static String answer = \"2 2 3\"; } class A {}");
	sandbox.shell("mkdir lib; javac -d lib Lib.java").status(0);
	let source =
		"class A { public static void main(String[] w) { System.out.print(Lib.answer); } }";
	sandbox.program("A.java", source);
	let mut command = sandbox.command("check", &["cola", "A.java"]);
	ran(command.env("CLASSPATH", "lib")).status(0);
	ran(command.env_remove("CLASSPATH")).status(1).has(r"^CE .* A\.java:1: error: cannot find");
}

/// As when a wrapper sets `LD_LIBRARY_PATH` for an interpreter that cannot start without it.
#[test]
fn a_wrappers_variables_reach_the_build_too() {
	let sandbox = Sandbox::new();
	sandbox.shell("mkdir shims; touch a.py").status(0);
	sandbox.program("real", "#!/bin/sh\n[ -n \"$NEEDED_PATH\" ] && echo 2 2 3");
	let wrapper = "#!/bin/sh\necho \"executable = $PWD/real\"; echo 'NEEDED_PATH = /lib'";
	sandbox.program("shims/python3", wrapper);
	let mut command = sandbox.script("check", &["cola", "a.py", "--time-limit", "600"]);
	ran(command.env("PATH", path_with(Path::new("shims")))).status(0);
}
