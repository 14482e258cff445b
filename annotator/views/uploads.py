"""The data page: uploading with a preview, and deleting."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotator import access
from annotator.errors import Conflict, Refused
from annotator.forms.uploads import OUTCOME_LABELS, ChoicesForm, DeletionForm, FilesForm
from annotator.models import Project
from annotator.models.uploads import Upload, UploadKind
from annotator.queries.corpora import earlier_copies, listed_corpora, open_uploads, pending_imports, tags_in
from annotator.queries.inventories import ready_inventories
from annotator.services import deletion
from annotator.services.uploads import commit_upload, discard_upload, preview_upload, store_upload
from wsdcore.formats.registry import FORMATS


def _led(request: HttpRequest, project_id: int) -> Project:
    return access.get_led_project(access.caller(request), project_id)


def data(request: HttpRequest, project_id: int) -> HttpResponse:
    project = _led(request, project_id)
    if request.method == "POST":
        return _receive(request, project)
    imports = pending_imports(project)
    context = {
        "project": project,
        "forms": {kind: FilesForm(initial={"kind": kind}, auto_id=f"{kind}-%s") for kind in UploadKind.values},
        "limit": settings.MAX_UPLOAD_BYTES,
        "uploads": open_uploads(project),
        "imports": imports,
        "busy": any(not job.finished for job in imports),
        "corpora": listed_corpora(project),
        "inventories": ready_inventories(project),
    }
    return render(request, "transfer/data.html", context)


def _receive(request: HttpRequest, project: Project) -> HttpResponse:
    form, user = FilesForm(request.POST, request.FILES), access.caller(request)
    try:
        if not form.is_valid():
            raise Refused(_("Choose a file."))
        stored = store_upload(project, user, form.cleaned_data["kind"], form.cleaned_data["file"])
    except Refused as error:
        messages.error(request, str(error))
        return redirect("data", project.id)
    preview_upload(stored, user)
    return redirect("upload", project.id, stored.id)


def upload(request: HttpRequest, project_id: int, upload_id: int) -> HttpResponse:
    project, user = _led(request, project_id), access.caller(request)
    found = get_object_or_404(project.uploads.select_related("job"), id=upload_id)
    if found.committed:
        return redirect("data", project.id)
    preview = found.job.result if found.job else {}
    form = ChoicesForm(request.POST or None, found, preview)
    if not form.is_valid():
        return render(request, "transfer/upload.html", {"project": project, "form": form, **_shown(found, preview)})
    if "import" not in request.POST:
        preview_upload(found, user, **form.choices())
        return redirect("upload", project.id, found.id)
    commit_upload(found, user, **form.choices())
    return redirect("data", project.id)


def _shown(upload: Upload, preview: dict[str, Any]) -> dict[str, Any]:
    for sentence in preview.get("sentences", []):
        for token in sentence["tokens"]:
            token["outcome"] = OUTCOME_LABELS.get(token["outcome"])
    return {
        "upload": upload,
        "preview": preview,
        "error": preview.get("error") or (upload.job and upload.job.error),
        "files": [(name, FORMATS[format].label) for name, format in preview.get("files", [])],
        "copies": earlier_copies(upload),
    }


@require_POST
def discard(request: HttpRequest, project_id: int, upload_id: int) -> HttpResponse:
    discard_upload(get_object_or_404(open_uploads(_led(request, project_id)), id=upload_id))
    return redirect("data", project_id)


def delete_corpus(request: HttpRequest, project_id: int, corpus_id: int) -> HttpResponse:
    project = _led(request, project_id)
    corpus, form = get_object_or_404(listed_corpora(project), id=corpus_id), DeletionForm(request.POST or None)
    if not form.is_valid():
        tags = tags_in(corpus)
        context = {
            "project": project,
            "corpus": corpus,
            "tags": tags,
            "form": DeletionForm(initial={"tags": tags.total}),
        }
        return render(request, "transfer/delete_corpus.html", context)
    try:
        deletion.delete_corpus(corpus, form.cleaned_data["tags"])
    except Conflict:
        messages.warning(request, _("Someone has tagged in this corpus meanwhile, so nothing was deleted."))
        return redirect("delete-corpus", project.id, corpus.id)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": corpus.name})
    return redirect("data", project.id)


def delete_inventory(request: HttpRequest, project_id: int, inventory_id: int) -> HttpResponse:
    project = _led(request, project_id)
    inventory = get_object_or_404(ready_inventories(project), id=inventory_id, added=False)
    if request.method != "POST":
        return render(request, "transfer/delete_inventory.html", {"project": project, "inventory": inventory})
    deletion.delete_inventory(inventory)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": inventory.name})
    return redirect("data", project.id)
