//! A user's source file, built afresh in a temporary folder.

mod checks;
mod diagnostics;
mod java;
mod language;
mod probe;
mod solver;
mod source_build;
mod template;
mod tools;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::env;
use std::io::{self, Read};
use std::path::Path;

use anstream::eprintln;
use anyhow::{Context, Result, anyhow};
use is_executable::IsExecutable;

use crate::files::{self, escaped, excerpt};
use crate::run::program::is_bare_text;
use crate::run::{Ending, Limits, MIB, MOST_OUTPUT, Runner, system};
pub use checks::is_confirmed;
use diagnostics::{count_errors, first_error};
pub use language::Language;
pub use solver::Solver;
pub use source_build::Build;
use source_build::{BuildOptions, Compilation};
pub use tools::Proconio;
use tools::Tools;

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

/// A source file that did not build.
pub struct CompileError {
	pub file: String,
	/// The compiler's first error, or that of each standard if they differ.
	pub cause: String,
}

/// A build that failed under one standard.
struct Failure {
	build: Build,
	compilation: Compilation,
	first_error: String,
}

pub struct Builder<'a> {
	runner: &'a Runner,
	proconio: Proconio,
	is_debug: bool,
	/// With these, the commands are printed as for a run under them, and so is a compiler's error.
	pub shown_limits: Option<Limits>,
	/// What has been found out so far, by the language's name.
	known: HashMap<&'static str, BuildOptions>,
}

impl<'a> Builder<'a> {
	pub fn new(runner: &'a Runner, proconio: Proconio, is_debug: bool) -> Self {
		Builder { runner, proconio, is_debug, shown_limits: None, known: HashMap::new() }
	}

	/// The outer error is for a fault that is not in the source.
	pub fn build(&mut self, path: &Path) -> Result<Result<Solver, CompileError>> {
		let language = language_of(path)?;
		let text = files::as_text(path)?;
		let options = self.options(language).with_context(|| escaped(path))?;
		self.compile(path, &text, &options).with_context(|| escaped(path))
	}

	fn options(&mut self, language: &'static Language) -> Result<BuildOptions> {
		if let Some(options) = self.known.get(language.name) {
			return Ok(options.clone());
		}
		let Language { standards, checks, .. } = language;
		let mut options = BuildOptions {
			language,
			tools: Tools::find(language, self.proconio.clone(), self.runner)?,
			standard: standards[0],
			checks: self.is_debug.then(|| [checks.light, checks.heavy].concat()),
		};
		if self.is_debug && !checks.heavy.is_empty() {
			options = probe::with_working_sanitizers(self.runner, options)?;
		}
		self.known.insert(language.name, options.clone());
		Ok(options)
	}

	/// Under the first standard that builds the file.
	fn compile(
		&self,
		path: &Path,
		text: &Path,
		options: &BuildOptions,
	) -> Result<Result<Solver, CompileError>> {
		let mut failures = Vec::new();
		for &standard in options.language.standards {
			let mut build = Build::new(path, text, BuildOptions { standard, ..options.clone() })?;
			let compilation = build.compile(self.runner)?;
			if compilation.has_succeeded() {
				self.show(&build, &[]);
				return Ok(Ok(Solver::Source { build: build.into(), light: OnceCell::new() }));
			}
			let is_final = excess(&compilation).is_some() || options.tools.has_own_standard();
			let first_error = first_error(&compilation.message, &build.folder.file_name);
			failures.push(Failure { build, compilation, first_error });
			if is_final {
				break;
			}
		}
		Ok(Err(CompileError { file: escaped(path), cause: self.cause(failures)? }))
	}

	/// There is a failure for each standard that was tried.
	fn cause(&self, mut failures: Vec<Failure>) -> Result<String> {
		// A build also fails on a full disk. Then there is no room for a program of this size either.
		files::scratch_with(io::repeat(0).take(16 * MIB))?;
		for Failure { build, compilation, .. } in &failures {
			if let Some(excess) = excess(compilation) {
				self.show(build, &[]);
				return Ok(excess);
			}
		}
		// Under another standard than the author's, legal lines are errors too.
		failures.sort_by_key(|it| count_errors(&it.compilation.message));
		let likeliest = &failures[0];
		probe::ensure_compiler_works(self.runner, &likeliest.build.options)?;
		self.show(&likeliest.build, &likeliest.compilation.message);
		Ok(first_errors(&failures))
	}

	fn show(&self, build: &Build, message: &[String]) {
		let Some(limits) = self.shown_limits else {
			return;
		};
		let [compile, run] = build.commands(limits);
		let name = escaped(&build.folder.original);
		eprintln!("{name}, in a temporary folder:\n  {compile}\n  {run}");
		for line in excerpt::ends(message, 30) {
			eprintln!("    {line}");
		}
	}
}

/// The likeliest standard is only a guess, so no other's error is held back.
fn first_errors(failures: &[Failure]) -> String {
	let first = &failures[0].first_error;
	if failures.iter().all(|it| it.first_error == *first) {
		return first.clone();
	}
	let named = |it: &Failure| format!("as {}, {}", it.build.options.standard.name, it.first_error);
	failures.iter().map(named).collect::<Vec<_>>().join("; ")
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
fn excess(Compilation { ending, message }: &Compilation) -> Option<String> {
	let Ending { limits, status, signal, time, peak, .. } = *ending;
	// The compiler may only report the signal that ended its assembler or its linker.
	let is_told = message.iter().any(|line| line.contains("File size limit exceeded"));
	if limits.is_too_large(peak) {
		Some(format!("the build needed over {} GiB of memory", limits.mebibytes / 1024))
	} else if limits.is_too_late(time) {
		Some(format!("the build was stopped after {} s", limits.seconds))
	} else if signal.and_then(system::signal_name) == Some("SIGXFSZ") || (status != 0 && is_told) {
		Some(format!("the build went past the limit of {} MiB on a file's size", MOST_OUTPUT / MIB))
	} else {
		None
	}
}

#[cfg(test)]
mod tests {
	use std::time::Duration;

	use super::*;

	#[test]
	fn a_build_that_went_past_a_limit_is_told_which() {
		let after = |seconds, mebibytes| {
			let (time, peak) = (Duration::from_secs(seconds), Some(mebibytes * MIB));
			let limits = Limits::BUILD;
			let ending = Ending {
				limits,
				status: 1,
				signal: None,
				clock: time,
				time,
				processor: None,
				peak,
			};
			excess(&Compilation { ending, message: Vec::new() })
		};
		assert_eq!(after(60, 2048), None);
		assert_eq!(after(61, 1).unwrap(), "the build was stopped after 60 s");
		assert_eq!(after(1, 2049).unwrap(), "the build needed over 2 GiB of memory");
	}
}
