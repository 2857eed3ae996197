//! A compiler's or a run's message, and the places in the user's file that it names.

use std::path::Path;

use anyhow::Result;
use regex_lite::{Captures, Regex, escape};

use super::build_folder::{BuildFolder, INNER};
use super::{escaped, excerpt};

/// The lines of the message in `file`, with the source's bare name in place of its paths.
pub fn lines(file: &Path, folder: &BuildFolder) -> Result<Vec<String>> {
	let mut lines = excerpt::message(file)?;
	shorten_paths(&mut lines, folder.home(), &folder.file_name)?;
	Ok(lines)
}

/// Such as `mine.cpp:5:44`, for the message's line `at`.
pub fn place_in_original(message: &[String], at: usize, folder: &BuildFolder) -> Option<String> {
	let name = escaped(folder.original.file_name()?);
	Some(format!("{name}:{}", place(message, at, &folder.file_name)?))
}

fn shorten_paths(lines: &mut [String], home: &Path, name: &str) -> Result<()> {
	let unique = home.file_name().unwrap_or_default().to_string_lossy();
	let mut lines = lines.iter_mut().filter(|line| line.contains(&*unique)).peekable();
	if lines.peek().is_none() {
		return Ok(());
	}
	let parent = escape(&home.parent().unwrap_or(home).to_string_lossy());
	let folder = format!(r"{}[/\\]{INNER}[/\\]\w+[/\\]", escape(&unique));
	// Node's URLs and Python's traces may spell any character of the path in their own way.
	let respelled = Regex::new(&format!(r#"(?:file://|(File "))[^"]*{folder}[^":]*"#))?;
	// A tool may have followed a link to the temporary folder.
	let plain = Regex::new(&format!(r#"(?:{parent}|/[^\s"'(]*)[/\\]{folder}"#))?;
	for line in lines {
		let named = respelled.replace_all(line, |found: &Captures| {
			format!("{}{name}", found.get(1).map_or("", |start| start.as_str()))
		});
		*line = plain.replace_all(&named, "").into();
	}
	Ok(())
}

/// The `LINE` or `LINE:COLUMN` of `file` that the message's line `at` is about. That is the next one
/// named, as a trace begins with the innermost call, or else the last before, as Python's ends with it.
pub fn place(message: &[String], at: usize, file: &str) -> Option<String> {
	// Behind a folder it would be a library's file of the same name.
	let pattern = format!(r#"(?:^|[ ("]){}(?::|", line )(\d+(?::\d+)?)"#, escape(file));
	let pattern = Regex::new(&pattern).ok()?;
	let (before, after) = message.split_at(at);
	let mut lines = after.iter().chain(before.iter().rev()).filter(|line| line.contains(file));
	lines.find_map(|line| Some(pattern.captures(line)?[1].to_string()))
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn each_spelling_of_the_copy_leads_to_its_line() {
		let home = Path::new("/my tmp/judge.Ab3");
		for (line, shortened, found) in [
			(
				"/my tmp/judge.Ab3/node_modules/build/é b.x:3:7: error",
				"é b.x:3:7: error",
				Some("3:7"),
			),
			(
				"#0 in main /my tmp/judge.Ab3/node_modules/build/é b.x:4",
				"#0 in main é b.x:4",
				Some("4"),
			),
			(
				"at f (/real/judge.Ab3/node_modules/runX1/é b.x:5:1)",
				"at f (é b.x:5:1)",
				Some("5:1"),
			),
			("file:///my%20tmp/judge.Ab3/node_modules/runX1/%C3%A9%20b.x:6", "é b.x:6", Some("6")),
			(
				r#"File "/my tmp/judge.Ab3/node_modules/runX1/\xe9 b.x", line 7 in f"#,
				r#"File "é b.x", line 7 in f"#,
				Some("7"),
			),
			("at /library/é b.x:8", "at /library/é b.x:8", None),
		] {
			let mut lines = [line.to_string()];
			shorten_paths(&mut lines, home, "é b.x").unwrap();
			assert_eq!(lines[0], shortened);
			assert_eq!(place(&lines, 0, "é b.x").as_deref(), found, "{line}");
		}
	}
}
