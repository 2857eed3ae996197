//! A user's source file, built afresh in a temporary folder.

mod build_dir;
mod diagnostics;
mod java;
mod language;

use std::env;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use anstream::eprintln;
use anyhow::{Context, Result, anyhow, bail};
use is_executable::IsExecutable;

use crate::files::{self, escaped, excerpt};
use crate::run::program::{Home, as_command, is_bare_text};
use crate::run::{Ending, Limits, MIB, MOST_OUTPUT, Program, Runner, system};
use build_dir::BuildDir;
pub use build_dir::BuildOptions;
use diagnostics::first_error;
pub use language::Language;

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
	/// It holds the compiler's first error.
	Failed(String),
}

/// It is an error, and no failed build, if the fault is not in the source.
pub fn build(path: &Path, runner: &Runner, options: BuildOptions) -> Result<Build> {
	let name = escaped(path);
	let language = language_of(path)?;
	let dir = BuildDir::new(path, &files::as_text(path)?, language, options)?;
	let compiler = dir.compiler()?;
	let words = dir.solver_words();
	if !options.is_quiet {
		eprintln!("{name}, in a temporary folder:\n  {}\n  {}", compiler.text, as_command(&words));
	}

	let built = runner.run(&compiler, None, Limits::BUILD).context(name.clone())?;
	let message = excerpt::message(&built.errors)?;
	let excess = excess(built.ending, &message);
	if built.ending.status == 0 && excess.is_none() {
		let source = dir.into_built(path, &message);
		return Ok(Build::Ready(Program::new(words, Home::Source(Rc::new(source)))));
	}
	// A build also fails on a full disk. Then there is no room for a program of this size either.
	files::scratch_with(io::repeat(0).take(16 * MIB))?;
	if let Some(excess) = excess {
		return Ok(Build::Failed(excess));
	}
	ensure_compiler_works(path, language, runner, options).context(name)?;
	if !options.is_quiet {
		for line in excerpt::ends(&built.errors, 30)? {
			eprintln!("    {line}");
		}
	}
	Ok(Build::Failed(first_error(&message, &dir.file)))
}

fn language_of(path: &Path) -> Result<&'static Language> {
	let language = Language::of(path);
	let objection = if path.is_dir() {
		"it is a folder; name the source files in it"
	} else if path.exists() && !path.is_file() {
		"it is no regular file"
	} else if let Some(language) = language {
		return Ok(language);
	} else {
		"no known language has its extension; give a command for it to --solver"
	};
	Err(anyhow!(objection).context(escaped(path)))
}

/// The limit that a build went past.
fn excess(Ending { limits, status, time, peak, .. }: Ending, message: &[String]) -> Option<String> {
	// The compiler may only report the signal that ended its assembler or its linker.
	let is_told = message.iter().any(|line| line.contains("File size limit exceeded"));
	if limits.is_too_large(peak) {
		Some(format!("the build needed over {} GiB of memory", limits.mebibytes? / 1024))
	} else if limits.is_too_late(time) {
		Some(format!("the build was stopped after {} s", limits.seconds))
	} else if system::signal_name(status) == Some("SIGXFSZ") || (status != 0 && is_told) {
		Some(format!("the build went past the limit of {} MiB on a file's size", MOST_OUTPUT / MIB))
	} else {
		None
	}
}

/// Tries it on a source that has no fault.
fn ensure_compiler_works(
	path: &Path,
	language: &'static Language,
	runner: &Runner,
	options: BuildOptions,
) -> Result<()> {
	let smallest = files::scratch_with(language.smallest.as_bytes())?;
	let error_with = |is_debug| -> Result<Option<String>> {
		let dir = BuildDir::new(path, &smallest, language, BuildOptions { is_debug, ..options })?;
		let built = runner.run(&dir.compiler()?, None, Limits::BUILD)?;
		let message = excerpt::message(&built.errors)?;
		Ok((built.ending.status != 0).then(|| first_error(&message, &dir.file)))
	};
	if let Some(error) = error_with(false)? {
		bail!("the compiler cannot build even an empty program: {error}");
	}
	if options.is_debug
		&& let Some(error) = error_with(true)?
	{
		bail!("--debug needs the compiler's sanitizers, which are not installed: {error}");
	}
	Ok(())
}
