//! A user's source file, built afresh in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anstream::eprintln;
use anyhow::{Context, Result, ensure};

use super::language::{Language, java_names};
use super::limits::Limits;
use super::program::Program;
use super::runner::Runner;
use crate::files::text::escaped;
use crate::files::{disk, excerpt};

pub struct Source {
	pub path: PathBuf,
	language: &'static Language,
}

pub enum Build {
	Done(Program),
	/// With what the compiler printed.
	Failed(Vec<String>),
}

impl Source {
	pub fn open(path: &Path) -> Result<Source> {
		let (name, known) = (escaped(path), Language::known());
		let language = Language::of(path).with_context(|| {
			format!("cannot build {name}; expected one of {known}, or a command after --solver")
		})?;
		ensure!(disk::open(path)?.metadata()?.is_file(), "{name} is no file");
		Ok(Source { path: path.into(), language })
	}

	pub fn build(&self, runner: &Runner, proconio: &Path, limits: Limits) -> Result<Build> {
		let (name, text) = (escaped(&self.path), disk::as_text(&self.path)?);
		let (file, class) = match self.language.run.contains("{class}") {
			true => java_names(&String::from_utf8_lossy(&fs::read(&text)?)),
			false => {
				(self.path.file_name().unwrap_or_default().to_string_lossy().into(), "".into())
			}
		};
		// A compiler would take `-a.c` or `@a.c` for options.
		let file = if file.starts_with(['-', '@']) { format!("./{file}") } else { file };
		let folder = Rc::new(disk::scratch_folder()?);
		disk::copy(&text, &folder.path().join(&file))?;

		let values = [
			("{mebibytes}", limits.mebibytes.map(|most| most.to_string())),
			("{libraries}", proconio.parent().map(|it| it.to_string_lossy().into())),
			("{proconio}", Some(proconio.to_string_lossy().into())),
			("{class}", Some(class)),
			("{file}", Some(file)),
		];
		let filled = |word: &str| match values.iter().find(|(key, _)| word.contains(key)) {
			Some((key, value)) => Some(word.replace(key, value.as_ref()?)),
			None => Some(word.to_string()),
		};
		let [compiler, mut program] = [self.language.build, self.language.run]
			.map(|command| Program::inside(&folder, command.split(' ').filter_map(filled)));
		program.heap_is_full = self.language.heap_is_full;
		eprintln!("{name}, in a temporary folder:\n  {}\n  {}", compiler.text, program.text);

		let run = runner.run(&compiler, None, Limits::NONE).with_context(|| name.clone())?;
		let message = [excerpt::ends(&run.output, 30)?, excerpt::ends(&run.errors, 30)?].concat();
		let is_full = message.iter().any(|line| line.contains("No space left on device"));
		ensure!(!is_full, "{}: it is full", disk::scratch_failure());
		Ok(if run.ending.status == 0 { Build::Done(program) } else { Build::Failed(message) })
	}
}
