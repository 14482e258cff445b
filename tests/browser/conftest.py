"""Real Chromium against the real application. Jobs run when a test says so, through `tests.support.run_jobs`."""

import threading

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from annotator.services.demo import create_demo_project
from annotator.services.projects import set_member
from tests.browser import chromium
from tests.support import run_jobs

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not chromium.PATH:
        pytest.skip("There is no chromium on PATH.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, but the tests themselves are synchronous.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield chromium.launch(playwright)


@pytest.fixture
def page_of(browser, live_server, client_of):
    """A page in a browser profile of its own, logged in as a user if one is given. Any script error fails the test."""
    contexts, errors = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def new_page(user=None, **options):
        context = browser.new_context(base_url=live_server.url, **options)
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on("console", note_violation)
        if user:
            session = client_of(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    # A request that is still being answered would deadlock with the emptying of the database.
    for thread in threading.enumerate():
        if "process_request" in thread.name:
            thread.join(timeout=20)
    assert errors == []


@pytest.fixture
def demo(admin, annotator, lead):
    """The Hindi demo, imported and trained."""
    project = create_demo_project(admin)
    set_member(project, annotator.username, "annotator")
    set_member(project, lead.username, "lead")
    run_jobs()
    return project
