import json

import pandas
import pytest

from tests.study.support import read_rows, refusal, succeeds


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_first_hundred_seeds():
    printed = succeeds(
        "compare --seeds 1..100 --time-limit 0 --jobs 1 --summary s.csv --out x.csv"
    ).stdout
    summary, rows = pandas.read_csv("s.csv"), pandas.read_csv("x.csv")
    assert summary[["draw", "winnable", "unknown"]].values.tolist() == [[1, 95, 0], [3, 88, 0]]
    paired = summary.loc[1, ["won_both", "won_only_versus", "won_only_this", "won_neither"]]
    assert paired.tolist() == [88, 7, 0, 5]
    assert rows[["index", "draw"]].values.tolist()[:3] == [[1, 1], [1, 3], [2, 1]]
    assert "-7.0 percentage points (95% interval -12.5 to -1.3)" in printed
    assert "ceilings" in printed


def test_vegas_gives_each_draw_count_its_own_passes():
    succeeds("compare --seeds 1 --scoring vegas --jobs 1 --out x.csv")
    rows = [(row["draw"], row["passes"], row["score"]) for row in read_rows("x.csv")]
    assert rows == [("1", "1", "13"), ("3", "3", "23")]


def test_later_draw_counts_are_compared_with_the_first():
    fields = json.loads(succeeds("compare --seeds 1..3 --draws 7,1..2 --jobs 1 --json").stdout)
    pairs = [(each["draw"], each["versus_draw"]) for each in fields["draws"]]
    assert pairs == [(7, None), (1, 7), (2, 7)]


@pytest.mark.parametrize("draws", ["3", "1,1", "0,3", "1,8", "3..1", "1,", "one,three", "1..2..3"])
def test_bad_draw_counts(draws):
    assert "--draws" in refusal(f"compare --seeds 1 --draws {draws}")
