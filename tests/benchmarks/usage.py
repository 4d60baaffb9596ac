"""What a running server has used so far, from Linux's /proc."""

from pathlib import Path


def cpu_seconds(server):
    """Counted in nanoseconds for each thread. The process's own count has only hundredths."""
    threads = Path(f"/proc/{server.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
