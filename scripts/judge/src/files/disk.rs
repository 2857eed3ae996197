//! Scratch files and copies.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::{NamedTempFile, TempPath};

/// A new file, which goes when its path is dropped.
pub fn scratch() -> Result<(File, TempPath)> {
	Ok(NamedTempFile::with_prefix("judge.").context("cannot make a temporary file")?.into_parts())
}

pub fn open(path: &Path) -> Result<File> {
	File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Makes the folders on the way. Unlike `fs::copy`, it does not keep a temporary file's mode.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
	let mut source = open(from)?;
	let mut write = || {
		fs::create_dir_all(to.parent().unwrap_or(to))?;
		io::copy(&mut source, &mut File::create(to)?)
	};
	write().map(drop).with_context(|| format!("cannot write {}", to.display()))
}

/// A copy of a stored file without what a Windows editor or PowerShell adds to it.
pub fn golden(path: &Path) -> Result<TempPath> {
	let (mut file, copy) = scratch()?;
	let mut text =
		DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(open(path)?);
	io::copy(&mut text, &mut file).with_context(|| format!("cannot read {}", path.display()))?;
	Ok(copy)
}
