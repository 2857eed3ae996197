//! Seeded inputs. SIZE is the number of cards, at least 2, and of players unless a shape has fewer.

use std::collections::BTreeSet;

#[path = "../../scripts/support/generator.rs"]
mod generator;
use generator::{line, Rng, Shape};

const SHAPES: [Shape; 7] = [
	Shape {
		name: "random",
		strict: true,
		about: "hands of any size, so hardly anyone leaves",
		make: |rng, size| game(hands(rng, size, size), cards(rng, size, "CSRD"), 2),
	},
	Shape {
		name: "exits",
		strict: true,
		about: "hands of one or two, so most cards are last cards",
		make: |rng, size| game(hands(rng, size, 2), cards(rng, size, "CCCCCSRD"), 2),
	},
	Shape {
		name: "duel",
		strict: true,
		about: "two players, for whom Reverse is no Skip",
		make: |rng, size| game(hands(rng, 2, size), cards(rng, size, "CSRD"), 2),
	},
	Shape {
		name: "few",
		strict: true,
		about: "five players, who leave far apart",
		make: |rng, size| game(hands(rng, 5, size / 6 + 1), cards(rng, size, "CCSRD"), 2),
	},
	Shape {
		name: "runs",
		strict: true,
		about: "long runs of one card",
		make: |rng, size| game(hands(rng, size, 3), runs(rng, size), 2),
	},
	Shape {
		name: "survivors",
		strict: true,
		about: "all but two leave at once: too slow for a walk past empty seats",
		make: survivors,
	},
	Shape {
		name: "won",
		strict: false,
		about: "the last card may leave a single player",
		make: |rng, size| game(hands(rng, size / 2, 1), cards(rng, size, "CCCSRD"), 1),
	},
];

fn main() {
	generator::run(&SHAPES);
}

fn hands(rng: &mut Rng, players: usize, most: usize) -> Vec<u64> {
	(0..players.max(2)).map(|_| rng.between(1, most as u64)).collect()
}

fn cards(rng: &mut Rng, count: usize, deck: &str) -> String {
	(0..count.max(2)).map(|_| char::from(rng.pick(deck.as_bytes()))).collect()
}

fn runs(rng: &mut Rng, count: usize) -> String {
	let mut runs = String::new();
	while runs.len() < count.max(2) {
		runs += &rng.pick(&["C", "S", "R", "D"]).repeat(1 + rng.below(count / 10 + 3));
	}
	runs[..count.max(2)].to_string()
}

fn survivors(rng: &mut Rng, size: usize) -> String {
	let leavers = size / 2;
	game(vec![1; leavers + 2], "C".repeat(leavers) + &cards(rng, size - leavers, "CCSR"), 2)
}

/// Plays the cards, and deals one more to whoever would leave fewer than two players behind.
/// The very last card may leave `at_end`.
fn game(mut dealt: Vec<u64>, cards: String, at_end: usize) -> String {
	let (mut hands, mut seated) = (dealt.clone(), (0..dealt.len()).collect::<BTreeSet<_>>());
	let (mut seat, mut clockwise) = (0, true);
	for (played, card) in (1..).zip(cards.chars()) {
		if hands[seat] > 1 {
			hands[seat] -= 1;
		} else if seated.len() > if played == cards.len() { at_end } else { 2 } {
			seated.remove(&seat);
		} else {
			dealt[seat] += 1;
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
	line([dealt.len(), cards.len()]) + &line(dealt) + &line([cards])
}
