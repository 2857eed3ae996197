//! The points of a problem that has test sets, and the rule for what each case does to them.

use anyhow::Result;

use crate::files::escaped;
use crate::problem::TestSet;
use crate::problem::cases::{Case, Kind};

/// What became of a case.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
	Passed,
	Failed,
	/// The solver failed, but the case itself may be at fault.
	Doubtful,
	/// `--case` or `--fail-fast` kept it from running.
	LeftOut,
}

/// A score without sets is no score: it has no points and shows nothing.
#[derive(Clone, Default)]
pub struct Score {
	sets: Vec<SetResult>,
}

#[derive(Clone)]
struct SetResult {
	set: TestSet,
	cases: u64,
	first_failure: Option<String>,
}

impl SetResult {
	fn points(&self) -> f64 {
		if self.cases > 0 && self.first_failure.is_none() { self.set.points } else { 0.0 }
	}
}

impl Score {
	pub fn new(sets: &[TestSet]) -> Score {
		let empty = |set: &TestSet| SetResult { set: set.clone(), cases: 0, first_failure: None };
		Score { sets: sets.iter().map(empty).collect() }
	}

	/// Only a strict case matters. One that is left out ends the score, and a doubtful one costs nothing.
	pub fn count(&mut self, case: &Case, outcome: Outcome) -> Result<()> {
		match outcome {
			Outcome::LeftOut if case.kind == Kind::Strict => self.sets.clear(),
			Outcome::LeftOut | Outcome::Doubtful => {}
			Outcome::Passed | Outcome::Failed => {
				for place in self.open_sets_of(case)? {
					self.sets[place].cases += 1;
					if outcome == Outcome::Failed {
						self.sets[place].first_failure = Some(escaped(&case.name));
					}
				}
			}
		}
		Ok(())
	}

	pub fn depends_on(&self, case: &Case) -> Result<bool> {
		Ok(!self.open_sets_of(case)?.is_empty())
	}

	/// The places of the sets that hold this case and have not failed yet.
	fn open_sets_of(&self, case: &Case) -> Result<Vec<usize>> {
		if self.sets.is_empty() || case.kind != Kind::Strict {
			return Ok(Vec::new());
		}
		let size = case.size()?;
		let is_open = |&place: &usize| {
			let SetResult { set, first_failure, .. } = &self.sets[place];
			first_failure.is_none() && size.is_some_and(|size| set.holds(size))
		};
		Ok((0..self.sets.len()).filter(is_open).collect())
	}

	pub fn points(&self) -> Option<f64> {
		(!self.sets.is_empty()).then(|| self.sets.iter().map(SetResult::points).sum())
	}

	pub fn show(&self) -> Result<()> {
		let Some(points) = self.points() else {
			return Ok(());
		};
		for result @ SetResult { set, cases, first_failure } in &self.sets {
			let summary = match first_failure {
				Some(name) => format!("failed, first on {name}"),
				None if *cases == 0 => "no cases".into(),
				None => format!("passed {cases} of {cases}"),
			};
			say!("set {}: {} of {} points, {summary}", set.name, result.points(), set.points)?;
		}
		let most: f64 = self.sets.iter().map(|it| it.set.points).sum();
		Ok(say!("score: {points} of {most}")?)
	}
}
