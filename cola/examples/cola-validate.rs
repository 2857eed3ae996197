//! Accepts exactly the inputs of `statement.md`: status 42 if valid, or 43 and the cause.
//! Contest systems build this file alone, so it uses only std.

use std::io::{self, Read};
use std::process;

pub fn validate(text: &str) -> Result<(), String> {
	let lines = lines(text, 3)?;
	let header = tokens(lines[0], 3, "N, M and K")?;
	let people = number(header[0], "N", 1, 1000)?;
	let bottles = number(header[1], "M", 1, 100)?;
	let full = number(header[2], "K", 1, 20)?;
	check_queue(lines[1], people)?;
	let mut given = Vec::new();
	for (bottle, token) in (1..).zip(tokens(lines[2], bottles, "amounts")?) {
		given.push(number(token, &format!("amount {}", bottle), 0, full)?);
	}

	// Ties only decide which bottle ends with which amount, so any one way of drinking will tell.
	let mut amounts = vec![full; bottles];
	for (person, letter) in (1..).zip(lines[1].chars()) {
		let filled = amounts.iter_mut().filter(|amount| **amount > 0);
		let chosen = if letter == 'W' { filled.max() } else { filled.min() };
		*chosen.ok_or_else(|| format!("person {} finds every bottle empty", person))? -= 1;
	}
	amounts.sort_unstable();
	given.sort_unstable();
	if amounts != given {
		return Err("no way of drinking leaves these amounts".to_string());
	}
	Ok(())
}

fn check_queue(line: &str, count: usize) -> Result<(), String> {
	let wrong = (1..).zip(line.chars()).find(|&(_, letter)| !"WE".contains(letter));
	let cause = match wrong {
		Some((place, ' ')) => {
			format!("a space at place {}; expected letters without spaces", place)
		}
		Some((place, letter)) => {
			format!("{:?} at place {}; expected a capital W or E", letter.to_string(), place)
		}
		None if line.len() == count => return Ok(()),
		None => format!("{}; expected {}", counted(line.len(), "letter"), count),
	};
	Err(format!("the queue has {}", cause))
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
