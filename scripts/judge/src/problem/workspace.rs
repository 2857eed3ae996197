//! The solvers' workspace, as cargo describes it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::cargo;
use super::settings::Crate;
use crate::files::{copy, quoted};

pub struct Project {
	pub root: PathBuf,
	pub target: PathBuf,
	pub bash: PathBuf,
	pub script: PathBuf,
	pub crates: Vec<Crate>,
	/// The members that have no settings for the judge, such as a user's own.
	others: Vec<String>,
}

impl Project {
	pub fn open(root: &Path, bash: &Path, script: &Path) -> Result<Project> {
		let messages = cargo::run(root, "metadata", &["--no-deps", "--format-version", "1"])?;
		let metadata = messages.first().context("cargo does not describe the workspace")?;
		let mut crates = Vec::new();
		let mut others = Vec::new();
		for package in metadata["packages"].as_array().into_iter().flatten() {
			let name = text(&package["name"]);
			match &package["metadata"]["judge"] {
				Value::Null => others.push(name),
				settings => {
					let settings = serde_json::from_value(settings.clone()).with_context(|| {
						format!("bad package.metadata.judge in {name}/Cargo.toml")
					})?;
					crates.push(Crate { name, settings });
				}
			}
		}
		Ok(Project {
			root: root.into(),
			target: text(&metadata["target_directory"]).into(),
			bash: bash.into(),
			script: script.into(),
			crates,
			others,
		})
	}

	pub fn has_member(&self, name: &Path) -> bool {
		let mut names = self.crates.iter().map(|it| &it.name).chain(&self.others);
		names.any(|it| Path::new(it) == name)
	}

	/// The crates with these names, or all for none.
	pub fn choose(&self, names: &[String]) -> Result<Vec<&Crate>> {
		let mut chosen: Vec<&Crate> = Vec::new();
		for name in names {
			// A shell completes a folder's name with a slash.
			let name = name.trim_end_matches('/');
			ensure!(
				self.others.iter().all(|other| other != name),
				"the crate {name} has no [package.metadata.judge] in its Cargo.toml, so it is no problem \
				to judge. If it solves one, give that crate and your main.rs"
			);
			let Some(found) = self.crates.iter().find(|it| it.name == name) else {
				bail!("unknown crate {name:?}; expected one of: {}", self.names());
			};
			if chosen.iter().all(|it| it.name != found.name) {
				chosen.push(found);
			}
		}
		Ok(if names.is_empty() { self.crates.iter().collect() } else { chosen })
	}

	pub fn choose_one(&self, names: &[String], purpose: &str) -> Result<&Crate> {
		match self.choose(names)?[..] {
			[only] => Ok(only),
			_ => bail!("{purpose} needs exactly one of: {}", self.names()),
		}
	}

	/// Copies a temporary file to `name` in the target folder, and returns its path there.
	pub fn save(&self, file: &Path, name: &str) -> Result<PathBuf> {
		let saved = self.target.join(name);
		copy(file, &saved)?;
		Ok(saved)
	}

	/// Another of the scripts, by a path that works from the user's directory.
	pub fn script_named(&self, name: &str) -> String {
		let beside = self.script.with_file_name(name);
		let is_bare = beside.parent() == Some("".as_ref());
		let inside = self.root.join("scripts").join(name);
		quoted(if beside.is_file() && !is_bare { beside } else { inside })
	}

	fn names(&self) -> String {
		self.crates.iter().map(|it| &it.name[..]).collect::<Vec<_>>().join(" ")
	}
}

fn text(value: &Value) -> String {
	value.as_str().unwrap_or_default().to_string()
}
