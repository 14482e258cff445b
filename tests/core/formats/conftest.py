import pytest

from wsdcore.formats import ReadOptions, read_corpus, read_inventory


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def corpus_of(saved):
    return lambda content, name="file", **options: list(read_corpus(saved(content, name), ReadOptions(**options)))


@pytest.fixture
def inventory_of(saved):
    return lambda content, name="file", **options: read_inventory(saved(content, name), ReadOptions(**options))
