//! A crate's cases as a whole: which are valid, and which extremes the strict ones reach.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::generate::{generator::Rng, SHAPES};
use crate::validate::validate;

/// A quantity, and the least and the greatest value that the statement lets it have.
pub type Bound = (&'static str, u64, u64);

/// The least and the greatest value of each quantity so far.
#[derive(Default)]
pub struct Reached(BTreeMap<&'static str, (u64, u64)>);

impl Reached {
	pub fn note(&mut self, quantity: &'static str, values: impl IntoIterator<Item = u64>) {
		let (least, most) = self.0.entry(quantity).or_insert((u64::MAX, 0));
		for value in values {
			(*least, *most) = (value.min(*least), value.max(*most));
		}
	}

	pub fn count(&mut self, quantity: &'static str, count: usize) {
		self.note(quantity, [count as u64]);
	}

	pub fn missing(&self, bounds: &[Bound]) -> Vec<String> {
		let mut missing = Vec::new();
		for &(quantity, least, most) in bounds {
			let reached = self.0.get(quantity).unwrap_or(&(u64::MAX, 0));
			if reached.0 > least {
				missing.push(format!("{quantity} = {least}"));
			}
			if reached.1 < most {
				missing.push(format!("{quantity} = {most}"));
			}
		}
		missing
	}

	#[track_caller]
	pub fn assert_all(&self, bounds: &[Bound]) {
		let missing = self.missing(bounds);
		assert!(missing.is_empty(), "no strict case has {}", missing.join(", or "));
	}
}

fn case_folder(below: &str) -> PathBuf {
	let testdata = Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata");
	testdata.join(env!("CARGO_PKG_NAME")).join(below)
}

fn read(path: &Path) -> String {
	String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

/// The name and the input of each case in the crate's folder, or in one below it.
fn cases(folder: &str) -> impl Iterator<Item = (String, String)> {
	let folder = case_folder(folder);
	let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
	let stored = paths.filter(|path| path.extension() == Some("in".as_ref()));
	let stored = stored.map(|path| (path.display().to_string(), read(&path)));
	let recipes: Vec<_> = read(&folder.join("generated")).lines().map(String::from).collect();
	stored.chain(recipes.into_iter().filter_map(|recipe| {
		let words: Vec<_> = recipe.split_whitespace().collect();
		let shape = SHAPES.iter().find(|shape| words.first() == Some(&shape.name))?;
		let input = (shape.make)(&mut Rng(words[2].parse().unwrap()), words[1].parse().unwrap());
		Some((recipe, input))
	}))
}

/// Each strict input, and the solver's answer, which `check.sh` holds right. A stored one is checked to be
/// valid. The judge's test of `export.sh` does that for the generated ones.
pub fn strict_cases() -> impl Iterator<Item = (String, String)> {
	cases("").map(|(name, input)| {
		if name.ends_with(".in") {
			let advice = "or move it to lenient/ if it breaks the statement on purpose";
			assert_eq!(validate(&input), Ok(()), "mend {name}, {advice}");
		}
		let mut solver = Command::new(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))));
		let mut solver = solver.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
		// A solver reads all before it writes.
		solver.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
		(input, String::from_utf8(solver.wait_with_output().unwrap().stdout).unwrap())
	})
}

pub fn numbers(text: &str) -> Vec<u64> {
	text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// A solution may change its method at any size, so no wide range of sizes may be without a case.
#[track_caller]
pub fn assert_no_wide_gap(mut sizes: Vec<usize>) {
	sizes.sort_unstable();
	for pair in sizes.windows(2) {
		assert!(pair[1] <= 7 * pair[0], "no strict case lies between the sizes {:?}", pair);
	}
}

#[test]
fn no_lenient_case_is_valid() {
	for (name, input) in cases("lenient") {
		assert!(validate(&input).is_err(), "{name} is valid, so it belongs with the strict cases");
	}
}

/// Where a shape has a recipe of the largest size, the test of `export.sh` already tries that.
#[test]
fn every_strict_shape_is_valid() {
	let recipes = read(&case_folder("").join("generated"));
	for shape in SHAPES.iter().filter(|shape| shape.strict) {
		for size in [1, 2, 3, 4, 7, 20, 160, 999] {
			let input = (shape.make)(&mut Rng(size as u64), size);
			assert_eq!(validate(&input), Ok(()), "{} {size}", shape.name);
		}
		if !recipes.contains(&format!("\n{} {} ", shape.name, crate::LARGEST_SIZE)) {
			let input = (shape.make)(&mut Rng(1), crate::LARGEST_SIZE);
			assert_eq!(validate(&input), Ok(()), "{} at the largest size", shape.name);
		}
	}
}

#[test]
fn a_bound_that_is_not_reached_is_named() {
	let mut reached = Reached::default();
	reached.note("a", [2, 9, 5]);
	let missing = reached.missing(&[("a", 1, 9), ("a", 2, 10), ("b", 0, 1)]);
	assert_eq!(missing, ["a = 1", "a = 10", "b = 0", "b = 1"]);
}
