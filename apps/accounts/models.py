from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class User(AbstractBaseUser):
    email = models.EmailField(db_index=True)
    # An account made from a vendor's link does not reserve its address. If it did, a vendor could lock a rival
    # out, or find one, by inviting the rival's address. Signing in tells such accounts apart by their passwords.
    owns_address = models.BooleanField(
        default=True,
        help_text="False when only a vendor vouched for the address.",
    )
    name = models.CharField(max_length=200)
    is_active = models.BooleanField(default=True)
    may_start_procurements = models.BooleanField(
        default=False, help_text="Packs are signed in the buyer's name, so vendors must not be able to make one."
    )
    is_example = models.BooleanField(default=False, help_text="A role in the fictional example.")

    objects = BaseUserManager["User"]()

    USERNAME_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["email"], condition=models.Q(owns_address=True), name="one_owner_per_address"
            )
        ]

    def __str__(self) -> str:
        return self.name
