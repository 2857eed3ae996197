//! An input of the user's own, as a case.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

use super::Problem;
use super::cases::{Case, CaseInput, Kind};
use crate::files::{decoded, escaped, open, scratch, scratch_failure};
use crate::run::MIB;

/// No validator reads as much. A buffer of this size also goes back to the system when it is freed,
/// so it does not count towards the solver's peak.
const MOST: u64 = 64 * MIB;

pub struct UserInput {
	name: String,
	/// Where it can be read again. A pipe has no such place.
	file: Option<PathBuf>,
	/// A file without a name, which is gone however the judge ends.
	text: File,
}

impl UserInput {
	/// This may wait for the user, so call it while Ctrl-C still ends the judge by itself.
	pub fn read(path: &Path) -> Result<UserInput> {
		let is_standard = path == Path::new("-");
		let name = if is_standard { "standard input".into() } else { escaped(path) };
		if is_standard && io::stdin().is_terminal() {
			eprintln!("Type the input, and then Ctrl-D on a line of its own.");
		}
		let source: Box<dyn Read> =
			if is_standard { Box::new(io::stdin()) } else { Box::new(open(path)?) };
		let bytes = read_whole(decoded(source)).with_context(|| format!("cannot read {name}"))?;
		ensure!((bytes.len() as u64) < MOST, "{name} is too large for an input");
		let mut text = tempfile::tempfile().with_context(scratch_failure)?;
		text.write_all(&bytes).with_context(scratch_failure)?;
		text.rewind()?;

		// These names mean another file to each process.
		let is_descriptor =
			["-", "/dev/stdin", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
		let file = (path.is_file() && !is_descriptor).then(|| path.into());
		Ok(UserInput { name, file, text })
	}

	/// With the reference's answer. It is an error if the problem does not allow the input.
	pub fn into_case(self, problem: &Problem) -> Result<Case> {
		let UserInput { name, file, text } = self;
		let lines = problem.krate.settings.input_lines;
		let input = tidied(&String::from_utf8_lossy(&read_whole(text)?), lines);
		let input = input.with_context(scratch_failure)?;
		if let Some(objection) = problem.objection(&input)? {
			bail!("{name} is {objection}");
		}
		let answer = problem.answer(&name, &input)?;
		Ok(Case { name, kind: Kind::Strict, input: CaseInput::User { file, input, answer } })
	}
}

fn read_whole(source: impl Read) -> io::Result<Vec<u8>> {
	let mut bytes = Vec::with_capacity(MOST as usize);
	source.take(MOST).read_to_end(&mut bytes).map(|_| bytes)
}

/// As a judge would send it: single spaces, and a newline after each line. It has blank lines only at
/// its end, where they bring it up to `least_lines`.
fn tidied(text: &str, least_lines: usize) -> Result<TempPath> {
	let (file, path) = scratch()?;
	let mut file = BufWriter::new(file);
	let mut lines = 0;
	// 0x1a is the DOS end-of-file mark.
	for line in text.split(['\n', '\r', '\x1a']) {
		let mut tokens = line.split_whitespace();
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
	file.flush()?;
	Ok(path)
}
