//! What the validator rejects and what the explainer shows. The judge's tests run both on the cases.

// Each example's `main`.
#![allow(dead_code)]

#[path = "../../scripts/support/example_checks.rs"]
mod checks;
#[path = "../examples/cola-explain.rs"]
mod explain;
#[path = "../examples/cola-validate.rs"]
mod validate;
use checks::{assert_explained, assert_invalid, assert_valid};

#[test]
fn the_validator_holds_the_ranges_and_the_promise() {
	let party = |people: usize, bottles: usize, full: usize| {
		let amounts = (0..bottles).map(|bottle| full - (people + bottles - 1 - bottle) / bottles);
		let amounts: Vec<_> = amounts.map(|amount| amount.to_string()).collect();
		format!("{people} {bottles} {full}\n{}\n{}\n", "W".repeat(people), amounts.join(" "))
	};
	assert_valid(&party(1, 1, 1));
	assert_valid(&party(1000, 100, 20));
	assert_invalid(&party(0, 1, 1), "N is");
	assert_invalid(&party(1001, 100, 20), "N is");
	assert_invalid(&party(1000, 101, 20), "M is");
	assert_invalid(&party(1000, 100, 21), "K is");
	assert_invalid("2 2 2\nWW\n1 3\n", "amount 2");
	assert_invalid("2 2 2\nWW\n1\n", "has 1 item; expected 2");
	assert_invalid("3 1 2\nWWW\n0\n", "person 3 finds every bottle empty");
	assert_invalid("2 2 2\nWW\n0 2\n", "no way of drinking");
}

#[test]
fn a_refused_queue_is_told_its_cause() {
	for (queue, cause) in [
		("W W", "a space at place 2; expected letters without spaces"),
		("WW ", "a space at place 3; expected letters without spaces"),
		("Ww", r#""w" at place 2; expected a capital W or E"#),
		("XWW", r#""X" at place 1; expected a capital W or E"#),
		("", "0 letters; expected 2"),
		("W", "1 letter; expected 2"),
		("WWW", "3 letters; expected 2"),
	] {
		assert_invalid(&format!("2 2 2\n{queue}\n1 1\n"), &format!("the queue has {cause}"));
	}
}

#[test]
fn the_table_tells_an_allowed_sip_from_a_safe_one() {
	let rows = [
		"1 W | 1 2 3 4 | 2 3 | 2 | 3 2 3 3",
		"2 W | 1 3 4 | 3 | 3 | 3 2 2 3",
		"3 E | 2 3 | 2 | 2 | 3 1 2 3",
		"4 E | 2 | 2 | 2 | 3 0 2 3",
		"5 E | 3 | 3 | 3 | 3 0 1 3",
		"6 W | 1 4 | 1 | 1 | 2 0 1 3",
		"answer: 2 3 2 2 3 1",
	];
	assert_explained("6 4 3\nWWEEEW\n2 0 1 3\n", &rows);
}
