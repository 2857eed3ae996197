#!/usr/bin/env bash
# Times the solvers. See --help.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "$(readlink -f -- "$0")")/lib/common.sh"
run_judge bench "$@"
