//! A cache of the generated cases' inputs.
//!
//! Beside each input is a stamp of its recipe, its generator and its own bytes. A solver gets a private
//! copy, and only if the copy fits the stamp. So nothing that happens to the folder can reach a verdict.

use std::fs;
use std::path::Path;

use anyhow::Result;
use tempfile::TempPath;

use super::recipe::Recipe;
use crate::files::{copy, fingerprint, private_copy};

/// `generator` is that program's fingerprint. `generate` is called if no cached input fits.
pub fn fetch(
	folder: &Path,
	recipe: &Recipe,
	generator: &str,
	generate: impl FnOnce() -> Result<TempPath>,
) -> Result<TempPath> {
	let cached = folder.join(recipe.name() + ".in");
	let stamp = cached.with_extension("stamp");
	let stamp_with = |bytes: String| format!("{recipe} {generator} {bytes}\n");
	if let Ok(input) = private_copy(&cached)
		&& fs::read_to_string(&stamp).unwrap_or_default() == stamp_with(fingerprint(&input)?)
	{
		return Ok(input);
	}
	let input = generate()?;
	// An input that cannot be cached only costs the next run some time.
	if copy(&input, &cached).is_ok() {
		let _ = fs::write(stamp, stamp_with(fingerprint(&input)?));
	}
	Ok(input)
}
