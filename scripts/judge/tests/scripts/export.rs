//! `export.sh`.

use std::fs;
use std::os::unix::fs::symlink;

use crate::exported::{Export, exported};
use crate::sandbox::{CRATES, INPUT, Sandbox, TARGET, planted, quoted, repository};

#[test]
fn every_strict_case_is_exported_valid_and_with_its_answer() {
	let sandbox = Sandbox::real();
	for name in CRATES {
		let Export { folder, ran, .. } = exported(name);
		ran.has_exactly(0, "^warning: .*( is invalid|disagrees)");
		let count: usize = ran.find("^Wrote ([0-9]+) cases").parse().unwrap();
		assert_eq!(folder.read_dir().unwrap().count(), 2 * count);
		let solver = quoted(TARGET.join("release").join(name));
		let passed = format!("^{count} passed, 0 failed$");
		sandbox.run("check", &[name, "--solver", &solver]).has(&passed);

		// The export is itself a folder of cases.
		let other = Sandbox::empty();
		fs::create_dir(other.root.join("testdata")).unwrap();
		symlink(folder, other.root.join("testdata").join(name)).unwrap();
		other.run("check", &[name]).status(0).has(&passed);
		if name == "monkeys" {
			let arguments =
				[name, "--solver", &planted(name, "32-bit-total"), "--case", "heaviest"];
			other.run("check", &arguments).status(1).has("^WA .*-200000-");
		}
	}
}

#[test]
fn it_refuses_a_folder_in_use_and_leaves_no_half() {
	let sandbox = Sandbox::new();
	let export = |folder| sandbox.run("export", &["cola", folder]);
	sandbox.shell("mkdir used empty; echo mine > used/.notes").status(0);
	export("used").status(2).has("not empty");
	export("new/../used").status(2).has("not empty");
	export("used/.notes").status(2).has("cannot use");
	sandbox.shell("ls -A used; cat used/.notes").has(r"\A.notes\nmine\n\z");
	export("empty").status(0);
	sandbox.case("generated", "mixed 30 1 1-1");
	export("half").status(2).has("the reference gives");
	assert!(!sandbox.path("half").exists());
}

#[test]
fn a_users_own_cases_all_arrive() {
	let sandbox = Sandbox::new();
	sandbox.case("my_case.in", INPUT.replace('W', "w")).case("my_case.ans", "\u{feff}2 2 3\n");
	let ran = sandbox.run("export", &["cola", "my-cola", "--package"]);
	ran.status(0).has("^warning: cola/my_case is invalid: the queue ").has("^warning: rename");
	for name in ["my_case", "my_case-again"] {
		let answer = fs::read_to_string(sandbox.path(&format!("my-cola/data/secret/{name}.ans")));
		assert_eq!(answer.unwrap(), "2 2 3\n");
	}
}

/// `.ci/run` also has problemtools verify each package.
#[test]
fn a_package_has_all_its_parts() {
	let sandbox = Sandbox::real();
	sandbox.run("export", &["cola", "cola", "--package"]).status(0).has_exactly(0, "warning");
	let read = |name| fs::read_to_string(sandbox.path("cola").join(name)).unwrap();
	for (part, source) in [
		("submissions/accepted/main.rs", "cola/src/main.rs"),
		("input_validators/validate.rs", "cola/examples/cola-validate.rs"),
		("data/sample/sample.in", "testdata/cola/sample.in"),
		("data/secret/smallest.ans", "testdata/cola/smallest.out"),
	] {
		assert_eq!(read(part), fs::read_to_string(repository().join(source)).unwrap());
	}
	assert!(read("data/secret/dry-1000-10.in").starts_with("1000 100 10\n"));
	for settings in ["data/testdata.yaml", "data/sample/testdata.yaml", "data/secret/testdata.yaml"]
	{
		assert_eq!(read(settings), "output_validator_flags: case_sensitive\n");
	}
	assert!(
		read("problem.yaml").contains("name: \"Cola\"") && !read("problem.yaml").contains("licen")
	);
	assert!(read("problem.yaml").starts_with("problem_format_version: 2023-07-draft\n"));
	assert!(read("problem.yaml").ends_with("limits:\n  time_limit: 1\n  memory: 128\n"));
	assert_eq!(read(".timelimit"), "1\n");
	assert!(
		read("problem.txt").starts_with("# Cola\n") && read("problem.txt").contains("\nEEWWE\n")
	);
	let statement = read("statement/problem.en.md");
	assert!(statement.contains("## Input") && !statement.contains("## Sample"));
}

#[test]
fn each_statement_shows_its_stored_sample() {
	for name in CRATES {
		let read = |path: String| fs::read_to_string(repository().join(path)).unwrap();
		for extension in ["in", "out"] {
			let block =
				format!("```text\n{}```", read(format!("testdata/{name}/sample.{extension}")));
			assert!(read(format!("{name}/statement.md")).contains(&block), "{name}: {block}");
		}
	}
}

#[test]
fn a_file_that_cannot_be_written_leaves_nothing() {
	let sandbox = Sandbox::new();
	// A package puts a word before this name, which is then too long for a file.
	let name = "_".repeat(251);
	sandbox.case(&format!("{name}.in"), INPUT).case(&format!("{name}.out"), "2 2 3");
	sandbox.shell("mkdir empty").status(0);
	for folder in ["new/cola", "empty"] {
		sandbox
			.run("export", &["cola", folder, "--package"])
			.status(2)
			.has("cannot write .*___.in");
	}
	sandbox.shell("[ ! -e new ] && rmdir empty").status(0);
}

#[test]
fn an_answer_that_the_reference_disagrees_with_gets_a_warning() {
	let sandbox = Sandbox::new();
	let ran = sandbox.case("my case.out", "2 2 1").run("export", &["cola", "cases"]);
	ran.status(0).has(r#"^warning: the reference disagrees .* cola/my case: token 3: found "3""#);
}
