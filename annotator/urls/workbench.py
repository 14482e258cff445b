from django.urls import path

from annotator.api import annotations, senses, text, tokens, worklist
from annotator.views import senses as sense_pages
from annotator.views import workbench

PROJECT = "projects/<int:project_id>/"
TOKEN = "tokens/<int:token_id>/"

pages = [
    path(f"{PROJECT}tag/", workbench.tagging, name="tagging"),
    path(f"{PROJECT}concordance/", workbench.concordance, name="concordance"),
    path(f"{PROJECT}worklist/", workbench.worklist, name="worklist"),
    path(f"{PROJECT}recent/", workbench.recent, name="recent"),
    path(f"{PROJECT}card/", workbench.card, name="card"),
    path(f"{PROJECT}context/", workbench.context, name="context"),
    path(f"{PROJECT}proposals/", sense_pages.proposals, name="proposals"),
    path(f"{PROJECT}proposals/<int:proposal_id>/", sense_pages.review, name="review-proposal"),
    path(f"{PROJECT}guideline/", sense_pages.guideline, name="guideline"),
]
api = [
    path(f"{PROJECT}sentences/", text.sentences, name="sentences"),
    path(f"{PROJECT}passage/", text.passage, name="passage"),
    path(f"{PROJECT}annotations/", annotations.annotations, name="annotations"),
    path(f"{PROJECT}worklist/", worklist.worklist, name="worklist"),
    path(f"{PROJECT}next/", worklist.next_token, name="next"),
    path(f"{PROJECT}concordance/", worklist.concordance, name="concordance"),
    path(f"{PROJECT}senses/", senses.senses, name="senses"),
    path(f"{PROJECT}card/", senses.card, name="card"),
    path(f"{PROJECT}proposals/", senses.proposals, name="proposals"),
    path(f"{PROJECT}proposals/<int:proposal_id>/", senses.proposal, name="proposal"),
    path(f"{PROJECT}guideline/", senses.guideline, name="guideline"),
    path(TOKEN, tokens.token, name="token"),
    path(f"{TOKEN}suggestions/", text.suggestions, name="suggestions"),
    path(f"{TOKEN}annotation/", annotations.annotation, name="annotation"),
    path(f"{TOKEN}context/", tokens.context, name="context"),
    path(f"{TOKEN}split/", tokens.split, name="split"),
    path(f"{TOKEN}join/", tokens.join, name="join"),
]
