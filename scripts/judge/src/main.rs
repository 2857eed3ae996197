//! The local judge. It knows no problem's rules: those are in each crate's `examples/`.

/// Prints a line. Unlike `println!`, it fails instead of panicking when the reader has gone.
macro_rules! say {
	($($text:tt)*) => {
		std::io::Write::write_fmt(&mut anstream::stdout(), format_args!("{}\n", format_args!($($text)*)))
	};
}

mod arguments;
mod bench;
mod cases;
mod check;
mod compare;
mod examples;
mod excerpt;
mod export;
mod package;
mod program;
mod project;
mod race;
mod report;
mod runner;
mod stress;
#[cfg_attr(unix, path = "system/unix.rs")]
#[cfg_attr(not(unix), path = "system/other.rs")]
mod system;
mod verdict;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anstream::eprintln;
use anyhow::Result;

use arguments::{Arguments, Task};
use project::Project;

fn main() -> ExitCode {
	let arguments = arguments::parse();
	let outcome = run(&arguments);
	// Whatever else went wrong is then only a consequence.
	system::die_if_interrupted();
	match outcome {
		Ok(true) => ExitCode::SUCCESS,
		Ok(false) => ExitCode::from(1),
		// As for a process that SIGPIPE ends.
		Err(error) if is_broken_pipe(&error) => ExitCode::from(141),
		Err(error) => {
			let script = arguments.script.file_name().unwrap_or_default();
			eprintln!("{}: {error:#}", script.display());
			ExitCode::from(2)
		}
	}
}

/// Whether everything passed. An error means that it could not be judged.
fn run(arguments: &Arguments) -> Result<bool> {
	let project = Project::open(arguments)?;
	match &arguments.task {
		Task::Check(options) => check::run(&project, options),
		Task::Stress(options) => stress::run(&project, options),
		Task::Bench(options) => bench::run(&project, options),
		Task::Export(options) => export::run(&project, options),
	}
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
	error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe)
}
