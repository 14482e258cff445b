"""Senses that people add, and what a lead makes of them."""

from django.db.models import F
from django.utils.translation import gettext as _

from annotator.errors import Conflict, Refused
from annotator.models import Answer, Entry, Inventory, Origin, Project, Sense, User
from annotator.models.curation import Proposal, ProposalState, ProposalVersion
from annotator.queries.inventories import project_senses
from annotator.queries.tallies import project_tallies
from annotator.services.annotations import Save, Shown, renamed, save_annotations
from annotator.services.locking import locked
from annotator.services.training import revise_project
from wsdcore.keys import lookup_key


def propose_sense(project: Project, author: User, identifier: str, lemma: str, gloss: str, upos: str = "") -> Proposal:
    """Add a sense that everyone can use at once. Sending the same proposal again changes nothing."""
    with locked(project) as project:
        for known in project.proposals.filter(identifier=identifier, author=author):
            if known.versions.filter(lemma=lemma, gloss=gloss, upos=upos).exists():
                return known
        if project.proposals.filter(identifier=identifier).exists() or _is_sense(project, identifier):
            raise Conflict(_("A sense with the id “%(id)s” exists already.") % {"id": identifier})
        proposal = Proposal(project=project, identifier=identifier, lemma=lemma, gloss=gloss, upos=upos, author=author)
        _store(project, proposal, author)
    return proposal


def review_proposal(proposal: Proposal, lead: User, *, approve: bool = False, **edits: str) -> Proposal:
    """Change its `lemma`, `upos` or `gloss`, approve it, or both."""
    with locked(proposal.project) as project:
        proposal = _unmerged(proposal)
        for name, value in edits.items():
            setattr(proposal, name, value)
        if approve:
            proposal.state = ProposalState.APPROVED
        _store(project, proposal, lead)
    return proposal


def merge_proposal(proposal: Proposal, lead: User, target: str) -> Proposal:
    """Every tag that names the proposed sense follows it to `target`, as a new entry in its author's history."""
    with locked(proposal.project) as project:
        proposal = _unmerged(proposal)
        if target == proposal.identifier or not _is_sense(project, target):
            raise Refused(_("There is no other sense with the id “%(id)s”.") % {"id": target})
        project.proposals.filter(merged_into=proposal.identifier).update(merged_into=target)
        proposal.state, proposal.merged_into = ProposalState.MERGED, target
        _store(project, proposal, lead)
        _carry_over_answers(project, proposal.identifier, target)
    return proposal


def _unmerged(proposal: Proposal) -> Proposal:
    proposal = Proposal.objects.get(id=proposal.id)
    if proposal.state == ProposalState.MERGED:
        raise Conflict(_("This sense was already merged into “%(id)s”.") % {"id": proposal.merged_into})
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
    growth = -Sense.objects.filter(inventory=added, identifier=identifier).delete()[0]
    Entry.objects.filter(inventory=added, sense=identifier).delete()
    if proposal.state != ProposalState.MERGED:
        Sense.objects.create(inventory=added, identifier=identifier, upos=upos, gloss=gloss)
        Entry.objects.create(inventory=added, lemma=lemma, key=lookup_key(lemma), upos=upos, sense=identifier)
        growth += 1
    Inventory.objects.filter(id=added.id).update(sense_count=F("sense_count") + growth)
    revise_project(project)


def _carry_over_answers(project: Project, old: str, new: str) -> None:
    answers = Answer.objects.filter(project=project, annotation__senses__contains=old, token=F("annotation__token"))
    saves: dict[User, list[Save]] = {}
    for answer in answers.select_related("annotation", "author").order_by("id"):
        said = answer.annotation
        if old in said.senses:
            save = Save(
                token=answer.token_id,
                senses=renamed(said.senses, {old: new}),
                note=said.note,
                other_tokens=tuple(said.span),
                replaces=said.save_id,
                shown=Shown(hidden=said.shown_hidden),
                origin=Origin.MERGE,
                adjudicates=said.adjudicates,
            )
            saves.setdefault(answer.author, []).append(save)
    for author, theirs in saves.items():
        save_annotations(project, author, theirs)
