from django.urls import path

from annotator.api import projects as projects_api
from annotator.views import projects

pages = [
    path("", projects.projects, name="projects"),
    path("projects/new/", projects.new_project, name="new-project"),
    path("projects/<int:project_id>/", projects.project, name="project"),
    path("projects/<int:project_id>/settings/", projects.project_settings, name="project-settings"),
]
api = [
    path("projects/", projects_api.projects, name="projects"),
    path("projects/<int:project_id>/", projects_api.project, name="project"),
    path("projects/<int:project_id>/members/", projects_api.members, name="members"),
    path("projects/<int:project_id>/jobs/", projects_api.jobs, name="jobs"),
    path("jobs/<int:job_id>/", projects_api.job, name="job"),
]
