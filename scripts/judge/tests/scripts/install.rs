//! `cargo install` must give a working solver, from a crate's package and from a git URL.

use crate::sandbox::{CRATES, Sandbox, has_tool, quoted, repository};

/// With a real copy of the workspace in the folder `copy`.
fn with_a_copy() -> Sandbox {
	let (sandbox, from) = (Sandbox::real(), quoted(repository()));
	let entries = "{Cargo.toml,Cargo.lock,cola,uno-cards,monkeys}";
	let copy = format!(
		"mkdir -p copy/scripts && cp -R {from}/{entries} copy && cp -R {from}/scripts/support copy/scripts"
	);
	sandbox.shell(&copy).status(0);
	sandbox
}

fn install(sandbox: &Sandbox, name: &str, preparation: &str, source: &str) {
	let script = format!(
		"set -eo pipefail; export CARGO_TARGET_DIR=$PWD/target CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
		 {preparation}
		cargo install --debug --root installed {source}
		installed/bin/{name} < it*/testdata/{name}/sample.in | cmp - it*/testdata/{name}/sample.out"
	);
	sandbox.shell_with_cargo(&script).status(0).has("Installed");
}

#[test]
fn each_crate_installs_from_its_package() {
	let sandbox = with_a_copy();
	for name in CRATES {
		let unpack = format!(
			"cargo package --manifest-path copy/Cargo.toml --package {name} --no-verify
			tar -xzf target/package/{name}-*.crate"
		);
		install(&sandbox, name, &unpack, &format!("--path {name}-*"));
	}
}

#[test]
fn each_crate_installs_from_a_git_url() {
	let sandbox = with_a_copy();
	if !has_tool("git") {
		return;
	}
	let commit = "cd copy && git init -q && git add . && git -c user.name=test \
		-c user.email=test@example.invalid -c commit.gpgsign=false commit -qm test";
	sandbox.shell(commit).status(0);
	for name in CRATES {
		// Cargo keeps a clone of each URL in its home, which should not be the user's.
		let source = format!("--git \"file://$PWD/copy\" {name}");
		install(&sandbox, name, "export CARGO_HOME=$PWD/home", &source);
	}
}
