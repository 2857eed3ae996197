//! Running cargo, and getting from it solvers that were built from today's text.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::files::fingerprint;

/// The examples that the judge runs. The others are for the tests.
const ROLES: [&str; 4] = ["generate", "reference", "validate", "explain"];

/// The path of each program and library that cargo built, by its name.
pub type Artifacts = HashMap<String, PathBuf>;

/// What to build of a crate. A slip in our solver must not stop a script that has no use for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Parts {
	Examples,
	ExamplesAndSolver,
}

pub fn build(root: &Path, crates: &[&str], parts: Parts) -> Result<Artifacts> {
	let mut artifacts = build_examples(root, crates)?;
	if parts == Parts::ExamplesAndSolver {
		for name in crates {
			artifacts.extend(build_solver(root, name)?);
		}
	}
	Ok(artifacts)
}

fn build_examples(root: &Path, crates: &[&str]) -> Result<Artifacts> {
	let mut choices = Vec::new();
	for name in crates {
		choices.push(format!("--package={name}"));
		choices.extend(ROLES.map(|role| format!("--example={name}-{role}")));
	}
	compile(root, "build", &choices.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Cargo goes by dates, which `mv` and `tar` keep. But it also builds again when the compiler's
/// arguments change, so the text's fingerprint is one of them.
fn build_solver(root: &Path, name: &str) -> Result<Artifacts> {
	let text = format!("text=\"{}\"", fingerprint(&root.join(name).join("src/main.rs"))?);
	compile(root, "rustc", &["--package", name, "--bin", name, "--", "--cfg", &text])
}

fn compile(root: &Path, subcommand: &str, choices: &[&str]) -> Result<Artifacts> {
	// Not `--locked`, as a crate that the user has just added is not in the lock file yet.
	let options = ["--release", "--message-format", "json-render-diagnostics"];
	let messages =
		run(root, subcommand, &[&options, choices].concat()).context("the build failed")?;
	// Only cargo knows the paths, as settings move them.
	let artifacts = messages.iter().filter_map(|message| {
		let file = message["executable"].as_str().or(message["filenames"][0].as_str())?;
		Some((message["target"]["name"].as_str()?.into(), file.into()))
	});
	Ok(artifacts.collect())
}

/// Runs from the user's directory, where a relative `CARGO_TARGET_DIR` has its meaning.
pub fn run(root: &Path, subcommand: &str, arguments: &[&str]) -> Result<Vec<Value>> {
	let mut command = Command::new("cargo");
	command.args([subcommand, "--manifest-path"]).arg(root.join("Cargo.toml")).args(arguments);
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
	ensure!(status.success(), "cargo {subcommand} ended with {status}");
	Ok(messages)
}
