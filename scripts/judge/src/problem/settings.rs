//! `[package.metadata.judge]` in a crate's `Cargo.toml`.

use serde::Deserialize;

use super::clean_copy::Layout;
use crate::run::Limits;

pub struct Crate {
	pub name: String,
	pub settings: Settings,
}

/// A size here is the generator's SIZE argument.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
	/// The largest size that the statement allows.
	pub largest_size: u64,
	pub generator_limit: u64,
	pub bench_shapes: Vec<String>,
	/// How many lines an input has, of which the last may be empty.
	#[serde(default)]
	pub input_lines: usize,
	/// The lines that the statement asks of an answer.
	#[serde(default)]
	pub answer_layout: Layout,
	pub source: String,
	pub uuid: String,
	/// The statement's limit, in seconds.
	pub time_limit: f64,
	/// The statement's limit, in MiB.
	pub memory_limit: u64,
	/// They are listed from the smallest up. A problem without them is pass or fail.
	#[serde(default)]
	pub test_sets: Vec<TestSet>,
}

impl Settings {
	pub fn limits(&self) -> Limits {
		Limits { seconds: self.time_limit, mebibytes: self.memory_limit }
	}
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct TestSet {
	pub name: String,
	pub points: f64,
	largest_size: u64,
}

impl TestSet {
	/// A set has no least size, so a larger one includes the cases of a smaller one.
	pub fn holds(&self, size: u64) -> bool {
		size <= self.largest_size
	}
}
