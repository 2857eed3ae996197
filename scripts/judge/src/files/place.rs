//! The place in a source file that a message names.

use regex_lite::Regex;

use super::SCRATCH_PREFIX;

/// The `LINE` or `LINE:COLUMN` of `file` that the message's line `at` is about. That is the next one
/// named, as a trace begins with the innermost call, or else the last before, as Python's ends with it.
pub fn place(message: &[String], at: usize, file: &str) -> Option<String> {
	// Any other folder is a library's, which may have a file of the same name.
	let start = format!(r#"(?:^|[ ("]|\./|{SCRATCH_PREFIX}\w+/)"#);
	let pattern = format!(r#"{start}{}(?::|", line )(\d+(?::\d+)?)"#, regex_lite::escape(file));
	let pattern = Regex::new(&pattern).ok()?;
	let (before, after) = message.split_at(at);
	let mut lines = after.iter().chain(before.iter().rev()).filter(|line| line.contains(file));
	lines.find_map(|line| Some(pattern.captures(line)?[1].to_string()))
}
