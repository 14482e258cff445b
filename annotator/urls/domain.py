from django.urls import path

from annotator.api import domain as domain_api
from annotator.views import domain

PLAN = "projects/<int:project_id>/plan/"

pages = [
    path(PLAN, domain.plan, name="plan"),
    path(f"{PLAN}examples/", domain.examples, name="plan-examples"),
    path(f"{PLAN}assign/", domain.assign_plan, name="assign-plan"),
    path(f"{PLAN}components/", domain.components, name="components"),
]
api = [
    path(PLAN, domain_api.plan, name="plan"),
    path(f"{PLAN}assign/", domain_api.assign_plan, name="assign-plan"),
    path(f"{PLAN}components/", domain_api.components, name="components"),
]
