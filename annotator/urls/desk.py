from django.urls import path

from annotator.api import adjudication as adjudication_api
from annotator.api import agreement as agreement_api
from annotator.api import assignments as assignments_api
from annotator.api import coverage as coverage_api
from annotator.api import model as model_api
from annotator.api import people as people_api
from annotator.views import assignments, coverage, model, people, quality

PROJECT = "projects/<int:project_id>/"
ACCOUNT = "accounts/<int:account_id>/"

pages = [
    path(f"{PROJECT}coverage/", coverage.coverage, name="coverage"),
    path(f"{PROJECT}coverage/words/", coverage.words, name="coverage-words"),
    path(f"{PROJECT}coverage/<slug:table>/", coverage.table, name="coverage-table"),
    path(f"{PROJECT}people/", people.people, name="people"),
    path(f"{PROJECT}people/<int:member_id>/remove/", people.remove_member, name="remove-member"),
    path(f"{PROJECT}people/invitations/", people.invite, name="invite"),
    path(f"{PROJECT}people/invitations/<int:invitation_id>/", people.revoke_invitation, name="revoke-invitation"),
    path(f"{PROJECT}people/assign/", assignments.assign, name="assign"),
    path(f"{PROJECT}people/assignments/", assignments.assignments, name="assignments"),
    path(f"{PROJECT}people/assignments/<int:assignment_id>/", assignments.release, name="release-assignment"),
    path(f"{PROJECT}people/items/<int:item_id>/", assignments.cancel, name="cancel-item"),
    path(f"{PROJECT}my-work/", assignments.my_work, name="my-work"),
    path(f"{PROJECT}quality/", quality.agreement, name="quality"),
    path(f"{PROJECT}quality/agreement/<slug:table>/", quality.agreement, name="agreement-table"),
    path(f"{PROJECT}quality/adjudication/", quality.adjudication, name="adjudication"),
    path(f"{PROJECT}quality/checks/", quality.checks, name="checks"),
    path(f"{PROJECT}quality/mistakes/", quality.mistakes, name="mistakes"),
    path(f"{PROJECT}quality/mistakes/find/", quality.find_mistakes, name="find-mistakes"),
    path(f"{PROJECT}quality/moves/", quality.moves, name="moves"),
    path(f"{PROJECT}quality/moves/<int:move_id>/undo/", quality.undo, name="undo-move"),
    path(f"{PROJECT}model/", model.model, name="model"),
    path(f"{PROJECT}model/evaluate/", model.evaluate, name="evaluate"),
    path(f"{ACCOUNT}reset-link/", people.reset_link, name="reset-link"),
    path(f"{ACCOUNT}active/", people.set_active, name="set-active"),
    path("join/<str:code>/", people.join, name="join"),
    path("reset/<str:code>/", people.reset_password, name="reset-password"),
]
api = [
    path(f"{PROJECT}coverage/", coverage_api.coverage, name="coverage"),
    path(f"{PROJECT}coverage/words/", coverage_api.words, name="coverage-words"),
    path(f"{PROJECT}coverage/<slug:table>/", coverage_api.table, name="coverage-table"),
    path(f"{PROJECT}coverage/<slug:table>.csv", coverage_api.download, name="coverage-csv"),
    path(f"{PROJECT}people/", people_api.people, name="people"),
    path(f"{PROJECT}members/<int:member_id>/", people_api.member, name="member"),
    path(f"{PROJECT}invitations/", people_api.invitations, name="invitations"),
    path(f"{PROJECT}invitations/<int:invitation_id>/", people_api.invitation, name="invitation"),
    path(f"{PROJECT}assignments/", assignments_api.assignments, name="assignments"),
    path(f"{PROJECT}assignments/share-out/", assignments_api.share_out, name="share-out"),
    path(f"{PROJECT}assignments/<int:assignment_id>/", assignments_api.assignment, name="assignment"),
    path(f"{PROJECT}items/", assignments_api.items, name="items"),
    path(f"{PROJECT}items/<int:item_id>/", assignments_api.item, name="item"),
    path(f"{PROJECT}my-work/", assignments_api.my_work, name="my-work"),
    path(f"{PROJECT}agreement/", agreement_api.agreement, name="agreement"),
    path(f"{PROJECT}agreement/<slug:table>/", agreement_api.table, name="agreement-table"),
    path(f"{PROJECT}agreement/<slug:table>.csv", agreement_api.download, name="agreement-csv"),
    path(f"{PROJECT}disputes/", adjudication_api.disputes, name="disputes"),
    path(f"{PROJECT}mistakes/", adjudication_api.mistakes, name="mistakes"),
    path(f"{PROJECT}moves/", adjudication_api.moves, name="moves"),
    path(f"{PROJECT}moves/<int:move_id>/", adjudication_api.move, name="move"),
    path(f"{PROJECT}sway/", model_api.sway, name="sway"),
    path(f"{PROJECT}model/", model_api.model, name="model"),
    path(f"{PROJECT}model/evaluation/", model_api.evaluation, name="evaluation"),
    path(f"{ACCOUNT}reset-link/", people_api.reset_link, name="reset-link"),
    path(f"{ACCOUNT}active/", people_api.active, name="active"),
    path("tokens/<int:token_id>/adjudication/", adjudication_api.adjudication, name="adjudication"),
]
