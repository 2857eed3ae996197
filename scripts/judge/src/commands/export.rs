//! `export.sh`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, slice};

use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use crate::files::{as_text, copy, escaped};
use crate::problem::cases::{self, Kind, Source};
use crate::problem::package::{self, Files};
use crate::problem::{Problem, Project};

/// Writes a crate's strict cases, the generated ones too, as NAME.in and NAME.out.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/export.sh CRATE FOLDER [--package]")]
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
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let of = project.choose_one(slice::from_ref(&options.name), "an export")?;
	let folder = &options.folder;
	if folder.exists() {
		ensure_empty(folder)?;
	}
	let cases = cases::find(project, &[of], &[Kind::Strict])?.remove(0);
	let problem = Problem::build(project, &[of])?.remove(0);

	let mut files =
		if options.package { package::files(project, of, folder)? } else { Files::new() };
	let mut names = BTreeSet::new();
	for case in &cases {
		let (input, answer): (Box<dyn AsRef<Path>>, TempPath) = match &case.source {
			Source::Stored { input, result } => (Box::new(input.clone()), as_text(result)?),
			Source::Generated { recipe, checksum } => {
				let input = problem.input(recipe)?;
				let answer = problem.checked_answer(recipe, &input, checksum)?;
				(Box::new(input), answer)
			}
		};
		if let Some(objection) = problem.objection((*input).as_ref())? {
			eprintln!("warning: {} is {objection}", escaped(&case.name));
		}
		let name = case.name.rsplit('/').next().unwrap_or_default();
		let (mut name, extension) =
			if options.package { (package::case_path(name), "ans") } else { (name.into(), "out") };
		// A case that stress.sh saved has the name of its recipe. Some systems ignore letter case.
		while !names.insert(name.to_lowercase()) {
			name += "-again";
		}
		files.push((format!("{name}.in"), input));
		files.push((format!("{name}.{extension}"), Box::new(answer)));
	}
	write(folder, &files)?;
	say!("Wrote {} cases to {}", cases.len(), escaped(folder))?;
	Ok(true)
}

/// Writes all of the files, or leaves things as they were.
fn write(folder: &Path, files: &Files) -> Result<()> {
	let new_folders: Vec<_> = folder.ancestors().take_while(|it| !it.exists()).collect();
	let attempt = || {
		fs::create_dir_all(folder).with_context(|| format!("cannot make {}", escaped(folder)))?;
		// Only now is it certain where a path such as `new/../used` leads.
		ensure_empty(folder)?;
		let copied =
			files.iter().try_for_each(|(name, it)| copy((**it).as_ref(), &folder.join(name)));
		for (name, _) in files.iter().filter(|_| copied.is_err()) {
			let top = folder.join(name.split('/').next().unwrap_or(name));
			let _ = fs::remove_file(&top).or_else(|_| fs::remove_dir_all(&top));
		}
		copied
	};
	attempt().inspect_err(|_| new_folders.iter().for_each(|it| drop(fs::remove_dir(it))))
}

fn ensure_empty(folder: &Path) -> Result<()> {
	let name = escaped(folder);
	let mut entries = folder.read_dir().with_context(|| format!("cannot use {name}"))?;
	ensure!(entries.next().is_none(), "{name} is not empty; expected a new or an empty folder");
	Ok(())
}
