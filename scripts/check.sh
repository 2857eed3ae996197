#!/usr/bin/env bash
# Judges solvers on the cases in testdata/. See --help.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "$(readlink -f -- "$0")")/lib/common.sh"
run_judge check "$@"
