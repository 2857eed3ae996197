# shellcheck shell=bash
# Counting what passed and what failed.

passed=0 failed=0

# pass NAME
pass() {
	passed=$((passed + 1))
	echo "ok    $1"
}

# fail NAME LOG
fail() {
	failed=$((failed + 1))
	echo "FAIL  $1"
	sed 's/^/      /' "$2"
}

# close_tally SUFFIX: the last line, and the script's status.
close_tally() {
	echo "$passed passed, $failed failed$1"
	[ "$failed" -eq 0 ]
}
