#!/usr/bin/env bash
# usage: scripts/tests/mistakes.sh
#
# Tests the cases: they must catch every planted mistake, and pass every correct solution.

# shellcheck source=scripts/lib/expect.sh
. "$(dirname -- "$0")/../lib/expect.sh"

crates=$all_crates
build

# planted SCRIPT CRATE MISTAKE [OPTION...]
planted() {
	script "$1" "$2" --time-limit 60 --solver "$(quoted "$(program "$2-mistake")") $3" "${@:4}"
}

for crate in $crates; do
	# This also shows that every stored answer and checksum is the reference's.
	expect "$crate: the reference passes" 0 ' 0 failed$' \
		script check "$crate" --time-limit 60 --solver "$(quoted "$(program "$crate-reference")")"
	expect "$crate: no mistake passes" 0 ' 0 failed$' planted check "$crate" none
done

for mistake in cola/cola-to-spare cola/any-valid-answer uno-cards/last-card-is-normal \
	uno-cards/leaver-draws uno-cards/reverse-skips-for-two monkeys/32-bit-total monkeys/f32; do
	expect "$mistake is caught" 1 '^WA ' planted check "${mistake%/*}" "${mistake#*/}"
done
expect "monkeys/strictly-greater is caught by a lenient case" 1 '^WA .*lenient/tie-goes-left' \
	planted check monkeys strictly-greater --all

for nudge in nudge-up nudge-down; do
	expect "monkeys: the cases keep the margin under $nudge" 0 ' 0 failed$' \
		planted check monkeys "$nudge"
	expect "monkeys: stress keeps the margin under $nudge" 0 ' 0 failed$' \
		planted stress monkeys "$nudge" --rounds 1 --max-size 1000 --seed 1
done
finish
