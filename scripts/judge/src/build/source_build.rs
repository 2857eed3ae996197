//! One build of a source file: its language's two commands, for a copy in a folder of its own.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::diagnostics::{self, Warnings};
use super::language::{Language, Naming, Standard};
use super::tools::Tools;
use super::{checks, java, template};
use crate::files::{BuildFolder, message};
use crate::run::environment::Environment;
use crate::run::program::as_command;
use crate::run::{Ending, Limits, Program, Runner, system};

/// How a file is built.
#[derive(Clone)]
pub struct BuildOptions {
	pub language: &'static Language,
	pub tools: Tools,
	pub standard: Standard,
	/// The flags that `--debug` adds, if it is given. An item may hold several.
	pub checks: Option<Vec<&'static str>>,
}

impl BuildOptions {
	pub fn with_checks(&self, flags: &[&'static str]) -> BuildOptions {
		let mut options = self.clone();
		options.checks.get_or_insert_default().extend(flags);
		options
	}
}

pub struct Build {
	pub options: BuildOptions,
	pub folder: Rc<BuildFolder>,
	class: Option<String>,
	pub warnings: Warnings,
}

/// How the compiler ended, and what it said.
pub struct Compilation {
	pub ending: Ending,
	pub message: Vec<String>,
}

impl Compilation {
	pub fn has_succeeded(&self) -> bool {
		self.ending.status == 0 && !self.ending.is_over_a_limit()
	}
}

impl Build {
	/// With the contents of `text`, under the name of `path` if the language allows it.
	pub fn new(path: &Path, text: &Path, options: BuildOptions) -> Result<Build> {
		let stem = path.file_stem().unwrap_or_default().to_string_lossy();
		let extension = path.extension().unwrap_or_default().to_string_lossy();
		let (file, class) = match options.language.naming {
			Naming::Any => (format!("{stem}.{extension}"), None),
			Naming::WithLowerCaseExtension => {
				(format!("{stem}.{}", extension.to_lowercase()), None)
			}
			Naming::AfterItsClass => {
				let names = java::names(&String::from_utf8_lossy(&fs::read(text)?), &stem);
				(names.file, Some(names.class))
			}
		};
		let folder = Rc::new(BuildFolder::new(path, text, file)?);
		Ok(Build { options, folder, class, warnings: Warnings::default() })
	}

	pub fn compile(&mut self, runner: &Runner) -> Result<Compilation> {
		let folder = self.folder.path();
		let words = self.words(self.options.language.build, &folder, Limits::BUILD);
		let compiler = Program::new(words, self.options.tools.environment(&folder));
		let run = runner.run(&compiler, None, Limits::BUILD)?;
		let message = message::lines(&run.errors, &self.folder)?;
		self.warnings = diagnostics::warnings(&message, &self.folder.file_name);
		Ok(Compilation { ending: run.ending, message })
	}

	/// What has been built, for a run with these limits.
	pub fn program(&self, limits: Limits) -> Program {
		let BuildOptions { language, tools, checks, .. } = &self.options;
		let mut variables = tools.absolute_variables.clone();
		if checks.is_some() {
			variables.extend(checks::variables().map(|(name, value)| (name.into(), value.into())));
		}
		let words = self.words(language.run, Path::new("."), limits);
		let environment = Environment::Source { folder: self.folder.clone(), variables };
		let mut program = Program::new(words, environment);
		program.is_debug = checks.is_some();
		program.traces_on_abort = checks.is_some() && language.checks.traces_on_abort;
		program.limits_its_heap = language.limits_its_heap;
		program
	}

	/// The two commands, as one would type them in the folder.
	pub fn commands(&self, limits: Limits) -> [String; 2] {
		let Language { build, run, .. } = self.options.language;
		[build, run].map(|template| as_command(&self.words(template, Path::new("."), limits)))
	}

	fn words(&self, template: &str, folder: &Path, limits: Limits) -> Vec<OsString> {
		let BuildOptions { tools, standard, checks, .. } = &self.options;
		template::fill(template, |placeholder| match placeholder {
			"compiler" => list(&tools.compiler),
			"flags" => list(&tools.flags),
			"runtime" => list(&tools.runtime),
			"standard" => list([standard.value]),
			"checks" => list(checks.iter().flatten().flat_map(|it| it.split_whitespace())),
			"folder" => list([folder]),
			"file" => list([&self.folder.file_name]),
			"class" => list(&self.class),
			"classpath" => list([tools.class_path_after(folder)]),
			"proconio" => list([&tools.proconio.library]),
			"libraries" => list(tools.proconio.folders()),
			"mebibytes" => list([limits.mebibytes.to_string()]),
			// The last twenty-fifth is room to report an overflow in.
			"stack" => list(system::stack_size().map(|size| (size / 1024 * 24 / 25).to_string())),
			_ => unreachable!("a language names the placeholder {placeholder}"),
		})
	}
}

fn list(values: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
	values.into_iter().map(Into::into).collect()
}
