"""Taking figures, and printing them."""

import os
import statistics
import subprocess
import time


def report(label, figure):
    print(f"{label:52}{figure}", flush=True)


def seconds(action, *arguments, **options):
    started = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - started


def once(label, action, *arguments, **options):
    """Report how long it takes, and give its result."""
    started = time.perf_counter()
    result = action(*arguments, **options)
    taken = time.perf_counter() - started
    report(label, f"{taken:6.1f} s" if taken >= 1 else f"{taken * 1e3:6.0f} ms")
    return result


def spread(times):
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"{statistics.median(times) * 1e3:6.1f} ms at the median, 95% within {slow * 1e3:.1f}"


def repeated(label, action, *arguments, times=5):
    """The first call is given apart, since it fills the server's caches."""
    first, *later = (seconds(action, *arguments) for _ in range(1 + times))
    report(label, f"{statistics.median(later) * 1e3:6.1f} ms, at first {first * 1e3:.0f}")


def command(label, arguments, environment=None):
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, arguments)), env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, messages.decode()
    cost = f"{usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss >> 10} MB"
    report(label, f"{time.perf_counter() - started:6.1f} s, {cost}")
