//! Several files in one run, and builds that would stall the others.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use rustix::process::{self, Pid, Signal};

use crate::sandbox::{INPUT, Ran, Sandbox, has_tool, ran};

const RIGHT: &str = "fn main() { println!(\"2 2 3\") }";

#[test]
fn each_file_gets_a_line() {
	let sandbox = Sandbox::new();
	let large = "let held = vec![1_u8; 30 << 20]; std::hint::black_box(&held); println";
	sandbox.program("right.rs", &RIGHT.replace("println", large));
	sandbox.program("wrong.rs", &RIGHT.replace('3', "4"));
	sandbox.program("broken.rs", "oops");
	let ran = sandbox.run("check", &["cola", "right.rs", "wrong.rs", "broken.rs"]);
	let lines = [
		r"^AC +3\d\.\d MiB +[0-9.]+ s  right.rs",
		r"WA .* s  wrong.rs +cola/my case  token 3: .*",
		r"CE +broken.rs  error: .*",
		r"(note: .*\n)?1 passed, 2 failed\n\z",
	];
	ran.status(1).has(&lines.join("\n")).has_exactly(0, "rustc");
	sandbox.run("check", &["right.rs", "cola", "./right.rs"]).status(0).has("^2 passed");
}

#[test]
fn what_cannot_be_judged_costs_only_its_own_line() {
	let sandbox = Sandbox::new();
	sandbox.shell("mkdir bob; touch notes.pdf Makefile; mkfifo pipe.c").status(0);
	sandbox.program("a.cpp", "int main() {}");
	sandbox.program("right.rs", RIGHT);
	let files = ["notes.pdf", "Makefile", "bob", "absent.c", "pipe.c", "a.cpp", "right.rs"];
	let mut command = sandbox.command("check", &["cola"]);
	let lines = [
		"^-- +notes.pdf +not judged: no known language.*",
		"-- +Makefile +not judged: no known language.*",
		"-- +bob +not judged: it is a folder.*",
		"-- +absent.c +not judged: No such file.*",
		"-- +pipe.c +not judged: .*no regular file",
		"-- +a.cpp +not judged: cannot start absent.*",
		"AC .* right.rs",
		"1 passed, 0 failed$",
	];
	let ran = ran(command.args(files).env("CXX", "absent"));
	ran.status(2).has(&lines.join("\n")).has("6 of 7 files could not be judged");
}

#[test]
fn an_extension_counts_in_any_letter_case() {
	if !["g++", "javac", "node", "python3"].into_iter().all(has_tool) {
		return;
	}
	let sandbox = Sandbox::new();
	let cpp = "#include <cstdio>\nint main() { std::puts(\"2 2 3\"); }";
	let java = "class A { public static void main(String[] w) { System.out.print(\"2 2 3\"); } }";
	let sources = [
		("B.CPP", cpp),
		("c.C", cpp),
		("d.c++", cpp),
		("a.PY", "print(2, 2, 3)"),
		("b.py3", "print(2, 2, 3)"),
		("a.MJS", "import fs from 'fs'; fs.writeSync(1, '2 2 3')"),
		("A.JAVA", java),
		("a.Rs", RIGHT),
	];
	let mut command = sandbox.command("check", &["cola"]);
	for (name, source) in sources {
		sandbox.program(name, source);
		command.arg(name);
	}
	ran(&mut command).status(0).has("^8 passed");
}

#[test]
fn a_file_is_judged_only_until_its_line_is_settled() {
	let sandbox = Sandbox::with_three_sizes();
	sandbox.pair("monkeys/z", "1\nA\n1\n\n", "A");
	let twice = "cd it*/testdata/monkeys; cp of-1001.in twice.in; cp of-1001.out twice.out";
	sandbox.shell(twice).status(0);
	let log = sandbox.path("log");
	let runs_when_failing_at = |count: u32| {
		let source = format!(
			"use std::io::Write;
			fn main() {{
				proconio::input!(n: usize, names: [String; n]);
				let log = std::fs::File::options().create(true).append(true).open({log:?});
				write!(log.unwrap(), \"{{n}} \").unwrap();
				if n != {count} {{ println!(\"{{}}\", names.join(\" \")) }}
			}}"
		);
		sandbox.program("a.rs", &source);
		sandbox.run("check", &["monkeys", "a.rs", "absent.rs"]).status(2).has("^WA ");
		sandbox.shell("cat log; rm log").text
	};
	assert_eq!(runs_when_failing_at(1), "1 ");
	// Set A is still open after the failure, and set B is not.
	assert_eq!(runs_when_failing_at(1001), "1 1000 1001 1 ");

	let cola = Sandbox::new();
	let source = format!("fn main() {{ std::fs::copy(\"/dev/stdin\", {log:?}).unwrap(); }}");
	cola.case("z.in", "1 1 1\nW\n0\n").case("z.out", "1").program("a.rs", &source);
	cola.run("check", &["cola", "a.rs", "a.rs"]).status(1);
	assert_eq!(fs::read_to_string(log).unwrap(), INPUT);
}

#[test]
fn a_line_comes_at_once_and_ctrl_c_in_a_build_leaves_nothing() {
	let sandbox = Sandbox::new();
	sandbox.program("right.rs", RIGHT);
	sandbox.program("a.c", "");
	let pid = crate::sandbox::quoted(sandbox.path("pid"));
	sandbox.program("cc", &format!("#!/bin/sh\nmktemp; echo $$ > {pid}; sleep 600"));
	let mut command = sandbox.command("check", &["cola", "right.rs", "a.c", "right.rs"]);
	let judge = command.env("CC", "./cc").process_group(0).stdout(Stdio::piped()).spawn().unwrap();
	sandbox.noted();
	process::kill_process_group(Pid::from_child(&judge), Signal::INT).unwrap();
	Ran::from(judge.wait_with_output().unwrap()).has(r"\AAC .* right.rs\n\z");
	sandbox.assert_tidy();
}

#[test]
fn a_build_may_not_write_a_huge_file() {
	if !has_tool("g++") {
		return;
	}
	let sandbox = Sandbox::new();
	sandbox.program("a.cpp", "int a[400000000] = {1}; int main() {}");
	sandbox.program("right.rs", RIGHT);
	let ran = sandbox.run("check", &["cola", "a.cpp", "right.rs"]);
	ran.status(1).has("^CE .* 512 MiB on a file's size\nAC .* right.rs$");
	sandbox.assert_tidy();
}

#[test]
fn a_build_that_was_stopped_is_not_tried_under_another_standard() {
	let sandbox = Sandbox::new();
	sandbox.program("a.cpp", "");
	sandbox.program("cc", "#!/bin/sh\necho >> builds; kill -XFSZ $$");
	let ran = ran(sandbox.command("check", &["cola", "a.cpp"]).env("CXX", "./cc"));
	ran.status(1).has("^CE .* on a file's size$");
	assert_eq!(sandbox.shell("cat builds").text, "\n");
}

#[test]
fn a_limit_is_the_only_cause_of_a_build_that_it_stopped() {
	let sandbox = Sandbox::new();
	sandbox.program("a.cpp", "");
	let cc = "#!/bin/sh\necho error: oops >&2; case $* in *++17*) kill -XFSZ $$;; esac; exit 1";
	sandbox.program("cc", cc);
	let ran = ran(sandbox.command("check", &["cola", "a.cpp"]).env("CXX", "./cc"));
	ran.status(1).has("^CE +a.cpp  the build went past .* on a file's size$");
}
