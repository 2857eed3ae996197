//! Each crate's cases as plain files. Several tests read them, and an export takes seconds.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::sandbox::{CRATES, Ran, Sandbox};

pub struct Export {
	pub folder: PathBuf,
	pub ran: Ran,
	/// It keeps another run of the tests out of the folder.
	_lock: File,
}

pub fn exported(name: &str) -> &'static Export {
	static EXPORTS: [OnceLock<Export>; 3] = [const { OnceLock::new() }; 3];
	EXPORTS[CRATES.iter().position(|it| *it == name).unwrap()].get_or_init(|| {
		let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
		let lock = File::create(home.with_extension("lock")).unwrap();
		lock.lock().unwrap();
		let _ = fs::remove_dir_all(&home);
		let folder = home.join("new/folders");
		let ran = Sandbox::real().run("export", &[name, folder.to_str().unwrap()]);
		ran.status(0);
		Export { folder, ran, _lock: lock }
	})
}
