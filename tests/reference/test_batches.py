import pandas

from tests.study.support import read_rows, succeeds


def test_the_first_thousand_seeds(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    succeeds("compare --seeds 1..1000 --time-limit 0 --summary s.csv --out x.csv")
    summary = pandas.read_csv("s.csv")
    assert summary[["draw", "winnable", "unknown"]].values.tolist() == [[1, 915, 0], [3, 826, 0]]
    expected = [
        (row["seed"], row[f"verdict_draw{draw}"])
        for row in read_rows(shared / "reference" / "native.csv")
        for draw in (1, 3)
    ]
    assert [(row["seed"], row["verdict"]) for row in read_rows("x.csv")] == expected
