from django.db import close_old_connections

from annotator.celery import RUN_JOB, app
from annotator.services import running
from annotator.services.storage import awaiting_outages


@app.task(name=RUN_JOB)
def run_job(job_id: int) -> None:
    close_old_connections()
    with awaiting_outages():
        running.run_job(job_id)
