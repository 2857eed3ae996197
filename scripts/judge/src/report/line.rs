//! The line for one run.

use anstyle::AnsiColor;

use crate::run::limits::MIB;
use crate::run::runner::Run;
use crate::verdict::Verdict;

pub fn line(name: &str, run: &Run, verdict: &Verdict) -> String {
	let style = if verdict.passed() { AnsiColor::Green } else { AnsiColor::Red }.on_default();
	let seconds = match run.limits.is_too_late(run.ending.time) {
		true => format!(">{}", run.limits.seconds),
		false => format!("{:.3}", run.ending.time.as_secs_f64()),
	};
	let (word, memory) = (verdict.word(), memory(run));
	let line = format!("{style}{word:3}{style:#} {memory:>10} {seconds:>6} s  {name}");
	let detail = verdict.detail();
	if detail.is_empty() { line } else { line + "  " + &detail }
}

pub fn memory(run: &Run) -> String {
	run.ending.peak.map_or("unknown".into(), |peak| format!("{:.1} MiB", peak as f64 / MIB as f64))
}
