//! Each crate's validator and explainer, on all of its cases.

use std::fs;
use std::path::PathBuf;

use crate::sandbox::{CRATES, Ran, Sandbox, example, quoted, repository};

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
	let mut ran = crate::sandbox::ran(
		std::process::Command::new("bash").args(["-c", &format!("{source} | {program}")]),
	);
	ran.text += &format!("from: {source}");
	ran
}

fn generate(name: &str) -> String {
	quoted(example(&format!("{name}-generate")))
}

/// Each crate's `tests/cases.rs` gives the validator the strict and the lenient cases.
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
fn every_strict_shape_is_valid() {
	let sandbox = Sandbox::empty();
	for (name, largest) in CRATES.into_iter().zip([1000, 200_000, 200_000]) {
		let shapes = sandbox.shell(&format!("{} --shapes", generate(name)));
		for row in shapes.has(" strict ").text.lines().filter(|row| row.contains(" strict ")) {
			let shape = row.split_whitespace().next().unwrap();
			for size in [1, 2, 3, 4, 7, 20, 160, 999, largest] {
				fed(&format!("{} {shape} {size} {size}", generate(name)), name, "validate")
					.status(42);
			}
		}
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
	for name in CRATES {
		for row in Sandbox::empty().shell(&format!("{} --shapes", generate(name))).text.lines() {
			for size in [1, 5, 12, 30] {
				let source = format!(
					"{} {} {size} 1",
					generate(name),
					row.split_whitespace().next().unwrap()
				);
				let expected = fed(&source, name, "reference").status(0).find("(?s)(.*)\nfrom: ");
				assert_eq!(
					fed(&source, name, "explain").find("^answer: (.*)"),
					expected.replace('\n', " "),
					"{source}"
				);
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
