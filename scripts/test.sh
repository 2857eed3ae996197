#!/usr/bin/env bash
# usage: scripts/test.sh
#
# Runs every test: the solvers', the golden cases, a short stress of each solver, and the tests of the
# judge and the cases themselves. Stops at the first group that fails, with a non-zero status.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "$(readlink -f -- "$0")")/lib/common.sh"

case ${1:-} in
"") ;;
-h | --help) show_help ;;
*) die "unknown argument $1; see --help" ;;
esac

judge_the_solvers() {
	"$BASH" "$root/scripts/check.sh"
	for crate in $all_crates; do
		"$BASH" "$root/scripts/stress.sh" "$crate" --rounds 1 --max-size 1000 --seed 1
	done
}

# Each side mostly keeps to one core, so they run together. The pipe holds the lines of the first.
judge_the_solvers | {
	cargo test --manifest-path "$root/Cargo.toml" --locked --quiet --tests </dev/null
	cat
}
target=$(judge_target)
cargo_for_judge "$target" test --quiet
echo "All tests passed."
