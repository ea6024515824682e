from django.db import transaction
from knox.models import AuthToken

from apps.accounts.documents import FirstAccount, NewAccount
from apps.accounts.models import User
from apps.accounts.permissions import why_not_set_up
from evidencepack.core.errors import InputError, require


@transaction.atomic
def create_first_account(*, code: str, account: FirstAccount) -> User:
    require(why_not_set_up(code))
    user = create_account(email=account.email, account=account)
    allow_starting_procurements(user)
    return user


def create_account(*, email: str, account: NewAccount, owns_address: bool = True) -> User:
    """Someone who gives the password of an account that they already have gets that account."""
    password, namesakes = account.password.get_secret_value(), list(User.objects.filter(email=email))
    if known := next((each for each in namesakes if each.check_password(password)), None):
        return known
    if owns_address and any(each.owns_address for each in namesakes):
        raise InputError(f"There is already an account for {email}. Sign in with it, then open this invitation again.")
    user = User(email=email, name=account.name, owns_address=owns_address)
    user.set_password(password)
    user.save()
    return user


def allow_starting_procurements(user: User) -> None:
    user.may_start_procurements = True
    user.save(update_fields=["may_start_procurements"])


def create_token(user: User) -> str:
    """Only its hash is kept, so this is the one time that the token can be shown."""
    return str(AuthToken.objects.create(user)[1])


def revoke_token(user: User, *, prefix: str) -> None:
    AuthToken.objects.filter(user=user, token_key=prefix).delete()
