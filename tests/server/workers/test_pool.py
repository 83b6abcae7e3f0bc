import asyncio
import os
import sys
import time

import psutil
import pytest

from spieltisch import BadOption, game_names
from spieltisch.server.workers.errors import JobFailed, JobTimedOut
from spieltisch.server.workers.pool import RERUNS, WorkerPool
from tests.server.support import jobs
from tests.server.support.client import WAIT_SECONDS, eventually


def with_pool(test, **settings):
    async def run():
        pool = WorkerPool("test", **settings)
        try:
            await test(pool)
        finally:
            await pool.close()

    asyncio.run(run())


def pid_of(pool):
    return pool.run(os.getpid, seconds=WAIT_SECONDS)


def test_a_job_reports_progress_knows_registered_games_and_may_refuse_without_losing_its_process():
    async def test(pool):
        first, steps = await pid_of(pool), []
        result = await pool.run(
            jobs.count_to, 2, seconds=WAIT_SECONDS, progress=lambda *step: steps.append(step)
        )
        assert (result, steps) == ("counted", [(1, 2), (2, 2)])
        assert "relay" in await pool.run(game_names, seconds=WAIT_SECONDS)
        with pytest.raises(BadOption, match="Not like that"):
            await pool.run(jobs.refuse, seconds=WAIT_SECONDS)
        assert await pid_of(pool) == first != os.getpid()

    with_pool(test)


@pytest.mark.parametrize(
    ("call", "seconds", "error", "cause"),
    [
        ((jobs.crash,), WAIT_SECONDS, JobFailed, "RuntimeError: A bug"),
        ((os._exit, 1), WAIT_SECONDS, JobFailed, "its process ended"),
        ((time.sleep, 600), 0.05, JobTimedOut, "no answer in 0.05 seconds"),
    ],
)
def test_a_failing_job_costs_its_process_and_the_next_job_gets_a_new_one(call, seconds, error, cause):
    async def test(pool):
        first = await pid_of(pool)
        with pytest.raises(error, match=cause):
            await pool.run(*call, seconds=seconds)
        assert not psutil.pid_exists(first)
        assert await pid_of(pool) != first

    with_pool(test)


def test_a_worker_that_was_killed_while_idle_is_replaced():
    async def test(pool):
        process = await pool.with_worker(lambda worker: worker.process)
        process.kill()
        process.join()
        assert await pid_of(pool) != process.pid

    with_pool(test)


def test_processes_start_only_when_needed_and_end_when_idle():
    async def test(pool):
        before = set(psutil.Process().children())
        pid = await pid_of(pool)
        started = set(psutil.Process().children()) - before
        assert [each.pid for each in started if "spawn_main" in " ".join(each.cmdline())] == [pid]
        await asyncio.to_thread(eventually, lambda: not psutil.pid_exists(pid))

    with_pool(test, size=3, idle_seconds=0.01)


def test_a_cancelled_job_never_runs_and_closing_ends_a_running_one(tmp_path):
    async def test(pool):
        pid = await pid_of(pool)
        running, waiting = (
            asyncio.create_task(pool.run(jobs.touch_and_hang, tmp_path / name, seconds=600))
            for name in ("running", "waiting")
        )
        await asyncio.to_thread(eventually, (tmp_path / "running").exists)
        waiting.cancel()
        await pool.close()
        with pytest.raises(JobFailed, match="its process ended"):
            await running
        assert not psutil.pid_exists(pid)
        assert not (tmp_path / "waiting").exists()

    with_pool(test)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
def test_a_job_that_stops_its_own_process_does_not_run_again_for_ever(tmp_path):
    async def test(pool):
        with pytest.raises(JobFailed, match="told to stop"):
            await pool.run(jobs.stop_own_process, tmp_path / "runs", seconds=WAIT_SECONDS)

    with_pool(test)
    assert len((tmp_path / "runs").read_text()) == 1 + RERUNS


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_a_job_fails_beyond_its_memory():
    async def test(pool):
        assert await pool.run(jobs.take_memory, 10**7, seconds=WAIT_SECONDS) == 10**7
        with pytest.raises(JobFailed, match="MemoryError"):
            await pool.run(jobs.take_memory, 10**8, seconds=WAIT_SECONDS)

    with_pool(test, most_bytes=5 * 10**7)
