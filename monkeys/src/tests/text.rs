//! Encodings. Names are printed as they were read, so here the shared decoding can be seen.

use super::harness::{encodings, solved, Pieces, Rng};

/// An input in which `count` monkeys leave from left to right.
fn in_order(count: usize, names: &str) -> String {
	format!("{count}\n{names}\n{}\n{}\n", "1 ".repeat(count), "0 ".repeat(count - 1))
}

/// The names that the solver sees, which must be the same for reads of every size.
fn seen(file: &[u8]) -> Vec<u8> {
	let read = |most: usize| solved(Pieces { rest: file, most, rng: Rng(most as u64) }).unwrap().0;
	let whole = solved(file).unwrap().0;
	for most in 1..8 {
		assert_eq!(read(most), whole, "in pieces of up to {most}");
	}
	whole.strip_suffix(b"\n").unwrap().to_vec()
}

#[test]
fn every_encoding_gives_the_same_text() {
	// Enough three-byte characters to fill any buffer, as UTF-16 grows by half.
	let names = format!("Zo\u{eb} \u{1f412}{}", format!(" {}", "\u{609f}".repeat(21)).repeat(4000));
	for file in encodings(&in_order(4002, &names)) {
		assert!(seen(&file) == names.as_bytes());
	}
}

#[test]
fn unicode_blanks_and_line_ends_part_tokens() {
	let names = "a\u{a0}b\u{3000}c\u{200b}d\u{2060}e\u{85}f\u{2028}g\u{2029}h\ri\nj\u{200d}k";
	for file in encodings(&in_order(10, names)) {
		assert_eq!(seen(&file), "a b c d e f g h i j\u{200d}k".as_bytes());
	}
}

#[test]
fn bytes_that_are_no_unicode_are_kept() {
	for names in
		[&b"Zo\xeb and Ren\xe9"[..], b"a \xff\xfe b", b"a \xfe\xff b", b"\xff", b"\xf0\x9f"]
	{
		let input = in_order(names.split(|&byte| byte == b' ').count(), "?");
		let (before, after) = input.split_once('?').unwrap();
		assert_eq!(seen(&[before.as_bytes(), names, after.as_bytes()].concat()), names);
	}
}

#[test]
fn half_a_surrogate_pair_is_replaced() {
	assert_eq!(seen(b"\xff\xfe1\0 \0\x3d\xd8a\0b\0 \x001\0"), "\u{fffd}ab".as_bytes());
}

#[test]
fn a_single_byte_after_utf16_is_kept() {
	// As `echo >> file` adds one, or a file loses its last.
	assert_eq!(seen(b"\xff\xfe1\0 \0a\0 \x001\0\n"), b"a");
	assert_eq!(seen(b"\xff\xfe1\0 \0a\0 \x001"), b"a");
}
