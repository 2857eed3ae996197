//! What each crate's unit tests share: the ways in which a file is saved, delivered and damaged.

use std::io::{self, ErrorKind, Read};

#[path = "rng.rs"]
mod rng;
pub use rng::Rng;

use crate::Failure;

#[path = "input_tests.rs"]
mod input_tests;

/// The answer and the token after the input, or the refusal.
pub type Outcome = Result<(Vec<u8>, Option<String>), String>;

/// Runs a solver, and holds any refusal to its form: one line, and nothing printed.
pub fn outcome(solve: impl FnOnce(&mut Vec<u8>) -> Result<Option<String>, Failure>) -> Outcome {
	let mut printed = Vec::new();
	match solve(&mut printed) {
		Ok(surplus) => Ok((printed, surplus)),
		Err(Failure::Refused { found, expected }) => {
			let message = format!("{found}; expected {expected}");
			assert_eq!(printed, b"", "printed before: {message}");
			assert!(!message.contains(['\n', '\r']), "{message}");
			Err(message)
		}
		Err(failure) => panic!("{failure:?}"),
	}
}

pub fn solved(reader: impl Read) -> Outcome {
	outcome(|printed| crate::solve(reader, printed))
}

/// The outcome of a good input: these items with `separator` between them, and a newline.
pub fn answer(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> Outcome {
	let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
	Ok(((items.join(separator) + "\n").into_bytes(), None))
}

/// A pipe: it delivers 1 to `most` bytes at a time, and signals interrupt it.
pub struct Pieces<'a> {
	pub rest: &'a [u8],
	pub most: usize,
	pub rng: Rng,
}

impl Read for Pieces<'_> {
	fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
		if self.rng.percent(2) {
			return Err(ErrorKind::Interrupted.into());
		}
		let size = buffer.len().min(1 + self.rng.below(self.most));
		self.rest.read(&mut buffer[..size])
	}
}

pub fn in_pieces<'a>(bytes: &'a [u8], rng: &mut Rng) -> Pieces<'a> {
	let most = rng.pick(&[1, 3, 50, 200, 100_000]);
	Pieces { rest: bytes, most, rng: Rng(rng.between(0, 1 << 60)) }
}

/// A whole number, now and then with a plus sign or leading zeros, up to the longest token.
pub fn respelled_number(number: impl ToString, rng: &mut Rng) -> String {
	let digits = number.to_string();
	if rng.percent(90) {
		return digits;
	}
	let zeros = rng.pick(&[0, 1, 2, 7, 63 - digits.len()]);
	format!("{}{}{digits}", rng.pick(&["", "+"]), "0".repeat(zeros))
}

/// A file of these tokens, with any blanks between them, in any encoding.
pub fn saved(tokens: &[String], rng: &mut Rng) -> Vec<u8> {
	const ASCII: [&str; 8] = ["\n", "\r\n", "\r", "\t", "  ", " \r\n\r\n", "\x0b", "\x0c"];
	const UNICODE: [&str; 8] = [
		"\u{a0}", "\u{2003}", "\u{202f}", "\u{3000}", "\u{85}", "\u{2028}", "\u{200b}", "\u{2060}",
	];
	let (ascii, unicode) = (rng.pick(&[0, 5, 100]), rng.pick(&[0, 0, 2, 50]));
	let mut text = rng.pick(&["", "\n", " \t"]).to_string();
	for (place, token) in tokens.iter().enumerate() {
		text += match place {
			0 => "",
			_ if rng.percent(unicode) => rng.pick(&UNICODE),
			_ if rng.percent(ascii) => rng.pick(&ASCII),
			_ => " ",
		};
		text += token;
	}
	text += rng.pick(&["", "\n", "\r\n", " \n\n", "\x1a", "\r\n\x1a", "\u{a0}"]);
	let mut files = encodings(&text);
	files.swap_remove(rng.pick(&[1, 2, 3, 0, 0, 0]))
}

/// As plain UTF-8, and with a byte order mark as UTF-8, little- and big-endian UTF-16.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
	let marked = format!("\u{feff}{text}");
	let utf16 = |bytes_of: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes_of).collect();
	vec![text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

/// Damages a good file many times. Each time, the answer or the refusal must not depend on how
/// the bytes arrive. Surplus may, since a solver does not wait for it.
/// Returns how many of the files were refused.
pub fn refusals_after_damage(good: &[u8], times: usize, rng: &mut Rng) -> usize {
	let refused = |_: &usize| {
		let bytes = damaged(good, rng);
		let whole = solved(&bytes[..]).map(|(answer, _)| answer);
		let single =
			solved(Pieces { rest: &bytes, most: 1, rng: Rng(0) }).map(|(answer, _)| answer);
		assert_eq!(whole, single, "{:?}", String::from_utf8_lossy(&bytes));
		whole.is_err()
	};
	(0..times).filter(refused).count()
}

fn damaged(good: &[u8], rng: &mut Rng) -> Vec<u8> {
	let mut bytes = good.to_vec();
	for _ in 0..rng.between(1, 2) {
		let at = rng.below(bytes.len() + 1);
		let end = bytes.len().min(at + 1 + rng.below(3));
		let byte =
			if rng.percent(70) { rng.pick(b"0019 \n+-.,eE/:!\0") } else { rng.below(256) as u8 };
		match rng.below(10) {
			0 => bytes.truncate(at),
			1 => drop(bytes.splice(at..at, vec![byte; rng.below(80)])),
			2 | 3 => drop(bytes.drain(at..end)),
			4..=6 => bytes.insert(at, byte),
			_ => drop(bytes.splice(at..end, [byte])),
		}
	}
	bytes
}
