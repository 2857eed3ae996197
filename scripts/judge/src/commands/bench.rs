//! `bench.sh`.

use std::process::Command;
use std::{env, fs, mem};

use anstream::eprintln;
use anyhow::{Result, ensure};

use super::race::{Entrant, Field, LIMITS, Race};
use super::submission::{source_named_by, typed_command};
use super::values::{NotEmpty, count};
use crate::files::escaped;
use crate::problem::{Parts, Problem, Project, Recipe};
use crate::report::roster;
use crate::run::{Program, system};

/// Checks the answers on the largest inputs, then prints a Markdown table of each solver's time
/// beside its proconio reference and beside merely reading the input.
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "scripts/bench.sh [CRATE...] [OPTIONS]")]
#[command(
	after_help = "Status: 0 if the table was printed, 1 if a program failed, 2 if nothing could be timed."
)]
pub struct Options {
	/// cola, uno-cards or monkeys [default: all three]
	#[arg(value_name = "CRATE")]
	crates: Vec<String>,
	/// Time this source file or shell command too, for one CRATE; may be repeated
	#[arg(long = "rival", value_name = "COMMAND", value_parser = NotEmpty::new())]
	rivals: Vec<String>,
	/// Inputs of N times the statement's largest size
	#[arg(long, value_name = "N", value_parser = count, default_value_t = 1)]
	scale: u64,
	/// How often the programs take turns, for up to 10 runs each
	#[arg(long, value_name = "N", value_parser = count, default_value_t = 9)]
	rounds: u64,
}

pub fn run(project: &Project, options: &Options) -> Result<bool> {
	let crates = match options.rivals[..] {
		[] => project.choose(&options.crates)?,
		_ => vec![project.choose_one(&options.crates, "--rival")?],
	};
	for krate in &crates {
		let most = krate.settings.generator_limit / krate.settings.largest_size;
		ensure!(
			options.scale <= most,
			"--scale is {}; expected at most {most} for {}",
			options.scale,
			krate.name
		);
	}
	let floor =
		env::current_exe()?.with_file_name(format!("read-input{}", env::consts::EXE_SUFFIX));

	let problems = Problem::build(project, &crates, Parts::ExamplesAndSolver)?;
	let mut rivals = Vec::new();
	let mut builder = problems[0].builder(false)?;
	builder.shown_limits = Some(LIMITS);
	for text in &options.rivals {
		let program = match source_named_by(text) {
			Some(file) => match builder.build(&file)? {
				Ok(solver) => solver.program(LIMITS).into_owned(),
				Err(error) => return roster::unbuilt(error),
			},
			None => typed_command(text, project)?,
		};
		rivals.push(Entrant::new(format!("`{}`", escaped(text).replace('|', "\\|")), program));
	}
	let mut rows = Vec::new();
	let mut notes = Vec::new();
	let needs_shell = rivals.iter().any(|rival| rival.program.needs_shell);
	system::keep_to_one_core();
	for problem @ Problem { krate, runner, .. } in &problems {
		let size = krate.settings.largest_size * options.scale;
		for shape in &krate.settings.bench_shapes {
			let mut field = Field {
				solver: Entrant::new(
					format!("`{}`", krate.name),
					Program::at(problem.path(&krate.name)?),
				),
				reference: Entrant::new("reference".into(), problem.example("reference")?),
				rivals: rivals.clone(),
				floor: Entrant::new("reading only".into(), Program::at(&floor)),
			};
			let name = format!("{shape} {size}");
			eprintln!("Timing {} on {name}", krate.name);
			let input = problem.input(&Recipe::new(shape, size, 1))?;
			let race = Race { runner, input: &input, name: &name };
			if !race.check(&mut field)? {
				return Ok(false);
			}
			if needs_shell {
				// A shell's start must count against all or none.
				field.all().for_each(|it| it.program = it.program.through(&project.bash));
			}
			if !race.time(&mut field.all().collect::<Vec<_>>(), options.rounds)? {
				return Ok(false);
			}
			rows.extend(table_rows(&name, &mut field));
			notes.extend(start_note(&name, &field));
		}
	}

	say!("| input | program | time | ratio | peak memory |\n|---|---|--:|--:|--:|")?;
	say!("{}\n\n{}. Rounds: {}.", rows.join("\n"), machine(), options.rounds)?;
	say!("A time is the lower quartile of the runs, and a ratio is to the solver's time.")?;
	if needs_shell {
		say!("A rival needs bash, so every program was timed through bash.")?;
	}
	notes.iter().try_for_each(|note| say!("{note}"))?;
	Ok(true)
}

fn table_rows(mut input: &str, field: &mut Field) -> Vec<String> {
	let unit = field.solver.time();
	let row = |it: &mut Entrant| {
		// Only the first row names the input.
		let input = mem::take(&mut input);
		let time = it.time() * 1000.0;
		let ratio = it.time() / unit;
		format!("| {input} | {} | {time:.2} ms | {ratio:.2} | {} |", it.label, it.memory)
	};
	field.all().map(row).collect()
}

fn start_note(input: &str, Field { solver, floor, .. }: &Field) -> Option<String> {
	(solver.time() < 1.25 * floor.time()).then(|| {
		let what = "costs little more than starting a process, so its ratios say little";
		format!("On {input}, {} {what}.", solver.label)
	})
}

fn machine() -> String {
	let printed = |program, arguments: &[&str]| {
		let output = Command::new(program).args(arguments).output().ok()?;
		Some(String::from_utf8(output.stdout).ok()?.trim().to_string()).filter(|it| !it.is_empty())
	};
	let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
	let processor =
		processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
	let processor = processor
		.map(|(_, name)| name.to_string())
		.or_else(|| printed("sysctl", &["-n", "machdep.cpu.brand_string"]));
	let system = format!("{} {}", env::consts::OS, env::consts::ARCH);
	[processor, Some(system), printed("rustc", &["--version"])]
		.into_iter()
		.flatten()
		.collect::<Vec<_>>()
		.join(", ")
}

#[cfg(test)]
mod tests {
	use super::*;

	fn field(solver: &[f64], others: f64) -> Field {
		let entrant = |label: &str, seconds: &[f64]| {
			let (label, program) = (label.into(), Program::at("unused".as_ref()));
			Entrant { label, program, memory: "2.0 MiB".into(), seconds: seconds.into() }
		};
		let (reference, floor) = (entrant("b", &[others]), entrant("c", &[others]));
		Field { solver: entrant("a", solver), reference, rivals: Vec::new(), floor }
	}

	#[test]
	fn a_row_has_the_lower_quartile_and_its_ratio() {
		let rows = ["| x | a | 2.00 ms | 1.00 | 2.0 MiB |", "|  | b | 5.00 ms | 2.50 | 2.0 MiB |"];
		assert_eq!(table_rows("x", &mut field(&[0.009, 0.002, 0.001, 0.5], 0.005))[..2], rows);
	}

	#[test]
	fn a_solver_near_the_floor_gets_a_note() {
		let note = |seconds| start_note("x", &field(&[seconds], 1.0));
		assert!(note(1.1).unwrap().contains("a costs little more than starting a process"));
		assert_eq!(note(2.0), None);
	}
}
