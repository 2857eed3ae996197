//! A crate once it is built: its solver, generator, reference solver, explainer and validator.

mod cargo;
pub mod cases;
mod clean_copy;
mod input_cache;
pub mod package;
mod recipe;
mod settings;
pub mod user_input;
mod workspace;

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

use crate::build::{Builder, Proconio};
use crate::files::{as_text, escaped, excerpt, fingerprint, private_copy};
use crate::run::{Limits, Program, Runner};
use cargo::Artifacts;
pub use cargo::Parts;
use cases::{Case, CaseInput, Kind};
use clean_copy::Layout;
pub use recipe::{Recipe, checksum};
pub use settings::{Crate, TestSet};
pub use workspace::Project;

pub struct Problem<'a> {
	pub project: &'a Project,
	pub krate: &'a Crate,
	pub runner: Rc<Runner>,
	artifacts: Artifacts,
	generator_fingerprint: String,
}

pub struct ValidatedInput {
	pub input: TempPath,
	/// What the validator says, unless the case is valid.
	pub objection: Option<String>,
}

impl<'a> Problem<'a> {
	pub fn build(
		project: &'a Project,
		crates: &[&'a Crate],
		parts: Parts,
	) -> Result<Vec<Problem<'a>>> {
		let names: Vec<_> = crates.iter().map(|krate| &krate.name[..]).collect();
		let artifacts = cargo::build(&project.root, &names, parts)?;
		let runner = Rc::new(Runner::new()?);
		let mut problems = Vec::new();
		for krate in crates {
			let generator = artifacts.get(&format!("{}-generate", krate.name));
			let generator_fingerprint =
				fingerprint(generator.context("cargo built no generator")?)?;
			let (runner, artifacts) = (runner.clone(), artifacts.clone());
			problems.push(Problem { project, krate, runner, artifacts, generator_fingerprint });
		}
		Ok(problems)
	}

	pub fn path(&self, name: &str) -> Result<&Path> {
		Ok(self.artifacts.get(name).with_context(|| format!("cargo built no {name}"))?)
	}

	pub fn builder(&self, is_debug: bool) -> Result<Builder<'_>> {
		let library = self.path("proconio")?.into();
		let macros = self.path("proconio_derive")?.into();
		Ok(Builder::new(&self.runner, Proconio { library, macros }, is_debug))
	}

	/// `role` is the end of its name, such as "reference".
	pub fn example(&self, role: &str) -> Result<Program> {
		self.path(&format!("{}-{role}", self.krate.name)).map(Program::at)
	}

	/// The generator's shapes, or only those that keep every promise of the statement.
	pub fn shapes(&self, only_strict: bool) -> Result<Vec<String>> {
		let list = self.runner.output(&self.example("generate")?.with(&["--shapes"]), None)?;
		let mut shapes = Vec::new();
		for row in fs::read_to_string(list)?.lines() {
			if let [name, kind, ..] = row.split_whitespace().collect::<Vec<_>>()[..]
				&& (kind == "strict" || !only_strict)
			{
				shapes.push(name.into());
			}
		}
		Ok(shapes)
	}

	pub fn generator(&self, recipe: &Recipe) -> Result<Program> {
		Ok(self.example("generate")?.with(&recipe.arguments()))
	}

	pub fn input(&self, recipe: &Recipe) -> Result<TempPath> {
		let program = self.generator(recipe)?;
		self.runner.output(&program, None).with_context(|| format!("cannot generate {recipe}"))
	}

	pub fn answer(&self, name: impl Display, input: &Path) -> Result<TempPath> {
		let answer = self.runner.output(&self.example("reference")?, Some(input));
		answer.with_context(|| format!("the reference solver failed on {name}"))
	}

	/// A new copy each time. It is the clean one, if that makes a stored strict case valid.
	pub fn case_input(&self, case: &Case) -> Result<TempPath> {
		if let Some(clean) = self.clean_copy(case)?
			&& self.objection(&clean)?.is_none()
		{
			return Ok(clean);
		}
		self.unchanged_input(case)
	}

	/// The same input, with the validator's word on it. That is on the clean copy if there is one, as line
	/// ends and spacing would hide the real fault.
	pub fn validated_input(&self, case: &Case) -> Result<ValidatedInput> {
		let Some(clean) = self.clean_copy(case)? else {
			let input = self.unchanged_input(case)?;
			let objection = self.objection(&input)?;
			return Ok(ValidatedInput { input, objection });
		};
		let objection = self.objection(&clean)?;
		let input = if objection.is_none() { clean } else { self.unchanged_input(case)? };
		Ok(ValidatedInput { input, objection })
	}

	fn unchanged_input(&self, case: &Case) -> Result<TempPath> {
		match &case.input {
			CaseInput::Stored { input, .. } => private_copy(input),
			CaseInput::Generated { recipe, .. } => self.cached_input(recipe),
			CaseInput::User { input, .. } => private_copy(input),
		}
	}

	/// Only a stored strict case has one, and only if it differs from the file.
	fn clean_copy(&self, case: &Case) -> Result<Option<TempPath>> {
		match &case.input {
			CaseInput::Stored { input, .. } if case.kind == Kind::Strict => {
				clean_copy::of_file(input, Layout::AsTyped, self.krate.settings.input_lines)
			}
			_ => Ok(None),
		}
	}

	fn cached_input(&self, recipe: &Recipe) -> Result<TempPath> {
		let folder = self.project.target.join("inputs").join(&self.krate.name);
		input_cache::fetch(&folder, recipe, &self.generator_fingerprint, || self.input(recipe))
	}

	/// The stored answer or message, or the reference's answer if it has the stored checksum. A stored
	/// strict answer is a clean copy, with the statement's lines.
	pub fn expected_result(&self, case: &Case) -> Result<TempPath> {
		match &case.input {
			CaseInput::User { answer, .. } => private_copy(answer),
			CaseInput::Stored { result, .. } if case.kind == Kind::Strict => {
				let layout = self.krate.settings.answer_layout;
				clean_copy::of_file(result, layout, 0)?.map_or_else(|| as_text(result), Ok)
			}
			CaseInput::Stored { result, .. } => as_text(result),
			CaseInput::Generated { recipe, checksum: stored } => {
				let answer = self.answer(recipe, &self.cached_input(recipe)?)?;
				let right = checksum(&answer)?;
				ensure!(
					right == *stored,
					"the checksum of {recipe} is {stored:?}; the reference gives {right}"
				);
				Ok(answer)
			}
		}
	}

	/// The turns of an input, unless it is too large for the explainer or for a screen.
	pub fn explanation(&self, input: &Path) -> Result<Option<Vec<String>>> {
		const MOST_ROWS: usize = 32;
		let run = self.runner.run(&self.example("explain")?, Some(input), Limits::NONE)?;
		let table = fs::read_to_string(&run.output)?;
		let rows: Vec<_> = table.lines().map(escaped).collect();
		Ok((run.ending.status == 0 && rows.len() <= MOST_ROWS).then_some(rows))
	}

	/// What the validator says of an input, unless it is valid.
	pub fn objection(&self, input: &Path) -> Result<Option<String>> {
		const VALID: i32 = 42;
		const INVALID: i32 = 43;
		let run = self.runner.run(&self.example("validate")?, Some(input), Limits::NONE)?;
		let message = excerpt::last_line(&run.errors)?;
		match run.ending.status {
			VALID => Ok(None),
			INVALID => Ok(Some(message)),
			status if message.is_empty() => bail!("the validator failed with status {status}"),
			status => bail!("the validator failed with status {status}: {message}"),
		}
	}
}
