"""Runs mike, and prints the seconds that it spent waiting for MkDocs to build."""
import sys
import time

from mike import driver, mkdocs_utils

build = mkdocs_utils.build


def timed_build(*args, **kwargs):
    start = time.perf_counter()
    build(*args, **kwargs)
    print(time.perf_counter() - start)


mkdocs_utils.build = timed_build
sys.exit(driver.main())
