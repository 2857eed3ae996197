//! Running cargo, and getting from it programs that were built from today's text.
//!
//! Cargo goes by dates, which `mv` and `tar` keep, and anyone may have built in the target folder. So
//! each crate has a stamp of its sources and of the programs made from them. A crate that does not fit
//! its stamp is cleaned, and cargo must build it again.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use walkdir::WalkDir;

use crate::files::{fingerprint, is_hidden};

/// The examples that the judge runs. The others are for the tests.
const ROLES: [&str; 4] = ["generate", "reference", "validate", "explain"];

/// The path of each program and library that cargo built, by its name.
pub type Artifacts = HashMap<String, PathBuf>;

pub fn build(root: &Path, target: &Path, crates: &[&str]) -> Result<Artifacts> {
	let stamps = crates.iter().map(|name| Stamp::new(root, target, name));
	let stamps = stamps.collect::<Result<Vec<_>>>()?;
	let (unchanged, changed): (Vec<_>, Vec<_>) = stamps.iter().partition(|it| it.fits_sources());
	changed.into_iter().try_for_each(Stamp::clean)?;
	let mut artifacts = build_by_dates(root, crates)?;
	for stamp in unchanged {
		if stamp.stored != stamp.text(&artifacts)? {
			stamp.clean()?;
			artifacts = build_by_dates(root, crates)?;
		}
	}
	stamps.iter().try_for_each(|stamp| stamp.renew(&artifacts))?;
	Ok(artifacts)
}

struct Stamp<'a> {
	root: &'a Path,
	name: &'a str,
	file: PathBuf,
	stored: String,
	/// The fingerprint of the sources before the build.
	sources: String,
}

impl<'a> Stamp<'a> {
	fn new(root: &'a Path, target: &Path, name: &'a str) -> Result<Stamp<'a>> {
		let file = target.join(format!("{name}.stamp"));
		let stored = fs::read_to_string(&file).unwrap_or_default();
		Ok(Stamp { root, name, file, stored, sources: fingerprint(&sources(root, name))? })
	}

	fn fits_sources(&self) -> bool {
		self.stored.starts_with(&self.sources)
	}

	fn text(&self, artifacts: &Artifacts) -> Result<String> {
		let names = examples(self.name).into_iter().chain([self.name.into()]);
		let programs: Vec<_> = names.filter_map(|name| artifacts.get(&name)).collect();
		Ok(format!("{} {}\n", self.sources, fingerprint(&programs)?))
	}

	fn clean(&self) -> Result<()> {
		run(self.root, &["clean", "--quiet", "--release", "--package", self.name]).map(drop)
	}

	/// After an edit during the build, nobody knows which text was built.
	fn renew(&self, artifacts: &Artifacts) -> Result<()> {
		let text = self.text(artifacts)?;
		if text != self.stored && self.sources == fingerprint(&sources(self.root, self.name))? {
			// Without its stamp, a crate is only built again.
			let _ = fs::write(&self.file, text);
		}
		Ok(())
	}
}

/// Cargo itself reads the manifests by their contents.
fn sources(root: &Path, name: &str) -> Vec<PathBuf> {
	let mut files = Vec::new();
	for folder in [&format!("{name}/src"), &format!("{name}/examples"), "scripts/support"] {
		let walk = WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name();
		let entries = walk.into_iter().filter_entry(|entry| !is_hidden(entry)).flatten();
		files.extend(entries.map(|entry| entry.into_path()).filter(|path| path.is_file()));
	}
	files
}

fn examples(name: &str) -> [String; 4] {
	ROLES.map(|role| format!("{name}-{role}"))
}

fn build_by_dates(root: &Path, crates: &[&str]) -> Result<Artifacts> {
	// Not `--locked`, as a crate that the user has just added is not in the lock file yet.
	let mut arguments = vec!["build", "--release", "--bins"];
	arguments.extend(["--message-format", "json-render-diagnostics"]);
	let mut choices = Vec::new();
	for name in crates {
		choices.push(format!("--package={name}"));
		choices.extend(examples(name).map(|example| format!("--example={example}")));
	}
	arguments.extend(choices.iter().map(String::as_str));
	let messages = run(root, &arguments).context("the build failed")?;
	// Only cargo knows the paths, as settings move them.
	let artifacts = messages.iter().filter_map(|message| {
		let file = message["executable"].as_str().or(message["filenames"][0].as_str())?;
		Some((message["target"]["name"].as_str()?.into(), file.into()))
	});
	Ok(artifacts.collect())
}

/// Runs from the user's directory, where a relative `CARGO_TARGET_DIR` has its meaning.
pub fn run(root: &Path, arguments: &[&str]) -> Result<Vec<Value>> {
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
