//! A source file once it is built, and the clean folder that each of its runs gets.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use is_executable::IsExecutable;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::environment::Variables;
use crate::files::{SourceCopy, place, scratch_failure};

pub struct BuiltSource {
	/// Its build folder stays as the build left it. Nothing runs there.
	pub copy: SourceCopy,
	/// The name of the user's file.
	pub original: String,
	pub variables: Variables,
	pub is_debug: bool,
	/// Whether SIGABRT makes it print the line that it has reached.
	pub traces_on_abort: bool,
	pub limits_its_heap: bool,
}

impl BuiltSource {
	pub fn clean_folder(&self) -> Result<TempDir> {
		let (built, clean) = (self.copy.build_folder(), self.copy.empty_folder()?);
		for entry in entries(&built) {
			duplicate(&built.join(&entry), &clean.path().join(&entry))
				.with_context(scratch_failure)?;
		}
		Ok(clean)
	}

	/// Such as `mine.cpp:5:44`, for the line `at` of what a run wrote to standard error.
	pub fn place(&self, message: &[String], at: usize) -> Option<String> {
		Some(format!("{}:{}", self.original, place(message, at, &self.copy.name)?))
	}

	/// The first file that a run added to its clean folder.
	pub fn written_in(&self, used: &Path) -> Option<PathBuf> {
		let built = self.copy.build_folder();
		entries(used).find(|it| used.join(it).is_file() && !built.join(it).exists())
	}
}

fn duplicate(from: &Path, to: &Path) -> std::io::Result<()> {
	if from.is_dir() {
		return fs::create_dir(to);
	}
	// A program may be huge, and cannot be changed while it runs, so a link serves as a copy.
	if from.is_executable() && fs::hard_link(from, to).is_ok() {
		return Ok(());
	}
	fs::copy(from, to).map(drop)
}

/// All that is below a folder, by its path from there. A folder comes before what it holds.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
	let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
	walk.filter_map(move |entry| Some(entry.path().strip_prefix(folder).ok()?.into()))
}
