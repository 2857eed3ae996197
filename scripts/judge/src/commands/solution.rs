//! What the user gives to be judged: a command, or source files.

use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{Result, ensure};

use crate::files::text::{escaped, quoted};
use crate::problem::workspace::{Crate, Programs, Project};
use crate::run::program::{self, Program};
use crate::run::source::{Build, Source};
use crate::run::{language::Language, limits::Limits, runner::Runner};
use crate::verdict::Verdict;

pub enum Solution {
	Command(String, Program),
	File(Source),
}

/// Sorts a command line's words into crates and source files, and adds the `--solver`.
pub fn choose<'a>(
	project: &'a Project,
	words: &[PathBuf],
	solver: Option<&str>,
) -> Result<(Vec<&'a Crate>, Vec<Solution>)> {
	let is_file = |word: &&PathBuf| !word.is_dir() && word.extension().is_some();
	let is_crate = |word: &Path| project.choose(&[word.to_string_lossy().into()]).is_ok();
	let (files, names): (Vec<_>, Vec<_>) =
		words.iter().partition(|word| is_file(word) || word.is_file() && !is_crate(word));
	let names: Vec<String> = names.iter().map(|name| name.to_string_lossy().into()).collect();
	ensure!(files.is_empty() || solver.is_none(), "give source files or --solver, not both");
	let crates = match (solver, files.is_empty()) {
		(None, true) => project.choose(&names)?,
		(None, false) => vec![project.choose_one(&names, "a source file")?],
		(Some(_), _) => vec![project.choose_one(&names, "--solver")?],
	};
	let files = files.iter().map(|file| Source::open(file).map(Solution::File));
	let typed = solver.map(|text| Solution::typed(text, project));
	Ok((crates, files.chain(typed).collect::<Result<_>>()?))
}

impl Solution {
	/// A command, unless it is just the name of a source file that bash could not start.
	pub fn typed(text: &str, project: &Project) -> Result<Solution> {
		let unquoted = shlex::split(text).filter(|words| words.len() == 1).unwrap_or_default();
		let mut paths = unquoted.iter().map(Path::new).chain([Path::new(text)]);
		match paths.find(|path| Language::of(path).is_some() && path.is_file()) {
			Some(path) if !program::can_start(path) => Source::open(path).map(Solution::File),
			_ => Ok(Solution::Command(text.into(), Program::typed(text, &project.bash)?)),
		}
	}

	pub fn name(&self) -> String {
		match self {
			Solution::Command(text, _) => escaped(text),
			Solution::File(source) => escaped(&source.path),
		}
	}

	/// The words that give it to a script again.
	pub fn arguments(&self) -> String {
		match self {
			Solution::Command(text, _) => format!("--solver {}", quoted(text)),
			Solution::File(it) if self.name().starts_with('-') => {
				quoted(Path::new(".").join(&it.path))
			}
			Solution::File(source) => quoted(&source.path),
		}
	}

	/// The program, or else the verdict CE, after the compiler's message.
	pub fn build(
		&self,
		runner: &Runner,
		programs: &Programs,
		limits: Limits,
	) -> Result<Result<Program, Verdict>> {
		let build = match self {
			Solution::Command(_, program) => return Ok(Ok(program.clone())),
			Solution::File(source) => source.build(runner, programs.path("proconio")?, limits)?,
		};
		Ok(match build {
			Build::Done(program) => Ok(program),
			Build::Failed(message) => {
				message.iter().for_each(|line| eprintln!("    {line}"));
				Err(Verdict::of_failed_build(&message))
			}
		})
	}
}
