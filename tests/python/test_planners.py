import functools
import signal

import numpy as np
import pytest

import sortie

CORNERS = np.array([[2, 2], [17, 2], [17, 9], [2, 9], [2, 16], [17, 16]], float)
WEAK = {"search_sensor": {"range": 4, "peak_accuracy": 0.9}, "vehicle.start": [2, 2]}


def fly(planner, scenario=WEAK, **options):
    study = {"mission": "search", "missions": 300, "scenario": scenario | {"policy.name": "own"}}
    return sortie.run(study, planners={"own": planner}, **options)


class Corners:
    """Flies to each corner in turn, as `waypoints` does."""

    flies_to_its_end = True
    reached = None

    def __call__(self, seen):
        if self.reached is None:
            self.reached = np.zeros(seen["busy"].shape, int)
        last = len(CORNERS) - 1
        self.reached += (seen["position"] == CORNERS[np.minimum(self.reached, last)]).all(axis=2)
        return {"target": CORNERS[np.minimum(self.reached, last)], "rest": self.reached > last}


def stay(seen):
    return seen["position"]


@pytest.mark.parametrize("speed", [None, 1])
@pytest.mark.parametrize("fine", [{}, {"decision.done_entropy": 1e-12}])
def test_an_imitation_of_a_route_has_its_metrics_mission_for_mission(speed, fine):
    results = sortie.run(
        {
            "mission": "search",
            "missions": 600,
            "scenario": WEAK | fine | {"vehicle": {"max_speed": speed, "max_steps": 5000}},
            "variants": {
                "built-in": {"policy.name": "waypoints", "policy.waypoints": CORNERS},
                "own": {"policy.name": "own"},
            },
        },
        planners={"own": Corners},
        records=True,
    )
    built_in, own = results.records.reshape(2, -1)
    assert built_in["classify_steps"].any() == (speed == 1)
    for name in results.records.dtype.names[1:]:
        np.testing.assert_array_equal(own[name], built_in[name], name)
    assert sortie.replay(results, 7, case="own").metrics == sortie.replay(results, 7).metrics


def test_a_planner_sees_the_beliefs_in_metres_and_nothing_of_the_truth():
    prior = np.full((5, 9), 0.01)
    prior[0, 8] = 0.4  # The north-east corner.
    first = {}

    def watch(seen):
        if not first:
            first.update({name: np.array(each) for name, each in seen.items()})
        return seen["position"]

    world = {"prior": {"file": prior, "row0": "north"}, "cell_size": 10}
    vehicle = {"start": [0, 0], "max_steps": 3, "step_seconds": 4, "count": 2, "max_speed": 5}
    sensor = {"range": 25, "peak_accuracy": 0.9}
    fly(
        watch,
        {"world": world, "search_sensor": sensor, "decision.classify": False, "vehicle": vehicle},
    )
    assert first.keys() == {
        "belief",
        "position",
        "time",
        "step",
        "mission",
        "done",
        "busy",
        "x",
        "y",
    }
    assert first["belief"].shape[1:] == (5, 9)
    assert first["position"].shape[1:] == (2, 2)
    np.testing.assert_allclose(first["belief"][:, -1, -1], 0.4, rtol=2e-3)
    np.testing.assert_allclose(np.diff(first["x"]), 10)
    assert (first["time"] == 4).all()


def test_a_planner_may_choose_when_to_classify():
    class Classifier:
        classifies = True

        def __call__(self, seen):
            assert seen["class_belief"].shape == seen["belief"].shape
            return {"target": seen["position"], "classify": seen["step"][:, None] % 2 == 1}

    records = fly(Classifier, WEAK | {"vehicle.max_steps": 10}, records=True).records
    assert set(records["classify_steps"]) == set(records["search_steps"]) == {5}


@pytest.mark.parametrize(
    ("wrong", "error", "message"),
    [
        (lambda seen: 1 / 0, ZeroDivisionError, "division"),
        (lambda seen: seen["position"] * np.nan, ValueError, "planner own gave the target .nan"),
        (lambda seen: seen["position"][:, 0], ValueError, r"\(missions, vehicles, 2\)"),
        (lambda seen: None, ValueError, "gave None"),
        (lambda seen: signal.raise_signal(signal.SIGINT), KeyboardInterrupt, None),
    ],
)
def test_a_planner_that_fails_keeps_the_finished_missions(wrong, error, message):
    faults = [wrong]

    def planner(seen):
        return faults[0](seen) if faults and seen["mission"][0] >= 500 else seen["position"]

    scenario = WEAK | {"vehicle.max_steps": 20}
    with pytest.raises(error, match=message):
        fly(planner, scenario, missions=20_000, out="out", threads=1)
    kept = sortie.Results("out")
    assert not kept.finished
    assert kept.summary["cases"][0]["missions"] >= 256
    faults.clear()
    resumed = fly(planner, scenario, missions=20_000, out="out")
    assert resumed.summary == fly(planner, scenario, missions=20_000).summary


def test_only_the_planner_that_flew_carries_on(shell):
    def drift(seen, by):
        return seen["position"] + by

    scenario = WEAK | {"vehicle.max_steps": 5}
    fly(functools.partial(drift, by=1), scenario, out="out")
    fly(functools.partial(drift, by=1), scenario, out="out", missions=400)
    for other in (functools.partial(drift, by=2), stay):
        with pytest.raises(ValueError, match=r"planners\.own\."):
            fly(other, scenario, out="out", missions=500)
    shell("sortie report out")
    assert "give it from Python" in shell("! sortie replay out --mission 0 2>&1")


def test_an_area_planner_gets_the_prior_and_the_budget():
    def through_the_peak(prior, budget):
        y = (prior["chance"] * prior["y"]).sum()
        return [[-budget["distance"] / 2, y], [budget["distance"], y]]

    study = {
        "mission": "area-search",
        "missions": 100_000,
        "scenario": {
            "objects.prior": {"centre": [0, 700], "sigma": 100},
            "sensor.sweep_width": 200,
            "vehicle": {"speed": 10, "max_seconds": 200},
            "policy.name": "own",
        },
    }
    metrics = sortie.run(study, planners={"own": through_the_peak}).summary["cases"][0]["metrics"]
    assert metrics["distance"]["mean"] == pytest.approx(2000)
    assert metrics["success"]["mean"] == pytest.approx(0.6827, abs=4 * metrics["success"]["se"])
    with pytest.raises(ValueError, match=r"returned 1 routes, and vehicle\.count is 2"):
        sortie.run(study, set={"vehicle.count": 2}, planners={"own": through_the_peak})


def test_the_other_commands():
    study = sortie.studies()["paper-cell"] | {"missions": 1000}
    whole = sortie.run(study)
    merged = sortie.merge([sortie.run(study, shard=f"{i}/2") for i in (0, 1)], "merged")
    assert merged.summary == whole.summary
    assert str(merged).startswith(study["question"] + "\nThe risk")
    assert sortie.report(whole, merged, out="both.html").stat().st_size > 0


def test_a_replay_refuses_a_planner_that_has_changed():
    stride = np.ones(2)

    class Base:
        @property
        def by(self):
            return stride

    class Drifter(Base):
        def __call__(self, seen):
            return seen["position"] + self.by

    results = fly(Drifter, WEAK | {"vehicle.max_steps": 5}, records=True)
    assert sortie.replay(results, 3).metrics["distance"] == results.records["distance"][3]
    stride[:] = -1
    with pytest.raises(ValueError, match="own"):
        sortie.replay(results, 3)
