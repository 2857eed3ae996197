//! Checking and timing several programs on one input.

use std::io::{self, IsTerminal};
use std::path::Path;

use anstream::{eprint, eprintln};
use anyhow::{Result, ensure};

use crate::program::Program;
use crate::report;
use crate::runner::{Limits, Run, Runner};
use crate::verdict::Verdict;

const LIMITS: Limits = Limits { seconds: 60.0, mebibytes: None };
/// A program runs this often in a round, or until it has had `ROUND_SECONDS`.
const PASSES: usize = 10;
const ROUND_SECONDS: f64 = 0.5;

pub struct Entrant {
	pub label: String,
	pub program: Program,
	pub memory: String,
	pub seconds: Vec<f64>,
}

pub struct Race<'a> {
	pub runner: &'a Runner,
	pub input: &'a Path,
	pub name: &'a str,
}

impl Race<'_> {
	/// Holds all to the second, which is the reference, but for the last, which only reads.
	pub fn check(&self, field: &[(String, Program)]) -> Result<Option<Vec<Entrant>>> {
		let reference = self.runner.run(&field[1].1, self.input, LIMITS)?;
		let verdict = Verdict::of_ending(&reference)?;
		ensure!(
			verdict.passed(),
			"the reference cannot answer {} at this scale: {}",
			self.name,
			verdict.detail
		);
		let mut entrants = Vec::new();
		for (place, (label, program)) in field.iter().enumerate() {
			let own =
				(place != 1).then(|| self.runner.run(program, self.input, LIMITS)).transpose()?;
			let run = own.as_ref().unwrap_or(&reference);
			if place + 1 < field.len()
				&& !self.passes(label, run, &Verdict::of_answer(run, &reference.output)?)
			{
				return Ok(None);
			}
			let (label, program, memory) = (label.clone(), program.clone(), report::memory(run));
			entrants.push(Entrant { label, program, memory, seconds: Vec::new() });
		}
		Ok(Some(entrants))
	}

	/// In a new order each pass, so that neither a slow moment nor a warm cache favours anyone.
	pub fn time(&self, entrants: &mut [Entrant], rounds: u64) -> Result<bool> {
		for round in 1..=rounds {
			progress(&format!("round {round} of {rounds}"));
			let mut order: Vec<_> = (0..entrants.len()).collect();
			let mut spent = vec![0.0; entrants.len()];
			for _ in 0..PASSES {
				order.retain(|&place| spent[place] < ROUND_SECONDS);
				fastrand::shuffle(&mut order);
				for &place in &order {
					let entrant = &mut entrants[place];
					let run = self.runner.time(&entrant.program, self.input, LIMITS)?;
					if !self.passes(&entrant.label, &run, &Verdict::of_ending(&run)?) {
						return Ok(false);
					}
					entrant.seconds.push(run.ending.time.as_secs_f64());
					spent[place] += run.ending.time.as_secs_f64();
				}
			}
		}
		progress("");
		Ok(true)
	}

	fn passes(&self, label: &str, run: &Run, verdict: &Verdict) -> bool {
		if !verdict.passed() {
			progress("");
			eprintln!("{}", report::line(&format!("{}: {label}", self.name), run, verdict));
		}
		verdict.passed()
	}
}

impl Entrant {
	/// The lower quartile: noise only ever adds time.
	pub fn time(&self) -> f64 {
		let mut seconds = self.seconds.clone();
		seconds.sort_by(f64::total_cmp);
		seconds[seconds.len() / 4]
	}
}

fn progress(text: &str) {
	if io::stderr().is_terminal() {
		eprint!("\r{text:30}\r");
	}
}
