//! A program with one rule wrong, in just one situation of a sip, must fail a readable case.

#[path = "../../scripts/support/situations.rs"]
mod support;
use support::{assert_each_fault_shows, numbers, spaced, Game, Rng};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Situation {
	person: char,
	opens_a_bottle: bool,
	empties_a_bottle: bool,
	has_a_choice: bool,
	any_is_empty: bool,
	/// Whether the bottles that are not empty all hold the same.
	all_are_level: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum WrongRule {
	OtherKindOfPerson,
	CountsEmpty,
	LowestAllowed,
	HighestAllowed,
	LowestWithColaToSpare,
	MustEndLowest,
}

type Fault = (Situation, WrongRule);

fn allowed(person: char, amounts: &[usize]) -> Vec<usize> {
	let filled = amounts.iter().filter(|&&amount| amount > 0);
	let level = if person == 'W' { filled.max() } else { filled.min() };
	(0..amounts.len()).filter(|&bottle| Some(&amounts[bottle]) == level).collect()
}

/// The bottle that each wrong rule takes.
fn wrong_sips(
	person: char,
	amounts: &[usize],
	finals: &[usize],
) -> [(WrongRule, Option<usize>); 6] {
	let tied = || allowed(person, amounts).into_iter();
	let other = if person == 'W' { 'E' } else { 'W' };
	let empty = amounts.iter().position(|&amount| amount == 0 && person == 'E');
	[
		(WrongRule::OtherKindOfPerson, allowed(other, amounts).first().copied()),
		(WrongRule::CountsEmpty, empty),
		(WrongRule::LowestAllowed, tied().min()),
		(WrongRule::HighestAllowed, tied().max()),
		(WrongRule::LowestWithColaToSpare, tied().find(|&it| amounts[it] > finals[it])),
		(WrongRule::MustEndLowest, tied().min_by_key(|&it| finals[it])),
	]
}

/// The answer names every sip, so any other bottle is a wrong answer.
fn exposed(Game { input, answer }: &Game) -> Vec<Fault> {
	let lines: Vec<_> = input.lines().collect();
	let (full, finals) = (numbers(lines[0])[2], numbers(lines[2]));
	let mut amounts = vec![full; finals.len()];
	let mut faults = Vec::new();
	for (person, number) in lines[1].chars().zip(numbers(answer)) {
		let bottle = number - 1;
		let situation = Situation {
			person,
			opens_a_bottle: amounts[bottle] == full,
			empties_a_bottle: amounts[bottle] == 1,
			has_a_choice: allowed(person, &amounts).len() > 1,
			any_is_empty: amounts.contains(&0),
			all_are_level: allowed('W', &amounts) == allowed('E', &amounts),
		};
		for (rule, taken) in wrong_sips(person, &amounts, &finals) {
			if taken.is_some() && taken != Some(bottle) {
				faults.push((situation, rule));
			}
		}
		amounts[bottle] -= 1;
	}
	faults
}

/// Tries every list in order.
fn smallest_list(queue: &[char], amounts: &[usize], finals: &[usize]) -> Option<Vec<usize>> {
	let Some((&person, rest)) = queue.split_first() else {
		return Some(Vec::new());
	};
	let mut spare = allowed(person, amounts).into_iter().filter(|&it| amounts[it] > finals[it]);
	spare.find_map(|bottle| {
		let mut amounts = amounts.to_vec();
		amounts[bottle] -= 1;
		Some([vec![bottle + 1], smallest_list(rest, &amounts, finals)?].concat())
	})
}

fn small_game(rng: &mut Rng) -> Option<Game> {
	let (bottles, full) = (2 + rng.below(4), 1 + rng.below(4));
	let people = 1 + rng.below(14.min(bottles * full));
	let queue: Vec<_> = (0..people).map(|_| rng.pick(&['W', 'E'])).collect();
	let mut finals = vec![full; bottles];
	for &person in &queue {
		let bottle = rng.pick(&allowed(person, &finals));
		finals[bottle] -= 1;
	}
	let answer = spaced(smallest_list(&queue, &vec![full; bottles], &finals)?);
	let queue: String = queue.into_iter().collect();
	Some(Game {
		input: format!("{people} {bottles} {full}\n{queue}\n{}\n", spaced(finals)),
		answer,
	})
}

#[test]
fn each_situation_shows_in_an_answer() {
	assert_eq!(assert_each_fault_shows(small_game, exposed).len(), 120);
}
