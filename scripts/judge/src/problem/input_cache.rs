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

/// It calls `generate` if the input is missing, damaged, or from another generator.
pub fn fetch(
	folder: &Path,
	recipe: &Recipe,
	generator: &Path,
	generate: impl FnOnce() -> Result<TempPath>,
) -> Result<TempPath> {
	let cached = folder.join(recipe.name() + ".in");
	let stamp = cached.with_extension("stamp");
	let stamp_of =
		|input: &Path| fingerprint(&[generator, input]).map(|it| format!("{recipe} {it}\n"));
	if let Ok(input) = private_copy(&cached)
		&& fs::read_to_string(&stamp).unwrap_or_default() == stamp_of(&input)?
	{
		return Ok(input);
	}
	let input = generate()?;
	// An input that cannot be cached only costs the next run some time.
	if copy(&input, &cached).is_ok() {
		let _ = fs::write(stamp, stamp_of(&input)?);
	}
	Ok(input)
}
