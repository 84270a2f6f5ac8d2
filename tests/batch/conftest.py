import pytest


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    """A batch sets its workers' thread counts in the environment."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"):
        monkeypatch.setenv(name, "1")
