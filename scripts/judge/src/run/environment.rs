//! The folder and the variables that a program starts with.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

use crate::files::{BuildFolder, scratch_failure};

/// No list could name all that changes how six languages run. So a source file gets only the
/// variables that find a tool or a library, which nearly all have a name with one of these endings.
const ENDINGS: &[&str] = &["PATH", "HOME", "ROOT", "DIR", "PREFIX", "VERSION", "TOOLCHAIN"];
/// The variables of programs that choose or wrap a tool.
const BEGINNINGS: &[&str] = &["ASDF_", "CCACHE_", "CONDA_", "MISE_", "NIX_", "RUSTUP_", "XDG_"];
const OTHERS: &[&str] = &["USER", "VIRTUAL_ENV", "PYTHONNOUSERSITE", "PYTHONUSERBASE"];
const ON_WINDOWS: &[&str] =
	&["APPDATA", "INCLUDE", "LIB", "LOCALAPPDATA", "PATHEXT", "USERPROFILE"];

pub type Variables = BTreeMap<OsString, OsString>;

#[derive(Clone, Default)]
pub enum Environment {
	/// The user's directory and variables.
	#[default]
	UsersShell,
	/// For a compiler: the user's directory, but only these variables.
	Tool { temporary: PathBuf, variables: Variables },
	/// For what a compiler built: a new run folder each time.
	Source { folder: Rc<BuildFolder>, variables: Variables },
}

impl Environment {
	pub fn apply(&self, command: &mut Command, run_folder: Option<&Path>, preload: &NodePreload) {
		match (self, run_folder) {
			(Environment::Tool { temporary, variables }, _) => {
				isolate(command, variables, temporary)
			}
			(Environment::Source { variables, .. }, Some(folder)) => {
				isolate(command, variables, folder);
				command.current_dir(folder).env("NODE_OPTIONS", preload.after("".into()));
			}
			_ => {
				let users = env::var_os("NODE_OPTIONS").unwrap_or_default();
				command.env("NODE_OPTIONS", preload.after(users));
			}
		}
	}
}

/// Those of the user's variables that a source file and its compiler get.
pub fn inherited() -> Variables {
	env::vars_os().filter(|(name, _)| finds_a_tool(&name.to_string_lossy())).collect()
}

/// Makes the folders in these variables mean from anywhere what they mean from the user's directory.
pub fn make_absolute(variables: &mut Variables) -> Result<()> {
	let here = env::current_dir()?;
	for (name, value) in variables {
		let name = name.to_string_lossy().to_uppercase();
		if ["PATH", "HOME", "BASE"].iter().any(|it| name.ends_with(it)) && !value.is_empty() {
			let folders = env::split_paths(value).map(|folder| here.join(folder));
			// A list cannot hold a folder with a colon in its name, so it then stays as it is.
			if let Ok(absolute) = env::join_paths(folders) {
				*value = absolute;
			}
		}
	}
	Ok(())
}

fn isolate(command: &mut Command, variables: &Variables, temporary: &Path) {
	command.env_clear().envs(variables);
	command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, temporary)));
	command.env("ONLINE_JUDGE", "true").env("LANG", "C.UTF-8");
	// A solution called `heapq.py` would otherwise import itself.
	command.env("PYTHONSAFEPATH", "1");
}

pub fn finds_a_tool(name: &str) -> bool {
	let name = &name.to_uppercase()[..];
	ENDINGS.iter().any(|ending| name.ends_with(ending))
		|| BEGINNINGS.iter().any(|beginning| name.starts_with(beginning))
		|| OTHERS.contains(&name)
		|| ON_WINDOWS.contains(&name)
}

/// Node writes to a pipe in the background, and `process.exit` drops what is still queued. This script
/// runs before the solution and makes each write wait. `_handle` is not documented, so a test holds it.
pub struct NodePreload(TempPath);

impl NodePreload {
	pub fn new() -> Result<NodePreload> {
		let script = "for (const { _handle } of [process.stdout, process.stderr])
			if (_handle && _handle.setBlocking) _handle.setBlocking(true);";
		let mut file = NamedTempFile::with_suffix(".cjs").with_context(scratch_failure)?;
		file.write_all(script.as_bytes()).with_context(scratch_failure)?;
		Ok(NodePreload(file.into_temp_path()))
	}

	/// For `NODE_OPTIONS`, which reaches Node however a command starts it.
	fn after(&self, mut options: OsString) -> OsString {
		let path = self.0.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
		options.push(format!(" --require \"{path}\""));
		options
	}
}
