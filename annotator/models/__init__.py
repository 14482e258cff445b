from annotator.models.accounts import ApiKey, LoginFailure, User
from annotator.models.annotations import Annotation, Answer, Change, Origin
from annotator.models.assignments import Assignment, WorkItem, WorkToken
from annotator.models.corpora import Corpus, Document, Purpose, Sentence, Tally, TextBlock, Token
from annotator.models.curation import Correction, Flag, Guideline, Proposal, ProposalState, ProposalVersion
from annotator.models.inventories import Entry, Inventory, InventoryLists, Sense
from annotator.models.jobs import Heartbeat, Job, JobKind, JobState, Queue
from annotator.models.projects import Invitation, Member, Project, Role
from annotator.models.quality import LikelyMistake, SenseMove, Sighting
from annotator.models.snapshots import Snapshot
from annotator.models.uploads import Upload, UploadKind

__all__ = [
    "Annotation",
    "Answer",
    "ApiKey",
    "Assignment",
    "Change",
    "Corpus",
    "Correction",
    "Document",
    "Entry",
    "Flag",
    "Guideline",
    "Heartbeat",
    "Inventory",
    "InventoryLists",
    "Invitation",
    "Job",
    "JobKind",
    "JobState",
    "LikelyMistake",
    "LoginFailure",
    "Member",
    "Origin",
    "Project",
    "Proposal",
    "ProposalState",
    "ProposalVersion",
    "Purpose",
    "Queue",
    "Role",
    "Sense",
    "SenseMove",
    "Sentence",
    "Sighting",
    "Snapshot",
    "Tally",
    "TextBlock",
    "Token",
    "Upload",
    "UploadKind",
    "User",
    "WorkItem",
    "WorkToken",
]
