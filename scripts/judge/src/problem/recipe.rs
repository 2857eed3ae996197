//! A generated case as it is stored: the generator's arguments, and a checksum of the answer.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use anyhow::Result;
use crc::{CRC_32_CKSUM, Crc};

use crate::files::{is_blank, reader};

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
	static CKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_CKSUM);
	let mut digest = CKSUM.digest();
	let mut length = 0_u64;
	let mut last = 0;
	let bytes = io::Read::bytes(reader(answer)?);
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
