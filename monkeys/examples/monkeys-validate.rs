//! Accepts exactly the inputs of `statement.md`: status 42 if valid, or 43 and the cause.
//! Contest systems build this file alone, so it uses only std.

use std::io::{self, Read};
use std::{iter, process};

/// Random numbers are whole multiples of 10^-PLACES. Times any total, they still fit `u128`.
const PLACES: usize = 27;
const ONE: u128 = 10_u128.pow(PLACES as u32);
const MARGIN: u128 = ONE / 10_u128.pow(13);
/// The scan passes over this many monkeys at a time.
const BLOCK: usize = 512;

pub fn validate(text: &str) -> Result<(), String> {
	let lines = lines(text, 4)?;
	let count = number(lines[0], "n", 1, 200_000)?;
	for (place, name) in (1..).zip(tokens(lines[1], count, "names")?) {
		if name.len() > 6 || name.contains(|letter: char| !letter.is_ascii_alphabetic()) {
			return Err(format!("name {} is \"{:.70}\"; expected 1 to 6 letters", place, name));
		}
	}
	let mut weights = Vec::new();
	for (place, token) in (1..).zip(tokens(lines[2], count, "weights")?) {
		weights.push(number(token, &format!("weight {}", place), 1, 1_000_000)? as u64);
	}

	let mut blocks: Vec<u64> = weights.chunks(BLOCK).map(|block| block.iter().sum()).collect();
	let mut total: u64 = blocks.iter().sum();
	for (turn, token) in (1..).zip(tokens(lines[3], count - 1, "random numbers")?) {
		let item = || format!("random number {} is \"{:.70}\"", turn, token);
		let (below, above) =
			decimal(token).ok_or_else(|| item() + "; expected a decimal from 0 to 1")?;
		// The least running sum that r would pick.
		let target = |r: u128| ((r * u128::from(total)).saturating_sub(1) / ONE) as u64 + 1;
		let (lowest, highest) =
			(target(below.saturating_sub(MARGIN)), target(ONE.min(above + MARGIN)));
		let (block, sum) = first_reaching(&blocks, 0, lowest);
		let (monkey, sum) = first_reaching(&weights[block * BLOCK..], sum, lowest);
		let weight = std::mem::take(&mut weights[block * BLOCK + monkey]);
		if sum + weight < highest {
			return Err(item() + ", within 10^-13 of picking another monkey");
		}
		blocks[block] -= weight;
		total -= weight;
	}
	Ok(())
}

/// The first weight that brings `sum` to `target`, and the sum before it.
fn first_reaching(weights: &[u64], mut sum: u64, target: u64) -> (usize, u64) {
	let mut place = 0;
	while sum + weights[place] < target {
		sum += weights[place];
		place += 1;
	}
	(place, sum)
}

/// The number in units of 1 / `ONE`, rounded down and up.
fn decimal(token: &str) -> Option<(u128, u128)> {
	let (mantissa, exponent) = token.split_once(&['e', 'E'][..]).unwrap_or((token, "0"));
	let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
	let digits = whole.chars().chain(decimals.chars()).map(|digit| digit.to_digit(10));
	let digits: Vec<u32> = digits.collect::<Option<_>>()?;
	if token.len() > 64 || digits.is_empty() || whole.len() > 1 {
		return None;
	}
	let exponent = exponent.parse::<i32>().ok().filter(|size| (-999..=999).contains(size))?;
	let kept = ((whole.len() + PLACES) as i32 + exponent).max(0) as usize;
	let mut padded = digits.iter().chain(iter::repeat(&0)).take(kept);
	let below =
		padded.try_fold(0, |r, &digit| Some(r * 10 + u128::from(digit)).filter(|&r| r <= ONE))?;
	let above = below + u128::from(digits.iter().skip(kept).any(|&digit| digit > 0));
	Some((below, above)).filter(|_| above <= ONE)
}

// ======== Nothing below is about this problem. The other validators have the same code. ========

/// No valid input is this long, and an endless one must not fill the memory.
const MOST_MIB: u64 = 32;

fn main() {
	let mut bytes = Vec::new();
	let verdict = match io::stdin().take((MOST_MIB << 20) + 1).read_to_end(&mut bytes) {
		Ok(length) if length as u64 > MOST_MIB << 20 => {
			Err(format!("the input is too large, at over {} MiB", MOST_MIB))
		}
		Ok(_) => validate(&String::from_utf8_lossy(&bytes)),
		Err(error) => Err(format!("cannot read: {}", error)),
	};
	if let Err(cause) = verdict {
		eprintln!("invalid: {}", cause);
		process::exit(43);
	}
	process::exit(42);
}

fn lines(text: &str, count: usize) -> Result<Vec<&str>, String> {
	if let Some(odd) = text.chars().find(|&c| !c.is_ascii_graphic() && c != ' ' && c != '\n') {
		return Err(format!("the input holds the character {:?}", odd));
	}
	match text.matches('\n').count() {
		_ if !text.ends_with('\n') => Err("the input does not end with a newline".to_string()),
		found if found == count => Ok(text.split_terminator('\n').collect()),
		found => Err(format!("the input has {}; expected {}", counted(found, "line"), count)),
	}
}

fn tokens<'a>(line: &'a str, count: usize, what: &str) -> Result<Vec<&'a str>, String> {
	match line.split_terminator(' ').count() {
		_ if line.starts_with(' ') || line.ends_with(' ') || line.contains("  ") => {
			Err(format!("the line of {} has a stray space", what))
		}
		found if found == count => Ok(line.split_terminator(' ').collect()),
		found => {
			Err(format!("the line of {} has {}; expected {}", what, counted(found, "item"), count))
		}
	}
}

fn counted(count: usize, noun: &str) -> String {
	format!("{} {}{}", count, noun, if count == 1 { "" } else { "s" })
}

/// Without a sign or leading zeros.
fn number(token: &str, what: &str, least: usize, most: usize) -> Result<usize, String> {
	let is_right = |n: &usize| (least..=most).contains(n) && n.to_string() == token;
	token.parse().ok().filter(is_right).ok_or_else(|| {
		format!("{} is \"{:.70}\"; expected a plain number from {} to {}", what, token, least, most)
	})
}
