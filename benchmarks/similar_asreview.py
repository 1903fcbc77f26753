"""ASReview's side of similar.py, run by an interpreter that has ASReview. A task comes in on each line."""

import json
import sys
import time

import pandas as pd
from asreview import ActiveLearningCycle, Simulate
from asreview.models.models import get_ai_config


class Found:
    """Stops a simulation once enough relevant records are labelled."""

    def __init__(self, enough: int) -> None:
        self.enough = enough

    def stop(self, results: pd.DataFrame, _: object) -> bool:
        return results["label"].sum() >= self.enough


for line in sys.stdin:
    task = json.loads(line)
    records = pd.DataFrame(task["records"]).reindex(columns=["title", "abstract"])
    cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
    cycle.n_query = task["batch"]
    began = time.perf_counter(), time.process_time()
    labels = [int(record["included"]) for record in task["records"]]
    simulation = Simulate(records, labels, cycle, stopper=Found(task["enough"]), print_progress=False)
    simulation.label(task["priors"])
    simulation.review()
    order = [int(row) for row in simulation._results["record_id"]]
    spent = {"seconds": time.perf_counter() - began[0], "cpu": time.process_time() - began[1]}
    print(json.dumps({"order": order, **spent}), flush=True)
