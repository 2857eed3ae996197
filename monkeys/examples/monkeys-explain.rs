//! A row for each random number: its target, the running sums on either side, and who goes. The
//! row of monkeys is scanned from the left, in exact decimals.

#[path = "../../scripts/support/explainer.rs"]
pub mod explainer;
use explainer::{words, Explanation, Input};

/// Numbers here are whole multiples of 10^-PLACES.
const PLACES: usize = 28;
const ONE: u128 = 10_u128.pow(PLACES as u32);

fn main() {
	explainer::run(explain);
}

pub fn explain(input: &mut Input) -> Result<Explanation, String> {
	let count = input.count("the number of monkeys", 1, 100)?;
	let name = |place| input.token(&format!("name {place}"));
	let names = (1..=count).map(name).collect::<Result<Vec<_>, _>>()?;
	// The monkeys that are left: the place in the input, and the weight.
	let mut row = Vec::new();
	for place in 1..=count {
		row.push((place, input.number(&format!("weight {place}"), 1, 1_000_000)? as u128));
	}

	let heading = ["turn", "r", "total", "target", "sum before", "sum with it", "goes", "place"];
	let (mut rows, mut answer) = (vec![words(heading)], Vec::new());
	for turn in 1..count {
		let item = format!("random number {turn}");
		let token = input.token(&item)?;
		let r =
			decimal(token).ok_or(format!("{item} is {token:?}; expected a number from 0 to 1"))?;
		let total: u128 = row.iter().map(|(_, weight)| weight).sum();
		let (mut rank, mut before) = (0, 0);
		while (before + row[rank].1) * ONE < r * total {
			before += row[rank].1;
			rank += 1;
		}
		let (place, weight) = row.remove(rank);
		let (name, target, sum) = (names[place - 1], shown(r * total), before + weight);
		let cells: [&dyn ToString; 8] =
			[&turn, &token, &total, &target, &before, &sum, &name, &place];
		rows.push(cells.iter().map(|cell| cell.to_string()).collect());
		answer.push(name);
	}
	let (name, place) = (names[row[0].0 - 1], row[0].0.to_string());
	rows.push(words(["last", "", "", "", "", "", name, &place]));
	answer.push(name);
	Ok(Explanation { rows, answer: words(answer) })
}

fn decimal(token: &str) -> Option<u128> {
	let text = token.replace(',', ".").to_ascii_lowercase();
	text.parse::<f64>().ok().filter(|r| r.is_sign_positive() && *r <= 1.0)?;
	let text = text.trim_start_matches('+');
	let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
	let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
	let length = (whole.len() + PLACES) as f64 + exponent.parse::<f64>().ok()?;
	let digits = whole.bytes().chain(decimals.bytes()).chain(std::iter::repeat(b'0'));
	// Only 0 has a longer one and is still at most 1.
	let length = (length as usize).min(token.len() + PLACES);
	Some(digits.take(length).fold(0, |r, digit| r * 10 + u128::from(digit - b'0')))
		.filter(|&r| r <= ONE)
}

fn shown(number: u128) -> String {
	let text = format!("{}.{:0PLACES$}", number / ONE, number % ONE);
	text.trim_end_matches('0').trim_end_matches('.').into()
}
