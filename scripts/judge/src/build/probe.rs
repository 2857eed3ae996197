//! Trying the tools on an empty program, so that no fault of theirs is blamed on the user's source.

use std::path::Path;

use anyhow::{Result, bail};

use super::build_dir::{BuildDir, Settings};
use super::diagnostics::first_error;
use crate::files::{excerpt, scratch_with};
use crate::run::{Limits, Runner};

pub struct Probe<'a> {
	pub runner: &'a Runner,
	/// The user's file, which lends its name to the empty program.
	pub path: &'a Path,
}

impl Probe<'_> {
	pub fn ensure_compiler_works(&self, settings: &Settings) -> Result<()> {
		if let Err(error) = self.build(&Settings { checks: Vec::new(), ..settings.clone() })? {
			bail!("the compiler cannot build even an empty program: {error}");
		}
		Ok(())
	}

	/// Adds each optional flag that the compiler takes, and makes sure that the sanitizers can start.
	pub fn with_working_sanitizers<'a>(&self, mut settings: Settings<'a>) -> Result<Settings<'a>> {
		let optional = settings.language.checks.optional_flags;
		let all = settings.with_checks(optional);
		if let Ok(dir) = self.build(&all)? {
			return self.ensure_starts(dir, &all).map(|()| all);
		}

		self.ensure_compiler_works(&settings)?;
		let mut dir = match self.build(&settings)? {
			Ok(dir) => dir,
			Err(error) => {
				bail!("--debug needs the compiler's sanitizers, which are not installed: {error}")
			}
		};
		for flag in optional {
			let more = settings.with_checks(&[flag]);
			if let Ok(built) = self.build(&more)? {
				(dir, settings) = (built, more);
			}
		}
		self.ensure_starts(dir, &settings).map(|()| settings)
	}

	fn ensure_starts(&self, dir: BuildDir, settings: &Settings) -> Result<()> {
		let program = dir.into_solver(self.path, settings, &[]).program;
		let run = self.runner.run_tool(&program, None, Limits::BUILD)?;
		if run.ending.status != 0 {
			let (status, reason) = (run.ending.status, excerpt::last_line(&run.errors)?);
			bail!("the sanitizers of --debug cannot start here, with status {status}: {reason}");
		}
		Ok(())
	}

	/// The built program, or the compiler's first error.
	fn build(&self, settings: &Settings) -> Result<Result<BuildDir, String>> {
		let smallest = scratch_with(settings.language.smallest.as_bytes())?;
		let dir = BuildDir::new(self.path, &smallest, settings.language)?;
		let built = self.runner.run_tool(&dir.compiler(settings), None, Limits::BUILD)?;
		if built.ending.status == 0 {
			return Ok(Ok(dir));
		}
		Ok(Err(first_error(&dir.copy.message(&built.errors)?, &dir.copy.name)))
	}
}
