//! What to start: one of our programs, a built source file, or a command that the user typed.

use std::cell::Cell;
use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Error, Result, anyhow};

use super::environment::Environment;
use crate::files::{BuildFolder, escaped, quoted};

/// A sanitizer prints this as soon as a fatal signal arrives, and then looks up the lines of a trace.
pub const START_OF_A_TRACE: &str = "Sanitizer:DEADLYSIGNAL";

#[derive(Clone, Default)]
pub struct Program {
	words: Vec<OsString>,
	/// The words as a shell command.
	pub text: String,
	pub needs_shell: bool,
	/// Whether it may be a shell or a script that only starts the real program.
	pub may_be_wrapper: bool,
	/// Its output is thrown away, as when it is timed.
	pub is_muted: bool,
	pub environment: Environment,
	/// Whether it was built with the checks of `--debug`.
	pub is_debug: bool,
	/// Whether SIGABRT makes it print the line that it has reached.
	pub traces_on_abort: bool,
	/// Whether it holds its own heap to the memory limit, so that its process may be larger.
	pub limits_its_heap: bool,
	pub has_run: Cell<bool>,
}

/// What a run reads, and where what it prints is to end up.
pub struct Streams {
	pub input: Stdio,
	pub output: Option<File>,
	pub errors: File,
	/// With this file, a program that must be stopped is first asked for a trace, which goes there.
	#[cfg_attr(not(unix), allow(dead_code))]
	pub trace: Option<File>,
}

impl Program {
	pub fn at(path: &Path) -> Program {
		Program { words: vec![path.into()], text: quoted(path), ..Program::default() }
	}

	pub fn new(words: Vec<OsString>, environment: Environment) -> Program {
		let text = as_command(&words);
		let may_be_wrapper = matches!(environment, Environment::Tool { .. });
		Program { words, text, environment, may_be_wrapper, ..Program::default() }
	}

	/// It has one if it was built from a source file.
	pub fn build_folder(&self) -> Option<&BuildFolder> {
		match &self.environment {
			Environment::Source { folder, .. } => Some(folder),
			Environment::UsersShell | Environment::Tool { .. } => None,
		}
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
		let mut program = Program { text: text.into(), ..Program::default() };
		let first = Path::new(words.first().map_or("", |word| word));
		let is_plain = !text.contains(|c| "|&;<>()$`*?[]{}~#=!\n".contains(c));
		if is_plain && first.components().count() > 1 && is_bare_text(first) == Some(false) {
			program.words = words.iter().map(OsString::from).collect();
			program.may_be_wrapper = first_bytes(first).is_some_and(|it| it.starts_with(b"#!"));
			return Ok(program);
		}
		let syntax = Command::new(bash).args(["-n", "-c", "--", text]).output()?;
		if !syntax.status.success() {
			let message = String::from_utf8_lossy(&syntax.stderr);
			return Err(program.cannot_start(escaped(message.lines().next().unwrap_or_default())));
		}
		Ok(program.through(bash))
	}

	pub fn through(&self, bash: &Path) -> Program {
		let words = vec![bash.into(), "-c".into(), "--".into(), self.text.clone().into()];
		Program { words, needs_shell: true, may_be_wrapper: true, ..self.clone() }
	}

	/// `folder` is where it will start, if not here. Windows would still look for `./main` here.
	pub fn command(&self, folder: Option<&Path>) -> Command {
		let mut command = match (folder, Path::new(&self.words[0]).strip_prefix(".")) {
			(Some(folder), Ok(name)) => Command::new(folder.join(name)),
			_ => Command::new(&self.words[0]),
		};
		command.args(&self.words[1..]);
		command
	}

	pub fn cannot_start(&self, reason: impl Display) -> Error {
		match self.environment {
			Environment::Tool { .. } | Environment::Source { .. } => {
				anyhow!("cannot start {}: {reason}", escaped(&self.words[0]))
			}
			Environment::UsersShell => anyhow!(
				"cannot start {:?}: {reason}\nhint: give a source file alone, or a command that runs \
				from this directory, such as ./a.out or 'pypy3 mine.py'",
				self.text
			),
		}
	}
}

pub fn as_command(words: &[OsString]) -> String {
	words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// Whether a file is text without a `#!` line, which only a shell can run.
pub fn is_bare_text(path: &Path) -> Option<bool> {
	first_bytes(path).map(|start| !start.starts_with(b"#!") && !start.contains(&0))
}

fn first_bytes(path: &Path) -> Option<Vec<u8>> {
	let mut start = Vec::new();
	File::open(path).ok()?.take(80).read_to_end(&mut start).ok()?;
	Some(start)
}
