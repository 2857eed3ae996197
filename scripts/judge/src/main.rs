//! The local judge. It knows no problem's rules: those are in each crate's `examples/`.
//!
//! A folder imports only from those after it: commands, report, verdict, problem, build, run, files.
//! Any of them may use `interrupt`.

/// Prints a line. Unlike `println!`, it fails instead of panicking when the reader has gone.
macro_rules! say {
	($($text:tt)*) => {
		std::io::Write::write_fmt(&mut anstream::stdout(), format_args!("{}\n", format_args!($($text)*)))
	};
}

mod build;
mod commands;
mod files;
mod interrupt;
mod problem;
mod report;
mod run;
mod verdict;

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::{self, ExitCode};

use anstream::eprintln;
use anyhow::Result;
use clap::error::{ContextKind, ErrorKind as Mistake};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{bench, check, export, stress};
use problem::Project;
use run::system;

/// The local judge. Start it through the scripts, which supply the first three arguments.
#[derive(Parser)]
#[command(args_override_self = true)]
struct Arguments {
	/// The folder of the solvers' workspace
	root: PathBuf,
	/// The shell for a user's commands
	bash: PathBuf,
	/// The script, as the user typed it
	script: PathBuf,
	#[command(subcommand)]
	task: Task,
}

#[derive(Subcommand)]
enum Task {
	Check(check::Options),
	Stress(stress::Options),
	Bench(bench::Options),
	Export(export::Options),
}

/// Ends the process after `--help`, or with status 2 after a mistake.
fn parse() -> Arguments {
	let command = Arguments::command().mut_subcommands(|task| {
		task.help_template("usage: {usage}\n\n{about}\n\n{all-args}{after-help}")
			.mut_args(with_any_value)
	});
	let parsed = command.try_get_matches().and_then(|found| Arguments::from_arg_matches(&found));
	parsed.unwrap_or_else(|error| {
		let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string);
		match (error.kind(), argument) {
			(Mistake::UnknownArgument, Some(option)) => {
				eprintln!("error: unknown argument {option}; see --help")
			}
			(Mistake::InvalidValue, Some(option)) => eprintln!("error: {option} needs a value"),
			_ => error.exit(),
		}
		process::exit(2)
	})
}

/// So that `--case -1000-` and `--rounds -1` reach their own parsers.
fn with_any_value(argument: Arg) -> Arg {
	let takes_one = !argument.is_positional() && argument.get_action().takes_values();
	argument.allow_hyphen_values(takes_one)
}

fn main() -> ExitCode {
	let arguments = parse();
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
			eprintln!("{}: {error:#}", files::escaped(script));
			ExitCode::from(2)
		}
	}
}

/// Whether everything passed. An error means that it could not be judged.
fn run(arguments: &Arguments) -> Result<bool> {
	let project = Project::open(&arguments.root, &arguments.bash, &arguments.script)?;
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
