//! Seeded inputs. SIZE is the number of cards, at least 2, and of players unless a shape has fewer.

use std::collections::BTreeSet;

#[path = "../../scripts/support/generator.rs"]
pub mod generator;
use generator::{line, Rng, Shape};

/// The statement's largest hand.
const FULL: u64 = 200_000;

pub const SHAPES: &[Shape] = &[
	Shape {
		name: "random",
		strict: true,
		about: "hands of any size, so hardly anyone leaves",
		make: |rng, size| game(hands(rng, size, size), cards(rng, size, "CSRD")),
	},
	Shape {
		name: "exits",
		strict: true,
		about: "hands of one or two, so most cards are last cards",
		make: |rng, size| game(hands(rng, size, 2), cards(rng, size, "CCCCCSRD")),
	},
	Shape {
		name: "duel",
		strict: true,
		about: "two players, for whom Reverse is no Skip",
		make: |rng, size| game(hands(rng, 2, size), cards(rng, size, "CSRD")),
	},
	Shape {
		name: "few",
		strict: true,
		about: "five players, who leave far apart",
		make: |rng, size| game(hands(rng, 5, size / 6 + 1), cards(rng, size, "CCSRD")),
	},
	Shape {
		name: "runs",
		strict: true,
		about: "long runs of one card",
		make: |rng, size| game(hands(rng, size, 3), runs(rng, size)),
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
		make: |rng, size| game_down_to(1, hands(rng, size / 2, 1), cards(rng, size, "CCCSRD")),
	},
	Shape {
		name: "draws",
		strict: true,
		about: "one player takes every Draw Two, for the largest final hand",
		make: |rng, size| game(vec![1, FULL, FULL], cards(rng, size, "D")),
	},
	Shape {
		name: "solo",
		strict: true,
		about: "two full hands and one card fewer, all played by the first",
		make: |rng, size| game(vec![FULL; 2], cards(rng, size - 1, "DDDDDDDDDS")),
	},
	Shape {
		name: "full",
		strict: true,
		about: "full hands and nothing but Draw Two, for the longest input and answer",
		make: |rng, size| game(vec![FULL; size.max(2)], cards(rng, size, "D")),
	},
	Shape {
		name: "skips",
		strict: true,
		about: "nothing but Skip, with one card each, until two are left",
		make: skips,
	},
	Shape {
		name: "reverses",
		strict: true,
		about: "nothing but Reverse: the worst for turning an array round",
		make: reverses,
	},
	Shape {
		name: "crowd",
		strict: true,
		about: "many players and only two cards",
		make: |rng, size| game(hands(rng, size, 2), cards(rng, 2, "CSRD")),
	},
	Shape {
		name: "sweep",
		strict: true,
		about: "all but two leave clockwise: the worst for erasing from an array",
		make: |rng, size| game(vec![1; size.max(2)], cards(rng, size, "C")),
	},
	Shape {
		name: "sweep-back",
		strict: true,
		about: "the same, counter-clockwise",
		make: |rng, size| game(vec![1; size.max(2)], then(rng, "R".into(), size, "C")),
	},
	Shape {
		name: "middle",
		strict: true,
		about: "they leave from the middle outwards: the worst for erasing from a deque",
		make: middle,
	},
	Shape {
		name: "gap",
		strict: true,
		about: "Reverse across one gap, with more than half still seated: the worst for a walk",
		make: gap,
	},
	Shape { name: "gaps", strict: true, about: "three players remain, far apart", make: gaps },
	Shape {
		name: "survivors-back",
		strict: true,
		about: "the mirror image of survivors",
		make: |rng, size| mirrored(&survivors(rng, size)),
	},
	Shape {
		name: "skips-back",
		strict: true,
		about: "the mirror image of skips",
		make: |rng, size| mirrored(&skips(rng, size)),
	},
	Shape {
		name: "reverses-back",
		strict: true,
		about: "the mirror image of reverses",
		make: |rng, size| mirrored(&reverses(rng, size)),
	},
	Shape {
		name: "middle-back",
		strict: true,
		about: "the mirror image of middle",
		make: |rng, size| mirrored(&middle(rng, size)),
	},
	Shape {
		name: "gap-back",
		strict: true,
		about: "the mirror image of gap",
		make: |rng, size| mirrored(&gap(rng, size)),
	},
	Shape {
		name: "gaps-back",
		strict: true,
		about: "the mirror image of gaps",
		make: |rng, size| mirrored(&gaps(rng, size)),
	},
];

fn main() {
	generator::run(SHAPES);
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
	game(vec![1; leavers + 2], "C".repeat(leavers) + &cards(rng, size - leavers, "CCSR"))
}

fn skips(rng: &mut Rng, size: usize) -> String {
	game(vec![1; size / 2 + 2], cards(rng, size, "S"))
}

fn reverses(rng: &mut Rng, size: usize) -> String {
	game(vec![(size as u64 / 2).max(1); size.max(2)], cards(rng, size, "R"))
}

/// `start`, filled up to `count` cards from `deck`.
fn then(rng: &mut Rng, start: String, count: usize, deck: &str) -> String {
	(start + &cards(rng, count, deck))[..count.max(2)].to_string()
}

fn middle(rng: &mut Rng, size: usize) -> String {
	// Skips get there soonest. Those who play them keep a card for later.
	let hand = |seat: usize| if seat < size / 2 && seat % 2 == 0 { 2 } else { 1 };
	game((0..size.max(2)).map(hand).collect(), then(rng, "S".repeat(size / 4), size, "R"))
}

fn gap(rng: &mut Rng, size: usize) -> String {
	let leavers = (size - 1) / 2;
	let mut hands = vec![FULL; size.max(3)];
	hands[1..=leavers].fill(1);
	game(hands, then(rng, "C".repeat(leavers + 1), size, "R"))
}

fn gaps(rng: &mut Rng, size: usize) -> String {
	let third = [vec![1; size / 6], vec![FULL]].concat();
	game(third.repeat(3), then(rng, "C".repeat(3 * third.len()), size, "SSSSDDDDCR"))
}

/// The same game counter-clockwise, as a method may be slow in one direction only. Player 1 opens with
/// an added Reverse, which takes the place of the last card.
fn mirrored(input: &str) -> String {
	let lines: Vec<_> = input.lines().collect();
	let mut hands: Vec<u64> = lines[1].rsplit(' ').map(|hand| hand.parse().unwrap()).collect();
	hands[0] = FULL.min(hands[0] + 1);
	game(hands, format!("R{}", &lines[2][..lines[2].len() - 1]))
}

/// One that ends with two players or more, as the statement promises.
fn game(dealt: Vec<u64>, cards: String) -> String {
	game_down_to(2, dealt, cards)
}

/// Plays the cards, and deals one more to whoever would leave fewer than two players behind.
/// The very last card may leave `at_end`.
fn game_down_to(at_end: usize, mut dealt: Vec<u64>, cards: String) -> String {
	let mut hands = dealt.clone();
	let mut seated: BTreeSet<_> = (0..dealt.len()).collect();
	let mut seat = 0;
	let mut clockwise = true;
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
