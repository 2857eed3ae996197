//! What a run may use, and what it did use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MIB: u64 = 1 << 20;
/// It stops a solver that prints in a loop before the disk is full.
pub const MOST_OUTPUT: u64 = 512 * MIB;

#[derive(Clone, Copy, Default)]
pub struct Limits {
	pub seconds: f64,
	pub mebibytes: u64,
}

impl Limits {
	/// Where a statement's memory limit does not apply. Any laptop can spare this much.
	pub const AMPLE_MEBIBYTES: u64 = 2048;
	/// For an input that is larger than its statement allows.
	pub const OVERSIZE: Limits = Limits { seconds: 3.0, mebibytes: Limits::AMPLE_MEBIBYTES };
	/// For a build with checks, which is several times as slow and as large.
	pub const DEBUG: Limits = Limits { seconds: 20.0, mebibytes: Limits::AMPLE_MEBIBYTES };
	pub const BUILD: Limits = Limits { seconds: 60.0, mebibytes: Limits::AMPLE_MEBIBYTES };
	pub const NONE: Limits = Limits { seconds: f64::INFINITY, mebibytes: u64::MAX };

	pub fn is_too_late(self, time: Duration) -> bool {
		time.as_secs_f64() > self.seconds
	}

	pub fn is_too_large(self, bytes: Option<u64>) -> bool {
		bytes.is_some_and(|bytes| bytes > self.mebibytes.saturating_mul(MIB))
	}
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ending {
	/// JSON has no infinity, and whoever asks for a run knows its limits.
	#[serde(skip)]
	pub limits: Limits,
	/// The status as a shell gives it: 128 and the number for a signal.
	pub status: i32,
	/// The signal that ended it. A program may also end with such a status by itself.
	pub signal: Option<i32>,
	/// The time by the clock, less any time suspended.
	pub clock: Duration,
	/// What the limit holds: the processor time plus the sleep, or the clock if that is less.
	pub time: Duration,
	/// How long its processes had a processor, where that is known. What a JVM compiles beside the
	/// solution's own work is left out.
	pub processor: Option<Duration>,
	/// The size of the largest process, in bytes.
	pub peak: Option<u64>,
}

impl Ending {
	pub fn is_over_a_limit(self) -> bool {
		self.limits.is_too_late(self.time) || self.limits.is_too_large(self.peak)
	}
}
