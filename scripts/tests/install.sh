#!/usr/bin/env bash
# usage: scripts/tests/install.sh
#
# Tests that `cargo install` gives a working solver, from a crate's package and from a git URL.

# shellcheck source=scripts/lib/expect.sh
. "$(dirname -- "$0")/../lib/expect.sh"

use_a_copy
export CARGO_TARGET_DIR=$scratch/target

# install_and_run CRATE SOURCE...
install_and_run() {
	local sample=$root/testdata/$1/sample
	rm -rf "$scratch/installed"
	cargo install --root "$scratch/installed" "${@:2}" &&
		"$scratch/installed/bin/$1" <"$sample.in" | cmp - "$sample.out"
}

from_package() {
	mkdir "$scratch/$1" &&
		cargo package --manifest-path "$project/Cargo.toml" --package "$1" --no-verify &&
		tar -xzf "$CARGO_TARGET_DIR/package/$1"-*.crate -C "$scratch/$1" &&
		install_and_run "$1" --path "$scratch/$1/$1"-*
}

for crate in $all_crates; do
	expect "$crate installs from its package" 0 Installed from_package "$crate"
done

if command -v git >/dev/null; then
	# cargo keeps a clone of each URL in its home, which should not be the user's.
	export CARGO_HOME=$scratch/home
	mv "$project" "$scratch/repository"
	git -C "$scratch/repository" init --quiet
	git -C "$scratch/repository" add .
	git -C "$scratch/repository" -c user.name=test -c user.email=test@example.invalid \
		-c commit.gpgsign=false commit --quiet --message test
	for crate in $all_crates; do
		expect "$crate installs from a git URL" 0 Installed \
			install_and_run "$crate" --git "file://$scratch/repository" "$crate"
	done
else
	skip "installing from a git URL needs git"
fi
finish
