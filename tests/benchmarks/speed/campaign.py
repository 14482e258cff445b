"""Days of simulated tagging, written straight into an installation's database. It runs in `annotator shell`."""

import json
from collections import Counter, defaultdict
from datetime import timedelta
from itertools import islice
from pathlib import Path
from random import Random
from uuid import uuid4

from django.test import Client
from django.utils import timezone

from annotator.models import Annotation, Answer, Project, User
from annotator.queries.agreement import TABLES
from annotator.queries.breakdowns import BREAKDOWNS
from annotator.queries.sentences import project_tokens
from annotator.services.accounts import create_api_key, create_user
from annotator.services.assignments import assign, share_out
from annotator.services.final_tags import settle_sentences
from annotator.services.locking import locked
from annotator.services.projects import set_member
from wsdcore.formats import read_corpus

SLIP = 0.08
SECONDS_PER_TAG = 8
TAGS_PER_DAY = 1500
OPEN_TOKENS = 200


def simulate(project_id, corpus, answered):
    """Two people answer the first words that the file tags, and the rest is shared out. Prints what pages need."""
    Project.objects.filter(id=project_id).update(unranked_percent=10)
    project, people = Project.objects.get(id=project_id), [create_user(n, None) for n in ("annotator", "teammate")]
    for user in people:
        set_member(project, user.username, "annotator")
    right = (word.senses for sentence in read_corpus(Path(corpus)) for word in sentence.tokens)
    tokens = zip(project_tokens(project).order_by("id").iterator(), right, strict=False)
    blank = list(islice(((token, s) for token, s in tokens if s and not token.senses), answered + OPEN_TOKENS))
    del tokens  # SQLite cannot write beside a half-read cursor
    tagged, still_open = blank[:-OPEN_TOKENS], [token for token, _ in blank[-OPEN_TOKENS:]]
    assign(project, people, documents=sorted({token.document_id for token, _ in blank}))
    if project.corpora.get().documents.filter(work_items=None, tagged_count=0).exists():
        share_out(project, User.objects.get(username="admin"), people, overlap=2, overlap_percent=10)
    for user in people:
        answer(project, user, tagged)
    settle_day_by_day(project, [token for token, _ in tagged])
    print(json.dumps(subjects(people[0], tagged, still_open)))


def settle_day_by_day(project, tokens):
    for start in range(0, len(tokens), TAGS_PER_DAY):
        with locked(project) as project:
            before = project.log_number
            settle_sentences(project, {token.sentence_id for token in tokens[start : start + TAGS_PER_DAY]})
            project.changes.filter(number__gt=before).update(created_at=moment(start, len(tokens)))


def subjects(annotator, tagged, still_open):
    (word, sense), _ = Counter((token.headword, senses[0]) for token, senses in tagged).most_common(1)[0]
    longest, client = max(still_open[-10:], key=lambda token: len(token.form)), Client()
    client.force_login(annotator)
    return {
        "annotator": annotator.id,
        "secret": create_api_key(annotator, "benchmark")[1],
        "session": client.cookies["sessionid"].value,
        "word": word,
        "sense": sense,
        "token": longest.id,
        "form": longest.form,
        "open": [token.id for token in still_open],
        "breakdowns": list(BREAKDOWNS),
        "agreement": list(TABLES),
    }


def moment(number, total):
    days, tags = divmod(number, TAGS_PER_DAY)
    return timezone.now() + timedelta(days=days - total // TAGS_PER_DAY - 1, seconds=tags * SECONDS_PER_TAG)


def answer(project, user, tagged):
    chance, used = Random(user.username), defaultdict(dict)
    for token, senses in tagged:
        used[token.headword][senses] = None
    annotations = Annotation.objects.bulk_create(
        Annotation(
            project=project,
            save_id=uuid4(),
            author=user,
            token=token,
            span=[token.id],
            senses=chance.choice(list(used[token.headword])) if chance.random() < SLIP else senses,
            shown_snapshot=1,
            shown_rank=chance.choice([1, 1, 1, 1, 1, 2, 3, 4]),
            shown_hidden=chance.random() < 0.1,
            shown_as_new=chance.random() < 0.2,
            created_at=moment(number, len(tagged)),
        )
        for number, (token, senses) in enumerate(tagged)
    )
    Answer.objects.bulk_create(Answer(project=project, token=a.token, author=user, annotation=a) for a in annotations)
