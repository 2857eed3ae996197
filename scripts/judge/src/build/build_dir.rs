//! A copy of a source file, alone in its folder, and its language's commands for that copy.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::language::{Language, Naming};
use super::retreat::Retreat;
use super::solver::Solver;
use super::tools::Tools;
use super::{checks, diagnostics, java};
use crate::files::{SourceCopy, escaped};
use crate::run::program::{Home, as_command};
use crate::run::{BuiltSource, Limits, Program, system};

/// What fills the gaps in a language's commands, apart from the file.
#[derive(Clone)]
pub struct Settings<'a> {
	pub language: &'static Language,
	pub tools: Tools,
	pub proconio_library: &'a Path,
	pub solver_limits: Limits,
	pub is_debug: bool,
	/// The words that `--debug` adds.
	pub checks: Vec<&'static str>,
}

impl Settings<'_> {
	pub fn with_checks(&self, flags: &[&'static str]) -> Self {
		let mut settings = self.clone();
		settings.checks.extend(flags.iter().flat_map(|it| it.split_whitespace()));
		settings
	}
}

pub struct BuildDir {
	pub copy: SourceCopy,
	class: Option<String>,
}

impl BuildDir {
	/// With the contents of `text`, under the name of `path` if the language allows it.
	pub fn new(path: &Path, text: &Path, language: &Language) -> Result<BuildDir> {
		let stem = path.file_stem().unwrap_or_default().to_string_lossy();
		let extension = path.extension().unwrap_or_default().to_string_lossy();
		let (file, class) = match language.naming {
			Naming::Any => (format!("{stem}.{extension}"), None),
			Naming::WithLowerCaseExtension => {
				(format!("{stem}.{}", extension.to_lowercase()), None)
			}
			Naming::AfterItsClass => {
				let names = java::names(&String::from_utf8_lossy(&fs::read(text)?), &stem);
				(names.file, Some(names.class))
			}
		};
		Ok(BuildDir { copy: SourceCopy::new(text, file)?, class })
	}

	pub fn compiler(&self, settings: &Settings) -> Program {
		let folder = self.copy.build_folder();
		let words = self.words(settings.language.build, settings, &folder);
		Program::new(words, settings.tools.home(&folder))
	}

	/// Once the user's file at `path` has been built, with this message from the compiler.
	pub fn into_solver(self, path: &Path, settings: &Settings, message: &[String]) -> Solver {
		let Settings { language, is_debug, .. } = *settings;
		let words = self.words(language.run, settings, Path::new("."));
		let warnings = diagnostics::warnings(message, &self.copy.name);
		let has_own_allocator = is_debug && checks::has_own_allocator(&self.copy);
		let fills_locals = settings.checks.contains(&checks::FILL_LOCALS);
		let retreat = Retreat::new(self.compiler(settings), fills_locals, has_own_allocator);
		let mut variables = settings.tools.absolute_variables.clone();
		if is_debug {
			let added = checks::variables(!has_own_allocator);
			variables.extend(added.map(|(name, value)| (name.into(), value.into())));
		}
		let source = BuiltSource {
			copy: self.copy,
			original: escaped(path.file_name().unwrap_or_default()),
			variables,
			is_debug,
			traces_on_abort: is_debug && language.checks.traces_on_abort,
			limits_its_heap: language.limits_its_heap,
		};
		let program = Program::new(words, Home::Source(Rc::new(source)));
		Solver {
			program,
			language: Some(language),
			warnings,
			has_own_allocator,
			retreat: RefCell::new(Box::new(retreat)),
		}
	}

	/// The two commands, as one would type them in the folder.
	pub fn commands(&self, settings: &Settings) -> [String; 2] {
		let Language { build, run, .. } = settings.language;
		[build, run].map(|template| as_command(&self.words(template, settings, Path::new("."))))
	}

	fn words(&self, template: &str, settings: &Settings, folder: &Path) -> Vec<OsString> {
		let mut words = Vec::new();
		for word in template.split_whitespace() {
			match word {
				"{compiler}" => words.extend(settings.tools.compiler.iter().map(OsString::from)),
				"{flags}" => words.extend(settings.tools.flags.iter().map(OsString::from)),
				"{checks}" => words.extend(settings.checks.iter().map(OsString::from)),
				_ => words.extend(self.filled(word, settings, folder)),
			}
		}
		words
	}

	fn filled(&self, word: &str, settings: &Settings, folder: &Path) -> Option<OsString> {
		let mut filled = OsString::new();
		// Text and the names of gaps come by turns.
		for (place, part) in word.split(['{', '}']).enumerate() {
			match place % 2 {
				0 => filled.push(part),
				_ => filled.push(self.value(part, settings, folder)?),
			}
		}
		Some(filled)
	}

	fn value(&self, gap: &str, settings: &Settings, folder: &Path) -> Option<OsString> {
		Some(match gap {
			"folder" => folder.into(),
			"file" => self.copy.name.clone().into(),
			"class" => self.class.clone()?.into(),
			"classpath" => settings.tools.class_path_after(folder),
			"runtime" => settings.tools.runtime.clone()?,
			"proconio" => settings.proconio_library.into(),
			"libraries" => settings.proconio_library.parent()?.into(),
			"mebibytes" => settings.solver_limits.mebibytes?.to_string().into(),
			// The last twenty-fifth is room to report an overflow in.
			"stack" => (system::stack_size()? / 1024 * 24 / 25).to_string().into(),
			_ => unreachable!("a language names the gap {gap}"),
		})
	}
}
