//! Checking and timing several programs on one input.

use std::io::{self, IsTerminal};
use std::path::Path;

use anstream::{eprint, eprintln};
use anyhow::{Result, ensure};

use crate::files::private_copy;
use crate::report::{line, memory};
use crate::run::{Limits, Program, Run, Runner};
use crate::verdict::Verdict;

pub const LIMITS: Limits = Limits { seconds: 60.0, mebibytes: Limits::AMPLE_MEBIBYTES };
/// A program runs this often in a round, or until it has had `ROUND_SECONDS`.
const PASSES: usize = 10;
const ROUND_SECONDS: f64 = 0.5;

#[derive(Clone)]
pub struct Entrant {
	pub label: String,
	pub program: Program,
	pub memory: String,
	pub seconds: Vec<f64>,
}

pub struct Field {
	pub solver: Entrant,
	pub reference: Entrant,
	pub rivals: Vec<Entrant>,
	/// A program that only reads the input.
	pub floor: Entrant,
}

impl Field {
	/// Every entrant, in the table's order.
	pub fn all(&mut self) -> impl Iterator<Item = &mut Entrant> {
		let ours = [&mut self.solver, &mut self.reference];
		ours.into_iter().chain(&mut self.rivals).chain([&mut self.floor])
	}
}

pub struct Race<'a> {
	pub runner: &'a Runner,
	pub input: &'a Path,
	pub name: &'a str,
}

impl Race<'_> {
	/// Holds the solver and the rivals to the reference's answer, and notes each peak of memory.
	pub fn check(&self, field: &mut Field) -> Result<bool> {
		let run = |entrant: &mut Entrant| {
			self.run(entrant).inspect(|run| entrant.memory = memory(run.ending.peak))
		};
		let reference = run(&mut field.reference)?;
		let verdict = Verdict::of_ending(&reference)?;
		ensure!(
			verdict.passed(),
			"the reference cannot answer {} at this scale: {}",
			self.name,
			verdict.cause
		);
		for entrant in [&mut field.solver].into_iter().chain(&mut field.rivals) {
			let run = run(entrant)?;
			if !self.passes(&entrant.label, &run, &Verdict::of_answer(&run, &reference.output)?) {
				return Ok(false);
			}
		}
		run(&mut field.floor).map(|_| true)
	}

	/// In a new order each pass, as in a fixed one a program can beat its own copy.
	pub fn time(&self, entrants: &mut [&mut Entrant], rounds: u64) -> Result<bool> {
		for round in 1..=rounds {
			progress(&format!("round {round} of {rounds}"));
			let mut order: Vec<_> = (0..entrants.len()).collect();
			let mut spent = vec![0.0; entrants.len()];
			for _ in 0..PASSES {
				order.retain(|&place| spent[place] < ROUND_SECONDS);
				fastrand::shuffle(&mut order);
				for &place in &order {
					let entrant = &mut entrants[place];
					entrant.program.is_muted = true;
					let run = self.run(entrant)?;
					if !self.passes(&entrant.label, &run, &Verdict::of_ending(&run)?) {
						return Ok(false);
					}
					entrant.seconds.push(run.ending.clock.as_secs_f64());
					spent[place] += run.ending.clock.as_secs_f64();
				}
			}
		}
		progress("");
		Ok(true)
	}

	fn run(&self, entrant: &Entrant) -> Result<Run> {
		self.runner.run(&entrant.program, Some(&private_copy(self.input)?), LIMITS)
	}

	fn passes(&self, label: &str, run: &Run, verdict: &Verdict) -> bool {
		if !verdict.passed() {
			progress("");
			eprintln!("{}", line(&format!("{}: {label}", self.name), Some(run.ending), verdict));
		}
		verdict.passed()
	}
}

impl Entrant {
	pub fn new(label: String, program: Program) -> Entrant {
		Entrant { label, program, memory: String::new(), seconds: Vec::new() }
	}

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
