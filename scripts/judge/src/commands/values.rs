//! Parsers for the values of options.

pub use clap::builder::NonEmptyStringValueParser as NotEmpty;

pub fn count(text: &str) -> Result<u64, &'static str> {
	let in_range = |count: &u64| (1..10_u64.pow(15)).contains(count);
	text.parse().ok().filter(in_range).ok_or("expected a whole number from 1")
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
	let in_range = |seconds: &f64| *seconds > 0.0 && seconds.is_finite();
	text.parse().ok().filter(in_range).ok_or("expected seconds above 0")
}
