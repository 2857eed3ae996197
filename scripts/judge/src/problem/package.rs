//! The Kattis problem package format, version 2023-07-draft.

use std::fs;
use std::path::{self, Path};

use anstream::eprintln;
use anyhow::{Context, Result};
use serde_json::json;

use super::{Crate, Project};
use crate::files::scratch_with;

/// What to write: a path within the folder, and a file with its contents.
pub type Files = Vec<(String, Box<dyn AsRef<Path>>)>;

/// All but the cases.
pub fn files(project: &Project, of: &Crate, folder: &Path) -> Result<Files> {
	let short_name =
		path::absolute(folder)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
	if short_name.contains(|c: char| !c.is_ascii_lowercase() && !c.is_ascii_digit()) {
		eprintln!(
			"warning: rename {short_name:?}: a package's folder may have only a-z and 0-9 in its name"
		);
	}

	let home = project.root.join(&of.name);
	let statement =
		fs::read_to_string(home.join("statement.md")).context("cannot read statement.md")?;
	// A judge shows the title and the sample by itself.
	let parts = statement
		.strip_prefix("# ")
		.and_then(|rest| rest.split_once("\n## Sample")?.0.split_once('\n'));
	let (title, body) =
		parts.context("statement.md must begin with its title and end with its sample")?;
	let problem = format!(
		"problem_format_version: 2023-07-draft\nname: {}\nuuid: {}\nsource: {}\nlimits:\n  time_limit: {}\n",
		json!(title.trim()),
		of.settings.uuid,
		json!(of.settings.source),
		of.settings.time_limit,
	);

	let validator = home.join(format!("examples/{}-validate.rs", of.name));
	let mut files: Files = vec![
		("input_validators/validate.rs".into(), Box::new(validator)),
		("submissions/accepted/main.rs".into(), Box::new(home.join("src/main.rs"))),
	];
	for (name, text) in [
		("problem.yaml", &problem[..]),
		("statement/problem.en.md", body.trim_start()),
		// The default comparison would take the monkey "kong" for "Kong".
		("data/testdata.yaml", "output_validator_flags: case_sensitive\n"),
	] {
		files.push((name.into(), Box::new(scratch_with(text.as_bytes())?)));
	}
	Ok(files)
}

/// Without the extension, and in the characters that the format allows.
pub fn case_path(name: &str) -> String {
	let group = if name.starts_with("sample") { "sample" } else { "secret" };
	let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
	let start = if name.starts_with(['-', '_']) { "case" } else { "" };
	format!("data/{group}/{start}{name}")
}
