"""Faults at random under a hundred clients. It takes minutes, so it needs `--fault-seconds 120`."""

from scripts.cluster_processes import cluster_in
from scripts.try_faults import trial


async def test_no_move_is_lost_or_made_twice_and_every_game_ends(request, tmp_path):
    with cluster_in(tmp_path) as cluster:
        assert await trial(cluster, 100, request.config.getoption("--fault-seconds"), seed=1) == []
