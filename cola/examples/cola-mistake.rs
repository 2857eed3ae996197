//! Solutions with one usual mistake each, named by the argument. The golden cases must catch every
//! one but `none`, which shows that nothing else is wrong here.

use proconio::{input_once, marker::Bytes};

fn main() {
	let mistake = std::env::args().nth(1).unwrap_or_default();
	input_once! {
		_people: usize,
		bottles: usize,
		full: i32,
		queue: Bytes,
		finals: [i32; bottles],
	}
	let mut amounts = vec![full; bottles];
	for (served, &person) in queue.iter().enumerate() {
		let mut tied = allowed(person, &amounts);
		let first = tied[0];
		let bottle = match &mistake[..] {
			"none" => {
				let mut tried = [false; 21];
				tied.retain(|&bottle| {
					!std::mem::replace(&mut tried[finals[bottle] as usize], true)
				});
				let rest = &queue[served + 1..];
				tied.into_iter().find(|&bottle| works(bottle, rest, amounts.clone(), &finals))
			}
			"cola-to-spare" => tied.into_iter().find(|&bottle| amounts[bottle] > finals[bottle]),
			"any-valid-answer" => tied.into_iter().min_by_key(|&bottle| finals[bottle]),
			_ => panic!("the mistakes are none, cola-to-spare and any-valid-answer"),
		};
		let bottle = bottle.unwrap_or(first);
		amounts[bottle] -= 1;
		print!("{} ", bottle + 1);
	}
	println!();
}

fn allowed(person: u8, amounts: &[i32]) -> Vec<usize> {
	let filled = amounts.iter().filter(|&&amount| amount > 0);
	let level = *if person == b'W' { filled.max() } else { filled.min() }.unwrap();
	(0..amounts.len()).filter(|&bottle| amounts[bottle] == level).collect()
}

fn works(bottle: usize, rest: &[u8], mut amounts: Vec<i32>, finals: &[i32]) -> bool {
	amounts[bottle] -= 1;
	for &person in rest {
		let bottle = allowed(person, &amounts).into_iter().min_by_key(|&bottle| finals[bottle]);
		amounts[bottle.unwrap()] -= 1;
	}
	amounts == finals
}
