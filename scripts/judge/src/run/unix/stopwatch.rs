//! The time that a run would take on an idle machine, from a sample at each tick.
//!
//! The clock would charge a run for the machine's other programs. The processor time would charge Java
//! for its compiler threads, and never stop a sleeper. So work counts by the processor time, divided
//! among the cores that it could use, and sleep counts by the clock.

use std::time::Duration;

/// What a run has used so far.
#[derive(Clone, Copy, Default)]
pub struct Usage {
	pub clock: Duration,
	pub processor: Duration,
}

#[derive(Default)]
pub struct Stopwatch {
	last_tick: Usage,
	/// The time up to the last tick.
	counted: Duration,
}

impl Stopwatch {
	/// `busy_cores` is how many cores an idle machine would be giving the run at this moment.
	pub fn tick(&mut self, now: Usage, busy_cores: u32) {
		let work = now.processor - self.last_tick.processor;
		self.counted += match busy_cores {
			0 => work + (now.clock - self.last_tick.clock),
			_ => work / busy_cores,
		};
		self.last_tick = now;
	}

	/// A tick can count for more than it lasted, but an idle machine is never the slower one.
	pub fn time(&self, now: Usage) -> Duration {
		let work = now.processor - self.last_tick.processor;
		now.clock.min(self.counted + work)
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	fn usage(clock: u64, processor: u64) -> Usage {
		Usage { clock: Duration::from_millis(clock), processor: Duration::from_millis(processor) }
	}

	/// All in milliseconds. Each tick comes with its busy cores.
	fn time(ticks: &[(Usage, u32)], end: Usage) -> u128 {
		let mut stopwatch = Stopwatch::default();
		for &(now, busy_cores) in ticks {
			stopwatch.tick(now, busy_cores);
		}
		stopwatch.time(end).as_millis()
	}

	#[test]
	fn waiting_for_a_processor_does_not_count() {
		let ticks = [(usage(20, 0), 1), (usage(40, 10), 1), (usage(60, 10), 1)];
		assert_eq!(time(&ticks, usage(70, 10)), 10);
	}

	#[test]
	fn work_is_divided_among_the_cores_of_its_own_tick() {
		let ticks = [(usage(100, 40), 4), (usage(200, 50), 1), (usage(300, 70), 2)];
		assert_eq!(time(&ticks, usage(300, 70)), 10 + 10 + 10);
	}

	#[test]
	fn a_tick_of_sleep_counts_by_the_clock_and_with_its_work() {
		let ticks = [(usage(100, 10), 1), (usage(130, 15), 0)];
		assert_eq!(time(&ticks, usage(130, 15)), 10 + 30 + 5);
	}

	#[test]
	fn work_after_the_last_tick_counts_whole() {
		assert_eq!(time(&[], usage(15, 3)), 3);
		assert_eq!(time(&[(usage(100, 20), 2)], usage(119, 28)), 10 + 8);
	}

	#[test]
	fn the_time_is_never_more_than_the_clock() {
		assert_eq!(time(&[(usage(20, 40), 1)], usage(25, 50)), 25);
		// Without /proc every tick is sleep, and the processor time is known only at the end.
		assert_eq!(time(&[(usage(20, 0), 0), (usage(40, 0), 0)], usage(45, 44)), 45);
	}
}
