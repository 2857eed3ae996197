//! A program with one rule wrong, in just one situation of a draw, must fail a readable case.

#[path = "../../scripts/support/situations.rs"]
mod support;
use support::{assert_each_fault_shows, numbers, spaced, Game, Rng};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Situation {
	r_is_0_or_1: bool,
	picks_the_first: bool,
	picks_the_last: bool,
	is_the_last_draw: bool,
	gap_to_the_left: bool,
	gap_to_the_right: bool,
}

/// Whom the program picks instead. A seat's monkey may have gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum WrongRule {
	MonkeyToTheLeft,
	MonkeyToTheRight,
	SeatToTheLeft,
	SeatToTheRight,
}

type Fault = (Situation, WrongRule);

/// The order of leaving, and the faults that would put another name in it.
fn play(input: &str) -> (String, Vec<Fault>) {
	let lines: Vec<_> = input.lines().collect();
	let (names, weights): (Vec<_>, _) = (lines[1].split(' ').collect(), numbers(lines[2]));
	let mut bed: Vec<_> = (0..names.len()).collect();
	let mut order = Vec::new();
	let mut faults = Vec::new();
	for r in lines[3].split_whitespace().map(|r| r.parse::<f64>().unwrap()) {
		let sum = |end: usize| bed[..end].iter().map(|&it| weights[it]).sum::<usize>() as f64;
		let place = (0..bed.len()).find(|&it| sum(it + 1) >= r * sum(bed.len())).unwrap();
		let monkey = bed[place];
		let left_seat = monkey.checked_sub(1);
		let right_seat = Some(monkey + 1).filter(|&seat| seat < names.len());
		let is_gap = |seat: Option<usize>| seat.iter().any(|seat| !bed.contains(seat));
		let situation = Situation {
			r_is_0_or_1: r == 0.0 || r == 1.0,
			picks_the_first: place == 0,
			picks_the_last: place == bed.len() - 1,
			is_the_last_draw: bed.len() == 2,
			gap_to_the_left: is_gap(left_seat),
			gap_to_the_right: is_gap(right_seat),
		};
		for (rule, picked) in [
			(WrongRule::MonkeyToTheLeft, bed[..place].last().copied()),
			(WrongRule::MonkeyToTheRight, bed.get(place + 1).copied()),
			(WrongRule::SeatToTheLeft, left_seat),
			(WrongRule::SeatToTheRight, right_seat),
		] {
			if picked.iter().any(|&other| names[other] != names[monkey]) {
				faults.push((situation, rule));
			}
		}
		order.push(names[bed.remove(place)]);
	}
	order.push(names[bed[0]]);
	(spaced(order), faults)
}

fn exposed(Game { input, answer }: &Game) -> Vec<Fault> {
	let (order, faults) = play(input);
	assert_eq!(order, spaced(answer.split_whitespace()), "{input}");
	faults
}

fn small_game(rng: &mut Rng) -> Option<Game> {
	let count = 2 + rng.below(7);
	let names = spaced(('A'..).take(count));
	let weights = spaced((0..count).map(|_| rng.between(1, 5)));
	let draws = spaced((1..count).map(|_| rng.pick(&["0", "0.13", "0.41", "0.59", "0.87", "1"])));
	let input = format!("{count}\n{names}\n{weights}\n{draws}\n");
	Some(Game { answer: play(&input).0, input })
}

#[test]
fn each_situation_shows_in_an_answer() {
	assert_eq!(assert_each_fault_shows(small_game, exposed).len(), 96);
}
