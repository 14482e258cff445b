"""The campaign that `desk_pages` times."""

import statistics
import time
from datetime import timedelta
from random import Random
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotator.models import Annotation, Answer, Project, Token, User
from annotator.queries.agreement import TABLES
from annotator.queries.breakdowns import BREAKDOWNS
from annotator.queries.coverage import project_documents
from annotator.queries.inventories import listed_senses
from annotator.services.accounts import create_user
from annotator.services.assignments import assign, share_out
from annotator.services.final_tags import settle_sentences
from annotator.services.imports import import_corpus, import_inventory
from annotator.services.locking import locked
from annotator.services.projects import create_project, set_member
from annotator.services.running import run_job
from tests.benchmarks.packs import DATA, pack
from wsdcore.formats import write_corpus
from wsdcore.methods.tags import without_tags

DOUBLY_TAGGED_DOCUMENTS = 10
SLIP = 0.08
SECONDS_PER_TAG = 8
TAGS_PER_DAY = 1500
REPEATS = 5


def build():
    project, gold = create_project(name="SemCor", language="en", unranked_percent=10), pack("semcor")
    lead, *annotators = (create_user(name, None) for name in ("lead", "annotator", "teammate"))
    for user in (lead, *annotators):
        set_member(project, user.username, "lead" if user == lead else "annotator")
    names = list(dict.fromkeys(sentence.document for sentence in gold))
    kept = set(names[len(names) // 2 :])
    text = b"".join(write_corpus((s if s.document in kept else without_tags(s) for s in gold), "conllu"))
    wordnet = DATA / "wordnet-3.0.tar.xz"
    run_job(import_inventory(project, lead, [ContentFile(wordnet.read_bytes(), name=wordnet.name)]).id)
    run_job(import_corpus(project, lead, [ContentFile(text, name="semcor.conllu")]).id)
    documents = list(project_documents(project).values_list("id", flat=True)[:DOUBLY_TAGGED_DOCUMENTS])
    assign(project, annotators, documents=documents)
    share_out(project, lead, annotators, overlap=2, overlap_percent=10)
    tokens = Token.objects.filter(document__in=documents).order_by("id")
    right = (word.senses for sentence in gold for word in sentence.tokens)
    tagged = [(token, senses) for token, senses in zip(tokens, right, strict=False) if senses]
    for user in annotators:
        answer(project, user, tagged)
    for day, start in enumerate(range(0, len(tagged), TAGS_PER_DAY)):
        with locked(project) as project:
            before = project.log_number
            settle_sentences(project, {token.sentence_id for token, _ in tagged[start : start + TAGS_PER_DAY]})
            project.changes.filter(number__gt=before).update(created_at=moment(day * TAGS_PER_DAY, len(tagged)))
    return project


def moment(number, total):
    days, tags = divmod(number, TAGS_PER_DAY)
    return timezone.now() + timedelta(days=days - total // TAGS_PER_DAY - 1, seconds=tags * SECONDS_PER_TAG)


def answer(project, user, tagged):
    chance, listed = Random(user.username), listed_senses(project, {token.headword for token, _ in tagged})
    annotations = Annotation.objects.bulk_create(
        Annotation(
            project=project,
            save_id=uuid4(),
            author=user,
            token=token,
            span=[token.id],
            senses=(chance.choice(listed.get(token.headword, senses)),) if chance.random() < SLIP else senses,
            shown_snapshot=1,
            shown_rank=chance.choice([1, 1, 1, 1, 1, 2, 3, 4]),
            shown_hidden=chance.random() < 0.1,
            shown_as_new=chance.random() < 0.2,
            created_at=moment(number, len(tagged)),
        )
        for number, (token, senses) in enumerate(tagged)
    )
    Answer.objects.bulk_create(Answer(project=project, token=a.token, author=user, annotation=a) for a in annotations)


def addresses(project):
    plain = ["coverage", "people", "assignments", "assign", "quality", "adjudication", "checks", "moves", "model"]
    plain += ["api:coverage", "api:agreement", "api:disputes"]
    yield from (reverse(route, args=[project.id]) for route in plain)
    yield from (reverse("coverage-table", args=[project.id, table]) for table in BREAKDOWNS)
    yield from (reverse("agreement-table", args=[project.id, table]) for table in TABLES)
    for query in ({"sense": "02604760-v"}, {"annotator": User.objects.get(username="annotator").id}):
        yield reverse("coverage-words", args=[project.id], query=query)


def report(user, address):
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=user))
    walls, cpus = [], []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        assert client.get(address).status_code == 200
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    print(f"{statistics.median(walls):7.0f}{statistics.median(cpus):7.0f}{cpus[0]:11.0f}  {address}", flush=True)


def main():
    call_command("migrate", verbosity=0)
    project = Project.objects.first() or build()
    print(f"{Token.objects.count():,} tokens, {Answer.objects.count():,} answers. Medians of {REPEATS}, in ms.")
    print("   wall    CPU  first CPU")
    for address in addresses(project):
        report("lead", address)
    report("annotator", reverse("my-work", args=[project.id]))
