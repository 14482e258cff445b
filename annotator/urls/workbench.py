from django.urls import path

from annotator.api import annotations, text
from annotator.views import workbench

pages = [
    path("projects/<int:project_id>/tag/", workbench.tagging, name="tagging"),
]
api = [
    path("projects/<int:project_id>/sentences/", text.sentences, name="sentences"),
    path("projects/<int:project_id>/passage/", text.passage, name="passage"),
    path("tokens/<int:token_id>/suggestions/", text.suggestions, name="suggestions"),
    path("tokens/<int:token_id>/annotation/", annotations.annotation, name="annotation"),
]
