from django.urls import URLPattern, path

from annotator.api import coverage

pages: list[URLPattern] = []
api = [
    path("projects/<int:project_id>/coverage/", coverage.coverage, name="coverage"),
]
