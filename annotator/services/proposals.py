"""Senses that people add, and what a lead makes of them."""

from django.db.models import F
from django.utils.translation import gettext as _

from annotator.errors import Conflict
from annotator.models import Entry, Inventory, Project, Sense, User
from annotator.models.curation import Proposal, ProposalState, ProposalVersion
from annotator.queries.inventories import project_senses
from annotator.queries.tallies import project_tallies
from annotator.services.locking import locked
from annotator.services.training import revise_project
from wsdcore.keys import lookup_key


def propose_sense(project: Project, author: User, identifier: str, lemma: str, gloss: str, upos: str = "") -> Proposal:
    """Add a sense that everyone can use at once. Sending the same proposal again changes nothing."""
    with locked(project) as project:
        for known in project.proposals.filter(identifier=identifier, author=author):
            if known.versions.filter(lemma=lemma, gloss=gloss, upos=upos).exists():
                return known
        if _is_sense(project, identifier):
            raise Conflict(_("A sense with the id “%(id)s” exists already.") % {"id": identifier})
        proposal = Proposal(project=project, identifier=identifier, lemma=lemma, gloss=gloss, upos=upos, author=author)
        _store(project, proposal, author)
    return proposal


def review_proposal(proposal: Proposal, lead: User, *, approve: bool = False, **edits: str) -> Proposal:
    """Change its `lemma`, `upos` or `gloss`, approve it, or both."""
    with locked(proposal.project) as project:
        proposal.refresh_from_db()
        for name, value in edits.items():
            setattr(proposal, name, value)
        if approve:
            proposal.state = ProposalState.APPROVED
        _store(project, proposal, lead)
    return proposal


def _is_sense(project: Project, identifier: str) -> bool:
    listed = project_senses(project).filter(identifier=identifier)
    return listed.exists() or project_tallies(project).filter(sense=identifier).exists()


def _store(project: Project, proposal: Proposal, editor: User) -> None:
    """Save the proposal and its history, and bring the added inventory into line with it."""
    proposal.save()
    identifier, lemma, upos, gloss = proposal.identifier, proposal.lemma, proposal.upos, proposal.gloss
    ProposalVersion.objects.create(
        proposal=proposal, lemma=lemma, upos=upos, gloss=gloss, state=proposal.state, author=editor
    )
    added = Inventory.objects.get_or_create(
        project=project, added=True, defaults={"name": "Added senses", "ready": True}
    )[0]
    sense = {"upos": upos, "gloss": gloss}
    is_new = Sense.objects.update_or_create(inventory=added, identifier=identifier, defaults=sense)[1]
    entry = {"lemma": lemma, "key": lookup_key(lemma), "upos": upos}
    Entry.objects.update_or_create(inventory=added, sense=identifier, defaults=entry)
    if is_new:
        Inventory.objects.filter(id=added.id).update(sense_count=F("sense_count") + 1)
    revise_project(project)
