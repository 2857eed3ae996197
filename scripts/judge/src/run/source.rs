//! A user's source file, built afresh in a temporary folder.

use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;
use std::{env, fs};

use anstream::eprintln;
use anyhow::{Context, Result, bail, ensure};
use is_executable::IsExecutable;

use super::draft::{Draft, Settings};
use super::language::Language;
use super::origin::Origin;
use super::program::{Home, is_bare_text};
use super::{Ending, Limits, MIB, MOST_OUTPUT, Program, Run, Runner, system};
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

/// It is an error, and no failed build, if the fault is not in the source.
pub fn build(path: &Path, runner: &Runner, settings: Settings) -> Result<Build> {
	let name = escaped(path);
	let language = language_of(path).context(name.clone())?;
	ensure!(
		fs::metadata(path).with_context(|| format!("cannot read {name}"))?.is_file(),
		"{name} is no regular file"
	);
	let draft = Draft::new(path, &files::as_text(path)?, language, settings)?;
	let compiler = draft.compiler()?;
	let words = draft.solver_words();
	if !settings.is_quiet {
		let solver = Program::new(words.clone(), Home::Users);
		eprintln!("{name}, in a temporary folder:\n  {}\n  {}", compiler.text, solver.text);
	}

	let built = runner.run(&compiler, None, Limits::BUILD).context(name.clone())?;
	let excess = excess(&built)?;
	if built.ending.status == 0 && excess.is_none() {
		let origin = Origin { language, folder: draft.folder };
		return Ok(Build::Ready(Program::new(words, Home::Source(Rc::new(origin)))));
	}
	// A build also fails on a full disk. Then there is no room for a program of this size either.
	files::scratch_with(io::repeat(0).take(16 * MIB))?;
	if let Some(excess) = excess {
		return Ok(Build::Failed(excess));
	}
	ensure_compiler_works(path, language, runner, settings).context(name)?;
	if !settings.is_quiet {
		for line in excerpt::ends(&built.errors, 30)? {
			eprintln!("    {line}");
		}
	}
	first_error(&built).map(Build::Failed)
}

fn language_of(path: &Path) -> Result<&'static Language> {
	ensure!(!path.is_dir(), "it is a folder; name the source files in it");
	Language::of(path)
		.context("no known language has its extension; give a command for it to --solver")
}

/// The limit that a build went past.
fn excess(built: &Run) -> Result<Option<String>> {
	let Ending { limits, status, time, peak, .. } = built.ending;
	// The compiler may only report the signal that ended its assembler or its linker.
	let is_told = |line: &String| line.contains("File size limit exceeded");
	let is_file_too_large = system::signal_name(status) == Some("SIGXFSZ")
		|| (status != 0 && excerpt::ends(&built.errors, usize::MAX)?.iter().any(is_told));
	Ok(if limits.is_too_large(peak) {
		limits.mebibytes.map(|most| format!("the build needed over {} GiB of memory", most / 1024))
	} else if limits.is_too_late(time) {
		Some(format!("the build was stopped after {} s", limits.seconds))
	} else if is_file_too_large {
		Some(format!("the build went past the limit of {} MiB on a file's size", MOST_OUTPUT / MIB))
	} else {
		None
	})
}

fn ensure_compiler_works(
	path: &Path,
	language: &'static Language,
	runner: &Runner,
	settings: Settings,
) -> Result<()> {
	let smallest = files::scratch_with(language.smallest.as_bytes())?;
	let draft = Draft::new(path, &smallest, language, settings)?;
	let built = runner.run(&draft.compiler()?, None, Limits::BUILD)?;
	if built.ending.status != 0 {
		bail!("the compiler cannot build even an empty program: {}", first_error(&built)?);
	}
	Ok(())
}

fn first_error(built: &Run) -> Result<String> {
	let message = excerpt::ends(&built.errors, usize::MAX)?;
	let error = message.iter().find(|line| line.contains("rror:") || line.contains("error["));
	Ok(error.or(message.last()).cloned().unwrap_or_default())
}
