"""A scheduled check, started by Celery beat and done by real workers."""

from tests.support.installation import running
from tests.support.model_server import ModelServer
from tests.support.monitoring import right_on
from tests.support.procurements import WORKLOAD, item_rows, json_lines_file


def test_beat_finds_that_the_winner_got_worse_behind_the_same_name(tmp_path):
    with running(tmp_path) as installation, ModelServer(right_on(261)) as server:
        chair, endpoint = installation.first_account(), {"url": server.url, "model": "adder-1"}
        api = chair.within(chair.post("procurements/", {"title": "Sums", "buyer": "Fictional Buyer"})["id"])
        api.put("plan/", {"workload": WORKLOAD})
        api.post("test-sets/", {"scoring": {"scorer": "number"}}, json_lines_file("items.jsonl", item_rows(300)))
        candidate = api.post("candidates/", {"name": "Adder", "model": "adder-1"})["id"]
        api.post("start-evaluation/")
        api.put(f"candidates/{candidate}/endpoint/", endpoint)
        api.post(f"candidates/{candidate}/runs/", {"discloses_test_set": True})
        api.wait_for("results/", "analysis")
        api.put("passages/verdict/", {"text": "It did well on our own questions."})
        api.post("decision/", {"award": candidate})

        server.script = right_on(231)
        api.put("monitoring/", endpoint | {"schedule": "weekly", "discloses_test_set": True})
        (alert,) = api.wait_for("monitoring/", "open_alerts")

        assert "Quality has dropped by 10.0 points, from 87% to 77%" in alert
        assert [check["is_scheduled"] for check in api.get("monitoring/")["checks"]] == [True]
        assert len(server.calls) == 600
        assert "Traceback" not in installation.log
