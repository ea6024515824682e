from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class User(AbstractBaseUser):
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=200)
    is_active = models.BooleanField(default=True)
    may_start_procurements = models.BooleanField(
        default=False, help_text="Packs are signed in the buyer's name, so vendors must not be able to make one."
    )
    is_example = models.BooleanField(default=False, help_text="A role in the fictional example.")

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "email"

    def __str__(self) -> str:
        return self.name
