//! A crate's examples: its generator, reference solver, explainer and validator.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::recipe::{Recipe, checksum};
use super::workspace::{Crate, Programs};
use crate::files::{excerpt, text};
use crate::run::{limits::Limits, program::Program, runner::Runner};

pub struct Shape {
	pub name: String,
	/// Whether it keeps every promise of the statement.
	pub is_strict: bool,
}

pub struct Examples<'a> {
	runner: &'a Runner,
	generate: Program,
	pub reference: Program,
	explain: Program,
	validate: Program,
}

impl<'a> Examples<'a> {
	pub fn new(runner: &'a Runner, programs: &Programs, of: &Crate) -> Result<Self> {
		let example = |role| programs.example(of, role);
		Ok(Examples {
			runner,
			generate: example("generate")?,
			reference: example("reference")?,
			explain: example("explain")?,
			validate: example("validate")?,
		})
	}

	pub fn shapes(&self) -> Result<Vec<Shape>> {
		let list = self.runner.output(&self.generate.clone().with(&["--shapes"]), None)?;
		let shape = |row: &str| {
			let mut words = row.split_whitespace();
			Some(Shape { name: words.next()?.into(), is_strict: words.next()? == "strict" })
		};
		Ok(fs::read_to_string(list)?.lines().filter_map(shape).collect())
	}

	pub fn input(&self, recipe: &Recipe) -> Result<TempPath> {
		let program = self.generate.clone().with(&recipe.0.each_ref().map(String::as_str));
		self.runner.output(&program, None).with_context(|| format!("cannot generate {recipe}"))
	}

	pub fn answer(&self, recipe: &Recipe, input: &Path) -> Result<TempPath> {
		let answer = self.runner.output(&self.reference, Some(input));
		answer.with_context(|| format!("the reference solver failed on {recipe}"))
	}

	/// The same as `answer`, held to the checksum that was stored with the recipe.
	pub fn checked_answer(&self, recipe: &Recipe, input: &Path, stored: &str) -> Result<TempPath> {
		let answer = self.answer(recipe, input)?;
		let right = checksum(&answer)?;
		ensure!(
			right == stored,
			"the checksum of {recipe} is {stored:?}; the reference gives {right}"
		);
		Ok(answer)
	}

	/// The turns of an input, unless it is too large for the explainer or for a screen.
	pub fn explanation(&self, input: &Path) -> Result<Option<Vec<String>>> {
		const MOST_ROWS: usize = 32;
		let run = self.runner.run(&self.explain, Some(input), Limits::NONE)?;
		let table = fs::read_to_string(&run.output)?;
		let rows: Vec<_> = table.lines().map(text::escaped).collect();
		Ok((run.ending.status == 0 && rows.len() <= MOST_ROWS).then_some(rows))
	}

	/// What the validator says of an input, unless it is valid.
	pub fn objection(&self, input: &Path) -> Result<Option<String>> {
		const VALID: i32 = 42;
		let run = self.runner.run(&self.validate, Some(input), Limits::NONE)?;
		(run.ending.status != VALID).then(|| excerpt::last_line(&run.errors)).transpose()
	}
}
