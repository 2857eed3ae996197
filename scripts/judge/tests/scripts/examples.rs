//! Each crate's validator and explainer, on all of its cases.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use crate::sandbox::{CRATES, Ran, Sandbox, example, quoted, ran, repository};

/// Of a folder under `testdata/`.
fn inputs(folder: &str) -> Vec<PathBuf> {
	let paths =
		repository().join("testdata").join(folder).read_dir().unwrap().map(|it| it.unwrap().path());
	let inputs: Vec<_> = paths.filter(|path| path.extension() == Some("in".as_ref())).collect();
	assert!(!inputs.is_empty());
	inputs
}

/// Pipes the output of a shell command into an example.
fn fed(source: &str, name: &str, role: &str) -> Ran {
	let program = quoted(example(&format!("{name}-{role}")));
	let mut ran = ran(Command::new("bash").args(["-c", &format!("{source} | {program}")]));
	ran.text += &format!("from: {source}");
	ran
}

/// Each crate's `tests/cases.rs` gives the validator the other stored cases.
#[test]
fn no_refused_case_is_valid() {
	for name in CRATES {
		for input in inputs(&format!("{name}/refused")) {
			fed(&format!("cat {}", quoted(input)), name, "validate").status(43).has("^invalid: .");
		}
		fed("yes", name, "validate").status(43);
	}
}

#[test]
fn a_validator_builds_alone_with_a_bare_rustc() {
	let sandbox = Sandbox::real();
	for name in CRATES {
		let path = repository().join(format!("{name}/examples/{name}-validate.rs"));
		sandbox.compile("alone", &fs::read_to_string(path).unwrap());
		sandbox.shell(&format!("./alone < it*/testdata/{name}/sample.in")).status(42);
	}
}

#[test]
fn each_table_ends_in_the_golden_answer() {
	for name in CRATES {
		for input in [inputs(name), inputs(&format!("{name}/lenient"))].concat() {
			let ran = fed(&format!("cat {}", quoted(&input)), name, "explain");
			// A user's own case may be large, or have its answer in another form.
			let golden = fs::read_to_string(input.with_extension("out"));
			if let (Ok(golden), 0) = (golden, ran.count("too large to explain")) {
				let words: Vec<_> =
					golden.trim_matches(['\u{feff}', '\x1a']).split_whitespace().collect();
				assert_eq!(ran.status(0).find("^answer: (.*)"), words.join(" "), "{input:?}");
			}
		}
		fed(
			&format!("cat {}", quoted(repository().join(format!("testdata/{name}/sample.in")))),
			name,
			"explain",
		)
		.status(0);
	}
}

#[test]
fn each_table_agrees_with_the_reference_on_every_shape() {
	let sandbox = Sandbox::empty();
	for name in CRATES {
		let start = |role| Command::new(example(&format!("{name}-{role}")));
		for row in ran(start("generate").arg("--shapes")).has(" strict ").text.lines() {
			for size in ["1", "5", "12", "30"] {
				let recipe = [row.split_whitespace().next().unwrap(), size, "1"];
				let input = sandbox.path("input");
				fs::write(&input, &ran(start("generate").args(recipe)).status(0).text).unwrap();
				let by = |role| ran(start(role).stdin(File::open(&input).unwrap()));
				let expected = by("reference").status(0).text.trim().replace('\n', " ");
				assert_eq!(by("explain").find("^answer: (.*)"), expected, "{recipe:?}");
			}
		}
	}
}

#[test]
fn an_explainer_refuses_a_bad_or_a_large_input() {
	for name in CRATES {
		// The length of a token is no matter to an explainer.
		for input in
			inputs(&format!("{name}/refused")).iter().filter(|it| !it.ends_with("long-name.in"))
		{
			let ran = fed(&format!("cat {}", quoted(input)), name, "explain");
			ran.status(1).has(&format!(r"\A{name}-explain: .*\nfrom: "));
		}
		for source in ["echo 101 2 2", "yes"] {
			fed(source, name, "explain").status(1).has("too large to explain");
		}
	}
}
