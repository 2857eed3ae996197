//! Reading files, scratch files and copies.

pub mod excerpt;
mod text;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::{NamedTempFile, TempDir, TempPath};

pub use text::{escaped, is_blank, quoted};

/// The signal that asked the judge to stop, or 0.
pub static INTERRUPTED: AtomicI32 = AtomicI32::new(0);

/// Fails once the judge has been asked to stop.
pub fn go_on() -> io::Result<()> {
	if INTERRUPTED.load(SeqCst) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
}

/// A file whose reads fail after Ctrl-C, so that no loop over a huge one delays the end.
pub struct Watched(File);

impl Read for Watched {
	fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
		go_on().and_then(|()| self.0.read(buffer))
	}
}

pub fn reader(path: &Path) -> Result<BufReader<Watched>> {
	Ok(BufReader::with_capacity(1 << 16, Watched(open(path)?)))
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

pub fn open(path: &Path) -> Result<File> {
	File::open(path).with_context(|| format!("cannot read {}", escaped(path)))
}

/// Where the bytes of a file are to be found.
#[derive(Clone)]
pub enum Contents {
	Stored(PathBuf),
	/// It goes with its last clone.
	Scratch(Rc<TempPath>),
}

impl From<TempPath> for Contents {
	fn from(path: TempPath) -> Contents {
		Contents::Scratch(Rc::new(path))
	}
}

impl Deref for Contents {
	type Target = Path;

	fn deref(&self) -> &Path {
		match self {
			Contents::Stored(path) => path,
			Contents::Scratch(path) => path,
		}
	}
}

/// A new file, which goes when its path is dropped.
pub fn scratch() -> Result<(File, TempPath)> {
	Ok(NamedTempFile::with_prefix("judge.").with_context(scratch_failure)?.into_parts())
}

pub fn scratch_folder() -> Result<TempDir> {
	TempDir::with_prefix("judge.").with_context(scratch_failure)
}

pub fn scratch_with(mut contents: impl Read) -> Result<TempPath> {
	let (mut file, path) = scratch()?;
	io::copy(&mut contents, &mut file).with_context(scratch_failure).map(|_| path)
}

pub fn scratch_failure() -> String {
	format!("cannot write to the disk of the temporary folder {}", escaped(std::env::temp_dir()))
}

/// A user's file without what a Windows editor or PowerShell adds to it.
pub fn decoded(path: &Path) -> Result<impl Read> {
	Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader(path)?))
}

/// The same, as a scratch file.
pub fn as_text(path: &Path) -> Result<TempPath> {
	scratch_with(decoded(path)?).with_context(|| format!("cannot copy {}", escaped(path)))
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
