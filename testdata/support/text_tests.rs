//! Tests of `mod text`, of which each `main.rs` carries a copy.

use std::io::{self, BufReader, ErrorKind, Read};

use super::{Pieces, Rng};
use crate::text::Text;

/// What a solver sees of a file, which must be the same for reads of every size.
fn seen(file: &[u8]) -> Vec<u8> {
	let read = |most: usize| {
		let pieces = Pieces { rest: file, most, rng: Rng(most as u64) };
		BufReader::new(Text::new(pieces)).bytes().collect::<io::Result<Vec<u8>>>().unwrap()
	};
	let whole = read(100_000);
	for most in 1..8 {
		assert_eq!(read(most), whole, "in pieces of up to {most}");
	}
	whole
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
	format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn every_encoding_gives_the_same_text() {
	// Enough three-byte characters to fill any buffer, as UTF-16 grows by half.
	let text = format!("Zo\u{eb} \u{1f412}\n{}", "\u{609f}".repeat(9000));
	let expected = format!(" {text}").into_bytes();
	assert_eq!(seen(format!("\u{feff}{text}").as_bytes()), expected);
	assert_eq!(seen(&utf16(&text, u16::to_le_bytes)), expected);
	assert_eq!(seen(&utf16(&text, u16::to_be_bytes)), expected);
}

#[test]
fn unicode_blanks_become_ascii_and_line_ends_stay_line_ends() {
	let text = "a\u{a0}b\u{3000}c\u{200b}d\u{2060}e\u{85}f\u{2028}g\u{2029}h\ri\nj\u{200d}k";
	assert_eq!(
		seen(&utf16(text, u16::to_le_bytes)),
		" a b c d e\nf\ng\nh\ni\nj\u{200d}k".as_bytes()
	);
}

#[test]
fn bytes_that_are_no_unicode_are_kept() {
	for file in [&b"Zo\xeb and Ren\xe9"[..], b"a \xff\xfe b", b"a \xfe\xff b", b"\xff", b"\xf0\x9f"]
	{
		assert_eq!(seen(file), file);
	}
}

#[test]
fn half_a_surrogate_pair_is_replaced() {
	assert_eq!(seen(b"\xff\xfe\x3d\xd8a\0b\0"), " \u{fffd}ab".as_bytes());
}

#[test]
fn a_failed_read_is_never_taken_for_a_closed_output() {
	struct Broken;
	impl Read for Broken {
		fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
			Err(ErrorKind::BrokenPipe.into())
		}
	}
	let error = crate::solve(Broken, io::sink()).unwrap_err();
	assert_ne!(error.kind(), ErrorKind::BrokenPipe);
	assert!(error.to_string().starts_with("cannot read the input: "), "{error}");
}
