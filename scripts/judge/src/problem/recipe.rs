//! A generated case as it is stored: the generator's arguments, and a checksum of the answer.

use std::fmt::{self, Display};
use std::path::Path;

use anyhow::Result;
use crc::{CRC_32_CKSUM, Crc, Table};

use crate::files::{for_each_piece, is_blank};

/// The generator's three arguments.
pub struct Recipe {
	shape: String,
	size: String,
	seed: String,
}

impl Recipe {
	pub fn new(shape: &str, size: impl Display, seed: impl Display) -> Recipe {
		Recipe { shape: shape.into(), size: size.to_string(), seed: seed.to_string() }
	}

	pub fn arguments(&self) -> [&str; 3] {
		[&self.shape, &self.size, &self.seed]
	}

	pub fn size(&self) -> Option<u64> {
		self.size.parse().ok()
	}

	pub fn name(&self) -> String {
		self.arguments().join("-")
	}
}

impl Display for Recipe {
	fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
		write!(formatter, "{:?}", self.arguments().join(" "))
	}
}

/// What POSIX `cksum` gives for an empty line and then one token a line, as `SUM-LENGTH`.
pub fn checksum(answer: &Path) -> Result<String> {
	static CKSUM: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_CKSUM);
	let mut digest = CKSUM.digest();
	let mut length = 0_u64;
	let mut last = 0;
	let mut add = |piece: &[u8]| {
		// In place and by index: at the judge's level of optimisation, an iterator costs a call a byte.
		let mut buffer = piece.to_vec();
		let lines = &mut buffer[..];
		let mut read = 0;
		let mut kept = 0;
		while read < lines.len() {
			let byte = if is_blank(lines[read]) { b'\n' } else { lines[read] };
			lines[kept] = byte;
			kept += usize::from(byte != b'\n' || last != b'\n');
			last = byte;
			read += 1;
		}
		digest.update(&lines[..kept]);
		length += kept as u64;
	};
	add(b"\n");
	for_each_piece(answer, &mut add)?;
	add(b"\n");
	// `cksum` appends the length, in as few bytes as it needs.
	digest.update(&length.to_le_bytes()[..=length.ilog(256) as usize]);
	Ok(format!("{}-{length}", digest.finalize()))
}
