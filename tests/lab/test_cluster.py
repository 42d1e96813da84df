"""Against a real Dask scheduler and two workers, all on loopback."""

import json
import socket
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest
from distributed import Client, KilledWorker

import bridgehead
from bridgehead.lab import simulation, workers
from bridgehead.lab.journal import Journal

GAMES = 10


@pytest.fixture
def dask(tmp_path):
    started = []

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", tmp_path / "scheduler.json"]
        started.append(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def address_in(file, scheduler):
    while not (file.exists() and file.read_text().rstrip().endswith("}")):
        assert scheduler.poll() is None
        time.sleep(0.1)
    return json.loads(file.read_text())["address"]


def test_a_cluster_that_loses_its_workers_one_by_one(dask, tmp_path, monkeypatch):
    scheduler = dask("scheduler", "--port", "0")
    victim, last = (dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2))
    plan = simulation.make_plan("barbarossa/campaign", {"axis": "idle", "allied": "idle"}, {})
    alone = simulation.simulate(plan, GAMES)
    address = address_in(tmp_path / "scheduler.json", scheduler)
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    spread = simulation.simulate(plan, GAMES, on_game=lambda _: victim.kill(), scheduler=address)
    assert victim.wait() != 0
    assert (spread.games, spread.faults) == (GAMES, {})
    assert vars(spread) | {"seconds": 0} == vars(alone) | {"seconds": 0}

    monkeypatch.setattr(workers, "DESERTED_SECONDS", 0.2)
    monkeypatch.setattr(workers, "PULSE", 0.1)
    journal, said = Journal(plan), []
    with pytest.raises(bridgehead.BridgeheadError, match=r"no workers for 0\.2 seconds.*again to resume"):
        simulation.simulate(
            plan, GAMES, on_game=lambda _: last.kill(), scheduler=address, journal=journal, on_way=said.append
        )
    assert said == ["The cluster has no workers. Waiting 1 s more for one"]
    assert 0 < len(list(journal.read())) < GAMES


def test_a_game_that_is_lost_with_its_worker_after_it_ends_is_not_waited_for():
    lost = Mock(**{"result.side_effect": TimeoutError})
    running, dask = {lost: 7}, Mock(KilledWorker=KilledWorker, **{"wait.return_value.done": [lost]})
    assert list(workers._collect(dask, running)) == []
    lost.result.assert_called_once_with(workers.CONNECT_SECONDS)
    assert running == {lost: 7}


def test_a_dashboards_address_is_refused_before_any_client_is_made(monkeypatch):
    monkeypatch.delattr("distributed.Client")
    with pytest.raises(bridgehead.BadOption, match="such as tcp://"):
        simulation.simulate(simulation.make_plan("barbarossa/campaign", {}, {}), 1, scheduler="http://127.0.0.1:8787")


def test_an_unreachable_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    plan = simulation.make_plan("barbarossa/campaign", {}, {})
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(bridgehead.BadOption, match=f"No Dask scheduler answers at '{address}'"):
            simulation.simulate(plan, 1, scheduler=address)
