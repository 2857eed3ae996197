//! Filling in the placeholders of a command, such as `{folder}`.

use std::ffi::OsString;

/// A word is repeated for each value of its placeholder, and so left out if that has none.
pub fn fill(template: &str, values: impl Fn(&str) -> Vec<OsString>) -> Vec<OsString> {
	template.split_whitespace().flat_map(|word| fill_word(word, &values)).collect()
}

fn fill_word(word: &str, values: &impl Fn(&str) -> Vec<OsString>) -> Vec<OsString> {
	let Some((before, rest)) = word.split_once('{') else {
		return vec![word.into()];
	};
	let (placeholder, after) = rest.split_once('}').expect("a placeholder has an end");
	let mut words = Vec::new();
	for value in values(placeholder) {
		for end in fill_word(after, values) {
			words.push(OsString::from_iter([before.into(), value.clone(), end]));
		}
	}
	words
}
