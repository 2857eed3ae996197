#!/usr/bin/env bash
# usage: scripts/test.sh
#
# Runs every test: the solvers', the golden cases, a short stress of each solver, and the tests of the
# judge and the cases themselves. Stops at the first group that fails, with a non-zero status.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "$(readlink -f -- "$0")")/lib/common.sh"
need_recent_rust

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

# Cargo goes by dates, which `mv` and `tar` keep. So the solvers' tests have a folder that nobody else
# builds in, and a stamp of the text that they were built from.
test_the_solvers() {
	local text options=(--manifest-path "$root/Cargo.toml" --target-dir "$target/tests" --locked --quiet)
	text=$(cd "$root" && cksum ./*/{src,examples,tests}/*.rs ./*/src/*/*.rs scripts/support/* testdata/*/sample.*)
	if [ "$text" != "$(cat "$target/tests.stamp" 2>/dev/null)" ]; then
		for crate in $all_crates; do
			cargo clean "${options[@]}" --package "$crate"
		done
		mkdir -p "$target"
		echo "$text" >"$target/tests.stamp"
	fi
	cargo test "${options[@]}" --tests </dev/null
}

target=$(target_folder)
# Each side mostly keeps to one core, so they run together. The pipe holds the lines of the first.
judge_the_solvers | {
	test_the_solvers
	cat
}
cargo_for_judge "$target/judge" test --quiet
echo "All tests passed."
