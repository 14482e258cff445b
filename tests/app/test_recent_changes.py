from annotator.models import Snapshot
from annotator.queries import recent_changes
from tests.support import add_corpus, conllu, tag, tokens_of


def test_only_the_newest_changes_are_kept_while_no_retrain_comes(project, annotator, monkeypatch):
    monkeypatch.setattr(recent_changes, "MAX_KEPT_CHANGES", 3)
    add_corpus(project, conllu("bank"))
    [token] = tokens_of(project, "bank")

    def kept_after(*senses):
        for sense in senses:
            tag(annotator, token, sense)
        project.refresh_from_db()
        return [entry.new[0] for entry in recent_changes.changes_since(project, Snapshot(log_number=1))]

    assert kept_after("a", "b") == ["b"]
    assert kept_after("c", "d", "e", "f") == ["d", "e", "f"]
    assert kept_after("g") == ["e", "f", "g"]
