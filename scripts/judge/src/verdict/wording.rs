//! The words that follow a verdict on its line.

use anyhow::Result;

use super::cause::{self, Cause};
use super::compare::Difference;
use crate::files::{escaped, excerpt, message::place_in_original};
use crate::run::{Ending, MIB, MOST_OUTPUT, Run, system};

pub fn mismatch(Difference { place, found, expected }: &Difference) -> String {
	let (found, expected) = (&found.bytes, &expected.bytes);
	let (found, expected) = (excerpt::token(found, expected), excerpt::token(expected, found));
	format!("token {place}: found {found}, expected {expected}")
}

pub fn lateness(run: &Run) -> Result<String> {
	let Ending { limits, processor, .. } = run.ending;
	let place = stopping_place(run, &run.trace_lines()?);
	let mut text = format!("stopped after {} s{place}", limits.seconds);
	let printed = run.output.metadata()?.len() + run.errors.metadata()?.len();
	if printed >= MIB {
		// That fills a pipe, so any waiting may have been for the judge.
		return Ok(format!("{text}; it had printed {:.1} MiB", printed as f64 / MIB as f64));
	}
	if printed > 0 {
		text += &format!("; it had printed {printed} bytes");
	}
	if let Some(used) = processor
		&& !limits.is_too_late(2 * used)
	{
		text += &format!("; it had the processor for only {:.2} s", used.as_secs_f64());
		text += ", so it was mostly asleep or blocked";
	}
	Ok(text)
}

pub fn excess(run: &Run) -> Result<String> {
	let mebibytes = run.ending.limits.mebibytes;
	if run.program.limits_its_heap {
		// A full heap is an exception, which has a trace of its own.
		let place = stopping_place(run, &run.error_lines()?);
		return Ok(format!("Java's heap of {mebibytes} MiB had no room{place}"));
	}
	Ok(format!("over {mebibytes} MiB{}", stopping_place(run, &run.trace_lines()?)))
}

/// A remark to append if the trace names the line at which the run was stopped, or else nothing.
fn stopping_place(run: &Run, trace: &[String]) -> String {
	place(run, trace, 0).map_or(String::new(), |place| format!(", at {place}"))
}

/// The place in the user's file that a message's line is about. Only a build with checks can tell.
fn place(run: &Run, message: &[String], at: usize) -> Option<String> {
	let folder = run.program.build_folder().filter(|_| run.program.is_debug)?;
	place_in_original(message, at, folder)
}

/// Whether a check, an exception or a trace has something to say of this run.
pub fn shows_a_fault(run: &Run) -> Result<bool> {
	let is_traced = place(run, &run.trace_lines()?, 0).is_some();
	Ok(is_traced || cause::reported(&run.error_lines()?).is_some())
}

pub fn crash(run: &Run) -> Result<String> {
	let status = match run.ending.signal.and_then(system::signal_name) {
		Some(signal) => format!("status {} ({signal})", run.ending.status),
		None => format!("status {}", run.ending.status),
	};
	if run.output.metadata()?.len().max(run.errors.metadata()?.len()) > MOST_OUTPUT {
		let place = stopping_place(run, &run.trace_lines()?);
		return Ok(format!("{status}: over {} MiB of output{place}", MOST_OUTPUT / MIB));
	}
	let errors = &run.error_lines()?;
	let Some(cause) = cause::reported(errors).or_else(|| cause::last(errors)) else {
		return Ok(status);
	};
	let plain = || format!("{status}: {}", excerpt::line(cause.text));
	Ok(located(run, errors, &cause).unwrap_or_else(plain))
}

/// A remark to append if a thread crashed and the program went on, or else nothing.
pub fn thread_crash(run: &Run) -> Result<String> {
	let errors = run.error_lines()?;
	let Some(cause) = cause::reported(&errors) else {
		return Ok(String::new());
	};
	let text = located(run, &errors, &cause).unwrap_or_else(|| excerpt::line(cause.text));
	Ok(format!("; after {text}"))
}

/// The cause behind its place.
fn located(run: &Run, errors: &[String], cause: &Cause) -> Option<String> {
	let place = place(run, errors, cause.at)?;
	Some(format!("{place}: {}", excerpt::line(cause::in_plain_words(errors, cause))))
}

/// A remark to append if the answer seems to have gone to a file, or else nothing.
pub fn output_to_file(run: &Run) -> Result<String> {
	Ok(match &run.written_file {
		Some(file) if run.output.metadata()?.len() == 0 => {
			format!("; it printed nothing, but wrote the file {}", escaped(file))
		}
		_ => String::new(),
	})
}
