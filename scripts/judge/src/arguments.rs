//! The command line. Each command's options stand beside its code.

use std::path::PathBuf;
use std::process;

use anstream::eprintln;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{bench, check, export, stress};

/// The local judge. Start it through the scripts, which supply the first three arguments.
#[derive(Parser)]
#[command(args_override_self = true)]
pub struct Arguments {
	/// The folder of the solvers' workspace
	pub root: PathBuf,
	/// The shell for a user's commands
	pub bash: PathBuf,
	/// The script, as the user typed it
	pub script: PathBuf,
	#[command(subcommand)]
	pub task: Task,
}

#[derive(Subcommand)]
pub enum Task {
	Check(check::Options),
	Stress(stress::Options),
	Bench(bench::Options),
	Export(export::Options),
}

/// Ends the process after `--help`, or with status 2 after a mistake.
pub fn parse() -> Arguments {
	let command = Arguments::command().mut_subcommands(|task| {
		task.help_template("usage: {usage}\n\n{about}\n\n{all-args}{after-help}")
			.mut_args(with_any_value)
	});
	let parsed = command.try_get_matches().and_then(|found| Arguments::from_arg_matches(&found));
	parsed.unwrap_or_else(|error| {
		let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string);
		match (error.kind(), argument) {
			(ErrorKind::UnknownArgument, Some(option)) => {
				eprintln!("error: unknown argument {option}; see --help")
			}
			(ErrorKind::InvalidValue, Some(option)) => eprintln!("error: {option} needs a value"),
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

pub fn count(text: &str) -> Result<u64, &'static str> {
	let in_range = |count: &u64| (1..10_u64.pow(15)).contains(count);
	text.parse().ok().filter(in_range).ok_or("expected a whole number from 1")
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
	let in_range = |seconds: &f64| *seconds > 0.0 && seconds.is_finite();
	text.parse().ok().filter(in_range).ok_or("expected seconds above 0")
}

pub use clap::builder::NonEmptyStringValueParser as NotEmpty;
