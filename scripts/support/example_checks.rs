//! Assertions on a crate's validator and explainer, and the tests that hold for all of them.

use crate::explain::{explain, explainer::table};
use crate::validate::validate;

const SAMPLE: &str = include_str!(concat!("../../testdata/", env!("CARGO_PKG_NAME"), "/sample.in"));

#[track_caller]
pub fn assert_valid(input: &str) {
	assert_eq!(validate(input), Ok(()), "{input:.200}");
}

#[track_caller]
pub fn assert_invalid(input: &str, cause: &str) {
	let found = validate(input).expect_err(cause);
	assert!(found.contains(cause), "{found:?} for {input:.200}");
}

/// The rows after the heading, with a bar between the cells.
#[track_caller]
pub fn assert_explained(input: &str, expected: &[&str]) {
	let text = table(explain, input.as_bytes()).unwrap();
	let cells = |row: &str| {
		let cells = row.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
		cells.collect::<Vec<_>>().join(" | ")
	};
	assert_eq!(text.lines().skip(1).map(cells).collect::<Vec<_>>(), expected);
}

#[test]
fn the_layout_is_held_byte_for_byte() {
	assert_valid(SAMPLE);
	assert_invalid("", "does not end with a newline");
	assert_invalid("1\n", "the input has 1 line; expected");
	assert_invalid(SAMPLE.trim_end(), "does not end with a newline");
	assert_invalid(&format!("\u{feff}{SAMPLE}"), r"'\u{feff}'");
	assert_invalid(&format!("+{SAMPLE}"), "a plain number");
	assert_invalid(&format!("0{SAMPLE}"), "a plain number");
	for at in 0..=SAMPLE.len() {
		for blank in [" ", "\n", "\r", "\t", "\0"] {
			assert_invalid(&[&SAMPLE[..at], blank, &SAMPLE[at..]].concat(), "");
		}
	}
}

#[test]
fn a_damaged_input_makes_neither_example_panic() {
	for at in 0..SAMPLE.len() {
		for piece in ["", "0", "1", "9", "-", ".", "e99", "e-99", "W", "E", "C", " ", "\u{e9}"] {
			let input = [&SAMPLE[..at], piece, &SAMPLE[at + 1..]].concat();
			let is_explained = table(explain, input.as_bytes()).is_ok();
			let is_valid = validate(&input).is_ok();
			assert!(is_explained || !is_valid, "{input}");
		}
	}
}

#[test]
fn the_validators_share_their_last_part() {
	let [cola, uno, monkeys] = [
		include_str!("../../cola/examples/cola-validate.rs"),
		include_str!("../../uno-cards/examples/uno-cards-validate.rs"),
		include_str!("../../monkeys/examples/monkeys-validate.rs"),
	]
	.map(|source| source.split_once("Nothing below is about this problem").unwrap().1);
	assert!(cola == uno && uno == monkeys, "the copies differ");
}
