"""A two-worker Dask cluster on loopback."""

import os
import random
import signal

from distributed import Client, LocalCluster

import purelinreg as p

FORMULA = "y ~ poly(x, 4) + g"


def test_a_cluster_gives_the_bits_of_one_process_even_if_a_worker_dies(tmp_path):
    source, paths = random.Random(1), [tmp_path / f"{i}.csv" for i in range(3)]
    for path in paths:
        rows = (
            f"{source.random()},{source.choice('abc')},{source.random()}\n" for _ in range(120_000)
        )
        path.write_text("x,g,y\n" + "".join(rows))
    expected = p.fit_files(FORMULA, paths).to_dict()

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        assert p.fit_files(FORMULA, paths, client.get_executor()).to_dict() == expected

        victim, killed_at = min(client.run(os.getpid).values()), []

        def kill_once(rows):
            if not killed_at:
                killed_at.append(rows)
                os.kill(victim, signal.SIGKILL)

        survived = p.fit_files(FORMULA, paths, client.get_executor(), progress=kill_once)
        assert killed_at[0] < survived.n_observations
        assert survived.to_dict() == expected
        assert victim not in client.run(os.getpid).values()
