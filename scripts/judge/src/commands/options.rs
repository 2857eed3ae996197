//! Options that several commands share.

pub use clap::builder::NonEmptyStringValueParser as NotEmpty;

use crate::run::limits::Limits;

#[derive(clap::Args)]
pub struct LimitOptions {
	/// For each input
	#[arg(long = "time-limit", value_name = "SECONDS", value_parser = seconds)]
	#[arg(default_value_t = Limits::USUAL.seconds)]
	seconds: f64,
	/// The verdict is MLE above this peak [default: none]
	#[arg(long = "memory-limit", value_name = "MIB", value_parser = count)]
	mebibytes: Option<u64>,
}

impl LimitOptions {
	pub fn get(&self) -> Limits {
		Limits { seconds: self.seconds, mebibytes: self.mebibytes }
	}
}

pub fn count(text: &str) -> Result<u64, &'static str> {
	let in_range = |count: &u64| (1..10_u64.pow(15)).contains(count);
	text.parse().ok().filter(in_range).ok_or("expected a whole number from 1")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
	let in_range = |seconds: &f64| *seconds > 0.0 && seconds.is_finite();
	text.parse().ok().filter(in_range).ok_or("expected seconds above 0")
}
