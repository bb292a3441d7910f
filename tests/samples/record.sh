#!/usr/bin/env bash
# record.sh GAME TESTS...: records revision-2's replays with GAME, and cuts its saves from them by
# running the command TESTS. It is only for the time before that revision is released.
set -euo pipefail
game=$1
shift
folder=$(dirname "$0")/revision-2
record() { "$game" simulate --seed 1 --record "$folder/$1.replay" "${@:2}"; }
record campaign --campaign 20 --players ace
record tournament --mode tournament --rounds 2 --blocks 6 --players ace,lobber
record dungeon --mode dungeon --players ace --last-floor 2 --max-ticks 3600
BANKSHOT_RECORD_SAMPLES=$(realpath "$folder") "$@" storage::tests::revision_2::the_saves
