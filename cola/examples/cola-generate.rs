//! Seeded inputs. SIZE is the number of people; from 1,000 on there is a bottle for every ten.

#[path = "../../scripts/support/generator.rs"]
mod generator;
use generator::{line, Rng, Shape};

const SHAPES: [Shape; 5] = [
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
];

enum Cola {
	Plenty,
	Scarce,
}

fn main() {
	generator::run(&SHAPES);
}

/// Lets the queue drink, with ties broken at random, so that an answer exists.
/// `is_wasteful` is told whether the person before was.
fn party(
	rng: &mut Rng,
	people: usize,
	cola: Cola,
	is_wasteful: fn(&mut Rng, bool) -> bool,
) -> String {
	let at_least = |among: usize| (people - 1) / among + 1;
	let bottles = match people {
		1000.. => people / 10,
		_ => rng.between(at_least(20) as u64, 100.min(people as u64 / 2 + 2)) as usize,
	};
	let full = match cola {
		Cola::Scarce => at_least(bottles),
		Cola::Plenty if people >= 1000 => 20,
		Cola::Plenty => 20.min(at_least(bottles) + rng.below(8)),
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
