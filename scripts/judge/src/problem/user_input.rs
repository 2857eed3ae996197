//! An input of the user's own, as a case.

use std::io::{BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

use super::Problem;
use super::cases::{Case, CaseInput, Kind};
use crate::files::{decoded, escaped, scratch, scratch_failure};
use crate::run::MIB;

/// No validator reads as much. A buffer of this size also goes back to the system when it is freed,
/// so it does not count towards the solver's peak.
const MOST: u64 = 64 * MIB;

/// With the reference's answer. It is an error if the problem does not allow the input.
pub fn case(problem: &Problem, file: &Path) -> Result<Case> {
	let name = escaped(file);
	let mut bytes = Vec::with_capacity(MOST as usize);
	let read = decoded(file)?.take(MOST).read_to_end(&mut bytes);
	let length = read.with_context(|| format!("cannot read {name}"))?;
	ensure!((length as u64) < MOST, "{name} is too large for an input");
	let text = String::from_utf8_lossy(&bytes);

	let input = tidied(&text, problem.krate.settings.input_lines).with_context(scratch_failure)?;
	if let Some(objection) = problem.objection(&input)? {
		bail!("{name} is {objection}");
	}
	let answer = problem.answer(&name, &input)?;
	let input = CaseInput::User { file: file.into(), input: input.into(), answer: answer.into() };
	Ok(Case { name, kind: Kind::Strict, input })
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
