//! Bytes as text that is safe to print or to paste.

use std::ffi::OsStr;

pub const CUT: &str = "...";

/// 0x1a is the DOS end-of-file mark.
pub fn is_blank(byte: u8) -> bool {
	matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

pub fn shown(bytes: &[u8], most: usize) -> String {
	let mut text = String::new();
	for chunk in bytes[..bytes.len().min(most)].utf8_chunks() {
		for c in chunk.valid().chars() {
			if matches!(c, '"' | '\'' | '\\') {
				text.push(c)
			} else {
				text.extend(c.escape_debug())
			}
		}
		text += &chunk.invalid().escape_ascii().to_string();
	}
	text + if bytes.len() > most { CUT } else { "" }
}

/// As one word of a shell command.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
	let word = word.as_ref().to_string_lossy();
	// Only a NUL cannot be quoted, and no argument or path has one.
	shlex::try_quote(&word).unwrap_or_default().into_owned()
}
