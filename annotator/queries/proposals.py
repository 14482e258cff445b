"""The senses that people added, for review."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Prefetch, QuerySet, Sum

from annotator.models import Project
from annotator.models.curation import Proposal, ProposalVersion
from annotator.queries.inventories import listed_senses
from annotator.queries.moves import merged_senses
from annotator.queries.senses import sense_details
from annotator.queries.tallies import project_tallies
from wsdcore.keys import lookup_key


def project_proposals(project: Project) -> QuerySet[Proposal]:
    versions = ProposalVersion.objects.select_related("author").order_by("id")
    return project.proposals.select_related("author").prefetch_related(Prefetch("versions", versions)).order_by("id")


def proposal_data(project: Project, proposals: Iterable[Proposal]) -> list[dict[str, Any]]:
    """Each with its history, its final tags, and the other senses of its lemma, into which it might be merged."""
    proposals = list(proposals)
    tallies = project_tallies(project).filter(sense__in=[proposal.identifier for proposal in proposals])
    uses = dict(tallies.values_list("sense").annotate(total=Sum("uses")))
    listed = listed_senses(project, {lookup_key(proposal.lemma) for proposal in proposals})
    merged = merged_senses(project)
    details = sense_details(project, set(merged.values()).union(*listed.values()))
    return [
        {
            "id": proposal.id,
            "sense": proposal.identifier,
            **{name: getattr(proposal, name) for name in ("lemma", "upos", "gloss")},
            "state": "merged" if proposal.identifier in merged else proposal.state,
            "author": proposal.author.username,
            "uses": uses.get(proposal.identifier, 0),
            "merged_into": {"id": target, **details[target]} if (target := merged.get(proposal.identifier)) else None,
            "siblings": [
                {"id": sense, **details[sense]}
                for sense in listed.get(lookup_key(proposal.lemma), ())
                if sense != proposal.identifier and sense not in merged
            ],
            "history": [_version_data(version) for version in proposal.versions.all()],
        }
        for proposal in proposals
    ]


def _version_data(version: ProposalVersion) -> dict[str, Any]:
    fields = ("lemma", "upos", "gloss", "state", "created_at")
    return {"author": version.author.username, **{name: getattr(version, name) for name in fields}}
