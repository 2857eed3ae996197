//! A pipe that is emptied into a file. A full disk is then the judge's error, not a solver's crash.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::fs::FileExt;
use std::process::Stdio;

use anyhow::{Context, Result};

use crate::files::scratch_failure;
use crate::run::limits::MOST_OUTPUT;

pub struct Drain {
	pub pipe: PipeReader,
	/// With this end open, an empty pipe never ends a wait.
	writer: PipeWriter,
	file: File,
	bytes: u64,
}

impl Drain {
	pub fn new(file: File) -> io::Result<Drain> {
		let (pipe, writer) = io::pipe()?;
		rustix::io::ioctl_fionbio(&pipe, true)?;
		#[cfg(target_os = "linux")]
		let _ = rustix::pipe::fcntl_setpipe_size(&pipe, 1 << 20);
		Ok(Drain { pipe, writer, file, bytes: 0 })
	}

	pub fn inlet(&self) -> io::Result<Stdio> {
		self.writer.try_clone().map(Stdio::from)
	}

	/// Moves a piece of what has arrived, and tells whether there was any. A flood is thrown away.
	pub fn pump(&mut self) -> Result<bool> {
		let mut buffer = [0; 1 << 16];
		// The only error is that the pipe is empty.
		let length = self.pipe.read(&mut buffer).unwrap_or(0);
		if !self.is_flooded() {
			self.file.write_all(&buffer[..length]).with_context(scratch_failure)?;
			self.bytes += length as u64;
		}
		Ok(length > 0)
	}

	/// Empties the pipe once, even if its writer goes on.
	pub fn pump_all(&mut self) -> Result<()> {
		let end = self.bytes + rustix::io::ioctl_fionread(&self.pipe)?;
		while self.bytes < end && !self.is_flooded() && self.pump()? {}
		Ok(())
	}

	/// What arrives from now on goes to this file.
	pub fn switch_to(&mut self, file: File) {
		self.file = file;
		self.bytes = 0;
	}

	/// Whether these words are among the last that have arrived.
	pub fn has_lately_got(&self, words: &str) -> io::Result<bool> {
		let mut last = [0; 1 << 16];
		let start = self.bytes.saturating_sub(last.len() as u64);
		let length = self.file.read_at(&mut last, start)?;
		Ok(String::from_utf8_lossy(&last[..length]).contains(words))
	}

	pub fn is_empty(&self) -> bool {
		self.bytes == 0
	}

	pub fn is_flooded(&self) -> bool {
		self.bytes > MOST_OUTPUT
	}
}
