//! The command line and the surroundings of a script.

use std::fs;
use std::os::unix::fs::symlink;

use crate::sandbox::{Sandbox, TARGET, path_with, ran, with_cargo};

const SCRIPTS: &[&str] = &["check", "stress", "bench", "export", "judges", "test"];

#[test]
fn each_script_has_help_and_refuses_an_unknown_option() {
	let sandbox = Sandbox::new();
	for script in SCRIPTS {
		for flag in ["--help", "-h"] {
			ran(&mut sandbox.script(script, &[flag]))
				.status(0)
				.has(&format!("^usage: .*scripts/{script}.sh"));
		}
		ran(&mut sandbox.script(script, &["--nope"])).status(2).has("unknown .* --nope");
	}
}

#[test]
fn a_bad_argument_is_status_2() {
	let sandbox = Sandbox::new();
	for (line, message) in [
		("check pepsi", "unknown crate \"pepsi\""),
		("check --solver cat", "exactly one of"),
		("check cola --solver", "needs a value"),
		("check cola --solver ", "needs a value"),
		("check --time-limit 0.0", "expected seconds"),
		("check --time-limit nan", "expected seconds"),
		("check --memory-limit -1", "expected a whole number"),
		("stress", "exactly one of"),
		("stress cola --rounds x", "expected a whole number"),
		("bench --rival cat", "exactly one of"),
		("bench monkeys --scale 26", "expected at most 25 for monkeys"),
	] {
		let words: Vec<_> = line.split(' ').collect();
		sandbox.run(words[0], &words[1..]).status(2).has(message);
	}
	ran(&mut sandbox.script("judges", &["pepsi"])).status(2).has("unknown crate \"pepsi\"");
}

#[test]
fn a_crate_or_an_option_may_be_repeated() {
	let arguments = ["--solver", "false", "cola/", "cola", "--solver", "echo 2 2 3"];
	Sandbox::new().run("check", &arguments).status(0).has("^1 passed, 0 failed$");
}

#[test]
fn each_script_works_through_a_symbolic_link() {
	let sandbox = Sandbox::new();
	for script in SCRIPTS {
		symlink(format!("it's a copy/scripts/{script}.sh"), sandbox.path(script)).unwrap();
		sandbox.shell(&format!("./{script} --help")).status(0).has("^usage: ");
	}
	let failed = sandbox.shell("./check cola --solver 'echo 1'");
	sandbox.shell(&failed.status(1).find("again:\n(.*)")).status(1).has("^0 passed, 1 failed$");
}

#[test]
fn a_missing_temporary_folder_is_status_2() {
	let sandbox = Sandbox::new();
	for script in ["check", "stress", "bench", "judges"] {
		ran(sandbox.script(script, &["cola"]).env("TMPDIR", "absent")).status(2).has("TMPDIR");
	}
}

#[test]
fn an_old_rust_gets_one_line() {
	let sandbox = Sandbox::new();
	for tool in ["cargo", "rustc"] {
		fs::create_dir(sandbox.path(tool)).unwrap();
		sandbox
			.program(&format!("{tool}/{tool}"), &format!("#!/bin/sh\necho '{tool} 1.85.0 (a b)'"));
		for script in SCRIPTS {
			let ran = sandbox.shell(&format!("PATH=$PWD/{tool}:$PATH it*/scripts/{script}.sh"));
			ran.status(2).has(r"\A\w+\.sh: found Rust 1\.85\.0, .* need 1\.89 .* rustup .*\n\z");
		}
	}
}

#[test]
fn a_crate_of_the_users_own_is_passed_over_unless_it_is_named() {
	let sandbox = Sandbox::new();
	sandbox.shell_with_cargo("cd it*; cargo new --vcs none mine").status(0);
	let run = |script, arguments: &[&str]| ran(with_cargo(&mut sandbox.script(script, arguments)));
	run("check", &["cola"]).status(0).has("^1 passed");
	run("check", &[]).status(2).has("no cases in .*uno-cards$").has_exactly(0, "mine");
	for script in ["check", "stress", "bench"] {
		run(script, &["mine"]).status(2).has(r"mine has no \[package.metadata.judge\]");
	}
}

#[test]
fn a_closed_output_ends_the_run_quietly() {
	let piped = "set -o pipefail; it*/scripts/stress.sh cola --rounds 2 | head -n 1";
	Sandbox::new().shell(piped).status(141).has_exactly(0, "panic|pipe");
}

#[test]
fn cargos_setting_moves_every_build_and_an_idle_cargo_is_silent() {
	let sandbox = Sandbox::new();
	fs::create_dir(sandbox.path(".cargo")).unwrap();
	fs::write(sandbox.path(".cargo/config.toml"), format!("build.target-dir = {:?}", *TARGET))
		.unwrap();
	let checked =
		ran(with_cargo(&mut sandbox.script("check", &["cola"])).env_remove("CARGO_TARGET_DIR"));
	checked.status(0).has_exactly(0, "Finished");
	assert!(!sandbox.root.join("target").exists());
}

#[test]
fn a_relative_target_folder_is_taken_from_the_users_directory() {
	let sandbox = Sandbox::new();
	let mut command = sandbox.bash();
	command.arg(sandbox.root.join("scripts/check.sh")).arg("cola");
	command.current_dir(TARGET.parent().unwrap());
	ran(with_cargo(&mut command).env("CARGO_TARGET_DIR", TARGET.file_name().unwrap())).status(0);
	assert!(!sandbox.root.join(TARGET.file_name().unwrap()).exists());
}

/// With a cargo that "builds" the judge by this shell command.
fn with_a_mock_cargo(building: &str) -> Sandbox {
	let sandbox = Sandbox::empty();
	sandbox.shell("mkdir -p bin own/judge/debug").status(0);
	sandbox.program("built", "#!/bin/sh\necho judged");
	let cargo = format!(
		r#"#!/bin/sh
		echo '{{"target_directory":"own"}}'
		[ "$1" = build ] || exit 0
		{building}
		cp built own/judge/debug/judge
		echo '{{"executable":"own/judge/debug/judge"}}'"#
	);
	sandbox.program("bin/cargo", &cargo);
	sandbox
}

#[test]
fn cargo_decides_whether_the_judge_is_current() {
	let sandbox = with_a_mock_cargo("echo Compiling >&2; echo 'Finished dev target(s) in 1s' >&2");
	sandbox.program("own/judge/debug/judge", "new, but for another system");
	let ran = ran(sandbox.script("check", &[]).env("PATH", path_with(&sandbox.path("bin"))));
	ran.status(0).has(r"\ACompiling\njudged\n\z");
}

#[test]
fn cargo_gets_the_descriptors_of_makes_jobserver() {
	let sandbox = with_a_mock_cargo("echo three >&3; echo four >&4");
	let script = "PATH=$PWD/bin:$PATH it*/scripts/check.sh 3> tokens 4>&3 && cat tokens";
	sandbox.shell(script).status(0).has(r"\Ajudged\nthree\nfour\n\z");
}
