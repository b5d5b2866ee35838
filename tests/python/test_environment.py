import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import sortie

STUDY = {
    "mission": "search",
    "scenario": {
        "search_sensor": {"range": 4, "peak_accuracy": 0.9},
        "vehicle": {"max_speed": 2, "max_steps": 30},
    },
}


def eastwards(seen):
    return seen["position"] + (2, 0.5)


@pytest.mark.parametrize("classifies", [False, True])
@pytest.mark.filterwarnings("ignore:.*(normalized space|having a spec)")
def test_gymnasiums_checks_pass(classifies):
    check_env(sortie.Env(STUDY, classifies=classifies, set={"vehicle.count": 2}))

    vector = sortie.VectorEnv(STUDY, 8, classifies=classifies)
    wrapped = DictInfoToList(RecordEpisodeStatistics(vector))
    seen, _ = wrapped.reset(seed=1)
    wrapped.action_space.seed(1)
    episodes = 0
    for _ in range(70):
        assert seen in wrapped.observation_space
        seen, *_, infos = wrapped.step(wrapped.action_space.sample())
        episodes += sum("episode" in info for info in infos)
    assert episodes >= 16


def test_episodes_are_a_studys_missions_and_rewards_add_up():
    records = sortie.run(
        STUDY,
        missions=48,
        seed=5,
        set={"policy.name": "own"},
        planners={"own": eastwards},
        records=True,
    ).records
    environment = sortie.VectorEnv(STUDY, 16, reward={"distance": -1, "misses": -100})
    seen, _ = environment.reset(seed=5)
    returns, ended = np.zeros(1000), {}
    while not set(range(48)) <= ended.keys():
        seen, rewards, terminated, truncated, info = environment.step(eastwards(seen))
        returns[info["mission"]] += rewards
        for row in np.flatnonzero(terminated | truncated):
            ended[info["mission"][row]] = info["metrics"][row]
    for column, name in enumerate(environment.metric_names):
        np.testing.assert_array_equal([ended[each][column] for each in range(48)], records[name])
    np.testing.assert_allclose(
        returns[:48], -records["distance"] - 100 * records["misses"], rtol=1e-5
    )


def test_information_is_the_fall_in_entropy():
    def entropy(belief):
        belief = belief.astype(float).clip(1e-12, 1 - 1e-12)
        return -(belief * np.log(belief) + (1 - belief) * np.log1p(-belief)).sum(axis=(1, 2))

    environment = sortie.VectorEnv(STUDY, 4, set={"decision.classify": False})
    before, _ = environment.reset(seed=2)
    after, rewards, *_ = environment.step(eastwards(before))
    np.testing.assert_allclose(
        rewards, entropy(before["belief"]) - entropy(after["belief"]), atol=0.02
    )


@pytest.mark.parametrize(
    ("study", "options", "message"),
    [
        ("policies", {}, "variants"),
        ("drifting-raft", {}, "variants"),
        (STUDY, {"reward": "glory"}, "reward has glory"),
        (STUDY, {"num_envs": 0}, "num_envs is 0"),
    ],
)
def test_bad_options_are_named(study, options, message):
    with pytest.raises(ValueError, match=message):
        sortie.VectorEnv(study, **options)


def test_the_next_world_does_not_depend_on_the_steps_taken():
    environment = sortie.Env(STUDY)
    environment.reset(seed=1)
    for mission, steps in enumerate((3, 10), 1):
        for _ in range(steps):
            environment.step(environment.action_space.sample())
        assert environment.reset()[1]["mission"] == mission
