//! The Kattis problem package format, version 2023-07-draft. problemtools refuses its successor, 2025-09,
//! whose whole-number scores could not hold Monkeys' 12.5 either.

use std::fs;
use std::path::{self, Path};
use std::rc::Rc;

use anstream::eprintln;
use anyhow::{Context, Result};
use serde_json::json;
use tempfile::TempPath;

use super::{Crate, Project, TestSet};
use crate::files::{private_copy, scratch_with};

/// What to write, by its path within the folder.
pub type Files = Vec<(String, Rc<TempPath>)>;

/// All but the cases. Without `sets`, the package is pass or fail.
pub fn files(project: &Project, krate: &Crate, sets: &[TestSet], folder: &Path) -> Result<Files> {
	let folder = path::absolute(folder)?;
	let short_name = folder.file_name().unwrap_or_default().to_string_lossy();
	if short_name.contains(|c: char| !c.is_ascii_lowercase() && !c.is_ascii_digit()) {
		eprintln!(
			"warning: rename {short_name:?}: a package's folder may have only a-z and 0-9 in its name"
		);
	}

	let home = project.root.join(&krate.name);
	let settings = &krate.settings;
	let statement =
		fs::read_to_string(home.join("statement.md")).context("cannot read statement.md")?;
	let mut sections: Vec<_> = statement.split("\n## ").collect();
	sections.retain(|section| !sets.is_empty() || !section.starts_with("Scoring"));
	let statement = sections.join("\n## ");
	// Kattis shows the title and the sample by itself.
	let parts = statement
		.strip_prefix("# ")
		.and_then(|rest| rest.split_once("\n## Sample")?.0.split_once('\n'));
	let (title, body) =
		parts.context("statement.md must begin with its title and end with its sample")?;
	let problem = format!(
		"problem_format_version: 2023-07-draft\n{}name: {}\nuuid: {}\nsource: {}\n\
		limits:\n  time_limit: {}\n  memory: {}\n",
		if sets.is_empty() { "" } else { "type: scoring\n" },
		json!(title.trim()),
		settings.uuid,
		json!(settings.source),
		settings.time_limit,
		settings.memory_limit,
	);

	let mut texts = vec![
		("problem.yaml".into(), problem),
		("statement/problem.en.md".into(), body.trim_start().into()),
		// DOMjudge takes the time limit and the statement from neither of those.
		(".timelimit".into(), format!("{}\n", settings.time_limit)),
		("problem.txt".into(), statement.clone()),
	];
	texts.extend(groups(sets).into_iter().map(|(path, text)| (path + "/testdata.yaml", text)));
	let validator = home.join(format!("examples/{}-validate.rs", krate.name));
	let solver = home.join("src/main.rs");
	let mut files: Files = vec![
		("input_validators/validate.rs".into(), private_copy(&validator)?.into()),
		("submissions/accepted/main.rs".into(), private_copy(&solver)?.into()),
	];
	for (path, text) in texts {
		files.push((path, scratch_with(text.as_bytes())?.into()));
	}
	Ok(files)
}

/// Each folder of cases that has settings, and those settings.
fn groups(sets: &[TestSet]) -> Vec<(String, String)> {
	// The default comparison would take the monkey "kong" for "Kong".
	let comparison = "output_validator_flags: case_sensitive\n";
	// The next DOMjudge looks for it only beside the case, so every folder repeats it.
	if sets.is_empty() {
		return ["data", "data/sample", "data/secret"]
			.map(|it| (it.into(), comparison.into()))
			.into();
	}
	let most: f64 = sets.iter().map(|set| set.points).sum();
	let whole = |flags| format!("on_reject: continue\nrange: 0 {most}\ngrader_flags: {flags}\n");
	let part = |on_reject, points, flags| {
		format!(
			"on_reject: {on_reject}\nrange: 0 {points}\naccept_score: {points}\ngrader_flags: {flags}\n"
		)
	};
	let mut groups = vec![
		("data".into(), whole("ignore_sample")),
		("data/sample".into(), part("continue", 0.0, "first_error")),
		("data/secret".into(), whole("first_error accept_if_any_accepted")),
	];
	groups.extend(sets.iter().map(|set| (group(set), part("break", set.points, "min"))));
	groups.into_iter().map(|(folder, settings)| (folder, settings + comparison)).collect()
}

fn group(set: &TestSet) -> String {
	format!("data/secret/{}", set.name.to_lowercase())
}

/// Where a case goes: without the extension, and in the characters that the format allows.
pub fn case_paths(name: &str, size: Option<u64>, sets: &[TestSet]) -> Vec<String> {
	let holders = sets.iter().filter(|set| size.is_some_and(|size| set.holds(size)));
	let mut folders: Vec<_> = holders.map(group).collect();
	if name.starts_with("sample") {
		folders.push("data/sample".into());
	} else if folders.is_empty() {
		// With sets, only an invalid case fits none of them.
		folders.push(sets.last().map_or("data/secret".into(), group));
	}
	let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
	let start = if name.starts_with(['-', '_']) { "case" } else { "" };
	folders.iter().map(|folder| format!("{folder}/{start}{name}")).collect()
}
