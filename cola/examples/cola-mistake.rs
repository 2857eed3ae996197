//! Solutions with one usual mistake each, named by the argument.

use std::collections::{HashSet, VecDeque};

use proconio::{input_once, marker::Bytes};

#[path = "../../scripts/support/planted.rs"]
mod planted;
use planted::Budget;

const MISTAKES: &str = "\
none                 never   nothing is wrong
cola-to-spare        small   takes the lowest bottle that has cola to spare
any-valid-answer     small   takes the bottle that must end lowest
largest-list         small   takes the highest bottle that works
compares-as-text     small   puts bottle 10 before bottle 2
counts-empty         small   lets the economical choose an empty bottle
replay-by-number     small   breaks the replay's ties by number
three-amounts        small   tries only three different final amounts
two-then-lowest      small   tries two amounts with cola to spare, then takes the lowest amount
97-then-lowest       large   tries 97 bottles with cola to spare, then does the same
sees-half            small   replays only half of the rest of the queue
sees-200             medium  replays only 200 people
sees-975             large   replays only 975 people
19-levels            small   has room for bottles of up to 19
99-bottles           small   has room for 99 bottles
999-people           large   has room for 999 people
undo-lowest          small   goes backwards, and refills the lowest bottle
undo-with-a-stack    small   goes backwards, and refills the bottle that came to the level last
undo-with-a-queue    small   goes backwards, and refills the one that came first
backtracking         medium  tries every list in order, and turns back when a bottle is too low
backtracking-memo    medium  the same, and never enters the same amounts twice
backtracking-kinds   medium  the same as backtracking, with one try for each final amount
backtracking-pairs   large   the same as that, and never enters the same sorted pairs of amounts twice
";

fn main() {
	let mistake = &planted::chosen(MISTAKES)[..];
	input_once! {
		people: usize,
		bottles: usize,
		full: i32,
		queue: Bytes,
		finals: [i32; bottles],
	}
	let fits = match mistake {
		"19-levels" => full <= 19,
		"99-bottles" => bottles <= 99,
		"999-people" => people <= 999,
		_ => true,
	};
	assert!(fits, "an array is too small");
	let party = Party { mistake, finals: &finals };
	let mut amounts = vec![full; bottles];
	let sips = if mistake.starts_with("undo") {
		party.undo(&queue, amounts)
	} else if mistake.starts_with("backtracking") {
		// A step is a look at one bottle. A search that needs this many is nowhere near its end.
		// That on pairs does end, and gets nine tenths of what the worst input that we know takes.
		// That is `many-dead-ends`, from simulated annealing, on which it enters 1.3 million states.
		let steps = if mistake == "backtracking-pairs" { 384_000_000 } else { 50_000_000 };
		let mut search = Search { budget: Budget(steps), seen: HashSet::new(), sips: vec![] };
		party.search(&queue, &mut amounts, &mut search);
		search.sips
	} else {
		party.greedy(&queue, amounts)
	};
	println!("{}", sips.iter().map(|sip| (sip + 1).to_string()).collect::<Vec<_>>().join(" "));
}

struct Party<'a> {
	mistake: &'a str,
	finals: &'a [i32],
}

struct Search {
	budget: Budget,
	seen: HashSet<u64>,
	sips: Vec<usize>,
}

impl Party<'_> {
	fn allowed<'a>(&self, person: u8, amounts: &'a [i32]) -> impl Iterator<Item = usize> + 'a {
		let least = if self.mistake == "counts-empty" { i32::MIN } else { 1 };
		let filled = amounts.iter().copied().filter(|&amount| amount >= least);
		let level = if person == b'W' { filled.max() } else { filled.min() }.unwrap();
		(0..amounts.len()).filter(move |&bottle| amounts[bottle] == level)
	}

	/// Tied bottles with the same final amount are interchangeable.
	fn one_of_each_kind(&self, tied: &mut Vec<usize>) {
		let mut tried = [false; 21];
		tied.retain(|&bottle| !std::mem::replace(&mut tried[self.finals[bottle] as usize], true));
	}

	fn greedy(&self, queue: &[u8], mut amounts: Vec<i32>) -> Vec<usize> {
		let mut sips = Vec::new();
		for (served, &person) in queue.iter().enumerate() {
			let mut tied: Vec<_> = self.allowed(person, &amounts).collect();
			let rest = &queue[served + 1..];
			match self.mistake {
				"any-valid-answer" => tied.sort_by_key(|&bottle| self.finals[bottle]),
				"largest-list" => tied.reverse(),
				"compares-as-text" => tied.sort_by_key(|bottle| (bottle + 1).to_string()),
				_ => {}
			}
			let lowest = *tied.iter().min_by_key(|&&bottle| self.finals[bottle]).unwrap();
			self.shorten(&mut tied, &amounts);
			let last_resort = if self.mistake.ends_with("then-lowest") { lowest } else { tied[0] };
			let seen = rest.len().min(match self.mistake {
				"cola-to-spare" => 0,
				"sees-half" => rest.len() / 2,
				"sees-200" => 200,
				"sees-975" => 975,
				_ => rest.len(),
			});
			let works = |bottle: &&usize| self.works(**bottle, &rest[..seen], amounts.clone());
			let bottle = *tied.iter().find(works).unwrap_or(&last_resort);
			amounts[bottle] -= 1;
			sips.push(bottle);
		}
		sips
	}

	/// Leaves the bottles that the greedy will try.
	fn shorten(&self, tied: &mut Vec<usize>, amounts: &[i32]) {
		if self.mistake.ends_with("then-lowest") {
			tied.retain(|&bottle| amounts[bottle] > self.finals[bottle]);
		}
		if self.mistake == "97-then-lowest" {
			tied.truncate(97);
		}
		self.one_of_each_kind(tied);
		match self.mistake {
			"three-amounts" => tied.truncate(3),
			"two-then-lowest" => tied.truncate(2),
			_ => {}
		}
	}

	/// Whether a sip from `bottle`, and then `rest`, can leave no bottle too low.
	fn works(&self, bottle: usize, rest: &[u8], mut amounts: Vec<i32>) -> bool {
		let rank =
			|&it: &usize| if self.mistake == "replay-by-number" { 0 } else { self.finals[it] };
		amounts[bottle] -= 1;
		for &person in rest {
			let bottle = self.allowed(person, &amounts).min_by_key(rank);
			amounts[bottle.unwrap()] -= 1;
		}
		amounts.iter().zip(self.finals).all(|(now, at_end)| now >= at_end)
	}

	fn undo(&self, queue: &[u8], mut amounts: Vec<i32>) -> Vec<usize> {
		let drink = |&person: &u8| {
			let bottle = self.allowed(person, &amounts).next().unwrap();
			amounts[bottle] -= 1;
			amounts[bottle] as usize
		};
		let left_on: Vec<_> = queue.iter().map(drink).collect();
		let mut on_level = vec![VecDeque::new(); 21];
		// Each starts in the order that gives up the highest bottle first.
		for (bottle, &amount) in self.finals.iter().enumerate().rev() {
			on_level[amount as usize].push_back(bottle);
		}
		let refill = |&level: &usize| {
			if self.mistake == "undo-lowest" {
				on_level[level].make_contiguous().sort_unstable();
			}
			let bottle = on_level[level].pop_front().unwrap();
			match self.mistake {
				"undo-with-a-stack" => on_level[level + 1].push_front(bottle),
				_ => on_level[level + 1].push_back(bottle),
			}
			bottle
		};
		let sips: Vec<_> = left_on.iter().rev().map(refill).collect();
		sips.into_iter().rev().collect()
	}

	/// A hash of what a search remembers, if it has a memory. A sum is the same in any order, so it
	/// stands for the sorted pairs.
	fn state(&self, amounts: &[i32]) -> Option<u64> {
		let hash = |(label, &amount): (usize, &i32)| {
			let mixed = (label as u64 * 21 + amount as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
			mixed ^ mixed >> 29
		};
		let finals = self.finals.iter().map(|&amount| amount as usize);
		match self.mistake {
			"backtracking-memo" => Some((0..).zip(amounts).map(hash).fold(0, u64::wrapping_add)),
			"backtracking-pairs" => Some(finals.zip(amounts).map(hash).fold(0, u64::wrapping_add)),
			_ => None,
		}
	}

	fn search(&self, queue: &[u8], amounts: &mut [i32], search: &mut Search) -> bool {
		let Some((&person, rest)) = queue.split_first() else { return true };
		search.budget.spend(amounts.len());
		if self.state(amounts).map(|state| search.seen.insert(state)) == Some(false) {
			return false;
		}
		let mut tied: Vec<_> = self.allowed(person, amounts).collect();
		tied.retain(|&bottle| amounts[bottle] > self.finals[bottle]);
		if matches!(self.mistake, "backtracking-kinds" | "backtracking-pairs") {
			self.one_of_each_kind(&mut tied);
		}
		for bottle in tied {
			amounts[bottle] -= 1;
			search.sips.push(bottle);
			if self.search(rest, amounts, search) {
				return true;
			}
			search.sips.pop();
			amounts[bottle] += 1;
		}
		false
	}
}
