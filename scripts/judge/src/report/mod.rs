//! What the user reads. Here: the line for one run, or for all runs of one solution.

pub mod details;
pub mod roster;
mod sanitizer;
pub mod score;
pub mod tally;

use anstyle::AnsiColor;

use crate::files::escaped;
use crate::run::{Ending, MIB};
use crate::verdict::Verdict;

/// Without an ending, as for a failed build, memory and time are blank.
pub fn line(name: &str, ending: Option<Ending>, verdict: &Verdict) -> String {
	let style = if verdict.passed() { AnsiColor::Green } else { AnsiColor::Red }.on_default();
	let time = |Ending { limits, time, .. }| match limits.is_too_late(time) {
		true => format!(">{} s", limits.seconds),
		false => format!("{:.3} s", time.as_secs_f64()),
	};
	let (memory, time) = ending.map(|it| (memory(it.peak), time(it))).unwrap_or_default();
	let line =
		format!("{style}{:3}{style:#} {memory:>10} {time:>8}  {}", verdict.word(), escaped(name));
	if verdict.cause.is_empty() { line } else { line + "  " + &verdict.cause }
}

/// In the same columns, for a file that gets no verdict.
pub fn line_without_verdict(name: &str, reason: &str) -> String {
	format!("{:3} {:10} {:8}  {name}  not judged: {}", "--", "", "", escaped(reason))
}

pub fn memory(peak: Option<u64>) -> String {
	peak.map_or("unknown".into(), |peak| format!("{:.1} MiB", peak as f64 / MIB as f64))
}
