"""Reading an upload without storing it, so that a person can see what it would bring."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from annotator.models import Job
from annotator.models.uploads import Upload, UploadKind
from annotator.queries.inventories import sense_names
from annotator.queries.tallies import project_tallies
from annotator.services.jobs import finish_job
from annotator.services.uploads import local_file, upload_of
from wsdcore.formats.previews import SHOWN, Outline, preview_corpus, preview_inventory
from wsdcore.inventory import resolve_sense
from wsdcore.records import Progress, Sentence

LISTED = 20
TOKENS_SHOWN = 60


def run_preview(job: Job, progress: Progress) -> None:
    """A file that cannot be read still has a preview, with the `error` and the choices that may mend it."""
    upload = upload_of(job)
    preview = _corpus_preview if upload.kind == UploadKind.CORPUS else _inventory_preview
    with local_file(upload) as path:
        finish_job(job, upload=upload.id, **preview(upload, path, progress))


def _outline(outline: Outline) -> dict[str, Any]:
    # Lists of pairs, since PostgreSQL keeps no order among an object's keys.
    return asdict(outline) | {
        "files": list(islice(outline.files.items(), LISTED)),
        "file_count": len(outline.files),
        "skipped": outline.skipped[:LISTED],
        "columns": list(outline.columns.items()),
    }


def _corpus_preview(upload: Upload, path: Path, progress: Progress) -> dict[str, Any]:
    preview = preview_corpus(path, upload.read_options, name=upload.file_name, progress=progress)
    names = sense_names(upload.project)
    unlisted = [
        (sense, uses) for sense, uses in preview.senses.most_common() if names.resolve(sense) not in names.listed
    ]
    return _outline(preview.outline) | {
        "counts": {**preview.counts, "senses": len(preview.senses), "unlisted": len(unlisted)},
        "sentences": list(map(_sentence, preview.first)),
        "unlisted": unlisted[:LISTED],
        "has_inventory": bool(names.listed),
    }


def _sentence(sentence: Sentence) -> dict[str, Any]:
    tokens = [{"form": t.form, "senses": t.senses, "outcome": t.outcome} for t in sentence.tokens[:TOKENS_SHOWN]]
    return {"id": sentence.id, "tokens": tokens, "cut": len(sentence.tokens) > TOKENS_SHOWN}


def _inventory_preview(upload: Upload, path: Path, progress: Progress) -> dict[str, Any]:
    preview = preview_inventory(path, upload.read_options, name=upload.file_name, progress=progress)
    inventory, names = preview.inventory, sense_names(upload.project)
    used = project_tallies(upload.project).exclude(sense="").values_list("sense", flat=True).distinct()
    bare = set(used) - names.listed
    unlisted = sorted(s for s in bare if resolve_sense(s, inventory.senses, inventory.aliases) not in inventory.senses)
    counts = {
        "senses": len(inventory.senses),
        "lemmas": len({entry.lemma for entry in inventory.entries}),
        "glosses": sum(bool(sense.gloss) for sense in inventory.senses.values()),
        "relations": sum(len(sense.relations) for sense in inventory.senses.values()),
        "shared": len(names.listed & inventory.senses.keys()),
        "explained": len(bare) - len(unlisted),
        "unlisted": len(unlisted),
    }
    entries = [
        {**entry._asdict(), "gloss": inventory.senses[entry.sense].gloss[:300]} for entry in inventory.entries[:SHOWN]
    ]
    return _outline(preview.outline) | {"counts": counts, "entries": entries, "unlisted": unlisted[:LISTED]}
