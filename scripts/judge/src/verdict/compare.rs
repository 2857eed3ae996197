//! Answers as sequences of tokens: where two differ.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::Result;

use crate::files::{Interruptible, is_blank, reader};

pub enum Comparison {
	Same,
	/// The same tokens, but not on the same lines.
	OtherLines,
	Different(Difference),
}

pub struct Difference {
	/// The number of the token that differs, from 1.
	pub place: u64,
	pub found: Token,
	pub expected: Token,
}

impl Difference {
	/// Whether all that was found is right, so far as it goes.
	pub fn is_cut_short(&self, length_found: u64) -> bool {
		let Token { bytes, offset, .. } = &self.found;
		self.expected.bytes.starts_with(bytes) && offset + bytes.len() as u64 == length_found
	}
}

/// At the end of the file, a token has no bytes.
pub struct Token {
	pub bytes: Vec<u8>,
	pub offset: u64,
	pub line: u64,
}

pub fn compare(found: &Path, expected: &Path) -> Result<Comparison> {
	let (mut ours, mut theirs) = (Tokens::open(expected)?, Tokens::open(found)?);
	let mut place = 1;
	let mut other_lines = false;
	loop {
		let expected = ours.next(usize::MAX)?;
		// A wrong answer may be one token of 512 MiB.
		let found = theirs.next(expected.bytes.len() + 256)?;
		if found.bytes != expected.bytes {
			return Ok(Comparison::Different(Difference { place, found, expected }));
		} else if found.bytes.is_empty() {
			return Ok(if other_lines { Comparison::OtherLines } else { Comparison::Same });
		}
		other_lines |= found.line != expected.line;
		place += 1;
	}
}

struct Tokens {
	reader: BufReader<Interruptible>,
	offset: u64,
	line: u64,
}

impl Tokens {
	fn open(path: &Path) -> Result<Tokens> {
		Ok(Tokens { reader: reader(path)?, offset: 0, line: 1 })
	}

	fn next(&mut self, most: usize) -> io::Result<Token> {
		while let Some(blank) = self.byte_if(is_blank)? {
			self.line += u64::from(blank == b'\n');
		}
		let mut token = Token { bytes: Vec::new(), offset: self.offset, line: self.line };
		while let Some(byte) = self.byte_if(|byte| !is_blank(byte) && token.bytes.len() < most)? {
			token.bytes.push(byte);
		}
		Ok(token)
	}

	fn byte_if(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
		let byte = self.reader.fill_buf()?.first().copied().filter(|&byte| wanted(byte));
		if byte.is_some() {
			self.reader.consume(1);
			self.offset += 1;
		}
		Ok(byte)
	}
}
