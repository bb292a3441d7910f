#!/usr/bin/env bash
# trials.sh TRIAL...: real processes play in the test hosts of hosts.sh, which have no route out.
# Run it as root. docs/network.md lists the trials, and says how to build the three programs:
#   BANKSHOT    the game
#   RELAY       iroh-relay, for the trials that cross routers
#   UNIT_TESTS  the game's unit tests, for those that need a relay's certificate to be trusted
set -uo pipefail
BANKSHOT=$(realpath "${BANKSHOT:-target/release/bankshot}")
DUNGEON_MINUTES=${DUNGEON_MINUTES:-30}
DUNGEON_FLOOR=${DUNGEON_FLOOR:-1}
LOGS=$(realpath -m "${LOGS:-$(mktemp -d)}")
source "$(dirname "$0")/hosts.sh"

DUEL=(--players gunner,remote --seed 3)
# Long enough for something to go wrong in the middle of it.
LONG=(--mode tournament --rounds 1 --players gunner,remote --seed 3)
declare -A PID
PATIENCE=600 GAME=player RELAY_URL=

fail() { echo "FAILED: $* (see $PWD)"; exit 1; }

# run HOST NAME ARGUMENTS...: starts the game. NAME is its home, and names its .out and .err.
run() {
    local where=$1 name=$2 way=(--lan)
    [ -n "$RELAY_URL" ] && way=(--relay "$RELAY_URL")
    local arguments=("${@:3}" "${way[@]}" --json) program
    program=("$BANKSHOT" "${arguments[@]}")
    [ $GAME = trusting ] && program=(env TRIAL_ARGUMENTS="${arguments[*]}" "$UNIT_TESTS" --ignored --quiet trial_peer)
    start "$where" BANKSHOT_HOME="$PWD/${name%%.*}" BANKSHOT_TRIAL=relay.der \
        timeout $PATIENCE "${program[@]}" >"$name.out" 2>"$name.err"
    PID[$name]=$!
}

# await FILE PATTERN
await() {
    for _ in $(seq $((PATIENCE * 5))); do grep -qs "$2" "$1" && return; sleep 0.2; done
    fail "$1 never said $2"
}

# serve HOST NAME ARGUMENTS...: hosts a match, and sets CODE.
serve() {
    run "$1" "$2" host --record "$2.replay" "${@:3}"
    PATIENCE=30 await "$2.out" '"invite"'
    CODE=$(grep -o '"code":"[A-Z0-9]*' "$2.out" | cut -d'"' -f4)
}

# The game is the child of `timeout`.
crash() { kill -KILL "$(pgrep -P "${PID[$1]}")"; wait "${PID[$1]}" 2>/dev/null; }
events() { grep '^{' "$1.out" | grep -v '"event":"invite"'; }
ends_well() { wait "${PID[$1]}" || fail "$1 ended with $?: $(tail -n1 "$1.err")"; }

# agree HOST GUEST...: all end well, with the host's events and no repair.
agree() {
    for name; do
        ends_well "$name"
        cmp -s <(events "$1") <(events "$name") || fail "$name has other events than $1"
        ! grep -q repaired "$name.err" || fail "$name differed from the host"
    done
    "$BANKSHOT" replay "$1.replay" --json | tail -n "$(events "$1" | wc -l)" | cmp -s - <(events "$1") ||
        fail "the replay has other events"
    echo "  $(events "$1" | wc -l) events agree: the replay's and those of $*"
}
finished() { events "$1" | tail -n1 | grep -q '"event":"end"' || fail "the match did not finish"; }
said() { grep -m1 "$2" "$1.err" | sed 's/^bankshot:/ /' | grep . || fail "$1 never said $2"; }

# relay [tls]: only with TLS can a relay tell a player their public address.
relay() {
    local config='enable_metrics = false\nhttp_bind_addr = "198.51.100.9:80"\n'
    RELAY_URL=http://198.51.100.9
    if [ -n "${1:-}" ]; then
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay \
            -addext subjectAltName=IP:198.51.100.9 -addext basicConstraints=CA:FALSE \
            -keyout relay.key -out relay.crt 2>/dev/null
        openssl x509 -in relay.crt -outform der -out relay.der
        config+='enable_quic_addr_discovery = true\n[tls]\ncert_mode = "Manual"\n'
        config+='manual_cert_path = "relay.crt"\nmanual_key_path = "relay.key"\n'
        RELAY_URL=https://198.51.100.9 GAME=trusting
    fi
    printf "$config" >relay.toml
    host relay 9
    start_relay
}
start_relay() { start relay "$RELAY" --config-path relay.toml &>relay.log; PID[relay]=$!; sleep 1; }
stop_relay() { kill -KILL "${PID[relay]}"; wait "${PID[relay]}" 2>/dev/null; }

duel() {
    serve a host "${DUEL[@]}"
    run b guest join "$CODE" --bot ace
    agree host guest; finished host
}

one_network() { host a 2; host b 3; duel; said guest direct; }
home_routers() { relay tls; nat_host a 2; nat_host b 3; duel; said guest direct; }
hard_routers() { relay; nat_host a 2 random; nat_host b 3 random; duel; said guest relayed; }

crowd() {
    host a 2; host b 3; host c 4 40 2
    serve a host --players remote,remote,remote,remote,remote,remote,remote,remote --seed 3
    for n in {1..8}; do run c "watcher$n" join "$CODE" --watch; done
    await host.err "Watcher 8 is watching"
    for n in {1..8}; do run b "player$n" join "$CODE" --bot ace; done
    agree host watcher{1..8} player{1..8}; finished host
}

killed_guest() {
    host a 2; host b 3
    serve a host "${LONG[@]}"
    run b guest join "$CODE" --bot gunner
    await guest.out '"fire"'; crash guest
    await host.err "a bot takes over"
    run b guest.again join "$CODE" --bot gunner
    agree host; finished host; ends_well guest.again; finished guest.again; said host "is back"
    events host | tail -n "$(events guest.again | wc -l)" | cmp -s - <(events guest.again) ||
        fail "the guest came back to other events"
}

cut_link() {
    host a 2; host b 3
    serve a host "${LONG[@]}"
    run b guest join "$CODE" --bot gunner
    await guest.out '"fire"'
    for seconds in 3 15; do
        on net ip link set p3 nomaster; sleep $seconds; on net ip link set p3 master br0; sleep 3
    done
    agree host guest; finished host; said host "a bot takes over"; said host "is back"
}

# Players who have gone direct do not miss the relay.
dead_relay() {
    relay tls; nat_host a 2; nat_host b 3
    serve a host "${LONG[@]}"
    run b guest join "$CODE" --bot gunner
    await guest.err direct; stop_relay
    agree host guest; finished host
    ! grep -q silent guest.err || fail "the guest lost the host"
}

# Those who need it wait for it, with a bot at the wheel.
restarted_relay() {
    relay; nat_host a 2 random; nat_host b 3 random
    serve a host "${LONG[@]}"
    run b guest join "$CODE" --bot gunner
    await guest.out '"fire"'; stop_relay
    await host.err "a bot takes over"; start_relay
    agree host guest; finished host; said host "is back"
}

no_way_through() {
    relay; nat_host a 2; nat_host b 3
    serve a host "${DUEL[@]}"
    RELAY_URL='' run b lan join "$CODE" --bot ace
    wait "${PID[lan]}"; said lan "no relay is in use"
    crash host
    run b late join "$CODE" --bot ace
    wait "${PID[late]}"; said late "the host does not"
    stop_relay
    run b guest join "$CODE" --bot ace
    wait "${PID[guest]}"; said guest "relay .* does not answer"
    serve a alone "${DUEL[@]}"; await alone.err "does not answer"; said alone "Only players on this network"
}

killed_host() {
    host a 2; host b 3
    serve a host "${LONG[@]}"
    run b guest join "$CODE" --bot gunner
    local first_code=$CODE
    await guest.out '"event":"fire".*"tank":1'; sleep 1; crash host; sleep 3
    serve a host.again --resume
    [ "$CODE" = "$first_code" ] || fail "the code changed"
    agree host.again; finished host.again; ends_well guest; said host.again "is back"
    events guest | tail -n "$(events host.again | wc -l)" | cmp -s - <(events host.again) ||
        fail "the guest went on with other events"
}

# dungeon [FIRST]: who has the first tank, beside a guest's ace.
dungeon() {
    local first=${1:-gunner} guests=(guest)
    local seconds=$((DUNGEON_MINUTES * 60)) counters=/sys/class/net/eth0/statistics
    PATIENCE=$((seconds * 3 / 2 + 60)); LOSSY_SECONDS=$PATIENCE
    host a 2; host b 3 75 5
    serve a host --mode dungeon --players "$first,remote" --seed 3 --floor $DUNGEON_FLOOR --keep-going \
        --max-ticks $((seconds * 60))
    run b guest join "$CODE" --bot ace
    if [ "$first" = remote ]; then
        host c 4 75 5; guests+=(other)
        run c other join "$CODE" --bot gunner
    fi
    agree host "${guests[@]}"; said guest direct
    local down=$(($(on b cat $counters/rx_bytes) / seconds)) up=$(($(on b cat $counters/tx_bytes) / seconds))
    echo "  $(events host | grep -c '"event":"end"') floors won or lost; $down bytes a second down and $up up"
    [ $((down + up)) -lt 20000 ] || fail "that is over 20 KB a second"
}
dungeon_of_guests() { dungeon remote; }

ALL=(one_network home_routers hard_routers crowd killed_guest cut_link dead_relay restarted_relay
    no_way_through killed_host dungeon dungeon_of_guests)
status=0
for trial in ${*:-${ALL[*]}}; do
    [[ " ${ALL[*]} " == *" $trial "* ]] || { echo "Choose from: ${ALL[*]}"; exit 2; }
    echo "$trial"
    (
        rm -rf "${LOGS:?}/$trial"; mkdir -p "$LOGS/$trial" && cd "$LOGS/$trial" || exit
        trap net_down EXIT
        net_up && $trial && echo "  passed"
    ) || status=1
done
exit $status
