#!/usr/bin/env bash
# usage: scripts/tests/scripts.sh
#
# Tests the scripts, above all that they fail when they should. Works on a copy of the project, in
# an awkward path, from another directory, with a relative CARGO_TARGET_DIR.

# shellcheck source=scripts/lib/expect.sh
. "$(dirname -- "$0")/../lib/expect.sh"

use_a_copy
cd "$scratch"
export CARGO_TARGET_DIR="the target"
cases=$project/testdata/cola

for name in check stress bench judges test; do
	expect "$name.sh has help" 0 "^usage: .*scripts/$name.sh" script "$name" --help
	expect "$name.sh refuses an unknown option" 2 'unknown .* --nope' script "$name" --nope
done
expect "an unknown crate is an error" 2 'unknown crate "pepsi"' script check pepsi
expect "--solver is for one problem" 2 'exactly one of' script check --solver cat
expect "--solver needs a command" 2 'needs a value' script check cola --solver
expect "a time limit is above 0" 2 'expected seconds' script check --time-limit 0.0
expect "rounds are a number" 2 'expected a whole number' script stress cola --rounds x

rm -r "$cases"
mkdir -p "$cases/lenient" "$cases/refused"
expect "no case at all is an error" 2 'no cases in' script check cola
printf '3 3 2\nWEW\n2 0 1\n' >"$cases/my case.in"
expect "an input without its answer is an error" 2 'my case.in has no .out' script check cola
printf '2 2 3\n' | tee "$cases/my case.out" >"$cases/stray.out"
expect "an answer without its input is an error" 2 'stray.out has no .in' script check cola
rm "$cases/stray.out"

expect "a case that was dropped in is run" 0 '^AC .* s  cola/my case$' script check cola
also "and counted" '^1 passed, 0 failed$'
for golden in '2 2 3 \r\n\r\n' '2\n2\n3' '\357\273\2772 2 3' '\377\3762\0 \0002\0 \0003\0'; do
	# shellcheck disable=SC2059 # The escapes are the point.
	printf "$golden" >"$cases/my case.out"
	expect "the golden file $golden is read" 0 '^1 passed' script check cola
done

# judged SOLVER [OPTION...]
judged() {
	script check cola --solver "$@"
}
expect "a wrong token" 1 '^WA .*token 2: found "02", expected "2"$' judged 'echo 2 02 3'
also "is counted" '^0 passed, 1 failed$'
expect "a missing token" 1 '^WA .*token 3: found nothing, expected "3"$' judged 'echo 2 2'
expect "an extra token" 1 '^WA .*token 4: found "1", expected nothing$' judged 'echo 2 2 3 1'
expect "a failure after the right answer" 1 '^RE .*status 3: oh no$' \
	judged 'echo 2 2 3; echo oh no >&2; exit 3'
expect "a crash" 1 '^RE .*SIGSEGV' judged 'kill -SEGV $$'
expect "a hang" 1 '^TLE ' judged '(sleep 1; : >survivor) & sleep 600' --time-limit 0.2
sleep 1.5
expect "leaves no child behind" 2 survivor sh -c 'ls survivor || exit 2'

printf '1 1 1\nw\n0\n' >"$cases/lenient/odd.in"
echo 1 >"$cases/lenient/odd.out"
printf '1 1 1\nX\n0\n' >"$cases/refused/bad.in"
echo 'cola: person 1 of 1 is "X"; expected W or E' >"$cases/refused/bad.err"
expect "our solver gets every case" 0 '^3 passed, 0 failed$' script check cola
expect "--solver gets only the strict ones" 0 '^1 passed, 0 failed$' judged 'echo 2 2 3'
expect "an answer to a bad input" 1 '^WA .*bad  status 0' judged 'echo 1' --all
expect "another message" 1 '^WA .*bad  in the message' judged 'echo no >&2; exit 1' --all
expect "a partial answer" 1 '^WA .*bad  printed something' \
	judged "echo 1; cat $(quoted "$cases/refused/bad.err") >&2; exit 1" --all

echo 'mixed 30 1' >"$cases/generated"
expect "a missing checksum is an error" 2 'the reference gives [0-9]+-[0-9]+$' script check cola
printf 'mixed 30 1 %s\r\n' "$(sed -n 's/.*the reference gives //p' last)" >"$cases/generated"
expect "the checksum that it names is right" 0 '^AC .*cola/mixed-30-1$' script check cola
expect "a mismatch is explained" 1 '^WA .*mixed-30-1  token 1: found "x"' judged 'echo x'
rm "$cases/generated"

# stressed SOLVER [OPTION...]
stressed() {
	script stress cola --seed 7 --solver "$@"
}
expect "stress finds a crash" 1 '^RE .*size 1, seed 7  status 9' stressed 'exit 9'
expect "stress finds a hang" 1 '^TLE ' stressed 'sleep 600' --time-limit 0.2
wrong="'the target/release/examples/cola-mistake' any-valid-answer"
expect "stress finds a wrong answer, on a small input" 1 '^WA .*size [1-9], seed' stressed "$wrong"
also "and shows the input" '^[WE]+$'
eval "$(grep '^  cp ' last)"
expect "the saved case passes for our solver" 0 '^4 passed, 0 failed$' script check cola
expect "and fails the wrong one" 1 '^WA .*cola/[a-z]+-[1-9]-[0-9]+ ' judged "$wrong"

if command -v hyperfine >/dev/null; then
	expect "bench times a rival" 0 '^\|  \| .*cola-mistake. none. \| [0-9.]+ ms \|' \
		script bench cola --rounds 1 --rival "${wrong% *} none"
	expect "bench refuses a wrong rival" 1 '^WA ' script bench cola --rival "$wrong"
else
	skip "bench.sh needs hyperfine"
fi

expect "judges.sh needs a compiler" 2 'cannot run the compiler' \
	env RUSTC=no-such-rustc "$BASH" "$project/scripts/judges.sh"
printf '// caf\303\251\nfn main() { let unused = 1; }\n' >"$project/cola/src/main.rs"
expect "judges.sh fails a wrong solver" 1 '^FAIL  cola, edition 2015' script judges cola
also "for its answers" '^ +WA '
also "and for its bytes" '^FAIL  cola is ASCII'
expect "judges.sh can fail a warning" 1 'error: unused variable' script judges cola --deny-warnings
finish
