//! What to start: one of our programs, or a command that the user typed.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use anyhow::{Error, Result, anyhow};

use crate::files::text::quoted;

#[derive(Clone)]
pub struct Program {
	words: Vec<OsString>,
	/// As a shell command.
	pub text: String,
	pub needs_shell: bool,
}

impl Program {
	pub fn at(path: &Path) -> Program {
		Program { words: vec![path.into()], text: quoted(path), needs_shell: false }
	}

	pub fn with(mut self, arguments: &[&str]) -> Program {
		self.words.extend(arguments.iter().map(OsString::from));
		self.text.extend(arguments.iter().map(|argument| format!(" {}", quoted(argument))));
		self
	}

	/// A bash command. A path with plain arguments is started directly, as bash would start it, so
	/// that its time and memory are its own.
	pub fn typed(text: &str, bash: &Path) -> Result<Program> {
		let words = shlex::split(text).unwrap_or_default();
		let mut program = Program { words: Vec::new(), text: text.into(), needs_shell: false };
		let first = Path::new(words.first().map_or("", |word| word));
		let extension = first.extension().and_then(OsStr::to_str).unwrap_or_default();
		if ["c", "cc", "cpp", "cxx", "rs", "java", "go"].contains(&extension)
			&& is_bare_text(first) == Some(true)
		{
			return Err(program.cannot_start("it is source code"));
		}
		let is_plain = !text.contains(|c| "|&;<>()$`*?[]{}~#=!\n".contains(c));
		if is_plain && first.components().count() > 1 && is_bare_text(first) == Some(false) {
			program.words = words.iter().map(OsString::from).collect();
			return Ok(program);
		}
		let syntax = Command::new(bash).args(["-n", "-c", "--", text]).output()?;
		if !syntax.status.success() {
			let message = String::from_utf8_lossy(&syntax.stderr);
			return Err(program.cannot_start(message.lines().next().unwrap_or_default()));
		}
		Ok(program.through(bash))
	}

	pub fn through(&self, bash: &Path) -> Program {
		let words = vec![bash.into(), "-c".into(), "--".into(), self.text.clone().into()];
		Program { words, text: self.text.clone(), needs_shell: true }
	}

	pub fn command(&self) -> Command {
		let mut command = Command::new(&self.words[0]);
		command.args(&self.words[1..]);
		command
	}

	pub fn cannot_start(&self, reason: &str) -> Error {
		anyhow!(
			"cannot start {:?}: {reason}\nhint: give a command that runs from this directory, such \
			as ./a.out or 'python3 mine.py'; compile a source file first",
			self.text
		)
	}
}

/// Whether a file is text without a `#!` line, which only a shell can run.
fn is_bare_text(path: &Path) -> Option<bool> {
	let mut start = Vec::new();
	File::open(path).ok()?.take(80).read_to_end(&mut start).ok()?;
	Some(!start.starts_with(b"#!") && !start.contains(&0))
}
