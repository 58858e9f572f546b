#!/usr/bin/env bash
# Plays the matches of docs/strength.md, which take about 25 minutes on two idle cores.
# Usage: measurements/strength.sh FOLDER RELEASE YANEURAOU. The games go to the folder, and a second run
# resumes the first. The other two are the programs of release 0.1.0 and of YaneuraOu with its K-P network.
set -euo pipefail
komagumi=${KOMAGUMI:-komagumi}
folder=${1:?name a folder for the games}
release=${2:?name the program of release 0.1.0}
yaneuraou=(--player2 "engine=${3:?name YaneuraOu}" option.Threads=1 option.USI_OwnBook=false option.BookFile=no_book
    option.NetworkDelay=0 option.NetworkDelay2=0)
mkdir -p "$folder"

play() {
    printf '\n== %s\n' "$1"
    "$komagumi" match --concurrency 2 --adjudicate 1500,3 --out "$folder/$1.jsonl" "${@:2}"
}

by_nodes=(--nodes 10000 --option USI_Hash=16 --seed 3)
by_time=(--movetime 100 --option USI_Hash=64 --seed 4)
fuseki=(--variant fuseki --first-mover both --games 30)
play yaneuraou-time "${yaneuraou[@]}" "${by_time[@]}" --random-moves 4 --games 120
play yaneuraou-castles "${yaneuraou[@]}" "formations=$(dirname "$0")/castles.txt" "${by_time[@]}" "${fuseki[@]}"
play yaneuraou-set-up "${yaneuraou[@]}" "setup.engine=$release" "${by_time[@]}" "${fuseki[@]}"
play yaneuraou-nodes "${yaneuraou[@]}" "${by_nodes[@]}" --random-moves 4 --games 100
play release --player2 "engine=$release" "${by_nodes[@]}" --random-moves 4 --games 160
# Random moves would be the set-up's first, and so choose the royal pieces.
play release-variants --player1 option.OpeningVariety=40 --player2 "engine=$release" "${by_nodes[@]}" \
    --games 112 --both setup.nodes=10000 \
    --variant fuseki,free-layout,free-layout-6x6,knight-choice,hidden,masked-king,replacement-king
