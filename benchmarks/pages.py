"""Time every page and API read that a chair can reach in the example, in one process, and print the slowest."""

import os
import re
import statistics
import tempfile
import time

import django

REQUESTS = 15
SHOWN = 8


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(EVIDENCEPACK_DATA=folder, DJANGO_SETTINGS_MODULE="evidencepack.settings")
        django.setup()
        timings = sorted(_time_the_example(), reverse=True)
    for milliseconds, queries, address in timings[:SHOWN]:
        print(f"{milliseconds:6.0f} ms {queries:4} queries  {address}")
    print(f"{len(timings)} addresses, median {statistics.median(each[0] for each in timings):.0f} ms")


def _time_the_example() -> list[tuple[float, int, str]]:
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from apps.accounts.actions import create_token
    from apps.api.urls import IN_A_PROCUREMENT
    from apps.example.story import build_example
    from apps.procurements.models import Participant, Role

    call_command("migrate", verbosity=0)
    build_example()
    chairs = list(Participant.objects.filter(role=Role.CHAIR))
    client = Client(headers={"Host": "localhost", "Authorization": f"Token {create_token(chairs[0].user)}"})
    client.force_login(chairs[0].user)
    reads = [route for route in IN_A_PROCUREMENT if "<" not in route]
    waiting = ["/", *(f"/api/procurements/{chair.procurement_id}/{route}" for chair in chairs for route in reads)]
    seen, timings = set(), []
    while waiting:
        address = waiting.pop()
        kind = re.sub(r"(?<=.{52})[0-9a-f-]{36}", "id", address)
        if kind in seen:
            continue
        seen.add(kind)
        with CaptureQueriesContext(connection) as queries:
            response = client.get(address)
        if response.status_code != 200 or response.streaming:
            continue
        count = len(queries)
        waiting += re.findall(r'href="(/procurements/[^"#?]*)"', response.text)
        spans = []
        for _ in range(REQUESTS):
            start = time.process_time()
            client.get(address)
            spans.append(time.process_time() - start)
        timings.append((1000 * statistics.median(spans), count, re.sub(r"(?<=[0-9a-f]{4})[0-9a-f-]{32}", "", address)))
    return timings


if __name__ == "__main__":
    main()
