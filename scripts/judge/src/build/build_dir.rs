//! A copy of a source file, alone in its folder, and its language's commands for that copy.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::java;
use super::language::{Language, Naming};
use super::tools::Tools;
use crate::files::SourceCopy;
use crate::run::program::{Home, as_command};
use crate::run::{Limits, Program, system};

/// What fills the gaps in a language's commands, apart from the file.
#[derive(Clone)]
pub struct Settings<'a> {
	pub language: &'static Language,
	pub tools: Tools,
	pub proconio_library: &'a Path,
	pub solver_limits: Limits,
	/// The words that `--debug` adds.
	pub checks: Vec<&'static str>,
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
		Program::new(words, Home::Tool { temporary: folder })
	}

	pub fn solver_words(&self, settings: &Settings) -> Vec<OsString> {
		self.words(settings.language.run, settings, Path::new("."))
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
