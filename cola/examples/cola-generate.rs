//! Seeded inputs. SIZE is the number of people; from 1,000 on there is about a bottle for every ten.

#[path = "../../scripts/support/generator.rs"]
pub mod generator;
use generator::{line, Rng, Shape};

/// The statement's largest bottle.
const FULL: usize = 20;

pub const SHAPES: &[Shape] = &[
	Shape {
		name: "mixed",
		strict: true,
		about: "seven people in ten are wasteful",
		make: |rng, size| party(rng, size, Cola::Plenty, |rng, _| rng.percent(70)),
	},
	Shape {
		name: "wasteful",
		strict: true,
		about: "a few economical people, for whom a bottle must be readied long before",
		make: |rng, size| party(rng, size, Cola::Plenty, |rng, _| rng.percent(97)),
	},
	Shape {
		name: "economical",
		strict: true,
		about: "bottle after bottle runs empty",
		make: |rng, size| party(rng, size, Cola::Plenty, |rng, _| rng.percent(15)),
	},
	Shape {
		name: "runs",
		strict: true,
		about: "long runs of one letter",
		make: |rng, size| party(rng, size, Cola::Plenty, |rng, last| last != rng.percent(6)),
	},
	Shape {
		name: "dry",
		strict: true,
		about: "barely enough cola, so the last sips leave no choice",
		make: |rng, size| party(rng, size, Cola::Scarce, |rng, _| rng.percent(80)),
	},
	Shape {
		name: "only-w",
		strict: true,
		about: "nobody is economical, for the longest input",
		make: |_, size| descending(&"W".repeat(size), at_least(size, 10), FULL),
	},
	Shape {
		name: "only-e",
		strict: true,
		about: "nobody is wasteful and the last bottles go, for the longest answer",
		make: |_, size| descending(&"E".repeat(size), at_least(size, 10), FULL),
	},
	Shape {
		name: "periodic",
		strict: true,
		about: "an economical person at even intervals, and the lowest bottles must be spared",
		make: periodic,
	},
	Shape {
		name: "far-reaching",
		strict: true,
		about: "the first choice is decided by the last two people: the worst for backtracking",
		make: far_reaching,
	},
	Shape {
		name: "corners",
		strict: true,
		about: "the fewest or the most bottles, and the least or the most in them",
		make: corners,
	},
	Shape {
		name: "late-bottle",
		strict: true,
		about: "the right bottle comes after nearly all the others, and after every wrong amount",
		make: late_bottle,
	},
];

enum Cola {
	Plenty,
	Scarce,
}

fn main() {
	generator::run(SHAPES);
}

/// Lets the queue drink, with ties broken at random, so that an answer exists.
/// `is_wasteful` is told whether the person before was.
fn party(
	rng: &mut Rng,
	people: usize,
	cola: Cola,
	is_wasteful: fn(&mut Rng, bool) -> bool,
) -> String {
	let bottles = match people {
		1000.. => people / 10,
		_ => rng.between(at_least(people, 20) as u64, 100.min(people as u64 / 2 + 2)) as usize,
	};
	let full = match cola {
		Cola::Scarce => at_least(people, bottles),
		Cola::Plenty if people >= 1000 => 20,
		Cola::Plenty => 20.min(at_least(people, bottles) + rng.below(8)),
	};

	let mut on_level = vec![Vec::new(); full];
	on_level.push((0..bottles).collect());
	let (mut queue, mut amounts, mut wasteful) =
		(String::new(), vec![full; bottles], rng.pick(&[false, true]));
	for _ in 0..people {
		wasteful = is_wasteful(rng, wasteful);
		let mut levels = (1..=full).filter(|&level| !on_level[level].is_empty());
		let level = if wasteful { levels.next_back() } else { levels.next() }.unwrap();
		let choice = rng.below(on_level[level].len());
		let bottle = on_level[level].swap_remove(choice);
		on_level[level - 1].push(bottle);
		amounts[bottle] -= 1;
		queue.push(if wasteful { 'W' } else { 'E' });
	}
	line([people, bottles, full]) + &line([queue]) + &line(amounts)
}

fn periodic(rng: &mut Rng, people: usize) -> String {
	let period = (people / rng.pick(&[10, 20, 20, 40])).max(2);
	let queue = ("W".repeat(period - 1) + "E").repeat(people / period + 1);
	descending(&queue[..people], most_bottles(people).min(people / 2 + 2), FULL)
}

/// The wasteful open some bottles, and the economical drain those until one sip into the last.
/// Only that sip shows that none of them may be the bottle that the last person opens.
fn far_reaching(rng: &mut Rng, people: usize) -> String {
	let full = (people / 3).clamp(3, FULL);
	let opened = people.saturating_sub(3) / full + 1;
	let queue = "W".repeat(opened) + &"E".repeat((opened - 1) * (full - 1) + 1);
	let queue = queue + &"W".repeat(people);
	let spare = (people + 1).saturating_sub((opened - 1) * full + 2).max(1);
	let bottles = most_bottles(people).min(opened + spare + rng.below(people / 20 + 1));
	descending(&queue[..people], bottles, full)
}

/// There are never more than four final amounts. Here the first person must pass over three of them,
/// all with cola to spare. The first wasteful person must pass over two, and yet take a bottle that
/// does not end lowest: the economical will empty one of the next two opened, and not quite the other.
fn late_bottle(_: &mut Rng, people: usize) -> String {
	let full = (people / 4).clamp(4, FULL);
	let start = "E".repeat(full) + "WW" + &"E".repeat(2 * full - 3);
	// The wasteful who remain take one sip or two from each of the other bottles, if there are enough.
	let others = (people.saturating_sub(start.len()) * 2 / 3).max(1);
	let queue = start + &"W".repeat(people);
	descending(&queue[..people], most_bottles(people).min(3 + others), full)
}

fn corners(rng: &mut Rng, people: usize) -> String {
	let most = most_bottles(people).min(people);
	let (bottles, full) =
		rng.pick(&[(at_least(people, FULL), FULL), (most, at_least(people, most)), (most, FULL)]);
	let wasteful = rng.pick(&[5, 50, 90, 99]);
	let queue: String =
		(0..people).map(|_| if rng.percent(wasteful) { 'W' } else { 'E' }).collect();
	let mut amounts = left_by(&queue, bottles, full);
	let shuffled = (0..bottles).map(|gone| amounts.swap_remove(rng.below(bottles - gone)));
	line([people, bottles, full]) + &line([&queue]) + &line(shuffled)
}

/// The least that serves everyone: bottles of a given size, or the size of a given number of bottles.
fn at_least(people: usize, given: usize) -> usize {
	(people - 1) / given + 1
}

fn most_bottles(people: usize) -> usize {
	100.max(people / 10)
}

/// The bottles that end lowest have the highest numbers, so the first that fits is often wrong.
fn descending(queue: &str, bottles: usize, full: usize) -> String {
	line([queue.len(), bottles, full]) + &line([queue]) + &line(left_by(queue, bottles, full))
}

/// The final amounts, highest first.
fn left_by(queue: &str, bottles: usize, full: usize) -> Vec<usize> {
	let mut on_level = [vec![0; full], vec![bottles]].concat();
	for person in queue.chars() {
		let mut levels = (1..=full).filter(|&level| on_level[level] > 0);
		let level = if person == 'W' { levels.next_back() } else { levels.next() }.unwrap();
		on_level[level] -= 1;
		on_level[level - 1] += 1;
	}
	(0..=full).rev().flat_map(|level| vec![level; on_level[level]]).collect()
}
