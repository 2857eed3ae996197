//! The temporary folder in which a source file is built, and the run folder, a copy that each run starts in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use is_executable::IsExecutable;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{copy, scratch_failure, scratch_folder};

/// Node obeys a `package.json` in any folder above the file, but looks no higher than one of this name.
pub const INNER: &str = "node_modules";

pub struct BuildFolder {
	/// Its `INNER` folder holds the build, and each run folder.
	home: TempDir,
	/// The user's file.
	pub original: PathBuf,
	/// What that file is called here.
	pub file_name: String,
}

impl BuildFolder {
	/// `text` holds the decoded contents of `original`.
	pub fn new(original: &Path, text: &Path, file_name: String) -> Result<BuildFolder> {
		let folder = BuildFolder { home: scratch_folder()?, original: original.into(), file_name };
		copy(text, &folder.source())?;
		Ok(folder)
	}

	pub fn home(&self) -> &Path {
		self.home.path()
	}

	/// It stays as the build left it. Nothing runs there.
	pub fn path(&self) -> PathBuf {
		self.home().join(INNER).join("build")
	}

	pub fn source(&self) -> PathBuf {
		self.path().join(&self.file_name)
	}

	pub fn new_run_folder(&self) -> Result<TempDir> {
		let built = self.path();
		let run_folder = TempDir::with_prefix_in("run", self.home().join(INNER))
			.with_context(scratch_failure)?;
		for entry in entries(&built) {
			duplicate(&built.join(&entry), &run_folder.path().join(&entry))
				.with_context(scratch_failure)?;
		}
		Ok(run_folder)
	}

	/// The first file that a run added to its run folder.
	pub fn written_in(&self, used: &Path) -> Option<PathBuf> {
		entries(used).find(|it| used.join(it).is_file() && !self.path().join(it).exists())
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
