//! Trying the tools on an empty program, so that no fault of theirs is blamed on the user's source.

use std::path::Path;

use anyhow::{Result, bail};

use super::diagnostics::first_error;
use super::source_build::{Build, BuildOptions};
use crate::files::{excerpt, scratch_with};
use crate::run::{Limits, Runner};

pub fn ensure_compiler_works(runner: &Runner, options: &BuildOptions) -> Result<()> {
	if let Err(error) = empty_build(runner, BuildOptions { checks: None, ..options.clone() })? {
		bail!("the compiler cannot build even an empty program: {error}");
	}
	Ok(())
}

/// Adds each optional flag that the compiler takes, and makes sure that the sanitizers can start.
pub fn with_working_sanitizers(runner: &Runner, mut options: BuildOptions) -> Result<BuildOptions> {
	for flag in options.language.checks.optional {
		if empty_build(runner, options.with_checks(&[flag, "-fsyntax-only -w"]))?.is_ok() {
			options = options.with_checks(&[flag]);
		}
	}
	let build = match empty_build(runner, options.clone())? {
		Ok(build) => build,
		Err(error) => {
			ensure_compiler_works(runner, &options)?;
			bail!("a build with the sanitizers of --debug failed: {error}")
		}
	};
	let run = runner.run(&build.program(Limits::BUILD), None, Limits::BUILD)?;
	if run.ending.status != 0 {
		let (status, reason) = (run.ending.status, excerpt::last_line(&run.errors)?);
		bail!("the sanitizers of --debug cannot start here, with status {status}: {reason}");
	}
	Ok(options)
}

/// The built program, or the compiler's first error.
fn empty_build(runner: &Runner, options: BuildOptions) -> Result<Result<Build, String>> {
	let smallest = scratch_with(options.language.smallest.as_bytes())?;
	let name = Path::new("empty").with_extension(options.language.extensions[0]);
	let mut build = Build::new(&name, &smallest, options)?;
	let compilation = build.compile(runner)?;
	if compilation.has_succeeded() {
		return Ok(Ok(build));
	}
	Ok(Err(first_error(&compilation.message, &build.folder.file_name)))
}
