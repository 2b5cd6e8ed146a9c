import re
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
CONDA_NAMES = {"matplotlib-base": "matplotlib"}


def test_the_conda_environment_asks_for_what_pyproject_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    listed = {re.sub(r"^[\w-]+", lambda m: CONDA_NAMES.get(m[0], m[0]), x) for x in from_conda}
    left_to_pip = {"py-landlock", "pyseccomp", "python-calamine"}
    expected = {x for x in project["dependencies"] if re.match(r"[\w-]+", x)[0] not in left_to_pip}
    assert listed == expected | {"pip", f"python{project['requires-python']}"}
    assert from_pip == {"pip": ["."]}
    assert environment["channels"] == ["conda-forge", "nodefaults"]


def test_every_version_that_colab_has_is_allowed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (ROOT / ".ci/colab-versions.txt").read_text(encoding="utf-8")
    colab = {canonicalize_name(n): v for n, v in re.findall(r"^(\S+)==(\S+)", pins, re.MULTILINE)}
    shared = [need for need in map(Requirement, project["dependencies"]) if need.name in colab]
    assert len(shared) > 10
    assert [str(need) for need in shared if colab[need.name] not in need.specifier] == []
