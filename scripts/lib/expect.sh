# shellcheck shell=bash
# The assertions of scripts/tests/.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/lib/tally.sh
. "$root/scripts/lib/tally.sh"

[ $# -eq 0 ] || show_help

skipped=0
# The project whose scripts are run.
project=$root

# script NAME ARGUMENT...: under the same bash as the tests.
script() {
	"$BASH" "$project/scripts/$1.sh" "${@:2}"
}

# expect NAME STATUS PATTERN COMMAND...: the command ends with STATUS and prints a matching line.
expect() {
	local status=0
	"${@:4}" >"$scratch/printed" 2>&1 || status=$?
	mv "$scratch/printed" "$scratch/last"
	if [ "$status" -eq "$2" ] && grep -Eq -- "$3" "$scratch/last"; then
		pass "$1"
	else
		fail "$1: status $status; expected $2 and a line like /$3/ in:" "$scratch/last"
	fi
}

# also NAME PATTERN: another line of the same output.
also() {
	expect "$1" 0 "$2" cat "$scratch/last"
}

skip() {
	skipped=$((skipped + 1))
	echo "SKIP  $1"
}

# Makes $project a copy, in a path with a space and an apostrophe, that the tests may change.
use_a_copy() {
	local entry
	project="$scratch/it's a copy"
	mkdir "$project"
	for entry in Cargo.toml Cargo.lock scripts testdata $all_crates; do
		cp -R "$root/$entry" "$project"
	done
}

finish() {
	close_tally ", $skipped skipped"
}
