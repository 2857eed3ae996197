//! The solvers' workspace, as cargo describes and builds it.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::eprintln;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::settings::Crate;
use crate::files::{copy, quoted};

/// The examples that the judge runs. The others are for the tests.
const ROLES: [&str; 4] = ["generate", "reference", "validate", "explain"];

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
		let messages = cargo(root, &["metadata", "--no-deps", "--format-version", "1"])?;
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

	/// Returns the path of each program and library, by its name.
	pub fn build(&self, crates: &[&Crate]) -> Result<HashMap<String, PathBuf>> {
		// Not `--locked`, as a crate that the user has just added is not in the lock file yet.
		let mut arguments = vec!["build", "--release", "--bins"];
		arguments.extend(["--message-format", "json-render-diagnostics"]);
		let mut choices = Vec::new();
		for Crate { name, .. } in crates {
			choices.push(format!("--package={name}"));
			choices.extend(ROLES.map(|role| format!("--example={name}-{role}")));
		}
		arguments.extend(choices.iter().map(String::as_str));
		let messages = cargo(&self.root, &arguments).context("the build failed")?;
		// Only cargo knows the paths, as settings move them.
		let built = messages.iter().filter_map(|message| {
			let file = message["executable"].as_str().or(message["filenames"][0].as_str())?;
			Some((text(&message["target"]["name"]), file.into()))
		});
		Ok(built.collect())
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

/// Runs from the user's directory, where a relative `CARGO_TARGET_DIR` has its meaning.
fn cargo(root: &Path, arguments: &[&str]) -> Result<Vec<Value>> {
	let mut command = Command::new("cargo");
	command.args(arguments).arg("--manifest-path").arg(root.join("Cargo.toml"));
	let (reader, writer) = io::pipe()?;
	let cargo = command.stdout(writer.try_clone()?).stderr(writer).spawn();
	drop(command);
	let mut cargo = cargo.context("cannot run cargo")?;
	let mut messages = Vec::new();
	for line in BufReader::new(reader).split(b'\n') {
		match String::from_utf8_lossy(&line?) {
			line if line.starts_with("{\"") => messages.push(serde_json::from_str(&line)?),
			// Cargo says this even when it had nothing to do.
			line if line.contains("Finished") && line.contains(" target(s) in ") => {}
			line => eprintln!("{line}"),
		}
	}
	let status = cargo.wait()?;
	ensure!(status.success(), "cargo {} ended with {status}", arguments[0]);
	Ok(messages)
}

fn text(value: &Value) -> String {
	value.as_str().unwrap_or_default().to_string()
}
