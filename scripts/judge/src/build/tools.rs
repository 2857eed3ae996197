//! The compiler and the runtime that the user would get by hand.
//!
//! rustup, pyenv, mise and their like choose a tool by the working directory. A compiler simply starts
//! in the user's. A solver starts in a run folder, so its runtime is first asked where it really is.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::language::{Compiler, Language, Runtime};
use crate::files::{excerpt, scratch_folder};
use crate::run::environment::{self, Environment, Variables};
use crate::run::{Limits, Program, Runner};

/// The workspace's build of proconio, which a Rust file may use.
#[derive(Clone, Default)]
pub struct Proconio {
	pub library: PathBuf,
	/// Cargo keeps them apart from the library if it was given a target.
	pub macros: PathBuf,
}

impl Proconio {
	pub fn folders(&self) -> BTreeSet<&Path> {
		self.library.parent().into_iter().chain(self.macros.parent()).collect()
	}
}

#[derive(Clone, Default)]
pub struct Tools {
	/// The words that start the compiler, such as `ccache gcc`.
	pub compiler: Vec<String>,
	/// The user's own flags for the compiler.
	pub flags: Vec<String>,
	pub runtime: Option<OsString>,
	pub proconio: Proconio,
	/// The variables that find tools and libraries from the user's directory.
	pub variables: Variables,
	/// The same variables for a solver, which starts in another folder.
	pub absolute_variables: Variables,
}

impl Tools {
	pub fn find(language: &Language, proconio: Proconio, runner: &Runner) -> Result<Tools> {
		let mut tools = Tools { proconio, variables: environment::inherited(), ..Tools::default() };
		if let Some(compiler) = &language.compiler {
			tools.compiler = chosen(compiler)?;
			tools.flags = tools.compiler.split_off(start_of_flags(&tools.compiler));
		}
		if let Some(runtime) = &language.runtime {
			tools.ask(runtime, runner)?;
		}
		tools.absolute_variables = tools.variables.clone();
		environment::make_absolute(&mut tools.absolute_variables)?;
		Ok(tools)
	}

	/// Takes the runtime's real path, and the variables that a wrapper has set on the way there.
	fn ask(&mut self, runtime: &Runtime, runner: &Runner) -> Result<()> {
		let temporary = scratch_folder()?;
		let words = runtime.question.iter().map(OsString::from).collect();
		let question = Program::new(words, self.environment(temporary.path()));
		let run = runner.run(&question, None, Limits::BUILD)?;
		ensure!(run.ending.status == 0, question.cannot_start(excerpt::last_line(&run.errors)?));

		self.runtime = Some(runtime.question[0].into());
		let answer = [fs::read(&run.output)?, fs::read(&run.errors)?].concat();
		for line in String::from_utf8_lossy(&answer).lines() {
			let Some((name, value)) = line.trim_start().split_once(" = ") else { continue };
			let path = PathBuf::from(format!("{value}{}", runtime.path_below));
			if name == runtime.path_name && path.is_file() {
				self.runtime = Some(path::absolute(path)?.into());
			} else if environment::finds_a_tool(name) && !name.contains('.') {
				self.variables.insert(name.into(), value.into());
			}
		}
		Ok(())
	}

	/// Where a compiler or a question runs.
	pub fn environment(&self, temporary: &Path) -> Environment {
		Environment::Tool { temporary: temporary.into(), variables: self.variables.clone() }
	}

	pub fn has_own_standard(&self) -> bool {
		self.flags.iter().any(|flag| flag.starts_with("-std="))
	}

	/// That folder, and then the user's `CLASSPATH`.
	pub fn class_path_after(&self, folder: &Path) -> OsString {
		let mut path = OsString::from(folder);
		let users = self.absolute_variables.get(OsStr::new("CLASSPATH"));
		if let Some(users) = users.filter(|it| !it.is_empty()) {
			path.push(if cfg!(windows) { ";" } else { ":" });
			path.push(users);
		}
		path
	}
}

/// As for `make`, the variable may have several words.
fn chosen(Compiler { usual, variable }: &Compiler) -> Result<Vec<String>> {
	let text = env::var(variable).unwrap_or_default();
	if Path::new(&text).is_file() {
		return Ok(vec![text]);
	}
	let words = shlex::split(&text).with_context(|| format!("{variable} has an open quote"))?;
	Ok(if words.is_empty() { vec![usual.to_string()] } else { words })
}

/// The first option after the compiler's name. Those before it are a wrapper's, as in `nice -n 5 gcc`.
fn start_of_flags(words: &[String]) -> usize {
	let is_compiler = |word: &String| {
		let name = word.rsplit('/').next().unwrap_or(word);
		let is_known = |part| ["cc", "c++", "gcc", "g++", "clang", "clang++"].contains(&part);
		!word.starts_with('-') && name.split('-').any(is_known)
	};
	let compiler = words.iter().position(is_compiler).unwrap_or(0);
	(compiler + 1..words.len()).find(|&at| words[at].starts_with('-')).unwrap_or(words.len())
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn the_flags_are_those_of_the_compiler() {
		for (text, flags) in [
			("g++", ""),
			("g++-15 -std=gnu++17 -I lib", "-std=gnu++17 -I lib"),
			("ccache /opt/x86_64-linux-gnu-gcc -O0", "-O0"),
			("nice -n 5 clang++ -x c++", "-x c++"),
			("xcrun -sdk macosx clang", ""),
			("./mine -static-libgcc -O0", "-static-libgcc -O0"),
		] {
			let words = shlex::split(text).unwrap();
			assert_eq!(words[start_of_flags(&words)..].join(" "), flags);
		}
	}
}
