//! A row for each person: the bottles that the rule allows, those of them after which the final
//! amounts can still be reached, and the lowest of these. Reachability is a search of every way on.

use std::collections::HashMap;

#[path = "../../scripts/support/explainer.rs"]
pub mod explainer;
use explainer::{words, Explanation, Input};

fn main() {
	explainer::run(explain);
}

/// What is in a bottle now, and what must be at the end.
type Bottle = (usize, usize);

pub fn explain(input: &mut Input) -> Result<Explanation, String> {
	let people = input.count("the number of people", 1, 100)?;
	let count = input.count("the number of bottles", 1, 30)?;
	let full = input.number("the amount in a full bottle", 1, 1000)?;
	let queue = input.letters("the queue", people, "WE")?;
	let bottle =
		|place| Ok((full, input.number(&format!("the amount of bottle {place}"), 0, full)?));
	let mut bottles = (1..=count).map(bottle).collect::<Result<Vec<Bottle>, String>>()?;
	// Without an answer the search could be long.
	if !has_the_right_amounts(&queue, bottles.clone()) {
		return Err("no way of drinking leaves these amounts".into());
	}

	let heading = ["person", "allowed", "end reachable", "takes", "amounts after"];
	let (mut rows, mut answer, mut known) = (vec![words(heading)], Vec::new(), HashMap::new());
	for (served, &person) in queue.iter().enumerate() {
		let allowed = allowed(person, &bottles);
		let mut safe = allowed.clone();
		safe.retain(|&bottle| reachable(&queue[served + 1..], after(bottle, &bottles), &mut known));
		bottles = after(safe[0], &bottles);
		answer.push(safe[0] + 1);
		let numbers = |places: &[usize]| words(places.iter().map(|place| place + 1)).join(" ");
		let amounts = words(bottles.iter().map(|&(now, _)| now)).join(" ");
		let person = format!("{} {person}", served + 1);
		rows.push(vec![person, numbers(&allowed), numbers(&safe), numbers(&safe[..1]), amounts]);
	}
	Ok(Explanation { rows, answer: words(answer) })
}

fn allowed(person: char, bottles: &[Bottle]) -> Vec<usize> {
	let filled = bottles.iter().map(|&(now, _)| now).filter(|&now| now > 0);
	let level = if person == 'W' { filled.max() } else { filled.min() };
	(0..bottles.len()).filter(|&place| Some(bottles[place].0) == level).collect()
}

fn after(sip: usize, bottles: &[Bottle]) -> Vec<Bottle> {
	let mut bottles = bottles.to_vec();
	bottles[sip].0 -= 1;
	bottles
}

fn reachable(
	queue: &[char],
	mut bottles: Vec<Bottle>,
	known: &mut HashMap<Vec<Bottle>, bool>,
) -> bool {
	if queue.is_empty() || bottles.iter().any(|(now, at_end)| now < at_end) {
		return bottles.iter().all(|(now, at_end)| now == at_end);
	}
	// The bottles' numbers make no difference to this.
	bottles.sort_unstable();
	if !known.contains_key(&bottles) {
		let mut sips = allowed(queue[0], &bottles);
		sips.dedup_by_key(|sip| bottles[*sip]);
		let works = sips.iter().any(|&sip| reachable(&queue[1..], after(sip, &bottles), known));
		known.insert(bottles.clone(), works);
	}
	known[&bottles]
}

/// Every way of drinking leaves the same amounts, in some order.
fn has_the_right_amounts(queue: &[char], mut bottles: Vec<Bottle>) -> bool {
	for &person in queue {
		let Some(&sip) = allowed(person, &bottles).first() else { return false };
		bottles[sip].0 -= 1;
	}
	let (mut left, mut given): (Vec<_>, Vec<_>) = bottles.into_iter().unzip();
	left.sort_unstable();
	given.sort_unstable();
	left == given
}
