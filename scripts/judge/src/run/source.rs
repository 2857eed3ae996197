//! A user's source file, built afresh in a temporary folder.

use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;
use std::{env, fs};

use anstream::eprintln;
use anyhow::{Context, Result};
use is_executable::IsExecutable;
use tempfile::TempDir;

use super::language::{Language, Naming};
use super::program::is_bare_text;
use super::{Limits, MIB, Program, Run, Runner, java};
use crate::files::{self, escaped, excerpt};

/// Whether a word that could be a command is a source file, which bash could not start.
pub fn is_source(word: &Path) -> bool {
	let is_program = |path: &Path| is_bare_text(path) == Some(false) && path.is_executable();
	let folders = env::var_os("PATH").unwrap_or_default();
	let can_start = || match word.components().count() {
		1 => env::split_paths(&folders).any(|folder| is_program(&folder.join(word))),
		_ => is_program(word),
	};
	Language::of(word).is_some() && word.is_file() && !can_start()
}

pub enum Build {
	Ready(Program),
	/// With the compiler's first error.
	Failed(String),
}

/// Prints the commands, and the compiler's message if it fails.
pub fn build(path: &Path, runner: &Runner, proconio: &Path, limits: Limits) -> Result<Build> {
	let name = escaped(path);
	let language = Language::of(path).with_context(|| {
		format!("{name} has no known language's extension; give a command for it to --solver")
	})?;
	let copy = Copy::new(path, language)?;
	let compiler = copy.program(language.build, proconio, limits);
	let mut program = copy.program(language.run, proconio, limits);
	program.limits_its_heap = language.limits_its_heap;
	eprintln!("{name}, in a temporary folder:\n  {}\n  {}", compiler.text, program.text);

	let built = runner.run(&compiler, None, Limits::NONE).context(name)?;
	if built.ending.status == 0 {
		return Ok(Build::Ready(program));
	}
	first_error(&built).map(Build::Failed)
}

/// Of the source, alone in its folder.
struct Copy {
	folder: Rc<TempDir>,
	file: String,
	class: Option<String>,
}

impl Copy {
	fn new(path: &Path, language: &Language) -> Result<Copy> {
		let text = files::as_text(path)?;
		let folder = Rc::new(files::scratch_folder()?);
		let copy = match language.naming {
			Naming::Any => {
				let file = path.file_name().unwrap_or_default().to_string_lossy().into();
				Copy { folder, file, class: None }
			}
			Naming::AfterItsClass => {
				let names = java::names(&String::from_utf8_lossy(&fs::read(&text)?));
				Copy { folder, file: names.file, class: Some(names.class) }
			}
		};
		files::copy(&text, &copy.folder.path().join(&copy.file))?;
		Ok(copy)
	}

	/// One of the language's commands, with its blanks filled in.
	fn program(&self, template: &str, proconio: &Path, limits: Limits) -> Program {
		// A compiler would take `-a.c` or `@a.c` for options.
		let here = if self.file.starts_with(['-', '@']) { "./" } else { "" };
		let values = [
			("{mebibytes}", limits.mebibytes.map(|most| most.to_string())),
			("{libraries}", proconio.parent().map(|it| it.to_string_lossy().into())),
			("{proconio}", Some(proconio.to_string_lossy().into())),
			("{class}", self.class.clone()),
			("{file}", Some(format!("{here}{}", self.file))),
		];
		let filled = |word: &str| match values.iter().find(|(key, _)| word.contains(key)) {
			Some((key, value)) => Some(word.replace(key, value.as_ref()?)),
			None => Some(word.to_string()),
		};
		Program::inside(&self.folder, template.split(' ').filter_map(filled))
	}
}

/// Prints the whole message first.
fn first_error(built: &Run) -> Result<String> {
	let message = excerpt::ends(&built.errors, 30)?;
	for line in &message {
		eprintln!("    {line}");
	}
	// A build also fails on a full disk. Then there is no room for a program of this size either.
	files::scratch_with(io::repeat(0).take(16 * MIB))?;
	let error = message.iter().find(|line| line.contains("rror:") || line.contains("error["));
	Ok(error.or(message.last()).cloned().unwrap_or_default())
}
