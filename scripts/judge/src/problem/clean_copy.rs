//! An input or an answer as a judge would have it, however it was typed or saved.

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use tempfile::TempPath;

use crate::files::{decoded, escaped, fingerprint, reader, scratch, scratch_failure};
use crate::run::MIB;

/// The last is the DOS end-of-file mark.
pub const LINE_ENDS: [char; 3] = ['\n', '\r', '\x1a'];

/// No validator reads as much. A buffer of this size also goes back to the system when it is freed,
/// so it does not count towards the solver's peak.
const MOST: u64 = 64 * MIB;

/// How a clean copy's tokens fall into lines.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
	#[default]
	AsTyped,
	OneLine,
	LinePerToken,
}

impl Layout {
	fn ends_line(self, character: char) -> bool {
		match self {
			Layout::AsTyped => LINE_ENDS.contains(&character),
			Layout::OneLine => false,
			Layout::LinePerToken => ends_token(character),
		}
	}
}

fn ends_token(character: char) -> bool {
	character.is_whitespace() || LINE_ENDS.contains(&character)
}

/// Gives nothing if there is too much for an input.
pub fn read_whole(source: impl Read) -> io::Result<Option<Vec<u8>>> {
	let mut bytes = Vec::with_capacity(MOST as usize);
	let length = source.take(MOST).read_to_end(&mut bytes)?;
	Ok((length < MOST as usize).then_some(bytes))
}

/// Gives nothing if the file is clean already, too large, or no text.
pub fn of_file(file: &Path, layout: Layout, least_lines: usize) -> Result<Option<TempPath>> {
	let bytes = read_whole(decoded(reader(file)?));
	let bytes = bytes.with_context(|| format!("cannot read {}", escaped(file)))?;
	// A lossy reading would make a second buffer, which stays with the judge when it is freed.
	let Some(Ok(text)) = bytes.as_deref().map(str::from_utf8) else {
		return Ok(None);
	};
	let clean = of_text(text, layout, least_lines)?;
	Ok((fingerprint(&clean)? != fingerprint(file)?).then_some(clean))
}

pub fn of_text(text: &str, layout: Layout, least_lines: usize) -> Result<TempPath> {
	let (file, path) = scratch()?;
	write(BufWriter::new(file), text, layout, least_lines).with_context(scratch_failure)?;
	Ok(path)
}

/// With single spaces, and a newline after each line. It has blank lines only at its end, where they
/// bring it up to `least_lines`.
fn write(mut file: impl Write, text: &str, layout: Layout, least_lines: usize) -> io::Result<()> {
	let mut lines = 0;
	for line in text.split(|character| layout.ends_line(character)) {
		let mut tokens = line.split(ends_token).filter(|token| !token.is_empty());
		if let Some(first) = tokens.next() {
			write!(file, "{first}")?;
			for token in tokens {
				write!(file, " {token}")?;
			}
			writeln!(file)?;
			lines += 1;
		}
	}
	for _ in lines..least_lines {
		writeln!(file)?;
	}
	file.flush()
}
