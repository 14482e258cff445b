"""Store a small campaign as today's release writes it: python -m tests.app.stored.make VERSION

The folders that this makes are never changed. Their tags are model-labelled.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.installation import Installation

INVENTORY = "lemma\tsense_id\tdefinition\nसोना\tgold\tएक धातु\nसोना\tsleep\tनींद लेना\nमहँगा\tdear\tअधिक दाम का\n"
TAGGED = "1\tसोना\tसोना\tNOUN\t_\t_\t0\troot\t_\tWSD=gold\n2\tहै\tहोना\tAUX\t_\t_\t1\tcop\t_\tWSD=non-content-word\n\n"


def play(installation):
    lead, first, second = (installation.api(name, admin=name == "lead") for name in ("lead", "first", "second"))
    installation.up()
    project = lead.create_project(name="Stored", language="hi", overlap=2, encoder="")
    here = f"projects/{project}"
    for name in ("first", "second"):
        lead.call("POST", f"{here}/members/", {"user": name})
    lead.imported(project, "inventories", "senses.tsv", INVENTORY)
    lead.imported(project, "corpora", "tagged.conllu", TAGGED)
    lead.imported(project, "corpora", "text.txt", "😀 सोना महँगा है। मुझे अब सोना है। वह घर चला गया।")
    lead.imported(project, "corpora", "raw.txt", "सोना चमकता है।", purpose="raw")
    _, agreed, disputed = (token["id"] for token in lead.tokens(project, "सोना"))
    went, away, costly, home = (lead.tokens(project, form)[0]["id"] for form in ("चला", "गया", "महँगा", "घर"))
    leave = first.call("POST", f"{here}/senses/", {"lemma": "चला जाना", "gloss": "प्रस्थान करना"})["id"]
    for person, sense in ((first, "sleep"), (second, "gold")):
        person.call("PUT", f"tokens/{agreed}/annotation/", {"senses": ["metal"]})
        person.call("PUT", f"tokens/{disputed}/annotation/", {"senses": [sense], "note": "two\nlines"})
        person.call("PUT", f"tokens/{went}/annotation/", {"senses": [leave], "tokens": [away]})
    first.call("PUT", f"tokens/{costly}/annotation/", {"senses": ["dear", "rare"]})
    first.call("PATCH", f"tokens/{home}/", {"lemma": "घर", "upos": "NOUN"})
    lead.call("PUT", f"tokens/{disputed}/adjudication/", {"senses": ["sleep"]})
    lead.call("POST", f"{here}/moves/", {"source": "metal", "target": "gold", "merges": True})
    lead.call("PUT", f"{here}/guideline/", {"word": "सोना", "text": "The verb is “sleep”."})
    lead.call("POST", f"{here}/invitations/", {})
    lead.settled(project)


def main():
    folder = Path(__file__).parent / sys.argv[1]
    folder.mkdir()
    with TemporaryDirectory() as scratch, Installation(scratch, DATABASE_URL="", REDIS_URL="") as installation:
        play(installation)
        installation.run("backup", folder / "backup.zip")
        with closing(sqlite3.connect(installation.data / "annotator.sqlite3")) as database:
            (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n")


if __name__ == "__main__":
    main()
