//! The direction of the judge's own imports.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

#[test]
fn a_folder_imports_only_from_those_below_it() {
	let folders = ["commands", "report", "verdict", "problem", "build", "run", "files"];
	for (place, folder) in folders.iter().enumerate() {
		let entries = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder));
		for file in entries.into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
			for import in fs::read_to_string(file.path()).unwrap().split("crate::").skip(1) {
				let is_below = folders[place..].iter().any(|below| import.starts_with(below));
				assert!(
					is_below || import.starts_with("interrupt"),
					"{:?} uses crate::{import:.30}",
					file.path()
				);
			}
		}
	}
}
