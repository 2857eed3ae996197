//! The points of a problem that has test sets.

use anyhow::Result;

use crate::files::escaped;
use crate::problem::TestSet;

#[derive(Clone)]
pub struct Score(Vec<Standing>);

#[derive(Clone)]
struct Standing {
	set: TestSet,
	cases: u64,
	first_failure: Option<String>,
}

impl Standing {
	fn points(&self) -> f64 {
		if self.cases > 0 && self.first_failure.is_none() { self.set.points } else { 0.0 }
	}
}

impl Score {
	pub fn new(sets: &[TestSet]) -> Score {
		let empty = |set: &TestSet| Standing { set: set.clone(), cases: 0, first_failure: None };
		Score(sets.iter().map(empty).collect())
	}

	pub fn count(&mut self, name: &str, size: u64, passed: bool) {
		for standing in self.0.iter_mut().filter(|it| it.set.holds(size)) {
			standing.cases += 1;
			if !passed {
				standing.first_failure.get_or_insert(escaped(name));
			}
		}
	}

	/// Whether a case of this size is in a set that has not failed yet.
	pub fn depends_on(&self, size: u64) -> bool {
		self.0.iter().any(|it| it.set.holds(size) && it.first_failure.is_none())
	}

	pub fn points(&self) -> f64 {
		self.0.iter().map(Standing::points).sum()
	}

	pub fn show(&self) -> Result<()> {
		for standing @ Standing { set, cases, first_failure } in &self.0 {
			let result = match first_failure {
				Some(name) => format!("failed, first on {name}"),
				None if *cases == 0 => "no cases".into(),
				None => format!("passed {cases} of {cases}"),
			};
			say!("set {}: {} of {} points, {result}", set.name, standing.points(), set.points)?;
		}
		let most: f64 = self.0.iter().map(|it| it.set.points).sum();
		Ok(say!("score: {} of {most}", self.points())?)
	}
}
