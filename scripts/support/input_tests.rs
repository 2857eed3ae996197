//! Tests of what every `main.rs` carries a copy of, through each crate's `solve`.

use std::io::{self, ErrorKind, Read};

use super::{encodings, solved, Pieces, Rng};
use crate::input::PIECE;
use crate::Failure;

macro_rules! sample {
	($end:literal) => {
		include_str!(concat!("../../testdata/", env!("CARGO_PKG_NAME"), "/sample.", $end))
	};
}

fn answered(surplus: Option<&str>) -> super::Outcome {
	Ok((sample!("out").into(), surplus.map(String::from)))
}

#[test]
fn the_copies_of_the_shared_code_are_the_same() {
	let [cola, uno, monkeys] = [
		include_str!("../../cola/src/main.rs"),
		include_str!("../../uno-cards/src/main.rs"),
		include_str!("../../monkeys/src/main.rs"),
	]
	.map(|source| source.split_once("Nothing below is about this problem").unwrap().1);
	assert!(uno == monkeys, "the ends of uno-cards and monkeys differ");
	// Cola's lists are too short to need the last module.
	let shorter = uno.split_once("\n/// The tokenizer, for long lists.").unwrap().0;
	assert!(cola == shorter, "the ends of cola and uno-cards differ");
}

#[test]
fn surplus_in_a_file_is_found_wherever_a_read_ends() {
	for file in [format!("{}\nextra\n", sample!("in")), sample!("in").to_string()] {
		for (bytes, unit) in [(PIECE, 1), (PIECE / 2, 2)] {
			for blanks in bytes - file.len() - 2..=bytes {
				let padded = encodings(&(" ".repeat(blanks) + &file)).swap_remove(2 * unit - 2);
				let surplus = file.contains("extra").then_some("extra");
				assert_eq!(solved(&padded[..]), answered(surplus), "after {blanks} blanks");
			}
		}
	}
	let far = format!("{}{}extra", sample!("in"), "\n".repeat(4 * PIECE));
	assert_eq!(solved(far.as_bytes()), answered(Some("extra")));
}

#[test]
fn half_of_a_trailing_space_is_no_surplus() {
	for space in ["\u{a0}", "\u{3000}", "\u{feff}"] {
		for (before, surplus) in [("", None), ("extra", Some("extra"))] {
			let file = format!("{}{before}{space}\n", sample!("in")).into_bytes();
			for cut in file.len() - space.len()..file.len() {
				assert_eq!(solved(file[..cut].chain(&file[cut..])), answered(surplus), "{cut}");
			}
		}
	}
}

#[test]
fn the_longest_token_may_end_at_a_space_that_a_read_cuts() {
	let (first, rest) = sample!("in").split_once([' ', '\n']).unwrap();
	for (width, accepted) in [(64, true), (65, false)] {
		for file in encodings(&format!("{first:0>width$}\u{3000}{rest}")) {
			let outcome = solved(Pieces { rest: &file, most: 1, rng: Rng(0) });
			assert_eq!(outcome == answered(None), accepted, "{outcome:?}");
			assert_eq!(outcome, solved(&file[..]));
		}
	}
}

#[test]
fn an_endless_token_in_utf16_is_refused() {
	// 0xd8d8 is the first half of a surrogate pair, which waits for a second.
	for (mark, byte) in [(b"\xff\xfe", b'7'), (b"\xfe\xff", 0), (b"\xff\xfe", 0xd8)] {
		let message = solved(mark.chain(io::repeat(byte))).unwrap_err();
		assert!(message.contains("over 64 bytes"), "{message}");
	}
}

#[test]
fn nothing_but_blanks_is_an_empty_input() {
	for file in encodings(" \r\n\u{a0}\n") {
		assert!(solved(&file[..]).unwrap_err().starts_with("the input is empty"));
	}
}

#[test]
fn a_failed_read_is_never_taken_for_the_end_or_a_closed_output() {
	struct Broken;
	impl Read for Broken {
		fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
			Err(ErrorKind::BrokenPipe.into())
		}
	}
	for file in encodings(sample!("in").trim_end()) {
		for length in 0..=file.len() {
			let mut printed = Vec::new();
			let outcome = crate::solve(file[..length].chain(Broken), &mut printed);
			assert!(matches!(outcome, Err(Failure::Read(_))), "{outcome:?} after {length} bytes");
			assert_eq!(printed, b"");
		}
	}
}
