//! An input of the user's own, as a case.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{Context, Result, bail};

use super::Problem;
use super::cases::{Case, CaseInput, Kind};
use super::clean_copy::{self, Layout, read_whole};
use crate::files::{decoded, escaped, open, scratch_failure};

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
		let bytes = bytes.with_context(|| format!("{name} is too large for an input"))?;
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
		let bytes = read_whole(text)?.unwrap_or_default();
		let input = clean_copy::of_text(&String::from_utf8_lossy(&bytes), Layout::AsTyped, lines)?;
		if let Some(objection) = problem.objection(&input)? {
			bail!("{name} is {objection}");
		}
		let answer = problem.answer(&name, &input)?;
		Ok(Case { name, kind: Kind::Strict, input: CaseInput::User { file, input, answer } })
	}
}
