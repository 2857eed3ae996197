//! A run's time: its processor time plus its sleep, or the clock if that is less.
//!
//! The clock alone would charge a run for the machine's other programs. The processor time alone would
//! never stop a sleeper, and would charge Java for its compiler threads even where they cost it no wait.

use std::time::Duration;

/// It adds up the sleep, from a sample at each tick. Every moment is given by the clock.
#[derive(Default)]
pub struct Stopwatch {
	last_tick: Duration,
	was_asleep: bool,
	/// The sleep up to the last tick.
	sleep: Duration,
}

impl Stopwatch {
	/// The sample stands for all the time since the last tick.
	pub fn tick(&mut self, clock: Duration, is_asleep: bool) {
		if is_asleep {
			self.sleep += clock - self.last_tick;
		}
		self.last_tick = clock;
		self.was_asleep = is_asleep;
	}

	pub fn time(&self, clock: Duration, processor: Duration) -> Duration {
		let recent_sleep = if self.was_asleep { clock - self.last_tick } else { Duration::ZERO };
		clock.min(processor + self.sleep + recent_sleep)
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	const ASLEEP: bool = true;
	const AWAKE: bool = false;

	/// All in milliseconds.
	fn time(ticks: &[(u64, bool)], clock: u64, processor: u64) -> u128 {
		let mut stopwatch = Stopwatch::default();
		for &(clock, is_asleep) in ticks {
			stopwatch.tick(Duration::from_millis(clock), is_asleep);
		}
		stopwatch.time(Duration::from_millis(clock), Duration::from_millis(processor)).as_millis()
	}

	#[test]
	fn waiting_for_a_processor_does_not_count() {
		assert_eq!(time(&[], 15, 3), 3);
		assert_eq!(time(&[(20, AWAKE), (40, AWAKE)], 50, 10), 10);
	}

	#[test]
	fn each_tick_of_sleep_is_added_to_the_work() {
		let ticks = [(20, ASLEEP), (100, AWAKE), (130, ASLEEP), (200, AWAKE)];
		assert_eq!(time(&ticks, 210, 15), 15 + 20 + 30);
	}

	#[test]
	fn the_time_after_the_last_tick_is_sleep_if_that_tick_was() {
		assert_eq!(time(&[(100, AWAKE), (120, ASLEEP)], 127, 10), 10 + 20 + 7);
	}

	#[test]
	fn the_time_is_never_more_than_the_clock() {
		assert_eq!(time(&[(20, AWAKE)], 25, 50), 25);
		// Without /proc every tick is sleep.
		assert_eq!(time(&[(20, ASLEEP), (40, ASLEEP)], 45, 44), 45);
	}
}
