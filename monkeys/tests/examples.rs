//! What the validator rejects and what the explainer shows. The judge's tests run both on the cases.

// Each example's `main`.
#![allow(dead_code)]

#[path = "../../scripts/support/example_checks.rs"]
mod checks;
#[path = "../examples/monkeys-explain.rs"]
mod explain;
#[path = "../examples/monkeys-validate.rs"]
mod validate;
use checks::{assert_explained, assert_invalid, assert_valid};

#[test]
fn the_validator_holds_the_ranges() {
	let row = |count: usize| {
		let line = |item, count| vec![item; count].join(" ");
		format!(
			"{count}\n{}\n{}\n{}\n",
			line("Abcdef", count),
			line("1000000", count),
			line("1e-9", count - 1)
		)
	};
	assert_valid(&row(1));
	assert_valid(&row(200_000));
	assert_invalid(&row(200_001), "n is");
	assert_invalid("0\n\n\n\n", "n is");
	assert_invalid("1\nA\n1\n", "3 lines");
	assert_invalid("1\nAbcdefg\n1\n\n", "name 1");
	assert_invalid("1\nA1\n1\n\n", "name 1");
	assert_invalid("1\nA\n0\n\n", "weight 1");
	assert_invalid("1\nA\n1000001\n\n", "weight 1");
}

#[test]
fn the_validator_holds_a_random_number_to_its_form_and_margin() {
	let pair = |r: &str| format!("2\nA B\n1 1\n{r}\n");
	for r in "0 1 1.0 .9 4e-1 0.06E+01 0.4999999999999 0.50000000000010000000001".split(' ') {
		assert_valid(&pair(r));
	}
	for r in
		["0.5", "5e-1", "0.49999999999991", "0.49999999999990000000000000000001", "0.5000000000001"]
	{
		assert_invalid(&pair(r), "within 10^-13");
	}
	let long = format!("0.{}", "1".repeat(63));
	for r in "-0.1 +0.1 0,1 00.1 . 1e e1 nan 1.1 1e999 1.00000000000000000000000000001"
		.split(' ')
		.chain([&long[..]])
	{
		assert_invalid(&pair(r), "a decimal from 0 to 1");
	}
	// A tie only with what is left after the first turn.
	assert_invalid("3\nA B C\n1 5 1\n0.5 0.5\n", "random number 2");
}

#[test]
fn the_table_follows_the_statements_example() {
	let rows = [
		"1 | 0.8 | 15 | 12 | 10 | 15 | Koko | 5",
		"2 | 0.2 | 10 | 2 | 0 | 4 | George | 1",
		"3 | 0.5 | 6 | 3 | 2 | 5 | Rafiki | 3",
		"4 | 0.8 | 3 | 2.4 | 2 | 3 | Caesar | 4",
		"last | Kong | 2",
		"answer: Koko George Rafiki Caesar Kong",
	];
	assert_explained("5\nGeorge Kong Rafiki Caesar Koko\n4 2 3 1 5\n0.8 0.2 0.5 0.8\n", &rows);
}
