"""Run by `python3 -m unittest discover measurements`, with the program in KOMAGUMI or on the PATH."""

import json
import math
import random
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from formation import Formation, made_by_player1
from games import KOMAGUMI, ask, zone_of
from habits import favourite, swings
from judge import Appraiser
from kings import sample
from levels import gifts
from picture import draw
from regression import FIRST_MOVE, Sample, fit
from selfplay_data import read

CASTLE = Formation(zone_of("hidden"), ".SGN.BL.RKSGN..L..")


class Measurements(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def komagumi(self, arguments: str) -> None:
        subprocess.run([KOMAGUMI, *arguments.split()], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def test_the_fit_finds_known_worths(self) -> None:
        generator, truth = random.Random(1), {"a": 0.0, "b": 0.5, "c": -1.0}
        samples = []
        for _ in range(5000):
            first, second = generator.choices(list(truth), k=2)
            chance = 1 / (1 + math.exp(-0.2 - truth[first] + truth[second]))
            samples.append(Sample([first], [second], generator.random() < chance))
        found = fit(samples, zero="a")
        for name, expected in [(FIRST_MOVE, 0.2), ("b", 0.5), ("c", -1.0)]:
            self.assertAlmostEqual(found[name].value, expected, delta=0.15)
            self.assertTrue(0.02 < found[name].error < 0.07)

    def test_records_and_training_data_give_back_the_formation_that_was_played(self) -> None:
        flags = "--variant hidden --first-mover both --games 4 --nodes 1 --max-moves 23"
        self.komagumi(f"match {flags} --player1 formation={CASTLE} --player2 setup=standard --out games.jsonl")
        self.assertEqual(list(made_by_player1(self.folder / "games.jsonl", "hidden")), [CASTLE] * 4)

        self.komagumi("selfplay --variant hidden --games 8 --nodes 1 --setups games.jsonl --out games.kgd")
        games = list(read(self.folder / "games.kgd"))
        self.assertEqual(len(games), 8)
        for game in games:
            layouts = [{choice.kind + choice.square for choice in choices} for choices in game.choices()]
            self.assertEqual(sum({"K9i", "R1h", "L3i"} <= layout for layout in layouts), 1)

    def test_the_appraiser_scores_for_the_formation_whoever_moves(self) -> None:
        without_rook = Formation(CASTLE.zone, CASTLE.cells.replace("R", "."))
        with Appraiser("hidden") as appraiser:
            self.assertGreater(appraiser.expected_score(CASTLE, [without_rook] * 2, nodes=100), 0.6)

    def test_a_bishop_for_a_pawn_is_a_gift_and_an_exchange_is_not(self) -> None:
        for last_moves, is_gift in [("8c8d 8h3c+", True), ("3c3d 8h2b+", False)]:
            analysis = ask("analyse", f"startpos moves 7g7f {last_moves}", "--all-moves", "--nodes=2000", "--json")
            self.assertEqual(list(gifts(json.loads(analysis))), [False, False, is_gift])

    def test_a_formation_and_its_mirror_image_count_as_one(self) -> None:
        other = Formation(CASTLE.zone, CASTLE.cells[::-1])
        self.assertEqual(favourite([other, CASTLE, CASTLE.mirrored()]), (CASTLE, 2))

    def test_swings_are_those_of_player_1_from_the_tenth_placement_to_the_last(self) -> None:
        moves = ["G*5i", "G*5a"] * 11 + ["7g7f"]
        game = {"variant": "free-layout", "moves": moves, "scores": [number**2 for number in range(1, 24)]}
        self.assertEqual(swings(game | {"match": {"player1": "black"}}), [48, 56, 64, 72, 80])
        self.assertEqual(swings(game | {"match": {"player1": "white"}}), [44, 52, 60, 68, 76, 84])

    def test_each_king_is_placed_from_its_own_seat(self) -> None:
        found = sample({"moves": ["K*8f", "K*3a"], "winner": "white"})
        self.assertEqual(found, Sample(["rank 4", "file from the edge"], ["rank 1", *["file from the edge"] * 2], 0))

    def test_a_picture_has_every_piece(self) -> None:
        texts = [element.text or "" for element in ElementTree.fromstring(draw(CASTLE))]
        self.assertEqual("".join(text for text in texts if not text.isascii()), "歩" * 9 + "銀金桂角香飛玉銀金桂香")
