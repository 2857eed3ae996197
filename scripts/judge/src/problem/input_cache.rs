//! A cache of the generated cases' inputs.
//!
//! Beside each input is a stamp of its recipe, its generator and its own bytes. A solver gets a private
//! copy, and only if the copy fits the stamp. So nothing that happens to the folder can reach a verdict.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::{NamedTempFile, TempPath};

use super::recipe::Recipe;
use crate::files::{fingerprint, open, scratch_with};

pub struct CachedInput {
	input: PathBuf,
	stamp: PathBuf,
	/// The recipe and the generator's fingerprint.
	stamp_start: String,
}

impl CachedInput {
	pub fn new(folder: &Path, recipe: &Recipe, generator: &Path) -> Result<CachedInput> {
		Ok(CachedInput {
			input: folder.join(recipe.name() + ".in"),
			stamp: folder.join(recipe.name() + ".stamp"),
			stamp_start: format!("{recipe} {}", fingerprint(&[generator])?),
		})
	}

	/// Nothing if the input is missing, damaged, or from another generator.
	pub fn fetch(&self) -> Option<TempPath> {
		let stamp = fs::read_to_string(&self.stamp).ok()?;
		let copy = scratch_with(open(&self.input).ok()?).ok()?;
		(stamp == self.stamp_of(&copy).ok()?).then_some(copy)
	}

	pub fn store(&self, input: &Path) -> Result<()> {
		let folder = self.input.parent().unwrap_or(&self.input);
		fs::create_dir_all(folder)?;
		let whole = NamedTempFile::new_in(folder)?.into_temp_path();
		fs::copy(input, &whole)?;
		whole.persist(&self.input)?;
		Ok(fs::write(&self.stamp, self.stamp_of(input)?)?)
	}

	fn stamp_of(&self, input: &Path) -> Result<String> {
		Ok(format!("{} {}\n", self.stamp_start, fingerprint(&[input])?))
	}
}
