"""Short ways to set a project up, through the same services that users reach."""

from pathlib import Path

from django.core.files.base import ContentFile

from annotator.models import JobState, Token
from annotator.services.annotations import Save, save_annotation
from annotator.services.imports import import_corpus, import_inventory
from annotator.services.jobs import claimable_jobs
from annotator.services.running import run_job

PASSWORD = "a long test phrase"
ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

BANK_INVENTORY = (
    "lemma\tupos\tsense_id\tdefinition\n"
    "bank\tNOUN\tmoney\ta firm that keeps money\n"
    "bank\tNOUN\triver\tthe land beside a river\n"
    "shore\tNOUN\triver\tthe land beside a river\n"
    "boat\tNOUN\tboat\ta small vessel\n"
)


def conllu(*sentences):
    """From lines such as "the bank/river closed"."""
    blocks = []
    for number, sentence in enumerate(sentences, 1):
        words = [word.partition("/") for word in sentence.split()]
        rows = [
            "\t".join([str(place), form, *"_______", f"WSD={sense}" if sense else "_"])
            for place, (form, _, sense) in enumerate(words, 1)
        ]
        blocks.append("\n".join([f"# sent_id = s{number}", *rows, "", ""]))
    return "".join(blocks)


def run_jobs():
    """Do here and now what the workers would."""
    while job := claimable_jobs().order_by("id").first():
        run_job(job.id)


def _imported(job):
    run_jobs()
    job.refresh_from_db()
    assert job.state == JobState.DONE, job.error
    return job


def add_corpus(project, text, name="corpus.conllu", **options):
    return _imported(import_corpus(project, None, [ContentFile(text.encode(), name=name)], **options))


def add_inventory(project, text=BANK_INVENTORY, name="inventory.tsv"):
    return _imported(import_inventory(project, None, [ContentFile(text.encode(), name=name)]))


def tokens_of(project, form):
    return list(Token.objects.filter(project=project, form=form).order_by("sentence", "position"))


def tag(user, token, *senses, **fields):
    """With no senses and no outcome, withdraw the user's answer."""
    return save_annotation(token.project, user, Save(token.id, senses, overwrite=True, **fields))
