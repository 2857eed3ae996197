# shellcheck shell=bash
# Running one solver on one input, and the verdict.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

# In seconds: the most that any of the problems' judges is known to allow.
time_limit=3
# In KiB. It stops a solver that prints in a loop before the disk is full.
output_limit=524288

# set_time_limit OPTION [VALUE...]
set_time_limit() {
	local number='^[0-9]+(\.[0-9]+)?$'
	[[ ${2:-} =~ $number && $2 == *[1-9]* ]] || die "$1 is \"${2:-}\"; expected seconds above 0"
	time_limit=$2
}

# run COMMAND INPUT: sets $status and $seconds, and leaves "out" and "err" in $scratch.
run() {
	local TIMEFORMAT=%3R runner
	rm -f "$scratch/late"
	status=0
	{
		# Job control gives each job a process group, so that one signal reaches its children too.
		set -m
		{
			set +e
			ulimit -c 0 -f "$output_limit"
			time "$BASH" -c -- "$1" <"$2" >"$scratch/out" 2>"$scratch/err"
		} 2>"$scratch/time" &
		runner=$!
		groups=$runner
		{ sleep "$time_limit" && : >"$scratch/late" && kill -KILL -- "-$runner"; } >/dev/null &
		groups="$runner $!"
		set +m
		wait "$runner" || status=$?
		stop_groups
	} 2>/dev/null
	if [ -e "$scratch/late" ]; then
		seconds=">$time_limit"
	else
		seconds=$(tail -n 1 "$scratch/time")
	fi
}

# The tokens of standard input, one a line, after an empty line.
tokens() {
	{ echo && cat && echo; } | LC_ALL=C tr -s ' \t\r\n\v\f\032' '[\n*]'
}

# A golden file without what a Windows editor or PowerShell adds to it.
golden_text() {
	case $(od -An -tx1 -N3 <"$1" | tr -d ' \n') in
	efbbbf) tail -c +4 <"$1" ;;
	fffe* | feff*) iconv -f UTF-16 -t UTF-8 <"$1" ;;
	*) cat <"$1" ;;
	esac
}

# Says where two files differ in their tokens, or nothing if they do not: difference FOUND GOLDEN
difference() {
	tokens <"$1" >"$scratch/found"
	golden_text "$2" | tokens >"$scratch/expected" || die "cannot read $2"
	cmp -s "$scratch/found" "$scratch/expected" && return
	FOLDER=$scratch LC_ALL=C awk '
		function next_token(file,    token) {
			return (getline token < (ENVIRON["FOLDER"] "/" file)) > 0 ? "\"" token "\"" : "nothing"
		}
		function short(token) { return length(token) > 70 ? substr(token, 1, 65) "...\"" : token }
		BEGIN {
			do {
				found = next_token("found"); expected = next_token("expected"); place++
			} while (found == expected && found != "nothing")
			printf "token %d: found %s, expected %s\n", place - 1, short(found), short(expected)
		}'
}

# The first words on the standard error of the last run.
message() {
	head -c 200 "$scratch/err" | tokens | LC_ALL=C tr '\n' ' ' | LC_ALL=C sed 's/^ //; s/ $//'
}

# Sets $verdict and $detail from how the last run ended: TLE, RE, or so far AC.
judge_ending() {
	verdict=AC detail=""
	if [ -e "$scratch/late" ]; then
		verdict=TLE detail="stopped after $time_limit s"
	elif [ "$status" -ne 0 ]; then
		verdict=RE detail="status $status"
		if [ "$status" -gt 128 ] && [ "$status" -lt 160 ]; then
			detail="$detail (SIG$(kill -l "$status"))"
		fi
		if [ -s "$scratch/err" ]; then detail="$detail: $(message)"; fi
	fi
}

# judge_answer GOLDEN
judge_answer() {
	judge_ending
	if [ "$verdict" = AC ]; then
		detail=$(difference "$scratch/out" "$1")
		[ -z "$detail" ] || verdict=WA
	fi
}

# judge_refusal MESSAGE_FILE
judge_refusal() {
	judge_ending
	if [ "$verdict" = AC ]; then
		verdict=WA detail="status 0, expected a refusal"
	elif [ "$verdict" = RE ] && [ "$status" -eq 1 ]; then
		verdict=AC detail=$(difference "$scratch/err" "$1")
		if [ -s "$scratch/out" ]; then
			verdict=WA detail="printed something before the refusal"
		elif [ -n "$detail" ]; then
			verdict=WA detail="in the message, $detail"
		fi
	fi
}

# report NAME: the last verdict, on one line.
report() {
	local colour="" plain=""
	if [ -t 1 ] && [ -z "${NO_COLOR:-}" ] && [ "${TERM:-}" != dumb ]; then
		colour=$'\033[31m' plain=$'\033[0m'
		[ "$verdict" != AC ] || colour=$'\033[32m'
	fi
	printf '%s%-3s%s %6s s  %s%s\n' "$colour" "$verdict" "$plain" "$seconds" "$1" "${detail:+  $detail}"
}
