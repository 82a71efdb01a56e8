"""A real, throw-away Slurm cluster of one node, listening on loopback only."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from batch_builders import start, until
from support import run

needs_slurm = pytest.mark.skipif(
    os.geteuid() != 0 or not all(map(shutil.which, ["slurmctld", "slurmd", "sbatch", "munged"])),
    reason="needs root, and Debian's slurm-wlm and munge",
)


def _free_ports(count):
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


def _configuration(home, host):
    controller_port, node_port = _free_ports(2)
    settings = {
        "ClusterName": "scislides",
        "SlurmUser": "root",
        "SlurmctldHost": f"{host}(127.0.0.1)",
        "SlurmctldPort": controller_port,
        "SlurmdPort": node_port,
        "CommunicationParameters": "NoInAddrAny,NoCtldInAddrAny",
        "AuthInfo": f"socket={home}/auth",
        "StateSaveLocation": home,
        "SlurmdSpoolDir": home,
        "SlurmctldPidFile": home / "controller.pid",
        "SlurmdPidFile": home / "node.pid",
        "SlurmdParameters": "config_overrides",  # believe the node's line, whatever the machine has
        "ProctrackType": "proctrack/linuxproc",  # containers have no cgroups to give
        "SchedulerParameters": "batch_sched_delay=0,sched_interval=1",
        "SelectType": "select/cons_tres",
        "NodeName": f"{host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=32000",
        "PartitionName": "all Nodes=ALL Default=YES",
    }
    return "".join(f"{name}={value}\n" for name, value in settings.items())


@contextmanager
def slurm_cluster():
    """Yields the environment that points Slurm's commands at the cluster."""
    host = socket.gethostname().partition(".")[0]
    if not socket.gethostbyname(host).startswith("127."):
        pytest.skip("Slurm listens on the host's own address, which is not a loopback one here")
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        home.chmod(0o755)  # munged insists
        (home / "slurm.conf").write_text(_configuration(home, host))
        (home / "key").touch(mode=0o600)
        (home / "key").write_bytes(os.urandom(128))

        def daemon(*command):
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            stack.callback(stack.enter_context(start(*command, **quiet)).terminate)

        files = {"key-file": "key", "socket": "auth", "pid-file": "auth.pid", "seed-file": "seed"}
        daemon("munged", "--foreground", *(f"--{flag}={home / name}" for flag, name in files.items()))
        until((home / "auth").exists)
        daemon("slurmctld", "-D", "-c", "-f", home / "slurm.conf")
        daemon("slurmd", "-D", "-f", home / "slurm.conf")
        environment = {"SLURM_CONF": str(home / "slurm.conf")}
        until(lambda: run("sinfo", "--noheader", "--format=%T", **environment).stdout.strip() == b"idle")
        yield environment
