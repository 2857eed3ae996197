//! What is to be judged: our solvers, a user's command, or source files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::values::{NotEmpty, count, seconds};
use crate::build::{self, Build, Builder, Language};
use crate::files::{escaped, quoted};
use crate::problem::{Crate, Problem, Project};
use crate::run::program::is_bare_text;
use crate::run::{Limits, Program};

/// The options that `check.sh` and `stress.sh` share.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct SubmissionOptions {
	/// cola, uno-cards or monkeys; a solution in C, C++, Rust, Java, Python or JavaScript
	#[arg(value_name = "CRATE|FILE")]
	words: Vec<PathBuf>,
	/// A shell command to judge in place of a FILE
	#[arg(long, value_name = "COMMAND", value_parser = NotEmpty::new())]
	solver: Option<String>,
	/// Build FILE with its language's checks, and name the line of a fault or an endless loop
	#[arg(long)]
	debug: bool,
	/// For each input [default: 3, or 20 with --debug]
	#[arg(long, value_name = "SECONDS", value_parser = seconds)]
	time_limit: Option<f64>,
	/// The verdict is MLE above this peak [default: none]
	#[arg(long, value_name = "MIB", value_parser = count)]
	memory_limit: Option<u64>,
}

/// What the user asked to have judged, and how.
pub struct Submission {
	pub crate_names: Vec<String>,
	pub files: Vec<PathBuf>,
	command: Option<String>,
	pub limits: Limits,
	pub is_debug: bool,
}

pub struct Solution {
	pub name: String,
	/// The arguments that give it to a script again.
	pub arguments: String,
	pub build: Build,
}

impl Submission {
	pub fn new(project: &Project, options: &SubmissionOptions) -> Result<Submission> {
		let (mut files, names): (Vec<_>, Vec<_>) =
			options.words.iter().cloned().partition(|word| is_file(word, project));
		let mut command = None;
		if let Some(text) = &options.solver {
			ensure!(files.is_empty(), "give source files or --solver, not both");
			match source_named_by(text) {
				Some(file) => files.push(file),
				None => command = Some(text.clone()),
			}
		}
		let is_debug = options.debug;
		ensure!(
			!is_debug || !files.is_empty(),
			"--debug needs a source file to build; it cannot add checks to a --solver command or our solver"
		);
		let limits = Limits {
			seconds: options.time_limit.unwrap_or(Limits::by_default(is_debug).seconds),
			mebibytes: options.memory_limit,
		};
		let crate_names = names.iter().map(|name| name.to_string_lossy().into()).collect();
		Ok(Submission { crate_names, files, command, limits, is_debug })
	}

	pub fn is_ours(&self) -> bool {
		self.command.is_none() && self.files.is_empty()
	}

	pub fn crates<'a>(&self, project: &'a Project) -> Result<Vec<&'a Crate>> {
		match self.is_ours() {
			true => project.choose(&self.crate_names),
			false => Ok(vec![project.choose_one(&self.crate_names, "a solution of your own")?]),
		}
	}

	/// For a submission of at most one file.
	pub fn solution(&self, project: &Project, problem: &Problem) -> Result<Solution> {
		if let Some(text) = &self.command {
			Solution::command(text, project)
		} else if let Some(file) = self.files.first() {
			Solution::file(file, &mut self.builder(problem)?)
		} else {
			let name = problem.krate.name.clone();
			let build = Build::Ready(Program::at(problem.path(&name)?).into());
			Ok(Solution { name, arguments: String::new(), build })
		}
	}

	pub fn builder<'a>(&self, problem: &'a Problem) -> Result<Builder<'a>> {
		let mut builder = problem.builder(self.limits)?;
		builder.is_debug = self.is_debug;
		Ok(builder)
	}
}

/// `./main` and `a.out` are files, and so is all that a `*` finds. `cola/` is a crate.
fn is_file(word: &Path, project: &Project) -> bool {
	let looks_like_one = word.to_string_lossy().contains('.') || word.iter().count() > 1;
	looks_like_one || (word.exists() && !project.has_member(word))
}

/// The source file, if the command is only the name of one.
fn source_named_by(command: &str) -> Option<PathBuf> {
	let unquoted = shlex::split(command).filter(|words| words.len() == 1).unwrap_or_default();
	let mut paths = unquoted.into_iter().map(PathBuf::from).chain([command.into()]);
	paths.find(|path| build::is_source(path))
}

impl Solution {
	/// `text` is a command, or the name of a source file.
	pub fn typed(text: &str, project: &Project, builder: &mut Builder) -> Result<Self> {
		match source_named_by(text) {
			Some(file) => Solution::file(&file, builder),
			None => Solution::command(text, project),
		}
	}

	fn command(text: &str, project: &Project) -> Result<Self> {
		let program = Program::typed(text, &project.bash)?;
		let first = shlex::split(text).and_then(|words| words.into_iter().next());
		let first = PathBuf::from(first.unwrap_or_default());
		if Language::of(&first).is_some() && is_bare_text(&first) == Some(true) {
			return Err(program.cannot_start("it is source code"));
		}
		Ok(Solution {
			name: escaped(text),
			arguments: format!(" --solver {}", quoted(text)),
			build: Build::Ready(program.into()),
		})
	}

	fn file(path: &Path, builder: &mut Builder) -> Result<Self> {
		let build = builder.build(path)?;
		let name = escaped(path);
		let here = if name.starts_with('-') { "./" } else { "" };
		Ok(Solution { name, arguments: format!(" {here}{}", quoted(path)), build })
	}
}
