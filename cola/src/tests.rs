//! The greedy against exhaustive search, and the parser against the ways a file can look.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read};

#[path = "../../scripts/support/harness.rs"]
mod harness;
use harness::{answer, in_pieces, refusals_after_damage, respelled_number, saved, solved, Rng};

use crate::sips::Person::{Economical, Wasteful};
use crate::sips::{assign, Person};

/// The statement's rule: the bottles that `person` may drink from, lowest first.
fn allowed(person: Person, bottles: &[u16]) -> Vec<usize> {
	let filled = bottles.iter().copied().filter(|&amount| amount > 0);
	let level = if person == Wasteful { filled.max() } else { filled.min() };
	(0..bottles.len()).filter(|&bottle| Some(bottles[bottle]) == level).collect()
}

/// Every set of final amounts that the queue can leave, with its smallest assignment.
fn every_ending(queue: &[Person], bottles: usize, full: u16) -> BTreeMap<Vec<u16>, Vec<u32>> {
	let mut endings = BTreeMap::from([(vec![full; bottles], Vec::new())]);
	for &person in queue {
		for (amounts, sips) in std::mem::take(&mut endings) {
			for bottle in allowed(person, &amounts) {
				let (mut amounts, mut sips) = (amounts.clone(), sips.clone());
				amounts[bottle] -= 1;
				sips.push(bottle as u32);
				let best = endings.entry(amounts).or_insert_with(|| sips.clone());
				*best = sips.min(best.clone());
			}
		}
	}
	endings
}

struct Party {
	queue: Vec<Person>,
	amounts: Vec<u16>,
	full: u16,
}

impl Party {
	fn random(rng: &mut Rng, most_bottles: usize, most_full: u64) -> Party {
		let (bottles, full) = (1 + rng.below(most_bottles), rng.between(1, most_full) as u16);
		let (people, wasteful) = (1 + rng.below(bottles * usize::from(full)), rng.between(10, 95));
		let mut party = Party { queue: Vec::new(), amounts: vec![full; bottles], full };
		for _ in 0..people {
			let person = if rng.percent(wasteful) { Wasteful } else { Economical };
			let bottle = rng.pick(&allowed(person, &party.amounts));
			party.amounts[bottle] -= 1;
			party.queue.push(person);
		}
		party
	}

	/// Tries the assignments in lexicographic order, and returns the first that works.
	fn search(&self) -> Vec<u32> {
		let mut bottles = vec![self.full; self.amounts.len()];
		let mut sips = self.finish(&self.queue, &mut bottles, &mut HashSet::new()).unwrap();
		sips.reverse();
		sips
	}

	fn finish(
		&self,
		queue: &[Person],
		bottles: &mut Vec<u16>,
		tried: &mut HashSet<Vec<u16>>,
	) -> Option<Vec<u32>> {
		let overdrunk = bottles.iter().zip(&self.amounts).any(|(now, at_end)| now < at_end);
		if overdrunk || !tried.insert(bottles.clone()) {
			return None;
		}
		let Some((&person, rest)) = queue.split_first() else {
			return (*bottles == self.amounts).then(Vec::new);
		};
		allowed(person, bottles).into_iter().find_map(|bottle| {
			bottles[bottle] -= 1;
			let sips = self.finish(rest, bottles, tried);
			bottles[bottle] += 1;
			sips.map(|sips| [sips, vec![bottle as u32]].concat())
		})
	}

	fn tokens(&self, rng: &mut Rng) -> Vec<String> {
		let header = [self.queue.len(), self.amounts.len(), usize::from(self.full)];
		let mut tokens: Vec<_> = header.iter().map(|count| respelled_number(count, rng)).collect();
		let spaced = rng.pick(&[0, 10, 100]);
		for (place, &person) in self.queue.iter().enumerate() {
			if place == 0 || rng.percent(spaced) {
				tokens.push(String::new());
			}
			let letters = if person == Wasteful { ['W', 'w'] } else { ['E', 'e'] };
			tokens.last_mut().unwrap().push(rng.pick(&letters));
		}
		tokens.extend(self.amounts.iter().map(|amount| respelled_number(amount, rng)));
		tokens
	}
}

#[test]
fn every_small_input_matches_exhaustive_search() {
	for (bottles, full) in (1..=4).flat_map(|bottles| (1..=4).map(move |full| (bottles, full))) {
		let levels = usize::from(full) + 1;
		for people in 1..=9.min(bottles * usize::from(full) + 1) {
			for kinds in 0..1 << people {
				let queue: Vec<_> =
					(0..people).map(|place| [Wasteful, Economical][kinds >> place & 1]).collect();
				let endings = every_ending(&queue, bottles, full);
				for code in 0..levels.pow(bottles as u32) {
					let digit = |place| (code / levels.pow(place) % levels) as u16;
					let amounts: Vec<_> = (0..bottles as u32).map(digit).collect();
					let sips = assign(&queue, &amounts, usize::from(full)).ok();
					assert_eq!(
						sips.as_ref(),
						endings.get(&amounts),
						"{full} {queue:?} {amounts:?}"
					);
				}
			}
		}
	}
}

#[test]
fn larger_inputs_match_exhaustive_search() {
	for seed in 0..3000 {
		let party = Party::random(&mut Rng(seed), 9, 8);
		let sips = assign(&party.queue, &party.amounts, usize::from(party.full));
		assert_eq!(sips, Ok(party.search()), "seed {seed}");
	}
}

#[test]
fn a_million_people_drain_the_bottles_that_must_end_empty() {
	// Only the odd bottles of 100,000 end empty, and the economical take 20 sips from each in turn.
	let text = format!("1000000 100000 20\n{}\n{}", "E".repeat(1_000_000), "0 20 ".repeat(50_000));
	let expected = answer((0..1_000_000).map(|person| person / 20 * 2 + 1), " ");
	assert!(solved(text.as_bytes()) == expected);
}

#[test]
fn the_highest_bottle_is_printed_whole() {
	let text = format!("1 5000000 1\nW\n{}0", "1 ".repeat(4_999_999));
	assert_eq!(solved(text.as_bytes()), answer([5_000_000], " "));
}

#[test]
fn the_largest_bottles_are_accepted() {
	let text = format!("1001 2 1000\n{}\n999 0\n", "E".repeat(1001));
	assert_eq!(solved(text.as_bytes()), answer([vec![2; 1000], vec![1]].concat(), " "));
}

#[test]
fn respelled_inputs_keep_their_answer() {
	for seed in 0..2000 {
		let rng = &mut Rng(seed);
		let party = Party::random(rng, 6, 6);
		let file = saved(&party.tokens(rng), rng);
		let expected = answer(party.search().iter().map(|bottle| bottle + 1), " ");
		assert_eq!(solved(in_pieces(&file, rng)), expected, "seed {seed}");
	}
}

#[test]
fn damaged_inputs_never_panic() {
	for seed in 0..200 {
		let rng = &mut Rng(seed);
		let file = saved(&Party::random(rng, 12, 12).tokens(rng), rng);
		assert!(refusals_after_damage(&file, 50, rng) > 0, "seed {seed}");
	}
}

#[test]
fn only_w_and_e_are_people() {
	for byte in 0..=u8::MAX {
		let accepted = solved(&[b"1 1 1 ", &[byte][..], b" 0"].concat()[..]).is_ok();
		assert_eq!(accepted, b"WwEe".contains(&byte), "{byte}");
	}
}

#[test]
fn endless_tokens_are_refused() {
	for (start, byte) in [("", 0), ("2 ", b'0'), ("2 2 2 ", b'W'), ("2 2 2 WW ", b'0')] {
		assert!(solved(start.as_bytes().chain(io::repeat(byte))).is_err(), "{start}");
	}
}
