#!/usr/bin/env bash
# Runs a solver against the reference on generated inputs. See --help.

# shellcheck source=scripts/lib/common.sh
. "$(dirname -- "$(readlink -f -- "$0")")/lib/common.sh"
run_judge stress "$@"
