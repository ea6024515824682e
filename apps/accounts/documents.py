from typing import Annotated

from django.contrib.auth.password_validation import validate_password
from django.core import validators
from django.core.exceptions import ValidationError
from pydantic import AfterValidator, ConfigDict, Field, SecretStr

from evidencepack.core.documents import Document, RequiredLine


def _checked_email(address: str) -> str:
    try:
        validators.validate_email(address)
    except ValidationError:
        raise ValueError("Enter an email address, such as name@example.org.") from None
    return address.lower()


def _checked_password(password: SecretStr) -> SecretStr:
    try:
        validate_password(password.get_secret_value())
    except ValidationError as error:
        raise ValueError(" ".join(error.messages)) from None
    return password


Email = Annotated[RequiredLine, AfterValidator(_checked_email), Field(json_schema_extra={"format": "email"})]


class NewAccount(Document):
    # Spaces at the ends of a password count when signing in.
    model_config = ConfigDict(str_strip_whitespace=False)

    name: RequiredLine = Field(title="Your name", description="As it should appear in the record.")
    password: Annotated[SecretStr, AfterValidator(_checked_password)] = Field(
        title="Choose a password", description="At least 10 characters."
    )


class FirstAccount(NewAccount):
    email: Email = Field(title="Email address")
