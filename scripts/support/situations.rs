//! Each situation of a turn must show in the answer of some case.
//!
//! A *fault* is one wrong rule that a program follows in one situation alone. Those that matter change
//! the answer of some small game. Each of them must also change the answer of a case.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;
use std::path::Path;

#[path = "rng.rs"]
mod rng;
pub use rng::Rng;

pub struct Game {
	pub input: String,
	pub answer: String,
}

/// `exposed` gives the faults that make a program miss a game's answer. Returns those that matter.
pub fn assert_each_fault_shows<Fault: Ord + Debug>(
	small_game: fn(&mut Rng) -> Option<Game>,
	exposed: fn(&Game) -> Vec<Fault>,
) -> BTreeSet<Fault> {
	let mut rng = Rng(1);
	let games = (0..20_000).filter_map(|_| small_game(&mut rng));
	let faults: BTreeSet<_> = games.flat_map(|game| exposed(&game)).collect();
	let shown: BTreeSet<_> = readable_cases().iter().flat_map(exposed).collect();
	let missed: Vec<_> = faults.difference(&shown).map(|fault| format!("{fault:?}")).collect();
	assert!(missed.is_empty(), "no readable case stops:\n{}", missed.join("\n"));
	faults
}

/// A user's own case may have its answer in another form, and is then left out.
fn readable_cases() -> Vec<Game> {
	let testdata = Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata");
	let entries = testdata.join(env!("CARGO_PKG_NAME")).read_dir().unwrap();
	let paths = entries.map(|entry| entry.unwrap().path());
	let game = |input: &Path| {
		let answer = fs::read_to_string(input.with_extension("out")).ok()?;
		let is_plain = answer.chars().all(|c| c.is_ascii_alphanumeric() || c.is_ascii_whitespace());
		let input = fs::read_to_string(input).ok()?;
		(is_plain && input.len() <= 400).then(|| Game { input, answer })
	};
	let inputs = paths.filter(|path| path.extension() == Some("in".as_ref()));
	inputs.filter_map(|path| game(&path)).collect()
}

pub fn numbers(text: &str) -> Vec<usize> {
	text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

pub fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
	items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
