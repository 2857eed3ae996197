//! A user's source file, built afresh in a temporary folder.

mod build_dir;
mod checks;
mod diagnostics;
mod java;
mod language;
mod probe;
mod retreat;
mod solver;
mod tools;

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
use build_dir::{BuildDir, Settings};
use diagnostics::first_error;
pub use language::Language;
use probe::Probe;
pub use solver::Solver;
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

pub enum Build {
	Ready(Solver),
	/// It holds the compiler's first error.
	Failed(String),
}

pub struct Builder<'a> {
	runner: &'a Runner,
	proconio_library: &'a Path,
	solver_limits: Limits,
	pub is_debug: bool,
	/// Whether to print neither the commands nor the compiler's message.
	pub is_quiet: bool,
	/// What has been found out so far, by the language's name.
	known: HashMap<&'static str, Settings<'a>>,
}

impl<'a> Builder<'a> {
	pub fn new(runner: &'a Runner, proconio_library: &'a Path, solver_limits: Limits) -> Self {
		Builder {
			runner,
			proconio_library,
			solver_limits,
			is_debug: false,
			is_quiet: false,
			known: HashMap::new(),
		}
	}

	/// It is an error, and no failed build, if the fault is not in the source.
	pub fn build(&mut self, path: &Path) -> Result<Build> {
		let language = language_of(path)?;
		let dir = BuildDir::new(path, &files::as_text(path)?, language)?;
		let settings = self.settings(path, language).with_context(|| escaped(path))?;
		if !self.is_quiet {
			let [build, run] = dir.commands(&settings);
			eprintln!("{}, in a temporary folder:\n  {build}\n  {run}", escaped(path));
		}
		self.compile(path, dir, &settings).with_context(|| escaped(path))
	}

	fn settings(&mut self, path: &Path, language: &'static Language) -> Result<Settings<'a>> {
		if let Some(settings) = self.known.get(language.name) {
			return Ok(settings.clone());
		}
		let mut settings = Settings {
			language,
			tools: Tools::find(language, self.runner)?,
			proconio_library: self.proconio_library,
			solver_limits: self.solver_limits,
			is_debug: self.is_debug,
			checks: Vec::new(),
		};
		if self.is_debug {
			settings = settings.with_checks(language.checks.flags);
			if language.checks.has_sanitizers {
				settings = Probe { runner: self.runner, path }.with_working_sanitizers(settings)?;
			}
		}
		self.known.insert(language.name, settings.clone());
		Ok(settings)
	}

	fn compile(&self, path: &Path, dir: BuildDir, settings: &Settings) -> Result<Build> {
		let built = self.runner.run_tool(&dir.compiler(settings), None, Limits::BUILD)?;
		let message = dir.copy.message(&built.errors)?;
		let excess = excess(built.ending, &message);
		if built.ending.status == 0 && excess.is_none() {
			return Ok(Build::Ready(dir.into_solver(path, settings, &message)));
		}
		// A build also fails on a full disk. Then there is no room for a program of this size either.
		files::scratch_with(io::repeat(0).take(16 * MIB))?;
		if let Some(excess) = excess {
			return Ok(Build::Failed(excess));
		}
		Probe { runner: self.runner, path }.ensure_compiler_works(settings)?;
		if !self.is_quiet {
			for line in excerpt::ends(&message, 30) {
				eprintln!("    {line}");
			}
		}
		Ok(Build::Failed(first_error(&message, &dir.copy.name)))
	}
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
fn excess(ending: Ending, message: &[String]) -> Option<String> {
	let Ending { limits, status, signal, time, peak, .. } = ending;
	// The compiler may only report the signal that ended its assembler or its linker.
	let is_told = message.iter().any(|line| line.contains("File size limit exceeded"));
	if limits.is_too_large(peak) {
		Some(format!("the build needed over {} GiB of memory", limits.mebibytes? as f64 / 1024.0))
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
			excess(Ending { limits, status: 1, signal: None, time, processor: None, peak }, &[])
		};
		assert_eq!(after(60, 2048), None);
		assert_eq!(after(61, 1).unwrap(), "the build was stopped after 60 s");
		assert_eq!(after(1, 2049).unwrap(), "the build needed over 2 GiB of memory");
	}
}
