#!/bin/sh
# A USI engine for the match tests, which does as it is told.
#
#   engine.sh DIALECT LOG ANSWER...
#
# DIALECT is `native` (it declares the Variant option), `fairy` (Fairy-Stockfish's options) or `plain`.
# Its process ids, and every line that it reads, go to LOG. The Nth ANSWER is for a position that has
# N - 1 moves: a word for `bestmove`, with an optional `@SCORE` or `~REPLY` to ponder on, or one of the
# misdeeds below. With no answer left, it resigns.
set -f
dialect=$1 log=$2
shift 2
echo "pid $$" >>"$log"

# Leaves a helper behind, which holds the output pipe open.
start_helper() {
    sleep 600 &
    echo "pid $!" >>"$log"
}

count_moves() {
    moves=0
    case $* in *" moves "*)
        while [ "$1" != moves ]; do shift; done
        moves=$(($# - 1))
        ;;
    esac
}

answer() {
    [ "$moves" -lt $# ] || { echo "bestmove resign"; return; }
    shift "$moves"
    case $1 in
    crash) echo "out of cheese" >&2; exit 3 ;;
    crash-with-helper) start_helper; exit 3 ;;
    hang) start_helper; wait ;;
    chatter) while :; do echo "info string thinking"; sleep 0.05; done ;;
    flood) yes "info string flood" ;;
    endless-line) cat /dev/zero ;;
    binary) printf 'bestmove \377\033[2J\n' ;;
    slow:*) sleep 0.4; echo "bestmove ${1#*:}" ;;
    *~*) echo "bestmove ${1%~*} ponder ${1#*~}" ;;
    *@*) printf 'info depth 1 score cp %s\r\nbestmove %s\r\n' "${1#*@}" "${1%@*}" ;;
    *) echo "bestmove $1" ;;
    esac
}

while read -r line; do
    echo "$line" >>"$log"
    case $line in
    usi)
        echo "id name Mock"
        echo "option name Seed type spin default 0 min 0 max 1000000"
        echo "option name Style type string default calm"
        case $dialect in
        native) echo "option name Variant type string default standard" ;;
        fairy) printf 'option name %s type string default none\n' UCI_Variant VariantPath ;;
        esac
        echo usiok
        ;;
    *"Style value wrong") echo "info string error: no such style" ;;
    isready) echo readyok ;;
    position*)
        # shellcheck disable=SC2086 # The line is split into words on purpose.
        count_moves $line
        ;;
    "go ponder"*) ;;
    ponderhit) answer "$@" ;;
    stop) echo "bestmove discarded" ;;
    go*) answer "$@" ;;
    quit) exit ;;
    esac
done
