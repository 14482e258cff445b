from annotator.services.accounts import create_api_key
from tests.app.access.entry import Entry


def own_key(world):
    return {"key_id": create_api_key(world.user or world.admin, "script")[0].id}


ENTRIES = [
    Entry("healthz", "stranger"),
    Entry("login", "stranger"),
    Entry("logout", "stranger", "POST"),
    Entry("set_language", "stranger", "POST"),
    # An admin exists, so no one may.
    Entry("first-admin", "nobody", arguments=lambda world: {"code": "guess"}),
    Entry("worker-status", "outsider"),
    Entry("account", "outsider"),
    Entry("api-keys", "outsider"),
    Entry("revoke-api-key", "outsider", "POST", own_key),
    Entry("accounts", "admin", personal=True),
    Entry("accounts", "admin", "POST", personal=True),
    Entry("api-reference", "outsider"),
    Entry("api:schema", "outsider"),
    Entry("api:me", "outsider"),
    Entry("api:api-keys", "outsider"),
    Entry("api:api-keys", "outsider", "POST"),
    Entry("api:api-key", "outsider", "DELETE", own_key),
    Entry("api:accounts", "admin", personal=True),
    Entry("api:accounts", "admin", "POST", personal=True),
]
