//! What a run may use, and what it did use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MIB: u64 = 1 << 20;
/// It stops a solver that prints in a loop before the disk is full.
pub const MOST_OUTPUT: u64 = 512 * MIB;

#[derive(Clone, Copy, Default)]
pub struct Limits {
	pub seconds: f64,
	pub mebibytes: Option<u64>,
}

impl Limits {
	/// The most time that any of the problems' judges is known to allow.
	const USUAL: Limits = Limits { seconds: 3.0, mebibytes: None };
	/// For a build with checks, which is several times as slow.
	pub const DEBUG: Limits = Limits { seconds: 20.0, mebibytes: None };
	pub const BUILD: Limits = Limits { seconds: 60.0, mebibytes: Some(2048) };
	pub const NONE: Limits = Limits { seconds: f64::INFINITY, mebibytes: None };

	pub fn by_default(is_debug: bool) -> Limits {
		if is_debug { Limits::DEBUG } else { Limits::USUAL }
	}

	pub fn is_too_late(self, time: Duration) -> bool {
		time.as_secs_f64() > self.seconds
	}

	pub fn is_too_large(self, bytes: Option<u64>) -> bool {
		self.mebibytes.zip(bytes).is_some_and(|(most, bytes)| bytes > most.saturating_mul(MIB))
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
	pub time: Duration,
	/// How long its processes had a processor, where that is known.
	pub processor: Option<Duration>,
	/// The size of the largest process, in bytes.
	pub peak: Option<u64>,
}
