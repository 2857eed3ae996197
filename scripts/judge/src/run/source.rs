//! A user's source file, built afresh in a temporary folder.

use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;
use std::{env, fs};

use anstream::eprintln;
use anyhow::{Context, Result};
use is_executable::IsExecutable;

use super::program::is_bare_text;
use super::{Limits, MIB, Program, Runner, language};
use crate::files::{self, escaped, excerpt};

/// Whether a word that could be a command is a source file, which bash could not start.
pub fn is_source(word: &Path) -> bool {
	let is_program = |path: &Path| is_bare_text(path) == Some(false) && path.is_executable();
	let folders = env::var_os("PATH").unwrap_or_default();
	let can_start = || match word.components().count() {
		1 => env::split_paths(&folders).any(|folder| is_program(&folder.join(word))),
		_ => is_program(word),
	};
	language::commands(word).is_some() && word.is_file() && !can_start()
}

/// The program, or else the compiler's first error, after printing its message.
pub fn build(
	path: &Path,
	runner: &Runner,
	proconio: &Path,
	limits: Limits,
) -> Result<Result<Program, String>> {
	let name = escaped(path);
	let [build, run] = language::commands(path).with_context(|| {
		format!("{name} has no known language's extension; give a command for it to --solver")
	})?;
	let (text, folder) = (files::as_text(path)?, Rc::new(files::scratch_folder()?));
	let (file, class) = match run.contains("{class}") {
		true => language::java_names(&String::from_utf8_lossy(&fs::read(&text)?)),
		false => (path.file_name().unwrap_or_default().to_string_lossy().into(), "".into()),
	};
	files::copy(&text, &folder.path().join(&file))?;
	let values = [
		("{mebibytes}", limits.mebibytes.map(|most| most.to_string())),
		("{libraries}", proconio.parent().map(|it| it.to_string_lossy().into())),
		("{proconio}", Some(proconio.to_string_lossy().into())),
		("{class}", Some(class)),
		// A compiler would take `-a.c` or `@a.c` for options.
		("{file}", Some(if file.starts_with(['-', '@']) { format!("./{file}") } else { file })),
	];
	let filled = |word: &str| match values.iter().find(|(key, _)| word.contains(key)) {
		Some((key, value)) => Some(word.replace(key, value.as_ref()?)),
		None => Some(word.to_string()),
	};
	let [compiler, mut program] =
		[build, run].map(|command| Program::inside(&folder, command.split(' ').filter_map(filled)));
	program.limits_its_heap = run.contains("{mebibytes}");
	eprintln!("{name}, in a temporary folder:\n  {}\n  {}", compiler.text, program.text);

	let built = runner.run(&compiler, None, Limits::NONE).context(name)?;
	if built.ending.status == 0 {
		return Ok(Ok(program));
	}
	let message = excerpt::ends(&built.errors, 30)?;
	message.iter().for_each(|line| eprintln!("    {line}"));
	// A build also fails on a full disk. Then there is no room for a program of this size either.
	files::scratch_with(io::repeat(0).take(16 * MIB))?;
	let error = message.iter().find(|line| line.contains("rror:") || line.contains("error["));
	Ok(Err(error.or(message.last()).cloned().unwrap_or_default()))
}
