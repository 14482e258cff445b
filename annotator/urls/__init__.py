"""Every route. Each subject's module lists its `pages` and its `api` routes."""

from django.urls import include, path

from annotator.urls import accounts, desk, domain, projects, transfer, workbench
from annotator.views import errors

SUBJECTS = (accounts, projects, transfer, workbench, desk, domain)

urlpatterns = [
    *(route for subject in SUBJECTS for route in subject.pages),
    path("api/v1/", include(([route for subject in SUBJECTS for route in subject.api], "api"))),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
