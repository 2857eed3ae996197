//! Accepts exactly the inputs of `statement.md`: status 42 if valid, or 43 and the cause.
//! Contest systems build this file alone, so it uses only std.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::process;

const MOST: usize = 200_000;

pub fn validate(text: &str) -> Result<(), String> {
	let lines = lines(text, 3)?;
	let header = tokens(lines[0], 2, "n and m")?;
	let players = number(header[0], "n", 2, MOST)?;
	let cards = number(header[1], "m", 2, MOST)?;
	let mut hands = Vec::new();
	for (player, token) in (1..).zip(tokens(lines[1], players, "hands")?) {
		hands.push(number(token, &format!("hand {}", player), 1, MOST)?);
	}
	check_cards(lines[2], cards)?;

	let mut seated: BTreeSet<usize> = (0..players).collect();
	let (mut seat, mut clockwise) = (0, true);
	for (turn, card) in (1..).zip(lines[2].chars()) {
		hands[seat] -= 1;
		if hands[seat] == 0 {
			seated.remove(&seat);
		}
		if seated.len() < 2 {
			return Err(format!("card {} leaves fewer than two players", turn));
		}
		clockwise ^= card == 'R';
		let after = |seat: usize| match clockwise {
			true => *seated.range(seat + 1..).chain(&seated).next().unwrap(),
			false => *seated.iter().chain(seated.range(..seat)).next_back().unwrap(),
		};
		seat = after(seat);
		if card == 'D' {
			hands[seat] += 2;
		}
		if card == 'D' || card == 'S' {
			seat = after(seat);
		}
	}
	Ok(())
}

fn check_cards(line: &str, count: usize) -> Result<(), String> {
	let wrong = (1..).zip(line.chars()).find(|&(_, letter)| !"CSRD".contains(letter));
	let cause = match wrong {
		Some((place, ' ')) => {
			format!("a space at place {}; expected letters without spaces", place)
		}
		Some((place, letter)) => {
			format!("{:?} at place {}; expected a capital C, S, R or D", letter.to_string(), place)
		}
		None if line.len() == count => return Ok(()),
		None => format!("{}; expected {}", counted(line.len(), "letter"), count),
	};
	Err(format!("the line of cards has {}", cause))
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
