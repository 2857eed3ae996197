//! What is to be judged: our solvers, a user's command, or source files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
pub use clap::builder::NonEmptyStringValueParser as NotEmpty;

use crate::files::{escaped, quoted};
use crate::problem::{Crate, Problem, Project};
use crate::run::{Build, Limits, Program, source};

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
	pub build: Build,
}

impl Entry {
	pub fn crate_names(&self) -> Vec<String> {
		let names = self.words.iter().filter(|word| !is_file(word));
		names.map(|name| name.to_string_lossy().into()).collect()
	}

	pub fn files(&self) -> Vec<&PathBuf> {
		self.words.iter().filter(|word| is_file(word)).collect()
	}

	pub fn is_ours(&self) -> bool {
		self.solver.is_none() && self.files().is_empty()
	}

	pub fn crates<'a>(&self, project: &'a Project) -> Result<Vec<&'a Crate>> {
		match self.is_ours() {
			true => project.choose(&self.crate_names()),
			false => Ok(vec![project.choose_one(&self.crate_names(), "a solution of your own")?]),
		}
	}

	/// All are built at once, so that a missing file or compiler shows before any verdict.
	pub fn solutions(&self, project: &Project, problem: &Problem) -> Result<Vec<Solution>> {
		let files = self.files();
		if let Some(text) = &self.solver {
			ensure!(files.is_empty(), "give source files or --solver, not both");
			Ok(vec![Solution::typed(text, project, problem, self.limits)?])
		} else if files.is_empty() {
			let name = problem.krate.name.clone();
			let build = Build::Ready(Program::at(problem.path(&name)?));
			Ok(vec![Solution { name, arguments: String::new(), is_file: false, build }])
		} else {
			files.iter().map(|file| Solution::file(file, problem, self.limits)).collect()
		}
	}

	/// The arguments for a script to run one solution again, under the same limits.
	pub fn again(&self, krate: &Crate, solution: &Solution) -> String {
		let mut text = krate.name.clone() + &solution.arguments;
		if self.limits.seconds != Limits::USUAL.seconds {
			text += &format!(" --time-limit {}", self.limits.seconds);
		}
		if let Some(most) = self.limits.mebibytes {
			text += &format!(" --memory-limit {most}");
		}
		text
	}
}

/// `./main` and `a.out` are files, and `cola/` is a crate.
fn is_file(word: &Path) -> bool {
	word.to_string_lossy().contains('.') || word.iter().count() > 1
}

impl Solution {
	/// A command, unless it is just the name of a source file.
	pub fn typed(text: &str, project: &Project, problem: &Problem, limits: Limits) -> Result<Self> {
		let unquoted = shlex::split(text).filter(|words| words.len() == 1).unwrap_or_default();
		let mut paths = unquoted.iter().map(Path::new).chain([Path::new(text)]);
		if let Some(path) = paths.find(|path| source::is_source(path)) {
			return Solution::file(path, problem, limits);
		}
		Ok(Solution {
			name: escaped(text),
			arguments: format!(" --solver {}", quoted(text)),
			is_file: false,
			build: Build::Ready(Program::typed(text, &project.bash)?),
		})
	}

	fn file(path: &Path, problem: &Problem, limits: Limits) -> Result<Self> {
		let build = source::build(path, &problem.runner, problem.path("proconio")?, limits)?;
		let name = escaped(path);
		let arguments =
			format!(" {}{}", if name.starts_with('-') { "./" } else { "" }, quoted(path));
		Ok(Solution { name, arguments, is_file: true, build })
	}
}
