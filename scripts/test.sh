#!/usr/bin/env bash
# usage: scripts/test.sh
#
# Runs every test: the solvers', the golden cases, and the tests of the judge and the cases themselves,
# with a short stress of each solver. Stops at the first group that fails, with a non-zero status.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "$(readlink -f -- "$0")")/lib/common.sh"
need_recent_rust

case ${1:-} in
"") ;;
-h | --help) show_help ;;
*) die "unknown argument $1; see --help" ;;
esac

# Each side mostly keeps to one core, so they run together. The pipe holds the lines of the first.
"$BASH" "$root/scripts/check.sh" | {
	cargo test --manifest-path "$root/Cargo.toml" --locked --quiet --tests </dev/null
	cat
}
target=$(target_folder)
cargo_for_judge "$target/judge" test --quiet
echo "All tests passed."
