"""An upload's life before its import: stored, previewed with one choice or another, then committed or discarded."""

import hashlib
import shutil
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import timedelta
from pathlib import Path, PurePath
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.errors import Conflict, Refused, StorageUnavailable
from annotator.models import Job, JobKind, Project, User
from annotator.models.jobs import UNFINISHED
from annotator.models.uploads import Upload, UploadKind
from annotator.services.jobs import create_job
from annotator.services.storage import check_storage, local_copy, local_path
from wsdcore.formats import ReadOptions

KEPT_FOR = timedelta(days=2)


def store_upload(project: Project, user: User | None, kind: UploadKind, files: Sequence["File[Any]"]) -> Upload:
    if not files:
        raise Refused(_("Choose a file."))
    if sum(file.size for file in files) > settings.MAX_UPLOAD_BYTES:
        raise Refused(_("An upload may hold at most %(limit)d MB.") % {"limit": settings.MAX_UPLOAD_BYTES >> 20})
    name = _base_name(files[0])
    if len(files) > 1:
        name = _("%(name)s and %(number)d more") % {"name": name, "number": len(files) - 1}
    digest = _digest(files)
    return Upload.objects.create(
        project=project, kind=kind, name=name, file=_store(files), file_name=name, digest=digest, created_by=user
    )


def _base_name(file: "File[Any]") -> str:
    return "".join(filter(str.isprintable, PurePath(file.name or "").name)) or "text"


def _digest(files: Sequence["File[Any]"]) -> str:
    """Of the contents alone, whatever their names and order."""
    digests = []
    for file in files:
        digest = hashlib.sha256()
        for chunk in file.chunks():
            digest.update(chunk)
        digests.append(digest.digest())
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def _store(files: Sequence["File[Any]"]) -> str:
    if len(files) == 1:
        return _save(files[0])
    names = list(map(_base_name, files))
    with tempfile.TemporaryFile() as bundle:
        with zipfile.ZipFile(bundle, "w") as archive:
            for number, (name, file) in enumerate(zip(names, files, strict=True), 1):
                file.seek(0)
                with archive.open(f"{number}/{name}" if names.count(name) > 1 else name, "w", force_zip64=True) as part:
                    shutil.copyfileobj(file, part)
        return _save(File(bundle))


def _save(file: "File[Any]") -> str:
    place = f"uploads/{uuid4().hex}"
    try:
        return default_storage.save(place, file)
    except OSError:
        # What was written of it would keep the disk full.
        local_path(place).unlink(missing_ok=True)
        raise


def local_file(upload: Upload) -> AbstractContextManager[Path]:
    if not upload.file or not default_storage.exists(upload.file.name):
        raise Refused(_("The uploaded file is no longer here. Upload it again."))
    return local_copy(upload.file.name)


def preview_upload(upload: Upload, user: User | None, **choices: Any) -> Job:
    """`choices` are `name`, `purpose`, `ignore_tags` and the fields of `ReadOptions`. Those left out stay."""
    return _start(upload, user, JobKind.PREVIEW, choices)


def commit_upload(upload: Upload, user: User | None, **choices: Any) -> Job:
    return _start(upload, user, JobKind.IMPORT, choices)


@transaction.atomic
def _start(upload: Upload, user: User | None, kind: JobKind, choices: Mapping[str, Any]) -> Job:
    upload = _open_upload(upload)
    upload.options |= {name: value for name, value in choices.items() if name in ReadOptions.__dataclass_fields__}
    upload.name = choices.get("name") or upload.name
    upload.purpose = choices.get("purpose", upload.purpose)
    upload.ignore_tags = choices.get("ignore_tags", upload.ignore_tags)
    upload.committed = kind == JobKind.IMPORT
    upload.job = create_job(upload.project, kind, upload.name, {"upload": upload.id}, user)
    upload.save()
    return upload.job


def _open_upload(upload: Upload) -> Upload:
    """Locked, so that a button pressed twice imports once."""
    for current in Upload.objects.select_for_update().filter(id=upload.id, committed=False):
        return current
    raise Conflict(_("This upload has already been imported or discarded."))


def upload_of(job: Job) -> Upload:
    for upload in Upload.objects.filter(id=job.arguments["upload"]).select_related("project"):
        return upload
    raise Refused(_("This upload has been discarded."))


def discard_upload(upload: Upload) -> None:
    # Once the row is gone, nothing would lead to the file.
    check_storage()
    with transaction.atomic():
        _open_upload(upload).delete()
    upload.file.delete(save=False)


def drop_file(upload: Upload) -> None:
    upload.file.delete(save=False)
    Upload.objects.filter(id=upload.id).update(file="")


def discard_stale_uploads() -> None:
    """Previews that nobody answered, and the files of imports whose workers died."""
    stale = Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).exclude(job__state__in=UNFINISHED)
    # The next tidying finds them again.
    with suppress(StorageUnavailable):
        for upload in stale.exclude(file=""):
            drop_file(upload)
        stale.filter(corpus=None, inventory=None).delete()
