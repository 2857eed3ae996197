//! A problem's own limits and test sets.

use std::fs;

use serde_json::Value;

use crate::sandbox::{Sandbox, repository};

const SCAN: &str = include_str!("../../../../monkeys/examples/monkeys-scan.rs");

fn scan_of_set_a() -> String {
	SCAN.replace("let mut total", "assert!(row.len() <= 1000); let mut total")
}

#[test]
fn each_statement_gives_the_limits_and_the_sets_of_its_settings() {
	let described = Sandbox::empty().shell("cd it*; cargo metadata --no-deps --format-version 1");
	let metadata: Value = serde_json::from_str(&described.find(r"^(\{.*)")).unwrap();
	let packages = metadata["packages"].as_array().unwrap().iter();
	for package in packages.filter(|it| !it["metadata"]["judge"].is_null()) {
		let (name, settings) = (package["name"].as_str().unwrap(), &package["metadata"]["judge"]);
		let statement = fs::read_to_string(repository().join(name).join("statement.md")).unwrap();
		let (seconds, mebibytes) = (&settings["time-limit"], &settings["memory-limit"]);
		let mut lines = vec![format!("- Time: {seconds} s.\n- Memory: {mebibytes} MiB.\n")];
		for set in settings["test-sets"].as_array().into_iter().flatten() {
			let (name, points, most) =
				(set["name"].as_str().unwrap(), &set["points"], &set["largest-size"]);
			lines.push(format!("- Set {name} is worth {points} points and has n up to {most}.\n"));
		}
		assert_eq!(statement.contains("## Scoring"), lines.len() > 1);
		for line in lines {
			assert!(statement.replace(',', "").contains(&line), "{name} lacks {line}");
		}
	}
}

#[test]
fn a_set_counts_only_if_all_of_its_cases_pass() {
	let sandbox = Sandbox::with_three_sizes();
	let failing_at = |count: u32, options: &[&str]| {
		let solver = format!("read n; read names; [ $n = {count} ] || echo $names");
		sandbox.run("check", &[&["monkeys", "--solver", &solver], options].concat())
	};
	let ending = "^set A: 12.5 of 12.5 points, passed 2 of 2\n\
		set B: 0 of 87.5 points, failed, first on monkeys/of-1001\n\
		score: 12.5 of 100\n2 passed, 1 failed\n\\z";
	failing_at(1001, &[]).status(1).has(ending);
	failing_at(1000, &[]).status(1).has("^score: 0 of 100$");
	failing_at(1, &[]).status(1).has("^score: 0 of 100$");
	failing_at(0, &[]).status(0).has("^score: 100 of 100$");

	failing_at(0, &["--case", "100"]).status(0).has_exactly(0, "^score|^set ");
	failing_at(1, &["--fail-fast"]).status(1).has_exactly(0, "^score|^set ");
	sandbox.run("check", &["monkeys"]).status(0).has_exactly(0, "^score|^set ");
	Sandbox::new().judged("echo 2 2 3", &[]).status(0).has_exactly(0, "^score|^set ");

	sandbox.pair("monkeys/invalid", "2\nA\n", "B").pair("monkeys/lenient/odd", "2\nA\n", "B");
	failing_at(0, &["--all"]).status(1).has("^score: 100 of 100$");
}

#[test]
fn a_mistaken_answer_gets_a_note_and_costs_no_points() {
	let sandbox = Sandbox::with_three_sizes();
	sandbox.pair("monkeys/mistaken", "2\nA B\n1 1\n0\n", "B A");
	let note =
		r#"^note: the reference disagrees with the stored answer of monkeys/mistaken: .*"A""#;
	let ran = sandbox.run("check", &["monkeys", "--solver", "read n; head -n 1"]);
	ran.status(1).has(note).has("^score: 100 of 100$").has("passed 3 of 3$");

	// It does not hide a real failure, and it is named once.
	sandbox.program("all.rs", SCAN);
	sandbox.program("none.rs", "fn main() {}");
	let ran = sandbox.run("check", &["monkeys", "all.rs", "none.rs"]);
	ran.status(2)
		.has_exactly(1, note)
		.has("^-- +all.rs +score: 100 +not judged: .* monkeys/mistaken$");
	ran.has("^WA .* none.rs +score: 0 +monkeys/of-1 ").has("^0 passed, 1 failed$");
	let fast = sandbox.run("check", &["monkeys", "none.rs", "none.rs", "--fail-fast"]);
	fast.status(1).has_exactly(2, "^WA .* none.rs +monkeys/of-1 ");

	let cola = Sandbox::new();
	cola.judged("echo 1", &[]).status(1).has_exactly(0, "disagrees");
	cola.case("mistaken.in", "3 3 4\nWEW\n4 3 2\n").case("mistaken.out", "2 3 3\n");
	cola.run("check", &["cola"]).status(1).has("^note: the reference disagrees .* cola/mistaken");
}

#[test]
fn with_several_files_the_score_is_a_column() {
	let sandbox = Sandbox::with_three_sizes();
	sandbox.program("all.rs", SCAN);
	sandbox.program("some.rs", &scan_of_set_a());
	sandbox.program("none.rs", "oops");
	let ran = sandbox.run("check", &["monkeys", "all.rs", "some.rs", "none.rs"]);
	ran.status(1).has("^AC .* all.rs   score: 100$").has("^CE .* none.rs  score: 0 ");
	ran.has("^RE .* some.rs  score: 12.5  monkeys/of-1001 ");
}

/// `.ci/run` has problemtools show that it is too slow for set B.
#[test]
fn a_quadratic_scan_earns_set_a() {
	let sandbox = Sandbox::real();
	sandbox.program("scan.rs", &scan_of_set_a());
	// Among several files, it meets no more of set B after its first failure.
	let ran = sandbox.run("check", &["monkeys", "scan.rs", "absent.rs"]);
	ran.has(r"^RE .* scan.rs +score: 12\.5 ");
}

#[test]
fn only_a_scored_package_has_groups_and_promises_points() {
	let sandbox = Sandbox::with_three_sizes();
	sandbox.pair("monkeys/sample", "1\nA\n1\n\n", "A");
	sandbox.run("export", &["monkeys", "plain", "--package"]).status(0);
	sandbox.shell("grep -ril 'points\\|scor' plain/problem.* plain/statement plain/data").status(1);
	sandbox.run("export", &["monkeys", "scored", "--package", "--scored"]).status(0);
	let inputs = "sample/sample secret/a/of-1 secret/a/of-1000 secret/a/sample \
		secret/b/of-1 secret/b/of-1000 secret/b/of-1001 secret/b/sample";
	let found =
		sandbox.shell("cd scored/data; echo $(ls sample/*.in secret/*/*.in | sed s/.in$// | sort)");
	assert_eq!(found.text.trim(), inputs);
	let texts =
		sandbox.shell("cd scored; cat problem.yaml statement/* data/secret/a/testdata.yaml");
	texts.has("^type: scoring$").has("12.5 points").has("^accept_score: 12.5$");
	let settings = sandbox.shell("cat scored/data/{sample,secret/a,secret/b}/testdata.yaml");
	settings.has_exactly(3, "^output_validator_flags: case_sensitive$");

	sandbox.run("export", &["monkeys", "loose", "--scored"]).status(2).has("--package");
	let unscored = Sandbox::new().run("export", &["cola", "cola", "--package", "--scored"]);
	unscored.status(2).has("cola has no test sets");
}
