//! The environment variables that a program gets.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

use crate::files::scratch_failure;

/// No list could name all that changes how six languages run. So a source file gets only the
/// variables that find a tool or a library, which nearly all have a name with one of these endings.
const ENDINGS: &[&str] = &["PATH", "HOME", "ROOT", "DIR", "PREFIX", "VERSION", "TOOLCHAIN"];
/// Those of programs that choose or wrap a tool.
const BEGINNINGS: &[&str] = &["ASDF_", "CCACHE_", "CONDA_", "MISE_", "NIX_", "RUSTUP_", "XDG_"];
const OTHERS: &[&str] = &["USER", "VIRTUAL_ENV", "PYTHONNOUSERSITE", "PYTHONUSERBASE"];
const ON_WINDOWS: &[&str] =
	&["APPDATA", "INCLUDE", "LIB", "LOCALAPPDATA", "PATHEXT", "USERPROFILE"];

/// So that each failed check prints a trace, even one that aborts or traps inside a library. Memory
/// that is never freed is no fault.
pub const FOR_CHECKS: [(&str, &str); 3] = [
	("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1"),
	("UBSAN_OPTIONS", "print_stacktrace=1"),
	("RUST_BACKTRACE", "1"),
];

/// For the compiler of a source file, or for what it built. Temporary files go with the folder.
pub fn isolate(command: &mut Command, folder: &Path) {
	command.current_dir(folder).env_clear();
	command.envs(env::vars_os().filter(|(name, _)| finds_a_tool(&name.to_string_lossy())));
	command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
	command.env("ONLINE_JUDGE", "true").env("LANG", "C.UTF-8");
	// A solution called `heapq.py` would otherwise import itself.
	command.env("PYTHONSAFEPATH", "1");
}

fn finds_a_tool(name: &str) -> bool {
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
	pub fn after(&self, mut options: OsString) -> OsString {
		let path = self.0.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
		options.push(format!(" --require \"{path}\""));
		options
	}
}
