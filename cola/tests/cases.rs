//! The strict cases must reach every bound of the statement, and every bound that follows from it.

// Each example's `main`.
#![allow(dead_code)]

#[path = "../../scripts/support/case_checks.rs"]
mod checks;
#[path = "../examples/cola-generate.rs"]
mod generate;
#[path = "../examples/cola-validate.rs"]
mod validate;
use checks::{numbers, strict_cases, Bound, Reached};

const LARGEST_SIZE: usize = 1000;

const BOUNDS: &[Bound] = &[
	("N", 1, 1000),
	("M", 1, 100),
	("K", 1, 20),
	("M, with 1,000 people", 50, 100),
	("K, with 1,000 people", 10, 20),
	("wasteful people", 0, 1000),
	("economical people", 0, 1000),
	("a final amount", 0, 20),
	("different final amounts", 1, 4),
	("empty bottles", 0, 100),
	("cola left", 0, 1999),
	("a bottle in the answer", 1, 100),
	// Every amount has two digits.
	("bytes of input", 10, 1313),
	// Bottle 100 is emptied, and no bottle below 10 is touched.
	("bytes of answer", 2, 3020),
];

#[test]
fn the_strict_cases_reach_every_bound() {
	let mut reached = Reached::default();
	for (input, answer) in strict_cases() {
		let lines: Vec<_> = input.lines().collect();
		let (header, mut amounts) = (numbers(lines[0]), numbers(lines[2]));
		for (quantity, value) in ["N", "M", "K"].into_iter().zip(&header) {
			reached.note(quantity, [*value]);
		}
		if header[0] == 1000 {
			reached.note("M, with 1,000 people", [header[1]]);
			reached.note("K, with 1,000 people", [header[2]]);
		}
		reached.count("wasteful people", lines[1].matches('W').count());
		reached.count("economical people", lines[1].matches('E').count());
		reached.note("a final amount", amounts.clone());
		reached.count("empty bottles", amounts.iter().filter(|&&amount| amount == 0).count());
		reached.note("cola left", [amounts.iter().sum()]);
		amounts.sort_unstable();
		amounts.dedup();
		reached.count("different final amounts", amounts.len());
		reached.note("a bottle in the answer", numbers(&answer));
		reached.count("bytes of input", input.len());
		reached.count("bytes of answer", answer.len());
	}
	reached.assert_all(BOUNDS);
}
