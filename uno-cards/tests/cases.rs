//! The strict cases must reach every bound of the statement, and every bound that follows from it.

// Each example's `main`.
#![allow(dead_code)]

#[path = "../../scripts/support/case_checks.rs"]
mod checks;
#[path = "../examples/uno-cards-generate.rs"]
mod generate;
#[path = "../examples/uno-cards-validate.rs"]
mod validate;
use checks::{numbers, strict_cases, Bound, Reached};

const LARGEST_SIZE: usize = 200_000;

const BOUNDS: &[Bound] = &[
	("n", 2, 200_000),
	("m", 2, 200_000),
	("n, with 200,000 cards", 2, 200_000),
	("m, with 200,000 players", 2, 200_000),
	("a hand", 1, 200_000),
	("all hands", 4, 40_000_000_000),
	("C", 0, 200_000),
	("S", 0, 200_000),
	("R", 0, 200_000),
	("D", 0, 200_000),
	// A full hand takes every card's two.
	("a final hand", 0, 600_000),
	("all final hands", 2, 40_000_200_000),
	("players who leave", 0, 199_998),
	("empty seats in a row", 0, 199_998),
	("bytes of input", 11, 1_600_015),
	("bytes of answer", 4, 1_400_000),
];

#[test]
fn the_strict_cases_reach_every_bound() {
	let mut reached = Reached::default();
	let mut tables = Vec::new();
	for (input, answer) in strict_cases() {
		let lines: Vec<_> = input.lines().collect();
		let (hands, cards, finals) = (numbers(lines[1]), lines[2], numbers(&answer));
		tables.push(hands.len());
		reached.count("n", hands.len());
		reached.count("m", cards.len());
		if cards.len() == 200_000 {
			reached.count("n, with 200,000 cards", hands.len());
		}
		if hands.len() == 200_000 {
			reached.count("m, with 200,000 players", cards.len());
		}
		reached.note("all hands", [hands.iter().sum()]);
		reached.note("a hand", hands);
		for kind in ["C", "S", "R", "D"] {
			reached.count(kind, cards.matches(kind).count());
		}
		reached.count("players who leave", finals.iter().filter(|&&hand| hand == 0).count());
		let gaps = finals.split(|&hand| hand > 0);
		reached.note("empty seats in a row", gaps.map(|gap| gap.len() as u64));
		reached.note("all final hands", [finals.iter().sum()]);
		reached.note("a final hand", finals);
		reached.count("bytes of input", input.len());
		reached.count("bytes of answer", answer.len());
	}
	reached.assert_all(BOUNDS);
	checks::assert_no_wide_gap(tables);
}
