import pytest

torch = pytest.importorskip("torch", reason="needs the neural extra")


@pytest.fixture(autouse=True)
def plain_cpu(monkeypatch, tmp_path):
    """One thread and float32 on every machine, and nothing in the user's cache."""
    torch.set_num_threads(1)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("SCISLIDES_BF16", "0")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    from neural_builders import write_encoder

    return write_encoder(tmp_path_factory.mktemp("encoder"))
