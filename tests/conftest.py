import os
from pathlib import Path

import pytest
from helpers import ENGLISH, annotated

from crfterm import Tagger, read


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CRFTERM_DATA"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip when CRFTERM_DATA is set: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("CRFTERM_DATA"):
        pytest.skip("set CRFTERM_DATA to the folder of real corpora")
    return Path(os.environ["CRFTERM_DATA"])


@pytest.fixture(scope="session")
def tagger():
    """Weakly regularised, so that it knows the sample's terms by heart."""
    return Tagger.train(
        read("sample:train"), overrides={"training.c1": 0, "training.c2": 0.01, "decoding": "best_path"}
    )


@pytest.fixture(scope="session")
def english():
    return Tagger.train(annotated(*ENGLISH * 3), "en", overrides={"decoding": "best_path"})


@pytest.fixture(scope="session")
def model(tagger, tmp_path_factory):
    path = tmp_path_factory.mktemp("模型") / "样本.crfterm"
    tagger.save(path)
    return path


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write
