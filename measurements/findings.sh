#!/usr/bin/env bash
# Plays the games of docs/findings.md, which take about 25 minutes on two cores.
# Usage: measurements/findings.sh FOLDER. The games go there, and a second run resumes the first.
set -euo pipefail
komagumi=${KOMAGUMI:-komagumi}
folder=${1:?name a folder for the games}
mkdir -p "$folder"

play() {
    "$komagumi" match --variant "$2" --games "$3" --option USI_Hash=2 --out "$folder/$1-$2.jsonl" "${@:4}" >/dev/null
}

# With equal limits, the two games of a pair would often be the same. Each player moves first equally often.
near_equals=(--player1 nodes=1000 --player2 nodes=1100)
for game in fuseki free-layout hidden free-layout-6x6; do
    play first $game 600 "${near_equals[@]}" --both setup.nodes=10000
done
# Here the engine has one favourite choice, so random moves must vary the games.
play first standard 1000 "${near_equals[@]}" --random-moves 4
play first knight-choice 1000 "${near_equals[@]}" --random-moves 4 --both 'formation=M*2i,M*8i'
play first masked-king 1000 "${near_equals[@]}" --random-moves 4 --both 'formation=K*5i'
play first replacement-king 1000 "${near_equals[@]}" --random-moves 4 --both formation=5i4i

# Self-play would favour the choices that the network likes, so it is handed random ones.
play random knight-choice 2000 --setup random --max-moves 5 --nodes 1
play random free-layout-6x6 8000 --setup random --max-moves 13 --nodes 1
"$komagumi" selfplay --variant masked-king,replacement-king,knight-choice,free-layout-6x6 --games 16000 --nodes 300 \
    --setups "$folder"/random-*.jsonl --out "$folder/choices.kgd"
