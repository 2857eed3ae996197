//! SplitMix64. It uses 64-bit integers alone, so a seed gives the same numbers everywhere.

pub struct Rng(pub u64);

#[allow(dead_code)] // No one generator needs every method.
impl Rng {
	/// From `least` to `most`, both included.
	pub fn between(&mut self, least: u64, most: u64) -> u64 {
		self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
		let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
		let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
		least + ((u128::from(mixed ^ mixed >> 31) * u128::from(most - least + 1)) >> 64) as u64
	}

	pub fn below(&mut self, count: usize) -> usize {
		self.between(0, count as u64 - 1) as usize
	}

	pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
		choices[self.below(choices.len())]
	}

	pub fn percent(&mut self, chance: u64) -> bool {
		self.between(1, 100) <= chance
	}
}
