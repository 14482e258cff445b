from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from annotator import access
from annotator.models import Purpose
from annotator.queries.exports import EXPORT_FORMATS, export_losses
from annotator.queries.inventories import ready_inventories
from annotator.queries.sentences import ready_corpora
from wsdcore.formats import CORPUS_FORMATS, INVENTORY_FORMATS

_USES = {
    "conllu": _("Every column and comment that came in, for Universal Dependencies tools."),
    "jsonl": _("Everything, with each annotator's answer and its origin."),
    "csv": _("CSV with a row for each token, for spreadsheets."),
    "webanno": _("For INCEpTION and WebAnno."),
    "unified": _("For WSD systems and their scorer."),
    "cfilt": _("As in the Hindi and Marathi corpora."),
    "inventory-tsv": _("TSV with a row for each lemma of each sense, for spreadsheets."),
    "wn-lmf": _("For wordnet tools, such as the wn package."),
}


@require_safe
def exports(request: HttpRequest, project_id: int) -> HttpResponse:
    """The page shows at once, then asks for itself again with the losses, which take a pass over the data."""
    project = access.get_led_project(access.caller(request), project_id)
    corpora = {str(corpus.id): corpus for corpus in ready_corpora(project, Purpose.TAGGING)}
    if (wanted := request.GET.get("corpus")) and wanted not in corpora:
        raise Http404(_("There is no such corpus."))
    corpus, counted = corpora.get(wanted or ""), "losses" in request.GET
    offered = {
        *(CORPUS_FORMATS if corpora else ()),
        *(INVENTORY_FORMATS if ready_inventories(project).exists() else ()),
    }
    rows = [
        {
            "name": name,
            "label": format.label,
            "use": _USES.get(name, ""),
            "losses": export_losses(project, name, corpus) if counted else None,
        }
        for name, format in EXPORT_FORMATS.items()
        if name in offered
    ]
    context = {
        "project": project,
        "corpora": corpora.values(),
        "corpus": corpus,
        "counted": counted,
        "corpus_rows": [row for row in rows if row["name"] in CORPUS_FORMATS],
        "inventory_rows": [row for row in rows if row["name"] in INVENTORY_FORMATS],
    }
    return render(request, "transfer/exports.html", context)
