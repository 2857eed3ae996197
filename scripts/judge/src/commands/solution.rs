//! What is to be judged: our solvers, a user's command, or source files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
pub use clap::builder::NonEmptyStringValueParser as NotEmpty;

use crate::files::{escaped, quoted};
use crate::problem::{Crate, Problem, Project};
use crate::run::{Limits, Program, source};

/// The options that `check.sh` and `stress.sh` share.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Entry {
	/// cola, uno-cards or monkeys; a solution in C, C++, Rust, Java, Python or JavaScript
	#[arg(value_name = "CRATE|FILE")]
	words: Vec<PathBuf>,
	/// A shell command to judge in place of a FILE
	#[arg(long, value_name = "COMMAND", value_parser = NotEmpty::new())]
	solver: Option<String>,
	#[command(flatten)]
	pub limits: Limits,
}

pub struct Solution {
	pub name: String,
	/// The arguments that give it to a script again.
	arguments: String,
	pub is_file: bool,
	/// Or the compiler's first error.
	pub program: Result<Program, String>,
}

impl Entry {
	/// The names of the crates, and the files.
	pub fn words(&self) -> (Vec<String>, Vec<&PathBuf>) {
		// `./main` and `a.out` are files, and `cola/` is a crate.
		let is_file =
			|word: &&PathBuf| word.to_string_lossy().contains('.') || word.iter().count() > 1;
		let (files, names): (_, Vec<_>) = self.words.iter().partition(is_file);
		(names.iter().map(|name| name.to_string_lossy().into()).collect(), files)
	}

	pub fn is_ours(&self) -> bool {
		self.solver.is_none() && self.words().1.is_empty()
	}

	pub fn crates<'a>(&self, project: &'a Project) -> Result<Vec<&'a Crate>> {
		match self.is_ours() {
			true => project.choose(&self.words().0),
			false => Ok(vec![project.choose_one(&self.words().0, "a solution of your own")?]),
		}
	}

	/// All are built at once, so that a missing file or compiler shows before any verdict.
	pub fn solutions(&self, project: &Project, problem: &Problem) -> Result<Vec<Solution>> {
		let files = self.words().1;
		if let Some(text) = &self.solver {
			ensure!(files.is_empty(), "give source files or --solver, not both");
			Ok(vec![Solution::typed(text, project, problem, self.limits)?])
		} else if files.is_empty() {
			let (name, arguments) = (problem.of.name.clone(), String::new());
			let program = Ok(Program::at(problem.path(&name)?));
			Ok(vec![Solution { name, arguments, is_file: false, program }])
		} else {
			files.iter().map(|file| Solution::file(file, problem, self.limits)).collect()
		}
	}

	/// The arguments for a script to run one solution again, under the same limits.
	pub fn again(&self, of: &Crate, solution: &Solution) -> String {
		let (Limits { seconds, mebibytes }, mut text) =
			(self.limits, of.name.clone() + &solution.arguments);
		text.extend((seconds != Limits::USUAL.seconds).then(|| format!(" --time-limit {seconds}")));
		text.extend(mebibytes.map(|most| format!(" --memory-limit {most}")));
		text
	}
}

impl Solution {
	/// A command, unless it is just the name of a source file.
	pub fn typed(text: &str, project: &Project, problem: &Problem, limits: Limits) -> Result<Self> {
		let unquoted = shlex::split(text).filter(|words| words.len() == 1).unwrap_or_default();
		let mut paths = unquoted.iter().map(Path::new).chain([Path::new(text)]);
		if let Some(path) = paths.find(|path| source::is_source(path)) {
			return Solution::file(path, problem, limits);
		}
		let (name, arguments) = (escaped(text), format!(" --solver {}", quoted(text)));
		let program = Ok(Program::typed(text, &project.bash)?);
		Ok(Solution { name, arguments, is_file: false, program })
	}

	fn file(path: &Path, problem: &Problem, limits: Limits) -> Result<Self> {
		let program = source::build(path, &problem.runner, problem.path("proconio")?, limits)?;
		let name = escaped(path);
		let arguments =
			format!(" {}{}", if name.starts_with('-') { "./" } else { "" }, quoted(path));
		Ok(Solution { name, arguments, is_file: true, program })
	}
}
