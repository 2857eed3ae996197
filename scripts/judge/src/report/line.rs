//! The line for one run, or for all runs of one solution.

use std::time::Duration;

use anstyle::AnsiColor;

use crate::files::text::escaped;
use crate::run::limits::{Limits, MIB};
use crate::run::runner::Run;
use crate::verdict::Verdict;

/// Blank for what never ran.
#[derive(Clone, Copy, Default)]
pub struct Usage {
	pub time: Option<Duration>,
	pub peak: Option<u64>,
}

impl Usage {
	pub fn of(run: &Run) -> Usage {
		Usage { time: Some(run.ending.time), peak: run.ending.peak }
	}
}

pub fn line(name: &str, usage: Usage, limits: Limits, verdict: &Verdict) -> String {
	let style = if verdict.passed() { AnsiColor::Green } else { AnsiColor::Red }.on_default();
	let (memory, time) = match usage.time {
		Some(time) if limits.is_too_late(time) => {
			(memory(usage.peak), format!(">{} s", limits.seconds))
		}
		Some(time) => (memory(usage.peak), format!("{:.3} s", time.as_secs_f64())),
		None => Default::default(),
	};
	let (word, name, detail) = (verdict.word(), escaped(name), verdict.detail());
	let line = format!("{style}{word:3}{style:#} {memory:>10} {time:>8}  {name}");
	if detail.is_empty() { line } else { line + "  " + &detail }
}

pub fn memory(peak: Option<u64>) -> String {
	peak.map_or("unknown".into(), |peak| format!("{:.1} MiB", peak as f64 / MIB as f64))
}
