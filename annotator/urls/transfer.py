from django.urls import path

from annotator.api import exports, uploads
from annotator.views import exports as export_pages
from annotator.views import uploads as upload_pages

pages = [
    path("projects/<int:project_id>/data/", upload_pages.data, name="data"),
    path("projects/<int:project_id>/data/uploads/<int:upload_id>/", upload_pages.upload, name="upload"),
    path(
        "projects/<int:project_id>/data/uploads/<int:upload_id>/discard/", upload_pages.discard, name="discard-upload"
    ),
    path(
        "projects/<int:project_id>/data/corpora/<int:corpus_id>/delete/",
        upload_pages.delete_corpus,
        name="delete-corpus",
    ),
    path(
        "projects/<int:project_id>/data/inventories/<int:inventory_id>/delete/",
        upload_pages.delete_inventory,
        name="delete-inventory",
    ),
    path("projects/<int:project_id>/export/", export_pages.exports, name="exports"),
]
api = [
    path("projects/<int:project_id>/corpora/", uploads.corpora, name="corpora"),
    path("projects/<int:project_id>/corpora/<int:corpus_id>/", uploads.corpus, name="corpus"),
    path("projects/<int:project_id>/inventories/", uploads.inventories, name="inventories"),
    path("projects/<int:project_id>/inventories/<int:inventory_id>/", uploads.inventory, name="inventory"),
    path("projects/<int:project_id>/uploads/", uploads.uploads, name="uploads"),
    path("projects/<int:project_id>/uploads/<int:upload_id>/", uploads.upload, name="upload"),
    path("projects/<int:project_id>/uploads/<int:upload_id>/import/", uploads.upload_import, name="upload-import"),
    path("projects/<int:project_id>/export/<slug:format_name>/", exports.export, name="export"),
    path("projects/<int:project_id>/export/<slug:format_name>/losses/", exports.losses, name="export-losses"),
]
