//! The temporary folder in which a source file is built, and the clean copy that each run gets.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use is_executable::IsExecutable;
use regex_lite::{Captures, Regex, escape};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{copy, escaped, excerpt, scratch_failure, scratch_folder};

pub struct BuildFolder {
	/// It holds the folder itself, and the clean copy of each run.
	home: TempDir,
	/// The user's file.
	pub original: PathBuf,
	/// What that file is called here.
	pub file_name: String,
}

impl BuildFolder {
	/// `text` holds the decoded contents of `original`.
	pub fn new(original: &Path, text: &Path, file_name: String) -> Result<BuildFolder> {
		let folder = BuildFolder { home: scratch_folder()?, original: original.into(), file_name };
		copy(text, &folder.source())?;
		// Node would otherwise obey one that lies in the temporary folder or above it.
		fs::write(folder.home.path().join("package.json"), "{}").with_context(scratch_failure)?;
		Ok(folder)
	}

	/// It stays as the build left it. Nothing runs there.
	pub fn path(&self) -> PathBuf {
		self.home.path().join("build")
	}

	pub fn source(&self) -> PathBuf {
		self.path().join(&self.file_name)
	}

	pub fn clean_copy(&self) -> Result<TempDir> {
		let built = self.path();
		let clean = TempDir::with_prefix_in("run", &self.home).with_context(scratch_failure)?;
		for entry in entries(&built) {
			duplicate(&built.join(&entry), &clean.path().join(&entry))
				.with_context(scratch_failure)?;
		}
		Ok(clean)
	}

	/// The first file that a run added to its clean copy.
	pub fn written_in(&self, used: &Path) -> Option<PathBuf> {
		entries(used).find(|it| used.join(it).is_file() && !self.path().join(it).exists())
	}

	/// The lines of a compiler's or a run's message, with the file's name in place of its paths.
	pub fn message(&self, file: &Path) -> Result<Vec<String>> {
		let mut lines = excerpt::message(file)?;
		shorten_paths(&mut lines, self.home.path(), &self.file_name)?;
		Ok(lines)
	}

	/// Such as `mine.cpp:5:44`, for the line `at` of such a message.
	pub fn place(&self, message: &[String], at: usize) -> Option<String> {
		let name = escaped(self.original.file_name()?);
		Some(format!("{name}:{}", place(message, at, &self.file_name)?))
	}
}

fn duplicate(from: &Path, to: &Path) -> std::io::Result<()> {
	if from.is_dir() {
		return fs::create_dir(to);
	}
	// A program may be huge, and cannot be changed while it runs, so a link serves as a copy.
	if from.is_executable() && fs::hard_link(from, to).is_ok() {
		return Ok(());
	}
	fs::copy(from, to).map(drop)
}

/// All that is below a folder, by its path from there. A folder comes before what it holds.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
	let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten();
	walk.filter_map(move |entry| Some(entry.path().strip_prefix(folder).ok()?.into()))
}

fn shorten_paths(lines: &mut [String], home: &Path, name: &str) -> Result<()> {
	let unique = home.file_name().unwrap_or_default().to_string_lossy();
	let mut lines = lines.iter_mut().filter(|line| line.contains(&*unique)).peekable();
	if lines.peek().is_none() {
		return Ok(());
	}
	let parent = escape(&home.parent().unwrap_or(home).to_string_lossy());
	let folder = format!(r"{}[/\\]\w+[/\\]", escape(&unique));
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
			("/my tmp/judge.Ab3/build/é b.x:3:7: error", "é b.x:3:7: error", Some("3:7")),
			("#0 in main /my tmp/judge.Ab3/build/é b.x:4", "#0 in main é b.x:4", Some("4")),
			("at f (/real/judge.Ab3/runX1/é b.x:5:1)", "at f (é b.x:5:1)", Some("5:1")),
			("file:///my%20tmp/judge.Ab3/runX1/%C3%A9%20b.x:6", "é b.x:6", Some("6")),
			(
				r#"File "/my tmp/judge.Ab3/runX1/\xe9 b.x", line 7 in f"#,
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
