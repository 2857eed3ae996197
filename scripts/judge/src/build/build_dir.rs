//! A copy of a source file, alone in its folder, and its language's commands for that copy.

use std::path::{self, Path};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::language::{Language, Naming};
use super::{diagnostics, java};
use crate::files;
use crate::run::program::Home;
use crate::run::{BuiltSource, Limits, Program, system};

#[derive(Clone, Copy)]
pub struct BuildOptions<'a> {
	pub proconio_library: &'a Path,
	pub solver_limits: Limits,
	pub is_debug: bool,
	/// Whether to print neither the commands nor the compiler's message.
	pub is_quiet: bool,
}

impl BuildOptions<'_> {
	pub fn new(proconio_library: &Path, solver_limits: Limits) -> BuildOptions<'_> {
		BuildOptions { proconio_library, solver_limits, is_debug: false, is_quiet: false }
	}
}

pub struct BuildDir<'a> {
	folder: TempDir,
	pub file: String,
	class: Option<String>,
	language: &'static Language,
	options: BuildOptions<'a>,
}

impl<'a> BuildDir<'a> {
	/// With the contents of `text`, under the name of `path` if the language allows it.
	pub fn new(
		path: &Path,
		text: &Path,
		language: &'static Language,
		options: BuildOptions<'a>,
	) -> Result<BuildDir<'a>> {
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
		let folder = files::scratch_folder()?;
		files::copy(text, &folder.path().join(&file))?;
		Ok(BuildDir { folder, file, class, language, options })
	}

	pub fn compiler(&self) -> Result<Program> {
		let mut words = self.filled(self.language.build);
		if let Some(variable) = self.language.compiler_variable
			&& let Some(chosen) = chosen_compiler(variable)?
		{
			words.splice(..1, chosen);
		}
		Ok(Program::new(words, Home::Build(self.folder.path().into())))
	}

	pub fn solver_words(&self) -> Vec<String> {
		self.filled(self.language.run)
	}

	/// Once the user's file at `path` has been built, with this message from the compiler.
	pub fn into_built(self, path: &Path, message: &[String]) -> BuiltSource {
		BuiltSource {
			needs_checks: self.language.needs_checks,
			limits_its_heap: self.language.limits_its_heap,
			compiler_warnings: diagnostics::warnings(message, &self.file),
			folder: self.folder,
			file: self.file,
			original: files::escaped(path.file_name().unwrap_or_default()),
			is_debug: self.options.is_debug,
		}
	}

	fn filled(&self, template: &str) -> Vec<String> {
		let BuildOptions { proconio_library: proconio, solver_limits: limits, is_debug, .. } =
			self.options;
		// A compiler would take `-a.c` or `@a.c` for options.
		let here = if self.file.starts_with(['-', '@']) { "./" } else { "" };
		// The last twenty-fifth is room to report an overflow in.
		let stack = system::stack_size().map(|bytes| bytes / 1024 * 24 / 25);
		let values = [
			("{mebibytes}", limits.mebibytes.map(|most| most.to_string())),
			("{stack}", stack.map(|size| size.to_string())),
			("{libraries}", proconio.parent().map(|it| it.to_string_lossy().into())),
			("{proconio}", Some(proconio.to_string_lossy().into())),
			("{class}", self.class.clone()),
			("{file}", Some(format!("{here}{}", self.file))),
		];
		let filled = |word: &str| match values.iter().find(|(key, _)| word.contains(key)) {
			Some((key, value)) => Some(word.replace(key, value.as_ref()?)),
			None => Some(word.to_string()),
		};
		let checks = if is_debug { self.language.checks } else { "" };
		template.replace("{checks}", checks).split_whitespace().filter_map(filled).collect()
	}
}

/// As for `make`, it may have several words, such as `ccache gcc`.
fn chosen_compiler(variable: &str) -> Result<Option<Vec<String>>> {
	let text = env::var(variable).unwrap_or_default();
	let mut words = shlex::split(&text).with_context(|| format!("{variable} has an open quote"))?;
	let Some(first) = words.first_mut() else {
		return Ok(None);
	};
	// It will be started from another folder.
	if first.contains('/') {
		*first = path::absolute(&first)?.to_string_lossy().into();
	}
	Ok(Some(words))
}
