from django.urls import URLPattern, path

from annotator.api import exports, uploads

pages: list[URLPattern] = []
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
