//! Answers as sequences of tokens: where two differ, and the checksum of one.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use crc::{CRC_32_CKSUM, Crc};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

use crate::runner::{open, scratch};

pub enum Comparison {
	Same,
	/// The same tokens, but not on the same lines.
	OtherLines,
	Different(Difference),
}

pub struct Difference {
	/// Counted from 1.
	pub place: u64,
	pub found: Token,
	pub expected: Token,
}

/// Empty at the end of the file.
pub struct Token {
	pub bytes: Vec<u8>,
	pub offset: u64,
	pub line: u64,
}

/// A copy of a stored file without what a Windows editor or PowerShell adds to it.
pub fn golden(path: &Path) -> Result<TempPath> {
	let (mut file, copy) = scratch()?;
	let mut text =
		DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(open(path)?);
	io::copy(&mut text, &mut file).with_context(|| format!("cannot read {}", path.display()))?;
	Ok(copy)
}

pub fn compare(found: &Path, expected: &Path) -> Result<Comparison> {
	let (mut ours, mut theirs) = (Tokens::open(expected)?, Tokens::open(found)?);
	let (mut place, mut same_lines) = (1, true);
	loop {
		let expected = ours.next(usize::MAX)?;
		// A wrong answer may be one token of 512 MiB.
		let found = theirs.next(expected.bytes.len() + 256)?;
		if found.bytes != expected.bytes {
			return Ok(Comparison::Different(Difference { place, found, expected }));
		} else if found.bytes.is_empty() {
			return Ok(if same_lines { Comparison::Same } else { Comparison::OtherLines });
		}
		same_lines &= found.line == expected.line;
		place += 1;
	}
}

/// What POSIX `cksum` gives for an empty line and then one token a line, as `SUM-LENGTH`.
pub fn checksum(answer: &Path) -> Result<String> {
	static CKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_CKSUM);
	let (mut digest, mut length, mut last) = (CKSUM.digest(), 0_u64, 0);
	let bytes = io::Read::bytes(BufReader::new(open(answer)?));
	for byte in [Ok(b'\n')].into_iter().chain(bytes).chain([Ok(b'\n')]) {
		let byte = byte.map(|byte| if is_blank(byte) { b'\n' } else { byte })?;
		if byte != b'\n' || last != b'\n' {
			digest.update(&[byte]);
			length += 1;
		}
		last = byte;
	}
	// `cksum` appends the length, in as few bytes as it needs.
	digest.update(&length.to_le_bytes()[..=length.ilog(256) as usize]);
	Ok(format!("{}-{length}", digest.finalize()))
}

/// 0x1a is the DOS end-of-file mark.
fn is_blank(byte: u8) -> bool {
	matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

struct Tokens {
	reader: BufReader<File>,
	offset: u64,
	line: u64,
}

impl Tokens {
	fn open(path: &Path) -> Result<Tokens> {
		Ok(Tokens { reader: BufReader::new(open(path)?), offset: 0, line: 1 })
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
