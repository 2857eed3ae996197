//! Bytes as text that is safe to print or to paste.

use std::ffi::OsStr;

pub const CUT: &str = "...";

/// 0x1a is the DOS end-of-file mark.
pub fn is_blank(byte: u8) -> bool {
	matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

/// A byte that is no UTF-8 becomes an escape such as `\xeb`.
pub fn as_utf8(bytes: &[u8]) -> String {
	let mut text = String::new();
	for chunk in bytes.utf8_chunks() {
		text += chunk.valid();
		text += &chunk.invalid().escape_ascii().to_string();
	}
	text
}

pub fn shown(bytes: &[u8], most: usize) -> String {
	let mut text = String::new();
	for c in as_utf8(&bytes[..bytes.len().min(most)]).chars() {
		if matches!(c, '"' | '\'' | '\\') { text.push(c) } else { text.extend(c.escape_debug()) }
	}
	text + if bytes.len() > most { CUT } else { "" }
}

/// A name or a path, with nothing invisible in it.
pub fn escaped(name: impl AsRef<OsStr>) -> String {
	shown(name.as_ref().as_encoded_bytes(), usize::MAX)
}

/// The text as one word of a bash command.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
	let bytes = word.as_ref().as_encoded_bytes();
	let text = escaped(&word);
	let is_option = text.starts_with('-')
		&& text.chars().all(|c| c.is_ascii_alphanumeric() || "+-=:_".contains(c));
	match shlex::try_quote(&text) {
		_ if is_option => text,
		Ok(quoted) if text.as_bytes() == bytes => quoted.into(),
		_ => format!("$'{}'", bytes.escape_ascii()),
	}
}
