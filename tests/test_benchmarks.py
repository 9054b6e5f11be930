# SPDX-License-Identifier: Apache-2.0

"""The benchmarks' own machinery. Nothing here installs a peer or asserts a speed."""

import json
import sys

import pytest

from benchmarks import __main__ as suite
from benchmarks.clients import survived
from benchmarks.generation import multiplied
from benchmarks.rows import Row, faster, table, within
from benchmarks.setting import EXECUTION
from benchmarks.timing import Contender, Sample, prints, race
from benchmarks.tools import Unmeasured


def python(folder, code, **options):
    return Contender("python", [sys.executable, "-c", code], folder, prints("done"), **options)


def timed(*walls):
    samples = [Sample(wall, 2 * wall, 50) for wall in walls]
    return Contender("a|b", [], None, print, samples=samples)


def test_a_childs_cost_counts_and_the_harnesses_does_not(tmp_path):
    child = "import time; held = b'x' * 2**27\nwhile time.process_time() < 0.2: pass"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    heavy, light = python(tmp_path, f"{parent}; print('done')"), python(tmp_path, "print('done')")
    _held = b"x" * 2**27
    race(1, heavy, light)
    assert heavy.median.cpu >= 0.19
    assert light.median.mib < 64 < 128 < heavy.median.mib


def test_runs_are_interleaved(tmp_path):
    order = []
    pair = [python(tmp_path, "print('done')", before=lambda n=n: order.append(n)) for n in "ab"]
    race(3, *pair)
    assert "".join(order) == "abbaab"


@pytest.mark.parametrize("code", ["print('idle')", "print('done'); exit(3)"])
def test_a_run_that_did_not_do_its_work_gives_no_figure(tmp_path, code):
    with pytest.raises(Unmeasured):
        race(1, python(tmp_path, code))
    peer = python(tmp_path, code, may_fail=True)
    race(1, peer)
    row = Row("work", timed(1), peer, faster(2))
    assert (peer.samples, row.met) == ([], None)
    assert "| fails |" in table([row])


def test_targets_are_judged_on_medians():
    ours, peer = timed(1, 1, 90), timed(2.5, 2.5, 0.1)
    assert Row("", ours, peer, faster(2)).met is True
    assert Row("", ours, peer, faster(2), holds=False).met is False
    assert Row("", peer, ours, within(2)).met is False
    assert table([Row("work", ours, peer, faster(3))]).splitlines()[2] == (
        r"| work | 1.00 s / 2.00 s / 50 MiB | a\|b | 2.50 s / 5.00 s / 50 MiB "
        "| 2.50x faster (CPU 2.50x faster) | 3x faster | **no** |  |"
    )


def test_only_a_failed_measurement_fails_the_run(tmp_path, monkeypatch, capsys):
    def slow(setting):
        yield Row("slow", timed(*[9] * setting.runs), timed(1), faster(2))

    def broken(setting):
        yield from slow(setting)
        raise Unmeasured("no compiler")

    monkeypatch.setitem(suite.BENCHMARKS, "slow", (slow, 5))
    monkeypatch.setitem(suite.BENCHMARKS, "broken", (broken, 5))
    raw = tmp_path / "raw.json"
    assert suite.main(["slow", "*-openai", "diff", "--runs=2", f"--json={raw}"]) == 0
    assert "skipped: needs the OpenAI spec" in capsys.readouterr().out
    [row] = json.loads(raw.read_text())["rows"]["slow"]
    assert (row["met"], len(row["ours"]["samples"])) == (False, 2)
    assert suite.main(["broken", f"--json={raw}"]) == 1
    printed = capsys.readouterr().out
    assert "| slow |" in printed and "**not measured**: no compiler" in printed


def test_copies_in_a_multiplied_spec_share_nothing(tmp_path):
    once = json.loads(EXECUTION.path.read_text())
    thrice = json.loads(multiplied(EXECUTION.path, 3, tmp_path).read_text())
    names = {call["operationId"] for item in thrice["paths"].values() for call in item.values()}
    schemas = thrice["components"]["schemas"]
    assert len(names) == 3 * EXECUTION.operations
    assert len(schemas) == 3 * len(once["components"]["schemas"])
    assert schemas["Copy2TIRunContext"]["properties"]["dag_run"]["$ref"].endswith("/Copy2DagRun")


def test_a_round_trip_may_respell_but_not_lose():
    sent = {"at": "2030-01-02T03:04:05.5Z", "end": None, "items": [{"n": 1}]}
    back = {"at": "2030-01-02T03:04:05.500+00:00", "items": [{"n": 1}], "default": False}
    assert survived(sent, back)
    for loss in ({"items": []}, {"items": [{}]}, {"at": "2030-01-02T03:04:05Z"}):
        assert not survived(sent, back | loss)
