"""What independent programs make of a PDF."""

import subprocess

from tests.support.environment import program


def breaches_of_standards(paths):
    """veraPDF checks each file against every standard that it declares, and both must be declared."""
    command = [program("verapdf"), "--flavour", "0", "--format", "text", "--verbose", *paths]
    report = subprocess.run(command, capture_output=True, text=True, timeout=300)
    passes = {f"PASS {path} {standard}" for path in paths for standard in ("3a", "ua1")}
    return "" if set(report.stdout.splitlines()) == passes else report.stdout + report.stderr
