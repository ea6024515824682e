from knox.models import AuthToken

from apps.accounts.models import User


def tokens_of(user: User) -> list[AuthToken]:
    return list(AuthToken.objects.filter(user=user).order_by("created"))
