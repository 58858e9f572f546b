#!/usr/bin/env bash
# Has stock USI hosts referee Komagumi against itself, with pondering. Fails on an illegal move, a
# loss on time or a game that does not finish.
#
# Usage: .ci/hosts.sh GAMES [cshogi] [shogiarena]      (both hosts if none is named)
# Needs python3 with venv, and sqlite3.
#
#   ENGINE          the executable (default: a release build of this checkout)
#   VENV            a Python environment with the hosts (default: one made under target/)
#   MAIN_MS         each side's main time (default 2000)
#   EXTRA_MS        the increment for cshogi, the byoyomi for ShogiArena (default 200)
#   NETWORK_DELAY   the engine's option of that name (default 100)
#   MAX_MOVES       the length at which a game is drawn (default 160)
set -euo pipefail

games=${1:?usage: .ci/hosts.sh GAMES [cshogi] [shogiarena]}
shift
(($#)) || set -- cshogi shogiarena
: "${MAIN_MS:=2000}" "${EXTRA_MS:=200}" "${NETWORK_DELAY:=100}" "${MAX_MOVES:=160}"
root=$(cd "$(dirname "$0")/.." && pwd)

if [[ -z ${ENGINE:-} ]]; then
    cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
    ENGINE=$root/target/release/komagumi
fi
ENGINE=$(realpath "$ENGINE")
if [[ -z ${VENV:-} ]]; then
    VENV=$root/target/hosts-venv
    python3 -m venv "$VENV"
    "$VENV/bin/pip" install --quiet cshogi==1.1.0 shogiarena==1.3.2
fi
VENV=$(realpath "$VENV")

work=$(mktemp -d)
cd "$work"
# Twice what the clocks allow, and time to start: past that, something hangs.
seconds=$((120 + 2 * games * (2 * MAIN_MS + MAX_MOVES * EXTRA_MS) / 1000))

fail() {
    echo "$1; the logs are in $work" >&2
    exit 1
}

# Fails unless the engines' logs show pondering, and no complaint about what the host sent.
check_traffic() {
    local hits
    hits=$(cat "$1"-?.usi | grep -c '> ponderhit') || fail "$1 never sent ponderhit"
    if grep 'info string' "$1"-?.usi; then fail "the engine complained of $1"; fi
    echo "$1: $games games, $hits ponder hits, no illegal move, no loss on time"
}

run_cshogi() {
    local options="NetworkDelay:$NETWORK_DELAY,MaxMovesToDraw:$MAX_MOVES,LogFile:$work/cshogi"
    timeout "$seconds" "$VENV/bin/python" -X utf8 -m cshogi.cli "$ENGINE" "$ENGINE" --games "$games" --ponder \
        --time "$MAIN_MS" --inc "$EXTRA_MS" --draw "$MAX_MOVES" \
        --options1 "$options-a.usi" --options2 "$options-b.usi" >cshogi.log 2>&1 || fail "cshogi failed"
    # The proper endings are a win, the move limit, repetition and a declaration.
    (($(grep -cE '^まで[0-9]+手で(.手の勝ち|持将棋|千日手|入玉宣言)$' cshogi.log) == games)) ||
        fail "not every game under cshogi ended properly"
    check_traffic cshogi
}

run_shogiarena() {
    for side in a b; do
        cat >"$side.yaml" <<END
name: komagumi-$side
engine_path: "$ENGINE"
options: {USI_Ponder: true, NetworkDelay: $NETWORK_DELAY, LogFile: "$work/shogiarena-$side.usi"}
END
    done
    cat >tournament.yaml <<END
experiment_name: komagumi
engines: [{engine_path: a.yaml}, {engine_path: b.yaml}]
tournament: {scheduler: round_robin, games_per_pair: $games, num_parallel: 1}
rules:
  time_control: {time_ms: $MAIN_MS, byoyomi_ms: $EXTRA_MS}
  repetition_occurrences_to_draw: 4
  adjudication: {max_plies: $MAX_MOVES}
dashboard: {enabled: false}
END
    timeout "$seconds" "$VENV/bin/shogiarena" run tournament tournament.yaml --run-dir run >shogiarena.log 2>&1 ||
        fail "ShogiArena failed"
    # It records an illegal move as a plain win, and tells of it only in its log.
    if grep -E 'Illegal move|\[ERROR\]' shogiarena.log; then fail "ShogiArena saw a fault"; fi
    sqlite3 run/game.db 'select game_result from game' >results.txt
    (($(grep -cE '^((BLACK|WHITE)_WIN(_BY_DECLARATION)?|DRAW_BY_(REPETITION|MAX_PLIES))$' results.txt) == games)) ||
        fail "not every game under ShogiArena ended properly"
    check_traffic shogiarena
}

for host in "$@"; do
    case $host in
    cshogi) run_cshogi ;;
    shogiarena) run_shogiarena ;;
    *) fail "'$host' is neither cshogi nor shogiarena" ;;
    esac
done
rm -r "$work"
