"""Where pure functions run: in this process, in processes on this machine, or on a Dask cluster."""

from askback.problems.executors.base import Executor, InProcess, Job
from askback.problems.executors.cluster import Cluster, Scheduler, cluster_at
from askback.problems.executors.processes import Processes

__all__ = ["Cluster", "Executor", "InProcess", "Job", "Processes", "Scheduler", "cluster_at"]
