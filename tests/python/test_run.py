import errno
import gc
import html
import json
import os
import pickle
import resource
import signal
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sortie

SWEEP = {
    "name": "</iframe>",
    "mission": "search",
    "missions": 50,
    "scenario": {"vehicle.max_steps": 30},
    "sweep": {"search_sensor.range": np.array([3, 5])},
}
ENDLESS = {"mission": "cell", "missions": 1e12}


def test_it_gives_the_same_files_as_the_command(shell):
    shell("sortie run paper-search --missions 300 --seed 5 --set vehicle.start=[1,2] --out command")
    results = sortie.run("paper-search", missions=3e2, seed=5, set={"vehicle.start": (1, 2)})
    for name in ("summary.json", "summary.csv", "curves.csv"):
        assert (results.folder / name).read_bytes() == Path("command", name).read_bytes()
    assert results.finished
    assert shell("sortie --version") == f"sortie {sortie.__version__}\n"


@pytest.mark.parametrize(
    "study",
    [
        SWEEP,
        {"mission": "minefield", "missions": 9, "scenario": {"survey.detection_probability": 0.2}},
    ],
)
@pytest.mark.parametrize(
    ("table", "file"), [("table", "summary"), ("curves", "curves"), ("records", "missions")]
)
def test_tables_go_into_pandas_as_their_files_do(study, table, file):
    results = sortie.run(study, records=True)
    ours = pd.DataFrame(getattr(results, table))
    pd.testing.assert_frame_equal(
        ours, pd.read_csv(results.folder / f"{file}.csv"), check_dtype=False, check_exact=True
    )
    assert ours["case"].dtype == np.int64


def test_comparisons_are_the_paired_differences_of_the_records():
    results = sortie.run(SWEEP, records=True)
    misses = results.records["misses"].reshape(2, -1)
    (row,) = results.comparisons[results.comparisons["metric"] == "misses"]
    assert row["difference"] == pytest.approx(np.mean(misses[1] - misses[0]))
    assert row["low"] < row["difference"] < row["high"]


def test_tables_may_be_empty():
    results = sortie.run({"mission": "cell", "missions": 1})
    assert len(results.comparisons) == len(results.curves) == 0
    assert np.isnan(results.table["se"]).all()
    with pytest.raises(ValueError, match="run the study with records"):
        _ = results.records


def test_an_array_stands_for_a_raster_file():
    prior = np.linspace(0, 0.3, 12 * 9).reshape(12, 9)
    np.save("prior.npy", prior)

    def table(file):
        world = {"world.cell_size": 1, "world.prior.row0": "south"}
        in_study = sortie.run(
            {"mission": "search", "missions": 40, "scenario": world | {"world.prior.file": file}}
        )
        in_set = sortie.run(
            {"mission": "search", "missions": 40}, set=world | {"world.prior.file": file}
        )
        assert in_study.summary["cases"] == in_set.summary["cases"]
        return in_study.summary["cases"]

    assert table(prior) == table(Path("prior.npy")) != table(prior[::-1])


@pytest.mark.parametrize(
    ("study", "options", "message"),
    [
        ("paper-serach", {}, "paper-search"),
        ({"mission": "cell", "scenario": {"acuracy": 1}}, {}, "did you mean accuracy"),
        ("paper-cell", {"set": {"accuracy": 7}}, "accuracy is 7; give"),
        ("paper-cell", {"missions": 0}, "missions is 0; give"),
        ("paper-cell", {"missions": -1.5}, "missions is -1.5; give"),
        ("paper-cell", {"threads": 0}, "threads is 0; give"),
        ("paper-cell", {"backend": "gpu"}, "give auto, cpu or cuda"),
        ("paper-cell", {"isa": "neon"}, "neon"),
        ("paper-cell", {"max_seconds": 0}, "above 0"),
    ],
)
def test_bad_input_is_a_value_error(study, options, message):
    with pytest.raises(ValueError, match=message):
        sortie.run(study, **options)


def test_earlier_results_are_not_lost():
    sortie.run("paper-cell", missions=10, out="kept")
    with pytest.raises(ValueError, match="seed is 1, not 2"):
        sortie.run("paper-cell", missions=10, seed=2, out="kept")
    assert sortie.Results("kept").summary["study"]["seed"] == 1


def test_a_damaged_record_is_named():
    results = sortie.run("paper-cell", missions=10, records=True)
    path = results.folder / "missions.csv"
    path.write_text(path.read_text()[:-3])
    with pytest.raises(ValueError, match="line 11 is damaged"):
        _ = results.records


def test_a_file_that_cannot_be_written_is_an_os_error():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(OSError) as raised:
            sortie.run("paper-cell", missions=10)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert raised.value.errno == errno.EFBIG


def test_other_threads_run_and_ctrl_c_saves_the_work():
    def press_ctrl_c_once_it_has_saved():
        while not Path("out/checkpoint.bin").exists():
            threading.Event().wait(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=press_ctrl_c_once_it_has_saved, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        sortie.run(ENDLESS, out="out", max_seconds=60)
    flown = sortie.Results("out").summary["cases"][0]["missions"]
    assert json.loads(Path("out/run.json").read_text())["seconds"] < 60

    seen = []
    results = sortie.run(
        ENDLESS, out="out", max_seconds=0.2, progress=lambda *counts: seen.append(counts)
    )
    assert not results.finished
    assert results.summary["cases"][0]["missions"] > flown > 0
    assert seen[-1][1] < 1e12


def test_temporary_results_last_as_long_as_their_object():
    results = sortie.run("paper-cell", missions=10, records=True)
    folder, records, copy = results.folder, results.records, results.save("copy")
    del results
    gc.collect()
    assert not folder.exists()
    assert records.tobytes() == sortie.Results(copy).records.tobytes()


def test_a_notebook_shows_the_whole_report():
    results = sortie.run(SWEEP)
    frame = results._repr_html_()
    assert frame.count("<") == 2
    assert html.unescape(frame.split('"')[1]) == results.report.read_text()


def test_results_never_show_those_of_a_later_run():
    first = sortie.run("paper-cell", missions=10, out="out")
    second = sortie.run("paper-cell", missions=10, seed=2, out="out", overwrite=True)
    with pytest.raises(RuntimeError, match="written again"):
        _ = first.table
    assert pickle.loads(pickle.dumps(second)).summary["study"]["seed"] == 2
    with pytest.raises(TypeError, match="give out="):
        pickle.dumps(sortie.run("paper-cell", missions=10))
