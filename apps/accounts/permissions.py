from django.utils.crypto import constant_time_compare, salted_hmac

from apps.accounts.models import User


def setup_code() -> str:
    """Printed where the server starts, so only the person who started it can make the first account."""
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def needs_first_account() -> bool:
    return not User.objects.exists()


def why_not_set_up(code: str) -> str | None:
    if not needs_first_account():
        return "This installation is already set up. Sign in, or ask a chair to invite you."
    if not constant_time_compare(code, setup_code()):
        return "To create the first account, open the link that was printed where the server started."
    return None
