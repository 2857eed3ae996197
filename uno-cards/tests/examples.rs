//! What the validator rejects and what the explainer shows. The judge's tests run both on the cases.

// Each example's `main`.
#![allow(dead_code)]

#[path = "../../scripts/support/example_checks.rs"]
mod checks;
#[path = "../examples/uno-cards-explain.rs"]
mod explain;
#[path = "../examples/uno-cards-validate.rs"]
mod validate;
use checks::{assert_explained, assert_invalid, assert_valid};

#[test]
fn the_validator_holds_the_ranges_and_the_promise() {
	let game = |players: usize, cards: usize, hand: usize| {
		let hands = vec![hand.to_string(); players].join(" ");
		format!("{players} {cards}\n{hands}\n{}\n", "C".repeat(cards))
	};
	assert_valid(&game(2, 2, 2));
	assert_valid(&game(200_000, 200_000, 200_000));
	assert_invalid(&game(1, 2, 9), "n is");
	assert_invalid(&game(200_001, 2, 9), "n is");
	assert_invalid(&game(2, 1, 9), "m is");
	assert_invalid(&game(9, 200_001, 200_000), "m is");
	assert_invalid(&game(2, 2, 0), "hand 1");
	assert_invalid(&game(2, 2, 200_001), "hand 1");
	assert_valid(&game(4, 2, 1));
	assert_invalid(&game(4, 3, 1), "card 3 leaves fewer than two players");
	// Each card's effect decides who leaves.
	assert_valid("2 3\n9 1\nDCC\n");
	assert_valid("4 3\n1 1 9 9\nRCC\n");
	assert_invalid("3 2\n1 9 1\nRC\n", "card 2 leaves");
	assert_invalid("3 2\n1 9 1\nSC\n", "card 2 leaves");
}

#[test]
fn a_refused_line_of_cards_is_told_its_cause() {
	for (cards, cause) in [
		("S R C", "a space at place 2; expected letters without spaces"),
		("SRC ", "a space at place 4; expected letters without spaces"),
		("src", r#""s" at place 1; expected a capital C, S, R or D"#),
		("SXC", r#""X" at place 2; expected a capital C, S, R or D"#),
		("S", "1 letter; expected 3"),
		("SR", "2 letters; expected 3"),
		("SRCC", "4 letters; expected 3"),
	] {
		let input = format!("3 3\n5 5 5\n{cards}\n");
		assert_invalid(&input, &format!("the line of cards has {cause}"));
	}
}

#[test]
fn the_table_follows_the_samples_note() {
	let rows = [
		"1 | 1 | S | 2 2 3 | 2 is skipped",
		"2 | 3 | R | 2 2 2 | the direction changes",
		"3 | 2 | D | 4 1 2 | 1 draws two, 1 is skipped",
		"4 | 3 | C | 4 1 1",
		"5 | 2 | C | 4 0 1 | 2 leaves",
		"6 | 1 | D | 3 0 3 | 3 draws two, 3 is skipped",
		"answer: 3 0 3",
	];
	assert_explained("3 6\n3 2 3\nSRDCCD\n", &rows);
}
