//! Parts of a file that fit a screen, with nothing invisible in them.

use std::io::{BufRead, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::Result;

use super::text::{CUT, as_utf8, shown};
use super::{open, reader};

const LINES: usize = 12;
/// How many bytes of a line are shown.
const WIDTH: usize = 160;
/// How far a view reaches to either side of a place.
const REACH_IN_LINES: usize = 3;
const REACH_IN_BYTES: u64 = 40;

pub struct Excerpt {
	pub lines: Vec<String>,
	pub is_whole: bool,
}

pub fn beginning(path: &Path) -> Result<Excerpt> {
	let mut reader = reader(path)?;
	let mut excerpt = Excerpt { lines: Vec::new(), is_whole: true };
	while !reader.fill_buf()?.is_empty() {
		if excerpt.lines.len() == LINES {
			excerpt.lines.push(CUT.into());
			excerpt.is_whole = false;
			break;
		}
		let mut line = Vec::new();
		reader.by_ref().take(WIDTH as u64 + 1).read_until(b'\n', &mut line)?;
		if line.pop_if(|last| *last == b'\n').is_none() && line.len() > WIDTH {
			reader.skip_until(b'\n')?;
			excerpt.is_whole = false;
		}
		excerpt.lines.push(shown_line(&line));
	}
	Ok(excerpt)
}

pub fn around(path: &Path, offset: u64) -> Result<Vec<String>> {
	let is_newline = |byte: &u8| *byte == b'\n';
	// The line of the place itself is one more. Each but the last has its newline.
	let length = |lines: &mut dyn Iterator<Item = &[u8]>| {
		lines.take(REACH_IN_LINES + 1).map(|line| line.len() + 1).sum::<usize>() - 1
	};
	let before = read(path, offset.saturating_sub(REACH_IN_BYTES)..offset)?;
	let before = &before[before.len() - length(&mut before.rsplit(is_newline))..];
	let after = read(path, offset..offset + REACH_IN_BYTES)?;
	let after = &after[..length(&mut after.split(is_newline))];
	let mark = |is_cut: bool| if is_cut { CUT.as_bytes() } else { b"" };
	let goes_on = offset + after.len() as u64 + 1 < path.metadata()?.len();
	let view = [mark(offset > before.len() as u64), before, after, mark(goes_on)].concat();
	Ok(view.trim_ascii_end().split(is_newline).map(shown_line).collect())
}

/// The lines of a message, down to the last that is not blank. They are to be searched, so none is cut.
/// Print any part of them through `line` or `ends`.
pub fn message(path: &Path) -> Result<Vec<String>> {
	/// Room for a thousand frames of a trace. Of a longer file, the middle is not read.
	const SIDE: u64 = 1 << 17;
	let length = path.metadata()?.len();
	let rest = length.saturating_sub(SIDE).max(SIDE);
	let cut = if rest > SIDE { format!("\n{CUT}\n") } else { String::new() };
	let text = [read(path, 0..SIDE)?, cut.into(), read(path, rest..rest + SIDE)?].concat();
	let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
	Ok(lines.map(|line| as_utf8(line.trim_ascii_end())).collect())
}

/// Up to `most` lines from the start of a message, and as many from its end.
pub fn ends(message: &[String], most: usize) -> Vec<String> {
	let mut lines: Vec<_> = message.iter().map(|text| line(text)).collect();
	if lines.len() / 2 > most {
		lines.splice(most..lines.len() - most, [CUT.into()]);
	}
	lines
}

/// A line of a message. The tabs that indent it hide nothing, so they become spaces.
pub fn line(text: &str) -> String {
	let rest = text.trim_start_matches([' ', '\t']);
	let indent = text[..text.len() - rest.len()].replace('\t', "    ");
	shown((indent + rest).as_bytes(), WIDTH)
}

pub fn last_line(path: &Path) -> Result<String> {
	Ok(line(message(path)?.pop().unwrap_or_default().trim()))
}

/// A token in quotes. Of a long one, the part where it differs from `other`.
pub fn token(bytes: &[u8], other: &[u8]) -> String {
	const MOST: usize = 68;
	if bytes.is_empty() {
		return "nothing".into();
	}
	let common = bytes.iter().zip(other).take_while(|(one, other)| one == other).count();
	let (mark, start) = if common < MOST { ("", 0) } else { (CUT, common - MOST / 2) };
	format!("\"{mark}{}\"", shown(&bytes[start..], MOST))
}

fn shown_line(line: &[u8]) -> String {
	shown(line.strip_suffix(b"\r").unwrap_or(line), WIDTH)
}

fn read(path: &Path, range: std::ops::Range<u64>) -> Result<Vec<u8>> {
	let mut file = open(path)?;
	file.seek(SeekFrom::Start(range.start))?;
	let mut bytes = Vec::new();
	file.take(range.end - range.start).read_to_end(&mut bytes)?;
	Ok(bytes)
}
