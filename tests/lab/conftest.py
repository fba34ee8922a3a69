import pytest


@pytest.fixture
def pids(tmp_path, monkeypatch):
    """The folder in which the test bots note their processes."""
    folder = tmp_path / "pids"
    folder.mkdir()
    monkeypatch.setenv("PIDS", str(folder))
    return folder
