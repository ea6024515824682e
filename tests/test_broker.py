"""The file broker, through the messaging library that Celery uses."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from kombu import Connection


@contextmanager
def queue(folder, name="scoring"):
    options = {"folder": str(folder), "polling_interval": 0.01}
    with (
        Connection("filesystem://", transport="evidencepack.broker:Transport", transport_options=options) as connection,
        connection.SimpleQueue(name, no_ack=True) as opened,
    ):
        yield opened


def drain(opened):
    payloads = []
    with suppress(opened.Empty):
        while True:
            payloads.append(opened.get_nowait().payload)
    return payloads


def test_messages_outlive_their_sender_and_arrive_in_order_on_their_own_queue(tmp_path):
    with queue(tmp_path) as scoring, queue(tmp_path, "packs") as packs:
        for number in range(20):
            scoring.put(number)
        packs.put("façade ✓")
    with queue(tmp_path) as scoring, queue(tmp_path, "packs") as packs:
        assert scoring.qsize() == 20
        assert drain(scoring) == list(range(20))
        assert drain(packs) == ["façade ✓"]


def test_with_many_writers_and_readers_each_message_arrives_once_and_whole(tmp_path):
    batches = [[f"{writer}-{number}-{'x' * 20_000}" for number in range(60)] for writer in range(4)]
    all_written = threading.Event()

    def write(batch):
        with queue(tmp_path) as opened:
            for message in batch:
                opened.put(message)

    def read():
        received = []
        with queue(tmp_path) as opened:
            while not all_written.is_set():
                received += drain(opened)
            return received + drain(opened)

    with ThreadPoolExecutor(8) as pool:
        readers = [pool.submit(read) for _ in range(4)]
        try:
            list(pool.map(write, batches))
        finally:
            all_written.set()

    received = [message for reader in readers for message in reader.result()]
    assert sorted(received) == sorted(message for batch in batches for message in batch)
    assert list((tmp_path / "scoring").iterdir()) == []


def test_what_a_power_cut_leaves_behind_does_not_block_the_queue(tmp_path):
    with queue(tmp_path) as opened:
        opened.put("whole")
        (tmp_path / "scoring" / "0-emptied.message").write_text("")
        (tmp_path / "scoring" / "0-unfinished.draft").write_text('{"body": "ha')
        assert drain(opened) == ["whole"]
        assert opened.qsize() == 0


def test_purging_empties_the_queue(tmp_path):
    with queue(tmp_path) as opened:
        opened.put("unwanted")
        assert opened.clear() == 1
        assert drain(opened) == []
