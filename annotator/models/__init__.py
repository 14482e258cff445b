from annotator.models.accounts import ApiKey, LoginFailure, User
from annotator.models.annotations import Annotation, Answer, Change, Origin
from annotator.models.corpora import Corpus, Document, Purpose, Sentence, Tally, TextBlock, Token
from annotator.models.inventories import Entry, Inventory, InventoryLists, Sense
from annotator.models.jobs import Heartbeat, Job, JobKind, JobState, Queue
from annotator.models.projects import Member, Project, Role
from annotator.models.snapshots import Snapshot
from annotator.models.uploads import Upload

__all__ = [
    "Annotation",
    "Answer",
    "ApiKey",
    "Change",
    "Corpus",
    "Document",
    "Entry",
    "Heartbeat",
    "Inventory",
    "InventoryLists",
    "Job",
    "JobKind",
    "JobState",
    "LoginFailure",
    "Member",
    "Origin",
    "Project",
    "Purpose",
    "Queue",
    "Role",
    "Sense",
    "Sentence",
    "Snapshot",
    "Tally",
    "TextBlock",
    "Token",
    "Upload",
    "User",
]
