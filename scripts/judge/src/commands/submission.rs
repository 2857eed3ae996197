//! What is to be judged: our solvers, a user's command, or source files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::values::{NotEmpty, count, seconds};
use crate::build::{self, CompileError, Language, Solver};
use crate::files::quoted;
use crate::problem::{Crate, Parts, Problem, Project};
use crate::run::program::is_bare_text;
use crate::run::{Limits, Program};

/// What the user asked to have judged, and how: the options that `check.sh` and `stress.sh` share.
#[derive(clap::Args, Clone)]
#[command(about = None, long_about = None)]
pub struct Submission {
	/// cola, uno-cards or monkeys; a solution in C, C++, Rust, Java, Python or JavaScript
	#[arg(value_name = "CRATE|FILE")]
	words: Vec<PathBuf>,
	/// A shell command to judge in place of a FILE
	#[arg(long = "solver", value_name = "COMMAND", value_parser = NotEmpty::new())]
	command: Option<String>,
	/// Build FILE with its language's checks, and name the line of a fault or an endless loop
	#[arg(long = "debug")]
	pub is_debug: bool,
	/// For each input [default: the statement's, or 20 with --debug]
	#[arg(long, value_name = "SECONDS", value_parser = seconds)]
	pub time_limit: Option<f64>,
	/// The verdict is MLE above this peak [default: the statement's, or 2048 with --debug]
	#[arg(long, value_name = "MIB", value_parser = count)]
	pub memory_limit: Option<u64>,
	#[arg(skip)]
	pub crate_names: Vec<String>,
	#[arg(skip)]
	pub files: Vec<PathBuf>,
}

impl Submission {
	/// With its words sorted into crates and files.
	pub fn resolved(&self, project: &Project) -> Result<Submission> {
		let (files, names): (Vec<_>, Vec<_>) =
			self.words.iter().cloned().partition(|word| is_file(word, project));
		ensure!(
			files.is_empty() || self.command.is_none(),
			"give source files or --solver, not both"
		);
		let crate_names = names.iter().map(|name| name.to_string_lossy().into()).collect();
		let mut resolved = Submission { crate_names, files, ..self.clone() };
		if let Some(file) = self.command.as_deref().and_then(source_named_by) {
			resolved.files.push(file);
			resolved.command = None;
		}
		if self.is_debug && resolved.files.is_empty() {
			bail!("--debug needs a source file to build; {}", resolved.hint_for_debug(project)?);
		}
		Ok(resolved)
	}

	fn hint_for_debug(&self, project: &Project) -> Result<String> {
		if self.command.is_some() {
			return Ok("it cannot add checks to a --solver command".into());
		}
		let [only] = project.choose(&self.crate_names)?[..] else {
			return Ok("for one of our solvers, give its crate and its main.rs".into());
		};
		let file = quoted(project.root.join(&only.name).join("src/main.rs"));
		Ok(format!("for our solver, give {file} as the file"))
	}

	pub fn is_ours(&self) -> bool {
		self.command.is_none() && self.files.is_empty()
	}

	pub fn parts(&self) -> Parts {
		if self.is_ours() { Parts::ExamplesAndSolver } else { Parts::Examples }
	}

	pub fn crates<'a>(&self, project: &'a Project) -> Result<Vec<&'a Crate>> {
		match self.is_ours() {
			true => project.choose(&self.crate_names),
			false => Ok(vec![project.choose_one(&self.crate_names, "a solution of your own")?]),
		}
	}

	/// `usual` holds for an input when no option is given.
	pub fn limits(&self, usual: Limits) -> Limits {
		let default = if self.is_debug { Limits::DEBUG } else { usual };
		Limits {
			seconds: self.time_limit.unwrap_or(default.seconds),
			mebibytes: self.memory_limit.unwrap_or(default.mebibytes),
		}
	}

	/// For a submission of at most one file.
	pub fn solver(&self, problem: &Problem) -> Result<Result<Solver, CompileError>> {
		if let Some(file) = self.files.first() {
			let mut builder = problem.builder(self.is_debug)?;
			builder.shown_limits = Some(self.limits(problem.krate.settings.limits()));
			return builder.build(file);
		}
		Ok(Ok(Solver::Command(match &self.command {
			Some(text) => typed_command(text, problem.project)?,
			None => Program::at(problem.path(&problem.krate.name)?),
		})))
	}

	/// What gives it to a script again, after the crate's name.
	pub fn arguments(&self) -> String {
		let mut text = String::new();
		for file in &self.files {
			let here = if file.to_string_lossy().starts_with('-') { "./" } else { "" };
			text += &format!(" {here}{}", quoted(file));
		}
		text.extend(self.command.as_ref().map(|command| format!(" --solver {}", quoted(command))));
		text.extend(self.is_debug.then_some(" --debug"));
		text.extend(self.time_limit.map(|seconds| format!(" --time-limit {seconds}")));
		text.extend(self.memory_limit.map(|mebibytes| format!(" --memory-limit {mebibytes}")));
		text
	}
}

/// `./main` and `a.out` are files, and so is all that a `*` finds. `cola/` is a crate.
fn is_file(word: &Path, project: &Project) -> bool {
	let looks_like_one = word.to_string_lossy().contains('.') || word.iter().count() > 1;
	looks_like_one || (word.exists() && !project.has_member(word))
}

/// The source file, if the command is only the name of one.
pub fn source_named_by(command: &str) -> Option<PathBuf> {
	let unquoted = shlex::split(command).filter(|words| words.len() == 1).unwrap_or_default();
	let mut paths = unquoted.into_iter().map(PathBuf::from).chain([command.into()]);
	paths.find(|path| build::is_source(path))
}

pub fn typed_command(text: &str, project: &Project) -> Result<Program> {
	let program = Program::typed(text, &project.bash)?;
	let first = shlex::split(text).and_then(|words| words.into_iter().next());
	let first = PathBuf::from(first.unwrap_or_default());
	if Language::of(&first).is_some() && is_bare_text(&first) == Some(true) {
		return Err(program.cannot_start("it is source code"));
	}
	Ok(program)
}
