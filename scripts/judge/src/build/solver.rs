//! A program to be judged.

use std::borrow::Cow;
use std::cell::OnceCell;

use anyhow::{Result, ensure};

use super::checks;
use super::source_build::{Build, BuildOptions};
use crate::run::{Limits, Program, Run, Runner};

pub enum Solver {
	/// One of ours, or the user's command.
	Command(Program),
	/// A source file. Its build with the `light` checks alone is made when it is first needed.
	Source { build: Box<Build>, light: OnceCell<Box<Build>> },
}

impl Solver {
	pub fn build(&self) -> Option<&Build> {
		match self {
			Solver::Command(_) => None,
			Solver::Source { build, .. } => Some(build),
		}
	}

	pub fn program(&self, limits: Limits) -> Cow<'_, Program> {
		match self {
			Solver::Command(program) => Cow::Borrowed(program),
			Solver::Source { build, .. } => Cow::Owned(build.program(limits)),
		}
	}

	/// The build with which to repeat a run, if the heavy checks themselves may have ended it.
	pub fn build_to_repeat(&self, run: &Run, runner: &Runner) -> Result<Option<&Build>> {
		let Solver::Source { build, light } = self else {
			return Ok(None);
		};
		let checks = &build.options.language.checks;
		let has_heavy_checks = run.program.is_debug && !checks.heavy.is_empty();
		if !has_heavy_checks || !checks::may_have_ended(run)? {
			return Ok(None);
		}
		if let Some(light) = light.get() {
			return Ok(Some(light));
		}
		let options = BuildOptions { checks: Some(checks.light.into()), ..build.options.clone() };
		let mut second = Build::new(&build.folder.original, &build.folder.source(), options)?;
		ensure!(
			second.compile(runner)?.has_succeeded(),
			"the build without the heavy checks failed"
		);
		Ok(Some(light.get_or_init(|| second.into())))
	}
}
