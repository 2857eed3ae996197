//! The strict cases must reach every bound of the statement, and every bound that follows from it.

// Each example's `main`.
#![allow(dead_code)]

use std::collections::BTreeSet;

#[path = "../../scripts/support/case_checks.rs"]
mod checks;
#[path = "../examples/monkeys-generate.rs"]
mod generate;
#[path = "../examples/monkeys-validate.rs"]
mod validate;
use checks::{numbers, strict_cases, Bound, Reached};

const LARGEST_SIZE: usize = 200_000;

/// Whether a random number is written in some way.
type Spelling = (&'static str, fn(&str) -> bool);

const SPELLINGS: [Spelling; 12] = [
	("r is 0", |r| r == "0"),
	("r is 1", |r| r == "1"),
	("r is 1 with decimals", |r| r.starts_with("1.0") && !r.contains(['e', 'E'])),
	("r is the last double below 1", |r| r.parse() == Ok(1.0 - f64::EPSILON / 2.0)),
	("r has the least exponent, and decimals", |r| r.starts_with("1.") && r.ends_with("e-300")),
	("r begins with its point", |r| r.starts_with('.')),
	("r ends with its point", |r| r.ends_with('.')),
	("r has an exponent after its point", |r| r.contains(".e")),
	("r has an exponent and no point", |r| r.contains('e') && !r.contains('.')),
	("r has a capital E and a plus", |r| r.contains("E+")),
	("r has an exponent without a sign", |r| r.ends_with("e0") || r.ends_with("e1")),
	("r has a padded exponent", |r| r.contains("e-000")),
];

/// For rows of up to `most` monkeys. `monkeys-mistake` holds the cases to the margin around a tie.
fn bounds(most: u64) -> Vec<Bound> {
	let header = most.to_string().len() as u64 + 1;
	let mut bounds = vec![
		("n", 1, most),
		("letters in a name", 1, 6),
		("different letters", 1, 52),
		("a weight", 1, 1_000_000),
		("the total weight", 1, most * 1_000_000),
		("characters in r", 1, 64),
		("the exponent of r, plus 999", 0, 2 * 999),
		("bytes of input", 7, header + most * 7 + most * 8 + (most - 1) * 65),
		("bytes of answer", 2, most * 7),
	];
	bounds.extend(SPELLINGS.map(|(spelling, _)| (spelling, 0, 1)));
	bounds
}

fn measure(input: &str, answer: &str, reached: &mut Reached) {
	let lines: Vec<_> = input.lines().collect();
	let (weights, draws) = (numbers(lines[2]), lines[3].split_whitespace());
	reached.count("n", weights.len());
	reached.note("letters in a name", lines[1].split(' ').map(|name| name.len() as u64));
	let letters = ('a'..='z').chain('A'..='Z').filter(|&letter| lines[1].contains(letter));
	reached.count("different letters", letters.count());
	reached.note("the total weight", [weights.iter().sum()]);
	reached.note("a weight", weights);
	reached.note("characters in r", draws.clone().map(|r| r.len() as u64));
	let exponents = draws.clone().filter_map(|r| r.split_once(['e', 'E'])?.1.parse::<i64>().ok());
	reached.note("the exponent of r, plus 999", exponents.map(|exponent| (exponent + 999) as u64));
	for (spelling, is_used) in SPELLINGS {
		// The first thousand numbers are enough to look at.
		reached.note(spelling, draws.clone().take(1000).map(|r| u64::from(is_used(r))));
	}
	reached.count("bytes of input", input.len());
	reached.count("bytes of answer", answer.len());
}

#[test]
fn each_test_set_reaches_every_bound_on_its_own() {
	let (mut set_a, mut set_b) = (Reached::default(), Reached::default());
	let mut rows = Vec::new();
	let mut unused_ones: BTreeSet<_> = generate::spellings_of_one().into_iter().collect();
	for (input, answer) in strict_cases() {
		let count = answer.split(' ').count();
		rows.push(count);
		measure(&input, &answer, &mut set_b);
		if count <= 1000 {
			measure(&input, &answer, &mut set_a);
			for token in input.split_whitespace() {
				unused_ones.remove(token);
			}
		}
	}
	set_a.assert_all(&bounds(1000));
	assert!(unused_ones.is_empty(), "set A does not have {unused_ones:?}");
	set_b.assert_all(&bounds(200_000));
	checks::assert_no_wide_gap(rows);
}

#[test]
fn the_spellings_of_one_include_those_that_readers_are_known_to_fail() {
	let spellings = generate::spellings_of_one();
	for r in ["1.00", "0.000099999999999999999e4", "0.000000000000000000000000100e25"] {
		assert!(spellings.contains(&r.to_string()), "{r}");
	}
}

/// The validator cannot hold this promise, as it must go on accepting users' own cases.
#[test]
fn no_strict_shape_has_a_number_that_underflows() {
	for shape in generate::SHAPES.iter().filter(|shape| shape.strict) {
		let input = (shape.make)(&mut generate::generator::Rng(1), 10_000);
		for r in input.lines().nth(3).unwrap().split(' ') {
			let digits = r.split(['e', 'E']).next().unwrap();
			let is_zero = digits.trim_matches(['0', '.']).is_empty();
			assert!(is_zero || r.parse::<f64>().unwrap() >= 1e-300, "{} has {r}", shape.name);
		}
	}
}
