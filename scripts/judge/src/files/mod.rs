//! Reading files, scratch files and copies.

mod build_folder;
pub mod excerpt;
pub mod message;
mod text;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use crc::{CRC_64_XZ, Crc, Table};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::{NamedTempFile, TempDir, TempPath};

use crate::interrupt::check_interrupt;
pub use build_folder::BuildFolder;
pub use text::{escaped, is_blank, quoted};

const SCRATCH_PREFIX: &str = "judge.";

/// A file whose reads fail after Ctrl-C, so that no loop over a huge one delays the end.
pub struct Interruptible(File);

impl Read for Interruptible {
	fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
		check_interrupt().and_then(|()| self.0.read(buffer))
	}
}

pub fn reader(path: &Path) -> Result<BufReader<Interruptible>> {
	Ok(BufReader::with_capacity(1 << 16, Interruptible(open(path)?)))
}

/// Hands over a file in pieces, so that the judge never holds it whole.
pub fn for_each_piece(path: &Path, mut take: impl FnMut(&[u8])) -> Result<()> {
	let mut reader = reader(path)?;
	while let piece @ [_, ..] = reader.fill_buf()? {
		take(piece);
		let length = piece.len();
		reader.consume(length);
	}
	Ok(())
}

/// Sixteen digits that change with the file's contents.
pub fn fingerprint(path: &Path) -> Result<String> {
	static CRC: Crc<u64, Table<16>> = Crc::<u64, Table<16>>::new(&CRC_64_XZ);
	let mut digest = CRC.digest();
	for_each_piece(path, |piece| digest.update(piece))?;
	Ok(format!("{:016x}", digest.finalize()))
}

pub fn open(path: &Path) -> Result<File> {
	File::open(path).with_context(|| format!("cannot read {}", escaped(path)))
}

/// A new file, which goes when its path is dropped.
pub fn scratch() -> Result<(File, TempPath)> {
	Ok(NamedTempFile::with_prefix(SCRATCH_PREFIX).with_context(scratch_failure)?.into_parts())
}

pub fn scratch_folder() -> Result<TempDir> {
	TempDir::with_prefix(SCRATCH_PREFIX).with_context(scratch_failure)
}

pub fn scratch_with(mut contents: impl Read) -> Result<TempPath> {
	let (mut file, path) = scratch()?;
	io::copy(&mut contents, &mut file).with_context(scratch_failure).map(|_| path)
}

/// A solver never gets an input itself, as it could write to the file through `/dev/stdin`.
pub fn private_copy(path: &Path) -> Result<TempPath> {
	scratch_with(open(path)?).with_context(|| format!("cannot copy {}", escaped(path)))
}

pub fn scratch_failure() -> String {
	format!("cannot write to the disk of the temporary folder {}", escaped(std::env::temp_dir()))
}

/// A user's file without what a Windows editor or PowerShell adds to it.
pub fn decoded(file: impl Read) -> impl Read {
	DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// A scratch file that holds the `decoded` text.
pub fn as_text(path: &Path) -> Result<TempPath> {
	scratch_with(decoded(reader(path)?)).with_context(|| format!("cannot copy {}", escaped(path)))
}

/// Makes the folders on the way. Unlike `fs::copy`, it does not keep a temporary file's mode.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
	let mut source = reader(from)?;
	let mut write = || {
		fs::create_dir_all(to.parent().unwrap_or(to))?;
		io::copy(&mut source, &mut File::create(to)?)
	};
	write().map(drop).with_context(|| format!("cannot write {}", escaped(to)))
}
