//! Tests of `mod tokens`, for the crates that have it.

use super::harness::Rng;
use crate::tokens::{blanks, portable_blanks};

#[test]
fn the_vector_and_the_portable_path_find_the_same_blanks() {
	let rng = &mut Rng(0);
	for (place, byte) in (0..64).flat_map(|place| (0..=u8::MAX).map(move |byte| (place, byte))) {
		let mut block = [0; 64].map(|_| rng.pick(b"059 \n"));
		block[place] = byte;
		block[rng.below(64)] = byte;
		assert_eq!(blanks(&block), portable_blanks(&block), "{block:?}");
	}
}
