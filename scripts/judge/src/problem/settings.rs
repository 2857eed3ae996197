//! `[package.metadata.judge]` in a crate's `Cargo.toml`.

use serde::Deserialize;

pub struct Crate {
	pub name: String,
	pub settings: Settings,
}

/// Sizes are the generator's.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
	/// That the statement allows.
	pub largest_size: u64,
	pub generator_limit: u64,
	pub bench_shapes: Vec<String>,
	pub source: String,
	pub uuid: String,
	/// In seconds.
	pub time_limit: f64,
}
