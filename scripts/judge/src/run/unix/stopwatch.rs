//! A run's time: its processor time plus its sleep, or the clock if that is less.
//!
//! The clock alone would charge a run for the machine's other programs. The processor time alone would
//! never stop a sleeper, and would charge threads that work side by side even on an idle machine.
//!
//! The threads in which a JVM compiles can use nearly as much as the solution, which the clock hides only
//! while a core is free. So their processor time is left out in the ticks in which another thread is ready.
//! In the other ticks the solution waits for them, as it does at its exit, and is charged what they use.
//! That wait is no sleep, since sleep goes by the clock and a busy machine would stretch it.

use std::time::Duration;

/// What a run is doing at a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
	/// Some thread has a processor or waits for one.
	#[default]
	Working,
	Asleep,
	/// Some of its processor time may never be seen.
	LosingTime,
}

impl Activity {
	/// Only the clock can stand in for lost time.
	fn counts_as_sleep(self) -> bool {
		matches!(self, Activity::Asleep | Activity::LosingTime)
	}
}

/// It adds up the sleep, from a sample at each tick. Every moment is given by the clock.
#[derive(Default)]
pub struct Stopwatch {
	last_tick: Duration,
	last_activity: Activity,
	/// The sleep up to the last tick.
	sleep: Duration,
}

impl Stopwatch {
	/// The sample stands for all the time since the last tick.
	pub fn tick(&mut self, clock: Duration, activity: Activity) {
		self.last_activity = activity;
		self.sleep += self.recent_sleep(clock);
		self.last_tick = clock;
	}

	pub fn time(&self, clock: Duration, processor: Duration) -> Duration {
		clock.min(processor + self.sleep + self.recent_sleep(clock))
	}

	fn recent_sleep(&self, clock: Duration) -> Duration {
		if self.last_activity.counts_as_sleep() { clock - self.last_tick } else { Duration::ZERO }
	}
}

#[cfg(test)]
mod tests {
	use super::Activity::{Asleep, LosingTime, Working};
	use super::*;

	/// All in milliseconds.
	fn time(ticks: &[(u64, Activity)], clock: u64, processor: u64) -> u128 {
		let mut stopwatch = Stopwatch::default();
		for &(clock, activity) in ticks {
			stopwatch.tick(Duration::from_millis(clock), activity);
		}
		stopwatch.time(Duration::from_millis(clock), Duration::from_millis(processor)).as_millis()
	}

	#[test]
	fn waiting_for_a_processor_does_not_count() {
		assert_eq!(time(&[], 15, 3), 3);
		assert_eq!(time(&[(20, Working), (40, Working)], 50, 10), 10);
	}

	#[test]
	fn each_tick_of_sleep_or_of_lost_time_is_added_to_the_work() {
		let ticks = [(20, Asleep), (100, Working), (130, LosingTime), (200, Working)];
		assert_eq!(time(&ticks, 210, 15), 15 + 20 + 30);
	}

	#[test]
	fn the_time_after_the_last_tick_is_sleep_if_that_tick_was() {
		assert_eq!(time(&[(100, Working), (120, Asleep)], 127, 10), 10 + 20 + 7);
	}

	#[test]
	fn the_time_is_never_more_than_the_clock() {
		assert_eq!(time(&[(20, Working)], 25, 50), 25);
		// Without /proc every tick is sleep.
		assert_eq!(time(&[(20, Asleep), (40, Asleep)], 45, 44), 45);
	}
}
