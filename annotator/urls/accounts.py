from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from annotator.api import accounts as accounts_api
from annotator.api.schema import schema
from annotator.views import accounts, reference, status

pages = [
    path("healthz", status.healthz, name="healthz"),
    path("workers/", status.worker_status, name="worker-status"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("setup/<str:code>/", accounts.first_admin, name="first-admin"),
    path("login/", accounts.login, name="login"),
    path("logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("account/", accounts.account, name="account"),
    path("account/api-tokens/", accounts.api_keys, name="api-keys"),
    path("account/api-tokens/<int:key_id>/revoke/", accounts.revoke_api_key, name="revoke-api-key"),
    path("accounts/", accounts.all_accounts, name="accounts"),
    path("api/", reference.api_reference, name="api-reference"),
]
api = [
    path("schema/", schema, name="schema"),
    path("me/", accounts_api.me, name="me"),
    path("me/api-tokens/", accounts_api.api_keys, name="api-keys"),
    path("me/api-tokens/<int:key_id>/", accounts_api.api_key, name="api-key"),
    path("accounts/", accounts_api.all_accounts, name="accounts"),
]
