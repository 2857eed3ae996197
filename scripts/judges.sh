#!/usr/bin/env bash
# usage: [RUSTC=COMPILER] scripts/judges.sh [CRATE...] [--deny-warnings]
#
# Builds each main.rs as a judge does: alone in an empty folder, with a bare `rustc -O`, under
# every edition that the compiler knows. Then runs all of its cases on each build.
#
#   CRATE            cola, uno-cards or monkeys (default: all three)
#   --deny-warnings  count a warning as a failure
#   RUSTC            the compiler to try (default: rustc)
#
# Status: 0 if every build passed, 1 if one failed, 2 if the builds could not be tried.

rustc=${RUSTC:-rustc}
# The judge, the generators and the references are still built by the usual compiler.
unset RUSTC

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "$(readlink -f -- "$0")")/lib/common.sh"
need_recent_rust

# The lowest limit known of any judge, in bytes. A browser's form sends each line end as CRLF.
source_limit=50000

passed=0 failed=0
scratch=$(mktemp -d "${TMPDIR:-/tmp}/judges.XXXXXX") || die "cannot make a temporary folder"
trap 'rm -rf "$scratch"' EXIT

# step NAME COMMAND...: shows the command's output only if it fails.
step() {
	if "${@:2}" >"$scratch/log" 2>&1; then
		passed=$((passed + 1))
		echo "ok    $1"
	else
		failed=$((failed + 1))
		echo "FAIL  $1"
		sed '/^AC /d; s/^/      /' "$scratch/log"
	fi
}

fits_a_form() {
	local bytes foreign
	bytes=$(($(wc -c <"$1") + $(wc -l <"$1")))
	foreign=$(($(LC_ALL=C tr -d '\000-\177' <"$1" | wc -c)))
	echo "$bytes bytes with CRLF, of which $foreign are not ASCII"
	[ "$bytes" -le "$source_limit" ] && [ "$foreign" -eq 0 ]
}

# submit CRATE EDITION
submit() {
	local folder=$scratch/$1-$2
	mkdir "$folder" && cp "$root/$1/src/main.rs" "$folder" &&
		"$rustc" -O --edition "$2" ${deny:+-D warnings} "$folder/main.rs" -o "$folder/main" &&
		"$BASH" "$root/scripts/check.sh" "$1" --all --solver "$(printf %q "$folder/main")"
}

deny="" crates=""
for argument in "$@"; do
	case $argument in
	--deny-warnings) deny=yes ;;
	-h | --help) show_help ;;
	-*) die "unknown option $argument; see --help" ;;
	*)
		crate=${argument%/}
		[[ " $all_crates " == *" $crate "* ]] ||
			die "unknown crate \"$argument\"; expected one of: $all_crates"
		[[ "$crates " == *" $crate "* ]] || crates="$crates $crate"
		;;
	esac
done

"$rustc" --version || die "cannot run the compiler \"$rustc\""

editions=""
echo 'fn main() {}' >"$scratch/probe.rs"
for edition in 2015 2018 2021 2024; do
	if "$rustc" --edition "$edition" --emit metadata -o "$scratch/probe" "$scratch/probe.rs" 2>/dev/null; then
		editions="$editions $edition"
	else
		echo "This compiler does not know edition $edition."
	fi
done
[ -n "$editions" ] || die "\"$rustc\" compiles nothing"

for crate in ${crates:-$all_crates}; do
	step "$crate is ASCII and within $source_limit bytes" fits_a_form "$root/$crate/src/main.rs"
	for edition in $editions; do
		step "$crate, edition $edition" submit "$crate" "$edition"
	done
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
