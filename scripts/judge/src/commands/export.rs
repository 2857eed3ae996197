//! `export.sh`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, slice};

use anstream::eprintln;
use anyhow::{Context, Result, ensure};

use super::doubt;
use crate::files::{copy, escaped};
use crate::problem::cases::{self, Kind};
use crate::problem::package::{self, Files};
use crate::problem::{Parts, Problem, Project};

/// Writes a crate's strict cases, the generated ones too, as NAME.in and NAME.out.
#[derive(clap::Args)]
#[command(
	verbatim_doc_comment,
	override_usage = "scripts/export.sh CRATE FOLDER [--package [--scored]]"
)]
#[command(after_help = "Status: 0 if the folder was written, 2 if not.")]
pub struct Options {
	/// cola, uno-cards or monkeys
	#[arg(value_name = "CRATE")]
	name: String,
	/// A new or an empty folder
	folder: PathBuf,
	/// Write a Kattis problem package instead
	#[arg(long)]
	package: bool,
	/// Make the problem's test sets scored groups of the package
	#[arg(long, requires = "package")]
	scored: bool,
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let krate = project.choose_one(slice::from_ref(&options.name), "an export")?;
	let folder = &options.folder;
	let sets = if options.scored { &krate.settings.test_sets[..] } else { &[] };
	ensure!(
		!options.scored || !sets.is_empty(),
		"{} has no test sets to score; leave out --scored",
		krate.name
	);
	if folder.exists() {
		ensure_empty(folder)?;
	}
	let cases = cases::find(project, &[krate], &[Kind::Strict])?.remove(0);
	// A package ships our solver, so that must build.
	let parts = if options.package { Parts::ExamplesAndSolver } else { Parts::Examples };
	let problem = Problem::build(project, &[krate], parts)?.remove(0);

	let mut files =
		if options.package { package::files(project, krate, sets, folder)? } else { Files::new() };
	let extension = if options.package { "ans" } else { "out" };
	let mut taken = BTreeSet::new();
	for case in &cases {
		let validated = problem.validated_input(case)?;
		let answer = Rc::new(problem.expected_result(case)?);
		if let Some(doubt) = doubt::about(&problem, case, &validated)? {
			eprintln!("warning: {doubt}");
		}
		let input = Rc::new(validated.input);
		let name = case.name.rsplit('/').next().unwrap_or_default();
		let paths = match options.package {
			true => package::case_paths(name, case.size()?, sets),
			false => vec![name.into()],
		};
		for mut path in paths {
			// A case that stress.sh saved has the name of its recipe. Some systems ignore letter case.
			while !taken.insert(path.to_lowercase()) {
				path += "-again";
			}
			files.push((format!("{path}.in"), input.clone()));
			files.push((format!("{path}.{extension}"), answer.clone()));
		}
	}
	write(folder, &files)?;
	say!("Wrote {} cases to {}", cases.len(), escaped(folder))?;
	Ok(true)
}

/// Writes all of the files, or leaves things as they were.
fn write(folder: &Path, files: &Files) -> Result<()> {
	let new_folders: Vec<_> = folder.ancestors().take_while(|it| !it.exists()).collect();
	let filled = fill(folder, files);
	if filled.is_err() {
		for new in new_folders {
			let _ = fs::remove_dir(new);
		}
	}
	filled
}

fn fill(folder: &Path, files: &Files) -> Result<()> {
	fs::create_dir_all(folder).with_context(|| format!("cannot make {}", escaped(folder)))?;
	// Only now is it certain where a path such as `new/../used` leads.
	ensure_empty(folder)?;
	let copied = files.iter().try_for_each(|(name, contents)| copy(contents, &folder.join(name)));
	if copied.is_err() {
		for (name, _) in files {
			let top = folder.join(name.split('/').next().unwrap_or(name));
			let _ = fs::remove_file(&top).or_else(|_| fs::remove_dir_all(&top));
		}
	}
	copied
}

fn ensure_empty(folder: &Path) -> Result<()> {
	let name = escaped(folder);
	let mut entries = folder.read_dir().with_context(|| format!("cannot use {name}"))?;
	ensure!(entries.next().is_none(), "{name} is not empty; expected a new or an empty folder");
	Ok(())
}
