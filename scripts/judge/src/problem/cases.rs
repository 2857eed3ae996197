//! Finding the cases in `testdata/`, and the files there that only look like cases.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{Result, bail, ensure};
use tempfile::TempPath;
use walkdir::{DirEntry, WalkDir};

use super::clean_copy::LINE_ENDS;
use super::{Crate, Project, Recipe};
use crate::files::{as_text, decoded, escaped, reader};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
	/// It keeps every promise of the statement.
	Strict,
	Lenient,
	Refused,
}

impl Kind {
	pub const ALL: &[Kind] = &[Kind::Strict, Kind::Lenient, Kind::Refused];

	/// The folder of such cases, as a path from `testdata/`.
	pub fn folder(self, krate: &Crate) -> String {
		let suffix = match self {
			Kind::Strict => "",
			Kind::Lenient => "/lenient",
			Kind::Refused => "/refused",
		};
		format!("{}{suffix}", krate.name)
	}

	/// The extensions of the expected result, the preferred one first.
	fn results(self) -> &'static [&'static str] {
		if self == Kind::Refused { &["err"] } else { &["out", "ans"] }
	}
}

pub struct Case {
	/// The name includes the folder, as in `cola/lenient/crlf`.
	pub name: String,
	pub kind: Kind,
	pub input: CaseInput,
}

impl Case {
	pub fn is_users(&self) -> bool {
		matches!(self.input, CaseInput::User { .. })
	}

	pub fn is_piped(&self) -> bool {
		matches!(self.input, CaseInput::User { file: None, .. })
	}

	/// It decides the limits and the test sets. For a stored case it is the greatest number on line 1.
	pub fn size(&self) -> Result<Option<u64>> {
		match &self.input {
			CaseInput::Stored { input, .. } => size_of(input),
			CaseInput::User { input, .. } => size_of(input),
			CaseInput::Generated { recipe, .. } => Ok(recipe.size()),
		}
	}
}

/// Where a case's input and its expected result come from.
pub enum CaseInput {
	Stored {
		input: PathBuf,
		result: PathBuf,
	},
	Generated {
		recipe: Recipe,
		checksum: String,
	},
	/// A file of `--input`. The solver gets a clean copy of the file.
	User {
		/// It is absent if the input came through a pipe.
		file: Option<PathBuf>,
		input: TempPath,
		answer: TempPath,
	},
}

/// The cases of each crate. Half a case, or a crate without any, is an error.
pub fn find(project: &Project, crates: &[&Crate], kinds: &[Kind]) -> Result<Vec<Vec<Case>>> {
	let testdata = project.root.join("testdata");
	// First, since a misnamed file is the usual cause of half a case.
	warn_of_strays(project, &testdata, crates);
	let cases_of = |krate: &&Crate| {
		let mut cases = Vec::new();
		for &kind in kinds {
			let folder = kind.folder(krate);
			let path = testdata.join(&folder);
			for (name, input) in stored(&path, kind)?.into_iter().chain(generated(&path)?) {
				cases.push(Case { name: format!("{folder}/{name}"), kind, input });
			}
		}
		ensure!(!cases.is_empty(), "no cases in {}", escaped(testdata.join(&krate.name)));
		Ok(cases)
	};
	crates.iter().map(cases_of).collect()
}

fn size_of(input: &Path) -> Result<Option<u64>> {
	let bytes = BufReader::new(decoded(reader(input)?)).bytes();
	// Any amount of spacing may come first, and of any kind.
	let from_first_digit = bytes.skip_while(|byte| matches!(byte, Ok(it) if !it.is_ascii_digit()));
	let start: Vec<u8> = from_first_digit.take(256).collect::<io::Result<_>>()?;
	let start = String::from_utf8_lossy(&start);
	let line = start.split(LINE_ENDS).next().unwrap_or_default();
	Ok(line.split_whitespace().filter_map(|word| word.parse().ok()).max())
}

fn stored(folder: &Path, kind: Kind) -> Result<Vec<(String, CaseInput)>> {
	let mut cases = Vec::new();
	for file in visible_files(folder)? {
		let usual = kind.results()[0];
		if has_extension(&file, "in") {
			let Some(result) = result_of(&file, kind) else {
				bail!(
					"{} has no .{usual} beside it\nhint: to judge an input without writing its answer, \
					move it out of testdata/ and give it to check.sh with --input",
					escaped(&file)
				);
			};
			let name = file.file_stem().unwrap_or_default().to_string_lossy().into();
			cases.push((name, CaseInput::Stored { input: file, result }));
		} else if has_extension(&file, usual) && !file.with_extension("in").is_file() {
			bail!("{} has no .in beside it", escaped(&file));
		}
	}
	// A solution that fails the sample should be shown the sample.
	cases.sort_by_key(|(name, _): &(String, _)| name != "sample");
	Ok(cases)
}

fn generated(folder: &Path) -> Result<Vec<(String, CaseInput)>> {
	let list = folder.join("generated");
	if !list.exists() {
		return Ok(Vec::new());
	}
	let case = |line: &str| {
		let mut words = line.split_whitespace();
		let mut word = || words.next().unwrap_or_default();
		let recipe = Recipe::new(word(), word(), word());
		(
			recipe.name(),
			CaseInput::Generated { recipe, checksum: words.collect::<Vec<_>>().join(" ") },
		)
	};
	let text = String::from_utf8_lossy(&fs::read(as_text(&list)?)?).into_owned();
	let lines =
		text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
	Ok(lines.map(case).collect())
}

fn result_of(input: &Path, kind: Kind) -> Option<PathBuf> {
	kind.results().iter().map(|extension| input.with_extension(extension)).find(|it| it.is_file())
}

/// Sorted by name.
fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
	if !folder.is_dir() {
		return Ok(Vec::new());
	}
	let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name().into_iter();
	entries.filter_entry(|entry| !is_hidden(entry)).map(|entry| Ok(entry?.into_path())).collect()
}

/// Editors and systems leave such files.
fn is_hidden(entry: &DirEntry) -> bool {
	entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn has_extension(file: &Path, extension: &str) -> bool {
	file.extension().is_some_and(|found| found == extension)
}

/// The files that belong to a case of these crates.
fn used_files(testdata: &Path, crates: &[&Crate]) -> BTreeSet<PathBuf> {
	let mut used = BTreeSet::new();
	for krate in crates {
		for &kind in Kind::ALL {
			let folder = testdata.join(kind.folder(krate));
			for file in visible_files(&folder).unwrap_or_default() {
				if has_extension(&file, "in") {
					used.extend(result_of(&file, kind));
					used.insert(file);
				}
			}
			used.insert(folder.join("generated"));
		}
	}
	used
}

fn warn_of_strays(project: &Project, testdata: &Path, crates: &[&Crate]) {
	let used = used_files(testdata, crates);
	let others =
		project.crates.iter().filter(|it| crates.iter().all(|krate| krate.name != it.name));
	let others: Vec<_> = others.map(|it| testdata.join(&it.name)).collect();
	let walk = WalkDir::new(testdata).follow_links(true).sort_by_file_name().into_iter();
	for entry in walk.filter_entry(|entry| !others.iter().any(|it| it == entry.path())).flatten() {
		let name = entry.file_name().to_string_lossy().to_lowercase();
		let is_telling = |part: &str| ["in", "out", "ans", "err", "generated"].contains(&part);
		let looks_like_one = name.split('.').any(is_telling) || name.starts_with("input");
		if looks_like_one && entry.file_type().is_file() && !used.contains(entry.path()) {
			let help = "see testdata/README.md for a case's name and place";
			eprintln!("warning: {} is not judged; {help}", escaped(entry.path()));
		}
	}
}
