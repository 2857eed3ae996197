//! `export.sh`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, slice};

use anstream::eprintln;
use anyhow::{Context, Result, ensure};

use crate::files::{as_text, copy, escaped};
use crate::problem::cases::{self, Case, Kind, Source};
use crate::problem::package::{self, Contents, Files};
use crate::problem::{Problem, Project};
use crate::run::Limits;
use crate::verdict::Verdict;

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
	let of = project.choose_one(slice::from_ref(&options.name), "an export")?;
	let (folder, sets) =
		(&options.folder, if options.scored { &of.settings.test_sets[..] } else { &[] });
	ensure!(
		!options.scored || !sets.is_empty(),
		"{} has no test sets to score; leave out --scored",
		of.name
	);
	if folder.exists() {
		ensure_empty(folder)?;
	}
	let cases = cases::find(project, &[of], &[Kind::Strict])?.remove(0);
	let problem = Problem::build(project, &[of])?.remove(0);

	let mut files =
		if options.package { package::files(project, of, sets, folder)? } else { Files::new() };
	let (mut taken, extension) = (BTreeSet::new(), if options.package { "ans" } else { "out" });
	for case in &cases {
		let (input, answer) = pair(&problem, case)?;
		let name = case.name.rsplit('/').next().unwrap_or_default();
		let paths = match options.package {
			true => package::case_paths(name, cases::size((*input).as_ref())?, sets),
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

/// A case's input and answer, after a warning if either is in doubt.
fn pair(problem: &Problem, case: &Case) -> Result<(Contents, Contents)> {
	let name = escaped(&case.name);
	let (input, answer): (Contents, _) = match &case.source {
		Source::Stored { input, result } => {
			// The limit is for an invalid input, which a reference may never finish.
			let (answer, limits) = (as_text(result)?, Limits { seconds: 20.0, mebibytes: None });
			let run = problem.runner.run(&problem.example("reference")?, Some(input), limits)?;
			if let wrong @ Verdict::WrongAnswer(_) = Verdict::of_answer(&run, &answer)? {
				let cause = wrong.word_and_cause().1;
				eprintln!("warning: the reference disagrees with the answer of {name}: {cause}");
			}
			(Rc::new(input.clone()), answer)
		}
		Source::Generated { recipe, checksum } => {
			let input = problem.input(recipe)?;
			let answer = problem.checked_answer(recipe, &input, checksum)?;
			(Rc::new(input), answer)
		}
	};
	if let Some(objection) = problem.objection((*input).as_ref())? {
		eprintln!("warning: {name} is {objection}");
	}
	Ok((input, Rc::new(answer)))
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
