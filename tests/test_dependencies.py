"""On each platform, pip is kept to releases that have a wheel there."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
# The last release with a wheel for every platform, and one after it.
RELEASES = {
    "cryptography": ("48.0.1", "49.0.0"),
    "psutil": ("7.1.1", "7.1.2"),
    "zeroconf": ("0.148.0", "0.149.0"),
}


@pytest.mark.parametrize(
    ("system", "machine", "held_back"),
    [
        ("darwin", "x86_64", {"cryptography", "zeroconf"}),
        ("darwin", "arm64", set()),
        ("win32", "x86", {"cryptography", "psutil"}),
        # What a 32-bit Python also reports on 64-bit Windows.
        ("win32", "AMD64", {"cryptography", "psutil"}),
        ("win32", "ARM64", set()),
        ("linux", "x86_64", set()),
        ("linux", "aarch64", set()),
    ],
)
def test_only_platforms_that_lost_their_wheels_are_held_back(system, machine, held_back):
    environment = {"sys_platform": system, "platform_machine": machine}
    requirements = map(Requirement, PROJECT["dependencies"])
    active = [each for each in requirements if each.marker is None or each.marker.evaluate(environment)]

    def allowed(name, version):
        return all(version in each.specifier for each in active if each.name == name)

    assert all(allowed(name, last) for name, (last, _) in RELEASES.items())
    assert {name for name, (_, later) in RELEASES.items() if not allowed(name, later)} == held_back
